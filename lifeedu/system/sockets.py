"""A WebSocket, as the app sees one on any platform."""

from typing import Protocol


class WebSocket(Protocol):
    """A WebSocket that carries text. No method waits, or raises: if it cannot connect, it just ends."""

    @property
    def has_ended(self) -> bool:
        """Whether it has closed, or never opened. Messages that came before may still be waiting."""

    def send(self, text: str) -> None:
        """Send a message, as soon as the socket is open."""

    def take(self) -> list[str]:
        """Give the messages that have come since the last call."""

    def close(self) -> None:
        """Close it, once what has been sent has gone."""
