"""A hub's address: as people type it, and as a WebSocket needs it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from lifeedu.core.errors import LifeError, quoted
from lifeedu.school.classroom.protocol.messages import SOCKET


def hub_address(typed: str) -> str:
    """Tidy an address that was typed or pasted.

    >>> hub_address(" 192.168.1.20:8023 "), hub_address("https://school.example/life/?join=123456")
    ('http://192.168.1.20:8023/', 'https://school.example/life/')
    """
    text = typed.strip()
    error = LifeError(f"{quoted(text)} is not an address", "copy the one on the projector")
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        raise error from None
    if not is_usable or " " in parts.netloc or "@" in parts.netloc:
        raise error
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.removesuffix('index.html').rstrip('/')}/"


def socket_address(address: str) -> str:
    """Give the address of a hub's WebSocket.

    >>> socket_address("https://school.example/life/")
    'wss://school.example/life/class'
    """
    return f"ws{address.removeprefix('http')}{SOCKET}"


def is_loopback(host: str) -> bool:
    """Tell whether a host is this very computer, so that what is sent to it crosses no network."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_private(address: str) -> bool:
    """Tell whether nobody on the network could read what is sent to an address."""
    parts = urlsplit(address)
    return parts.scheme == "https" or is_loopback(parts.hostname or "")
