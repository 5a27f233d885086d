"""A web page's WebSockets, which `page/sockets.js` runs."""

import page


class PageSocket:
    """The browser's `WebSocket`, whose docstrings say what each method does."""

    def __init__(self, address: str) -> None:
        self._socket = page.connect(address)

    @property
    def has_ended(self) -> bool:
        return bool(self._socket.hasEnded())

    def send(self, text: str) -> None:
        self._socket.send(text)

    def take(self) -> list[str]:
        return list(self._socket.take())

    def close(self) -> None:
        self._socket.close()
