"""The site's page as a hub serves it, which differs from a static host's in two places."""

import re

_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)


def as_hubs_page(page: bytes, host: str) -> bytes:
    """Mark the page, so that it opens on the joining form, and let it open a WebSocket to this host.

    Not every Safari takes a policy's 'self' to cover WebSockets, so the policy names them too.
    """
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    page = page.replace(b'<meta name="hub" content="" />', b'<meta name="hub" content="yes" />')
    return page.replace(b"default-src 'self'", f"default-src 'self'{sockets}".encode(), 1)
