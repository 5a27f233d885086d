"""What tests of the hub need beside the rig: a bare client, a restart, and a proxy that drops and delays."""

import asyncio
import json
import random
import secrets
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit

from lifeedu import __version__, system
from lifeedu.school.classroom.hub.server import LOOPBACK, Hub
from lifeedu.school.classroom.protocol.addresses import socket_address
from lifeedu.school.classroom.protocol.agenda import Frozen
from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.storage.journal import Journal

TOPIC = "votes"


class Vote(Frozen):
    says: object


def vote(pupil, says):
    pupil.contribute(TOPIC, Vote(says=says))


def votes_of(room, name):
    return [each.says for member, _, each in room.contributions(TOPIC, Vote) if member.name == name]


def on_disk(rig):
    """All that the hub's folder holds, as one text."""
    paths = (path for path in rig.folder.rglob("*") if path.suffix not in (".part", ".lock"))
    return "\n".join(path.read_text("utf-8") for path in paths if path.is_file())


def arrive(rig, name, address=None, **ticket):
    """Start a pupil joining, and do not wait."""
    ticket = rig.ticket(name, **ticket).model_copy(update={"address": address or rig.address})
    rig.ends.append(pupil := Membership(ticket, Journal()))
    return pupil


def restart(rig, meanwhile=lambda: None, **options):
    """Stop the hub, start it again at the same address, and wait until everyone is back, or out."""
    rig.hub.stop()
    rig.until(lambda: not any(end.line.is_up for end in rig.ends))
    meanwhile()
    rig.hub = Hub(rig.folder, rig.site, port=rig.hub.port, **options)
    pupils = [end for end in rig.ends if isinstance(end, Membership)]
    rig.until(lambda: all(pupil.attendance is not Attendance.CUT_OFF for pupil in pupils))
    rig.until(lambda: rig.room.is_open or rig.room.refusal)


class BareClient:
    """A client that sends whatever it is given, as no app would."""

    def __init__(self, rig, query=""):
        self._rig = rig
        self.socket = system.current().connect(socket_address(rig.address) + query)
        self.heard = []

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def greet(self, name="Mal", code=None, token=None, version=__version__):
        code, token = code or self._rig.room.code, token or secrets.token_urlsafe(32)
        self.send(type="joining", version=version, code=code, name=name, token=token)
        return self

    def has_heard(self, type):
        self.heard += map(json.loads, self.socket.take())
        return [message for message in self.heard if message["type"] == type]

    def hear(self, type, count=1):
        self._rig.until(lambda: len(self.has_heard(type)) >= count)
        return self.has_heard(type)[count - 1]

    def add(self, *lines):
        """Send a batch, and give the indexes of the lines that were left out."""
        batch = len(self.has_heard("saved")) + 1
        self.send(type="entries", batch=batch, lines=lines)
        return self.hear("saved", batch)["left_out"]


class BadWifi:
    """A proxy on loopback. It holds each piece up to `delay` seconds, and cuts a line with chance `drops`."""

    def __init__(self, address, seed=0, delay=0.0, drops=0.0):
        self._port = urlsplit(address).port
        self._dice = random.Random(seed)
        self.delay, self.drops = delay, drops
        self.swallows_up = self.swallows_down = False  # What goes that way is lost, and nobody is told.
        self.cuts = 0
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._carry, LOOPBACK, 0))
        self.address = f"http://{LOOPBACK}:{self._server.sockets[0].getsockname()[1]}/"
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def cut(self):
        """Cut every line, and let new ones work."""
        asyncio.run_coroutine_threadsafe(self._cut(), self._loop).result()

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _cut(self):
        carriers = asyncio.all_tasks() - {asyncio.current_task()}
        for writer in self._writers:
            writer.transport.abort()
        if carriers:
            await asyncio.wait(carriers, timeout=0.2)
        self.swallows_up = self.swallows_down = False

    async def _carry(self, from_client, to_client):
        ends = [to_client]
        with suppress(OSError):
            from_hub, to_hub = await asyncio.open_connection(LOOPBACK, self._port)
            ends.append(to_hub)
            self._writers.update(ends)
            await asyncio.gather(
                self._pass(from_client, to_hub, True), self._pass(from_hub, to_client, False)
            )
        for end in ends:
            end.close()
            self._writers.discard(end)

    async def _pass(self, reader, writer, is_up):
        with suppress(OSError):
            while data := await reader.read(2**16):
                await asyncio.sleep(self._dice.uniform(0, self.delay))
                if self._dice.random() < self.drops:
                    self.cuts += 1
                    writer.write(data[: self._dice.randrange(len(data))])
                    break
                if not (self.swallows_up if is_up else self.swallows_down):
                    writer.write(data)
        writer.close()
