"""Starting one of a teacher's classes and ending it, and reading or deleting it between two meetings."""

import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import ValidationError

from lifeedu.core.errors import LifeError
from lifeedu.core.work import Work
from lifeedu.school.classroom.hub.folder import HubFolder
from lifeedu.school.classroom.hub.listeners import PortRefusedError
from lifeedu.school.classroom.hub.server import LOOPBACK, USUAL_PORT, Hub
from lifeedu.school.classroom.hub.shelf import classes_in
from lifeedu.school.classroom.protocol.messages import Reason
from lifeedu.school.classroom.protocol.wording import UNREADABLE_LESSONS, error_for
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.classroom.teacher.taught import TaughtClass
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment
from lifeedu.school.marking.marker import SeatsWork
from lifeedu.storage.folder import OutOfReachError
from lifeedu.storage.journal import Journal

Report = Callable[[str], None]  # It hears of trouble with the disk, on any thread.

_HUB = "hub"
_TRIES = 2  # Connections that fail, before a hub counts as out of reach.
_SPARE_PORTS = 10
_BREATH = 0.002  # Seconds. Waiting must leave time for the threads that do the work.


class HubSilentError(LifeError):
    """No hub answers at an address."""


class ClassWork(NamedTuple):
    """All that there is to mark in a class."""

    seats: list[SeatsWork]
    lessons: list[Lesson]
    assignment: Assignment | None = None  # It says which steps were reached. Its id is the class's.

    @classmethod
    def of(cls, room: Room) -> Self:
        """Copy a room's work, since more may arrive while it is being marked."""
        seats = [SeatsWork(each.seat, each.name, Journal(each.journal)) for each in room.members.values()]
        return cls(seats, room.lessons, room.assignment)


class HostedClass(NamedTuple):
    """A class that this app has started. `close` hangs up, and stops a hub that is the app's own."""

    taught: TaughtClass  # With the port that it has.
    room: Room
    address: str  # For pupils.
    close: Callable[[], object]


def start_here(
    taught: TaughtClass, folder: Path, site: Path, report: Report, may_move: bool = False
) -> Work[HostedClass]:
    """Start a class on a hub in this app. It takes the port that it had last, unless it `may_move`."""
    first = taught.port or USUAL_PORT
    spare = [*range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS), 0] if may_move else []
    with ExitStack() as held:
        held.enter_context(_alone_with(taught, folder))
        hub = _listening(taught, folder, site, report, [first, *spare])
        held.callback(hub.stop)
        room = held.enter_context(closing(Room(hub.address_at(LOOPBACK), taught.key, taught.title)))
        yield from _opening(room)
        address = hub.address_at(taught.host)
        return HostedClass(taught.changed(port=hub.port), room, address, held.pop_all().close)


def start_on_server(taught: TaughtClass, folder: Path) -> Work[HostedClass]:
    with ExitStack() as held:
        held.enter_context(_alone_with(taught, folder))
        room = held.enter_context(closing(Room(taught.server, taught.key, taught.title)))
        yield from _opening(room)
        return HostedClass(taught, room, taught.server, held.pop_all().close)


def end_class(room: Room, deletes: bool = False) -> Work[None]:
    """Ask the hub to end a class, and wait until it has."""
    room.end(deletes)
    while not room.refusal:
        yield from _listen(room)
    if room.refusal.reason is not Reason.ENDED:
        raise error_for(room.refusal)


def read_work(taught: TaughtClass, folder: Path, report: Report) -> Work[ClassWork]:
    """Fetch the work of a class that is not meeting. One on this computer is read with no port open."""
    if taught.server:
        with closing((yield from start_on_server(taught, folder))) as hosted:
            if not taught.is_unended:  # Opening it gave it a code.
                yield from end_class(hosted.room)
            return ClassWork.of(hosted.room)
    work = ClassWork([], [])
    try:
        with _alone_with(taught, folder), closing(HubFolder(report, folder / _HUB)) as shelf:
            for kept in classes_in(shelf):
                if (roll := kept.read_roll()) and roll.assignment:
                    assignment = Assignment.model_validate_json(roll.assignment)
                    work = ClassWork(work.seats, assignment.lessons(), assignment)
                    for id, seat in roll.seats.items():
                        work.seats.append(SeatsWork(id, seat.name, kept.open_work(id).journal))
                        yield len(work.seats) / len(roll.seats)
    except OutOfReachError as error:
        raise LifeError(f"the work of {taught.title} cannot be read just now", "try again") from error
    except ValidationError as error:
        raise UNREADABLE_LESSONS from error
    return work


def delete_class(taught: TaughtClass, folder: Path) -> Work[None]:
    """Delete a class's work from its hub, and its gradebooks from this computer."""
    if taught.server:
        with closing((yield from start_on_server(taught, folder))) as hosted:
            yield from end_class(hosted.room, deletes=True)
    delete_folder(taught, folder)


def delete_folder(taught: TaughtClass, folder: Path) -> None:
    """Delete what this computer holds of a class."""
    with _alone_with(taught, folder):
        pass  # Windows cannot delete the lock's file while it is held.
    try:
        shutil.rmtree(folder)
    except OSError as error:
        cause = f"cannot delete {error.filename}: {error.strerror}"
        raise LifeError(cause, "close any program that has it open, and try again") from error


def _listening(taught: TaughtClass, folder: Path, site: Path, report: Report, ports: Iterable[int]) -> Hub:
    """Make a hub, at the first of the ports that is free."""
    for port in ports:
        try:
            return Hub(folder / _HUB, site, (taught.host, LOOPBACK), port, taught.key, report)
        except OutOfReachError as error:
            raise LifeError(f"the work of {taught.title} cannot be read just now", "try again") from error
        except PortRefusedError as error:
            refused = error
    raise refused


def _opening(room: Room) -> Work[None]:
    while not room.is_open:
        yield from _listen(room)
        if room.refusal:
            raise error_for(room.refusal)


def _listen(room: Room) -> Work[None]:
    if room.line.failures >= _TRIES:
        advice = "check the address and the network, or ask your technician"
        raise HubSilentError(f"no lifeedu hub answers at {room.address}", advice)
    time.sleep(_BREATH)
    yield None
    room.tick()


def _alone_with(taught: TaughtClass, folder: Path) -> closing[HubFolder]:
    """Lock a class's folder against other windows, before its port is asked for or its server is reached."""
    try:
        return closing(HubFolder(lambda trouble: None, folder))
    except LifeError as error:
        if isinstance(error.__cause__, OSError):
            raise
        raise LifeError(f"{taught.title} is open in another lifeedu window", "go on there") from error
