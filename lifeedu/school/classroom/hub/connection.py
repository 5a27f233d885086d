"""One client's WebSocket, with limits on how fast it may send and how far it may fall behind."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from time import monotonic

from aiohttp import WSMsgType, web
from pydantic import BaseModel

from lifeedu.core import limits
from lifeedu.school.classroom.messages import Reason, Refusal

_MOST_BEHIND = 20_000  # Messages that a client has not yet taken.
_LAST_WORDS = 2  # Seconds for which a client may keep the hub from hanging up.


class Allowance:
    """An allowance refills at a steady rate, up to a burst. Whoever overspends it has to wait."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._left = burst
        self._at = monotonic()

    def spend(self, amount: float) -> float:
        """Spend some, and return the seconds to wait until it has been paid for."""
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second) - amount
        self._at = now
        return max(0, -self._left / self._per_second)


class Connection:
    """A connection to one client. Sending never waits, so a slow device holds up nobody else."""

    def __init__(self, socket: web.WebSocketResponse, peer: str, is_limited: bool) -> None:
        self.peer = peer
        self._socket = socket
        self._is_limited = is_limited
        self._messages = Allowance(limits.MESSAGES_A_SECOND, 5 * limits.MESSAGES_A_SECOND)
        self._bytes = Allowance(limits.SENT_BYTES_A_SECOND, 8 * limits.SENT_BYTES_A_SECOND)
        self._outgoing: asyncio.Queue[str | None] = asyncio.Queue()
        self._writer = asyncio.create_task(self._write())
        self.is_over = False

    def send(self, message: BaseModel | str) -> None:
        if self._outgoing.qsize() > _MOST_BEHIND:
            self.hang_up()  # It will be sent everything afresh when it comes back.
        if not self.is_over:
            self._outgoing.put_nowait(message if isinstance(message, str) else message.model_dump_json())

    def refuse(self, reason: Reason) -> None:
        self.send(Refusal(reason=reason))
        self.hang_up()

    def hang_up(self) -> None:
        """Close the connection, once what has been sent has gone."""
        self.is_over = True
        self._outgoing.put_nowait(None)

    async def texts(self) -> AsyncIterator[str]:
        """Give each message as it comes, no faster than the limits allow."""
        async for message in self._socket:
            if self.is_over or message.type is not WSMsgType.TEXT:
                return
            if self._is_limited:
                await asyncio.sleep(max(self._messages.spend(1), self._bytes.spend(len(message.data))))
            yield message.data

    async def finish(self) -> None:
        self.hang_up()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._writer, _LAST_WORDS)

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while (text := await self._outgoing.get()) is not None:
                await self._socket.send_str(text)
            await self._socket.close()
