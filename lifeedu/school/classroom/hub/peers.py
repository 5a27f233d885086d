"""Where a request came from, as far as the hub can tell through a reverse proxy on this computer."""

from urllib.parse import urlsplit

from aiohttp import web

from lifeedu.school.classroom.protocol.addresses import is_loopback

_SIGNS_OF_A_PROXY = "X-Forwarded-Proto", "X-Forwarded-Host", "X-Real-IP", "Forwarded", "Via"


def peer_of(request: web.BaseRequest) -> str:
    """Give the client's address. A client can make one up, so it is used only for taking turns."""
    remote = request.remote or ""
    return (_listed(request, "X-Forwarded-For") or [remote])[-1] if is_loopback(remote) else remote


def may_be_teacher(request: web.BaseRequest) -> bool:
    """Tell whether a request came from an app, and crossed no network except inside TLS.

    A browser always gives its page's `Origin`, and no page is a teacher. A proxy on another computer will not
    do, since the key would cross the network from there. A proxy that hides every sign of itself cannot be
    told from a teacher at this computer, but the teacher's app sends no key to its `http://` address.
    """
    if "Origin" in request.headers or not is_loopback(request.remote or ""):
        return False
    if set(_listed(request, "X-Forwarded-Proto")) == {"https"}:
        return True
    try:
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        return False
    if clients := _listed(request, "X-Forwarded-For"):
        return all(map(is_loopback, (host, *clients)))
    return is_loopback(host) and not any(sign in request.headers for sign in _SIGNS_OF_A_PROXY)


def _listed(request: web.BaseRequest, header: str) -> list[str]:
    return [word.strip().lower() for line in request.headers.getall(header, ()) for word in line.split(",")]
