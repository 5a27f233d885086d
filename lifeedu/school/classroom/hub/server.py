"""The hub as a web server, on a thread of its own: the site's files, and the one WebSocket."""

import asyncio
import errno
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from aiohttp import web

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.addresses import is_loopback
from lifeedu.school.classroom.hub.connection import Connection
from lifeedu.school.classroom.hub.page import as_hubs_page
from lifeedu.school.classroom.hub.switchboard import Switchboard
from lifeedu.school.classroom.messages import AS_TEACHER, SOCKET, Reason
from lifeedu.storage.folder import Folder

Result = TypeVar("Result")

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8023  # B3/S23.
_HEARTBEAT = 10  # Seconds. A device that does not answer within half as long is away.
_INDEX = "index.html"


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
        self._switchboard = Switchboard(Folder(report, folder), only_key)
        self._site = site
        self._connections: set[Connection] = set()
        app = web.Application()
        app.router.add_get(f"/{SOCKET}", self._socket)
        app.router.add_get("/{name:.*}", self._file)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="hub", daemon=True)
        self._thread.start()
        try:
            self.port = self._on_its_thread(self._listen(hosts, port))
        except LifeError:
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

    def _on_its_thread(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _listen(self, hosts: Sequence[str], port: int) -> int:
        await self._runner.setup()
        for host in dict.fromkeys(hosts):
            try:
                await web.TCPSite(self._runner, host, port, backlog=2 * limits.SEATS).start()
            except OSError as error:
                raise _cannot_listen(error, host, port) from error
            port = self._runner.addresses[0][1]
        return port

    async def _shut_down(self) -> None:
        for connection in self._connections:
            connection.hang_up()
        await self._runner.cleanup()
        await self._loop.shutdown_default_executor()

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        is_teacher = AS_TEACHER in request.query
        is_trusted = is_teacher and _is_private(request)
        most = 2 * limits.ASSIGNMENT_BYTES if is_trusted else 2 * limits.SENT_ENTRY_BYTES
        socket = web.WebSocketResponse(max_msg_size=most, heartbeat=_HEARTBEAT, compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.remote or "", is_limited=not is_trusted)
        if is_teacher and not is_trusted:
            connection.refuse(Reason.NOT_PRIVATE)
            await connection.finish()
            return socket
        self._connections.add(connection)
        try:
            await self._switchboard.serve(connection, is_teacher)
        finally:
            self._connections.discard(connection)
        return socket

    async def _file(self, request: web.Request) -> web.StreamResponse:
        site = self._site.resolve()
        path = (site / (request.match_info["name"] or _INDEX)).resolve()
        if not (path.is_relative_to(site) and path.is_file()):
            raise web.HTTPNotFound
        if path == site / _INDEX:
            page = as_hubs_page(path.read_text("utf-8"), request.host)
            return web.Response(text=page, content_type="text/html", headers={"Cache-Control": "no-cache"})
        return web.FileResponse(path)


def _is_private(request: web.Request) -> bool:
    """Tell whether a request came from this computer, or through a proxy on it that took it over TLS."""
    return is_loopback(request.remote or "") and request.headers.get("X-Forwarded-Proto", "https") == "https"


def _cannot_listen(error: OSError, host: str, port: int) -> LifeError:
    if error.errno == errno.EADDRINUSE:
        return LifeError(f"port {port} is in use", "close the other program or class, or choose another port")
    if error.errno == errno.EACCES:
        return LifeError(f"this account may not open port {port}", "choose another, or ask your technician")
    return LifeError(f"this computer has no address {host}", "choose one that it has")
