"""The hub as a web server, on a thread of its own: the site's files, and the one WebSocket."""

import asyncio
import errno
import logging
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.school.classroom.hub.connection import Connection
from lifeedu.school.classroom.hub.folder import HubFolder
from lifeedu.school.classroom.hub.peers import may_be_teacher, peer_of
from lifeedu.school.classroom.hub.site_files import SiteFiles
from lifeedu.school.classroom.hub.switchboard import Switchboard
from lifeedu.school.classroom.messages import AS_TEACHER, MOST_FROM_PUPIL, MOST_FROM_TEACHER, SOCKET, Reason

Result = TypeVar("Result")

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8023  # B3/S23.
MOST_STRANGERS = 2000  # Connections that are in no class. A browser opens six while it loads the site.
_OPEN_FILES = 10_000  # Each connection counts as one, and a process starts with leave for as few as 256.
_HEARTBEAT = 10  # Seconds. A device that does not answer within half as long is away.
_KEEP_ALIVE = 15  # Seconds for which a browser's idle connection is kept.
_IN_USE = errno.EADDRINUSE, 10048  # The second of each pair is Windows's.
_FORBIDDEN = errno.EACCES, 10013

# A request that makes no sense, such as https:// to this port, is the client's trouble, and no fault here.
_LOG = logging.getLogger(__name__)
_LOG.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _CLIENTS_TROUBLES)))
_CLIENTS_TROUBLES = HttpProcessingError, ConnectionError


class Hub:
    """A running hub. It listens at each of `hosts` from when it is made until `stop`. Port 0 is any free one.

    With `only_key`, it is one teacher's own hub. `report` hears of trouble with the disk, on any thread.
    """

    def __init__(
        self,
        folder: Path,
        site: Path,
        hosts: Sequence[str] = (LOOPBACK,),
        port: int = USUAL_PORT,
        only_key: str = "",
        report: Callable[[str], None] = lambda trouble: None,
    ) -> None:
        _allow_many_connections()
        self._folder: HubFolder | None = None
        self._listeners: list[asyncio.Server] = []
        self._connections: dict[asyncio.BaseProtocol, Connection] = {}
        app = web.Application()
        app.router.add_get(f"/{SOCKET}", self._socket)
        app.router.add_get("/{name:.*}", SiteFiles(site).serve)
        self._runner = web.AppRunner(
            app, access_log=None, logger=_LOG, shutdown_timeout=1, keepalive_timeout=_KEEP_ALIVE
        )
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="hub", daemon=True)
        self._thread.start()
        try:
            self.port = self._on_its_thread(self._bind(hosts, port))
            self._folder = HubFolder(report, folder)
            self._switchboard = Switchboard(self._folder, only_key)
            self._on_its_thread(self._start_serving(", ".join(hosts)))
        except BaseException:
            self.stop()
            raise

    def address_at(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/"

    def stop(self) -> None:
        if not self._loop.is_closed():
            self._on_its_thread(self._shut_down())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
            if self._folder:
                self._folder.close()

    def _on_its_thread(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _bind(self, hosts: Sequence[str], port: int) -> int:
        await self._runner.setup()
        for host in dict.fromkeys(hosts):
            try:
                listener = await self._loop.create_server(
                    self._accept, host, port, backlog=2 * limits.SEATS, start_serving=False
                )
                self._listeners.append(listener)
                port = listener.sockets[0].getsockname()[1]
            except (OSError, ValueError, IndexError) as error:
                raise cannot_listen(error, host, port) from error
        return port

    async def _start_serving(self, hosts: str) -> None:
        try:
            for listener in self._listeners:
                await listener.start_serving()
        except OSError as error:  # Another program has taken the port since it was bound.
            raise cannot_listen(error, hosts, self.port) from error

    def _accept(self) -> asyncio.Protocol:
        """Take a new connection. If too many are in no class, the oldest of them makes way."""
        server = self._runner.server
        assert server
        if len(handlers := server.connections) >= MOST_STRANGERS:
            known = {handler for handler, connection in self._connections.items() if connection.has_greeted}
            strangers = [each.transport for each in handlers if each.transport and each not in known]
            for transport in strangers[: max(0, len(strangers) + 1 - MOST_STRANGERS)]:
                transport.abort()
        return server()

    async def _shut_down(self) -> None:
        for listener in self._listeners:
            listener.close()
        for connection in self._connections.values():
            connection.hang_up()
        await self._runner.cleanup()
        if leftovers := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in leftovers:
                task.cancel()
            await asyncio.wait(leftovers, timeout=1)
        await self._loop.shutdown_default_executor()  # What is being written is finished.

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        claims_to_teach = AS_TEACHER in request.query
        is_teacher = claims_to_teach and may_be_teacher(request)
        socket = web.WebSocketResponse(
            max_msg_size=MOST_FROM_TEACHER if is_teacher else MOST_FROM_PUPIL,
            heartbeat=_HEARTBEAT,
            compress=False,
        )
        transport = request.transport
        await socket.prepare(request)
        connection = Connection(socket, peer_of(request), is_teacher, lambda: transport and transport.abort())
        if claims_to_teach and not is_teacher:
            connection.refuse(Reason.NOT_PRIVATE)
            await connection.finish()
            return socket
        self._connections[request.protocol] = connection
        try:
            await self._switchboard.serve(connection)
        finally:
            del self._connections[request.protocol]
        return socket


def cannot_listen(error: Exception, host: str, port: int) -> LifeError:
    """Put into plain words why the hub cannot listen."""
    number = getattr(error, "errno", None)
    if number in _IN_USE:
        return LifeError(f"port {port} is in use", "close the other program or class, or choose another port")
    if number in _FORBIDDEN:
        return LifeError(f"this account may not open port {port}", "choose another, or ask your technician")
    return LifeError(f"this computer has no address {quoted(host)}", "choose one that it has")


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < _OPEN_FILES:
            wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
