"""One client's WebSocket, with limits on how fast it may send and how far it may fall behind."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Self

from aiohttp import WSMsgType, web
from pydantic import BaseModel

from lifeedu.core import limits
from lifeedu.school.classroom.hub.allowance import Ration
from lifeedu.school.classroom.protocol.messages import Reason, Refusal

_PUPILS_BACKLOG = limits.SEAT_BYTES  # Of messages that a client has not yet taken.
_TEACHERS_BACKLOG = 128 * limits.MB
_LEAST_SIZE = 200  # What even the shortest message counts for, in a backlog.
_LAST_WORDS = 10  # Seconds for which a client may keep the hub from hanging up.


class Connection:
    """A connection to one client. Sending never waits, so a slow device holds up nobody else.

    Looping over it gives each message as it comes, no faster than its ration allows. A teacher has none.
    `cut` drops the connection at once.
    """

    def __init__(
        self, socket: web.WebSocketResponse, peer: str, is_teacher: bool, cut: Callable[[], None]
    ) -> None:
        self.peer = peer
        self.is_teacher = is_teacher
        self.ration = None if is_teacher else Ration()
        self.has_greeted = False
        self.is_over = False
        self._socket = socket
        self._cut = cut
        self._room_left = _TEACHERS_BACKLOG if is_teacher else _PUPILS_BACKLOG
        self._outgoing: asyncio.Queue[tuple[Iterable[str], int] | None] = asyncio.Queue()
        self._writer = asyncio.create_task(self._write())

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str:
        message = await self._socket.receive()
        if message.type is not WSMsgType.TEXT:
            raise StopAsyncIteration
        if self.ration:
            await asyncio.sleep(self.ration.spend(len(message.data.encode())))
        if self.is_over:
            raise StopAsyncIteration
        return str(message.data)

    def send(self, message: BaseModel | str) -> None:
        text = message if isinstance(message, str) else message.model_dump_json()
        self._queue([text], len(text))

    def send_each(self, texts: Iterable[str]) -> None:
        """Send many messages. Each is taken only when the client is ready for it, so none takes up room."""
        self._queue(texts, 0)

    def refuse(self, reason: Reason) -> None:
        self.send(Refusal(reason=reason))
        self.hang_up()

    def hang_up(self) -> None:
        """Close the connection, once what has been sent has gone."""
        if not self.is_over:
            self.is_over = True
            self._outgoing.put_nowait(None)
            timer = asyncio.get_running_loop().call_later(_LAST_WORDS, self._give_up)
            self._writer.add_done_callback(lambda _: timer.cancel())

    async def finish(self) -> None:
        self.hang_up()
        await asyncio.wait([self._writer])

    def _queue(self, texts: Iterable[str], size: int) -> None:
        if self._room_left < 0:
            self._give_up()  # It will be sent everything afresh when it comes back.
        if not self.is_over:
            self._room_left -= size + _LEAST_SIZE
            self._outgoing.put_nowait((texts, size + _LEAST_SIZE))

    def _give_up(self) -> None:
        self.is_over = True
        self._writer.cancel()
        self._cut()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while queued := await self._outgoing.get():
                texts, size = queued
                for number, text in enumerate(texts):
                    await self._socket.send_str(text)
                    if number:  # A client that keeps up would never let the others have a turn.
                        await asyncio.sleep(0)
                self._room_left += size
            await self._socket.close()
