"""The sockets at which the hub listens, and the plain words for why it cannot."""

import asyncio
import errno
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted

_OPEN_FILES = 10_000  # Each connection counts as one, and a process starts with leave for as few as 256.
_LOOK_SECONDS = 0.5
_IN_USE = errno.EADDRINUSE, 10048  # The second of each pair is Windows's.
_FORBIDDEN = errno.EACCES, 10013


class PortRefusedError(LifeError):
    """The hub cannot have its port, but another may do."""


class Listeners:
    """A socket for each of a hub's addresses, all with one port. `accept` takes each new connection."""

    def __init__(self, accept: Callable[[], asyncio.Protocol], port: int) -> None:
        _allow_many_connections()
        self.port = port
        self.by_host: dict[str, asyncio.Server] = {}
        self._accept = accept
        self._watch: asyncio.Task[None] | None = None

    async def bind(self, hosts: Sequence[str]) -> None:
        """Take the port at each address, but let nobody in yet."""
        for host in dict.fromkeys(hosts):
            try:
                await self._bind(host)
                self.port = self.by_host[host].sockets[0].getsockname()[1]
            except (OSError, ValueError, IndexError) as error:
                raise cannot_listen(error, host, self.port) from error

    async def start(self) -> None:
        for host, listener in self.by_host.items():
            try:
                await listener.start_serving()
            except OSError as error:  # Another program has taken the port meanwhile.
                raise cannot_listen(error, host, self.port) from error
        self._watch = asyncio.create_task(self._keep_listening())

    def close(self) -> None:
        if self._watch:
            self._watch.cancel()
        for listener in self.by_host.values():
            listener.close()

    async def _bind(self, host: str) -> None:
        self.by_host[host] = await asyncio.get_running_loop().create_server(
            self._accept, host, self.port, backlog=2 * limits.SEATS, start_serving=False
        )

    async def _keep_listening(self) -> None:
        """On Windows, asyncio closes a listening socket if a device drops out just as it is connecting."""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            for host, listener in list(self.by_host.items()):
                if not listener.is_serving() or any(each.fileno() < 0 for each in listener.sockets):
                    listener.close()
                    with suppress(OSError):
                        await self._bind(host)
                        await self.by_host[host].start_serving()


def cannot_listen(error: Exception, host: str, port: int) -> LifeError:
    """Put into plain words why the hub cannot listen."""
    number = getattr(error, "errno", None)
    if number in _IN_USE:
        return PortRefusedError(
            f"port {port} is in use", "close the other program or class, or choose another port"
        )
    if number in _FORBIDDEN:
        return PortRefusedError(
            f"this account may not open port {port}", "choose another, or ask your technician"
        )
    return LifeError(f"this computer has no address {quoted(host)}", "choose one that it has")


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < _OPEN_FILES:
            wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
