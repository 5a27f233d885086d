"""The hub as a web server, on a thread of its own: the site's files, and the one WebSocket."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError

from lifeedu.school.classroom.hub.connection import Connection
from lifeedu.school.classroom.hub.folder import HubFolder
from lifeedu.school.classroom.hub.listeners import Listeners
from lifeedu.school.classroom.hub.peers import may_be_teacher, peer_of
from lifeedu.school.classroom.hub.site_files import SiteFiles
from lifeedu.school.classroom.hub.switchboard import Switchboard
from lifeedu.school.classroom.protocol.messages import (
    AS_TEACHER,
    MOST_FROM_PUPIL,
    MOST_FROM_TEACHER,
    SOCKET,
    Reason,
)

Result = TypeVar("Result")

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8023  # B3/S23.
MOST_STRANGERS = 2000  # Connections that are in no class. A browser opens six while it loads the site.
_A_MOMENT = 0.05  # Seconds.
_HEARTBEAT = 10  # Seconds. A device that does not answer within half as long is away.
_KEEP_ALIVE = 15  # Seconds for which a browser's idle connection is kept.

# A request that makes no sense, such as https:// to this port, is the client's trouble, and no fault here.
_CLIENTS_TROUBLES = HttpProcessingError, ConnectionError
_LOG = logging.getLogger(__name__)
_LOG.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _CLIENTS_TROUBLES)))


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
        self._folder: HubFolder | None = None
        self._listeners = Listeners(self._accept, port)
        self._connections: dict[asyncio.BaseProtocol, Connection] = {}
        self._is_count_due = False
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
            self._on_its_thread(self._runner.setup())
            self._on_its_thread(self._listeners.bind(hosts))
            self.port = self._listeners.port
            self._folder = HubFolder(report, folder)
            self._switchboard = Switchboard(self._folder, only_key)
            self._on_its_thread(self._listeners.start())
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

    def _accept(self) -> asyncio.Protocol:
        assert self._runner.server
        if not self._is_count_due:  # A connection is not listed until a moment after it has been accepted.
            self._is_count_due = True
            self._loop.call_later(_A_MOMENT, self._count_strangers, self._runner.server)
        return self._runner.server()

    def _count_strangers(self, server: web.Server) -> None:
        """If too many connections are in no class, drop the oldest. So a new one always gets a hearing."""
        self._is_count_due = False
        known = {handler for handler, connection in self._connections.items() if connection.has_greeted}
        strangers = [each.transport for each in server.connections if each.transport and each not in known]
        for transport in strangers[:-MOST_STRANGERS]:
            transport.abort()

    async def _shut_down(self) -> None:
        self._listeners.close()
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
        cut = request.transport.abort if request.transport else lambda: None
        await socket.prepare(request)
        connection = Connection(socket, peer_of(request), is_teacher, cut)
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
