"""This computer's addresses, read from its network interfaces. Nothing is connected to, to find them."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# The adapters of virtual machines, containers and VPNs, which a pupil's device is unlikely to reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vboxnet|vmnet|bridge|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|wsl|tailscale|wireguard|zerotier|bluetooth|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)
_WIRED = re.compile(r"^(eth|en[opsx])", re.IGNORECASE)


class OwnAddress(NamedTuple):
    """One of this computer's addresses, and a few words on the network that it belongs to."""

    host: str
    network: str


THIS_COMPUTER = OwnAddress("127.0.0.1", "for a rehearsal")


def own_addresses() -> list[OwnAddress]:
    """List the addresses, with the likeliest for a class first, and `THIS_COMPUTER` last.

    IPv6 is left out, since nobody could copy such an address from a projector.
    """
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        adapters = []
    ranked: dict[str, tuple[tuple[bool, ...], str]] = {}
    for adapter in adapters:
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (host := IPv4Address(ip.ip)).is_loopback:
                is_virtual = any(map(_VIRTUAL.search, (ip.nice_name, adapter.nice_name)))
                rank = host.is_link_local, is_virtual, not host.is_private
                ranked.setdefault(ip.ip, (rank, _network(host, ip.nice_name, is_virtual)))
    hosts = sorted(ranked, key=lambda host: ranked[host][0])
    return [*(OwnAddress(host, ranked[host][1]) for host in hosts), THIS_COMPUTER]


def _network(host: IPv4Address, name: str, is_virtual: bool) -> str:
    if host.is_link_local:  # An interface gives itself such an address when no network has given it one.
        return f"{name} (not connected)"
    if is_virtual:
        return f"{name} (virtual)"
    return "Wi-Fi" if _WIRELESS.search(name) else "Ethernet" if _WIRED.search(name) else name
