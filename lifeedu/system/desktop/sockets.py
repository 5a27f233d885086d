"""The desktop's WebSockets. aiohttp runs them all on one thread, which starts with the first."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import cache
from threading import Thread

import aiohttp

from lifeedu.core import limits

_CONNECTING_SECONDS = 10
_LONGEST_MESSAGE = 3 * limits.ASSIGNMENT_BYTES


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="sockets", daemon=True).start()
    return loop


class DesktopSocket:
    """The desktop's `WebSocket`, whose docstrings say what each method does."""

    def __init__(self, address: str) -> None:
        self._incoming: deque[str] = deque()
        self._outgoing: asyncio.Queue[str | None] = asyncio.Queue()
        self._running = asyncio.run_coroutine_threadsafe(self._run(address), _loop())

    @property
    def has_ended(self) -> bool:
        return self._running.done()

    def send(self, text: str) -> None:
        _loop().call_soon_threadsafe(self._outgoing.put_nowait, text)

    def take(self) -> list[str]:
        return [self._incoming.popleft() for _ in range(len(self._incoming))]

    def close(self) -> None:
        _loop().call_soon_threadsafe(self._outgoing.put_nowait, None)

    async def _run(self, address: str) -> None:
        # A redirect could lead a teacher's key from a private address to an open one.
        no_redirects = aiohttp.TraceConfig()
        no_redirects.on_request_redirect.append(_refuse_redirect)
        timeout = aiohttp.ClientTimeout(total=_CONNECTING_SECONDS)
        with suppress(aiohttp.ClientError, OSError, ValueError):
            async with (
                aiohttp.ClientSession(timeout=timeout, trace_configs=[no_redirects]) as session,
                session.ws_connect(address, max_msg_size=_LONGEST_MESSAGE) as socket,
            ):
                writer = asyncio.create_task(self._write(socket))
                async for message in socket:
                    if message.type is aiohttp.WSMsgType.TEXT:
                        self._incoming.append(message.data)
                writer.cancel()

    async def _write(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(ConnectionError):
            while (text := await self._outgoing.get()) is not None:
                await socket.send_str(text)
            await socket.close()


async def _refuse_redirect(*_: object) -> None:
    raise aiohttp.ClientConnectionError
