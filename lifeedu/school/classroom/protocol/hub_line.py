"""A client's line to the hub, which connects again whenever it is cut."""

import random
from collections.abc import Callable
from time import monotonic

from pydantic import BaseModel, ValidationError

from lifeedu import system
from lifeedu.school.classroom.protocol.messages import FROM_HUB, FromHub, Ping, Reason, Refusal
from lifeedu.system.sockets import WebSocket

_QUIET = 4  # Seconds of silence, after which the hub is asked for a sign of life.
_LOST = 12  # Wi-Fi that drops closes nothing, so after this much silence the connection is given up.
_ASLEEP = 2  # Seconds between two frames.
_FIRST_PAUSE = 0.2
_LONGEST_PAUSE = 3


class HubLine:
    """A line to the hub. `greet` gives the first message of each new connection.

    What is sent while it is cut is dropped, so each end must send again whatever has had no reply. It keeps
    real time, since the network does.
    """

    def __init__(self, address: str, greet: Callable[[], BaseModel]) -> None:
        self._address = address
        self._greet = greet
        self._socket: WebSocket | None = None
        self._is_closed = False
        self._pause = _FIRST_PAUSE
        self._due = 0.0  # When to connect again.
        self._connected = self._heard = self._asked = self._looked = monotonic()
        self.is_up = False  # The hub has answered on this connection.
        self.failures = 0  # Connections that have ended since the hub was last heard.

    def send(self, message: BaseModel) -> None:
        if self._socket:
            self._socket.send(message.model_dump_json())

    def receive(self) -> list[FromHub]:
        """Give the messages that have come, and look after the connection. Call it in every frame."""
        now = monotonic()
        if now - self._looked > _ASLEEP:  # A hidden tab has no frames, so it has not been listening.
            self._heard = max(self._heard, now - _QUIET)
            self._asked = now
            self.send(Ping())
        self._looked = now
        if self._socket is None:
            if not self._is_closed and now >= self._due:
                self._connect(now)
            return []
        has_ended = self._socket.has_ended  # Asked first, so that no last message is missed.
        if texts := self._socket.take():
            self._heard = now
            self.is_up = True
            self.failures = 0
        elif has_ended or now - self._heard > _LOST:
            # A hub that answers and then hangs up at once is tried less and less often, too.
            has_lasted = self.is_up and now - self._connected > self._pause
            self._pause = _FIRST_PAUSE if has_lasted else self._pause
            self._hang_up()
            self.failures += 1
            # The pauses differ, so that a room does not come back all at once.
            self._due = now + self._pause * random.uniform(0.5, 1)
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        elif now - max(self._heard, self._asked) > _QUIET:
            self._asked = now
            self.send(Ping())
        return list(map(_read, texts))

    def close(self) -> None:
        self._is_closed = True
        self._hang_up()

    def _connect(self, now: float) -> None:
        self._socket = system.current().connect(self._address)
        self._connected = self._heard = now
        self.send(self._greet())

    def _hang_up(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None
        self.is_up = False


def _read(text: str) -> FromHub:
    try:
        return FROM_HUB.validate_json(text)
    except ValidationError:
        return Refusal(reason=Reason.NOT_UNDERSTOOD)
