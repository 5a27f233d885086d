"""One class while it is open: who is connected, and what each message from them does."""

import asyncio
import time
from dataclasses import dataclass, field

from pydantic import BaseModel

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom import messages
from lifeedu.school.classroom.agenda import Agenda, Spot, new_id
from lifeedu.school.classroom.hub.connection import Connection
from lifeedu.school.classroom.hub.shelf import ClassFolder, Roll, Seat, SeatFullError, digest
from lifeedu.school.classroom.messages import Entries, FromPupil, FromTeacher, Reason, in_batches
from lifeedu.school.homework.names import tidy

_MOST_DEVICES = 4  # Connected to one seat at once. One more takes the place of the oldest.
_MOST_TOKENS = 20  # A seat forgets the devices that it has not seen for longest.


@dataclass(eq=False)
class Visitor:
    """A visitor is a pupil's connection, and the seat that it has or is knocking for."""

    connection: Connection
    token: str
    seat: str
    knock: str = ""  # Its knock's id, until the teacher says yes.
    looking: messages.Looking = field(default_factory=messages.Looking)


class Meeting:
    """A class from when its teacher starts it until they end it.

    Whatever changes the roll or a seat is on disk before anyone is told of it. If the disk fails, the
    `OutOfReachError` ends that connection, and its client tries again.
    """

    def __init__(self, folder: ClassFolder, roll: Roll) -> None:
        """Read every seat's work. It uses the disk, so call it from a thread."""
        self.folder = folder
        self.roll = roll
        self._work = {seat: folder.open_work(seat) for seat in roll.seats}
        self._locks: dict[str, asyncio.Lock] = {}  # For each seat's work, and under "" for the roll.
        self._changes = self._changes_saved = 0  # To the roll.
        self._teacher: Connection | None = None
        self._visitors: list[Visitor] = []

    def knows(self, token: str) -> bool:
        return bool(self._seat_with(digest(token)))

    async def save_roll(self) -> None:
        """Wait until the roll is on disk as it is now. When many join at once, one write serves them all."""
        self._changes += 1
        change = self._changes
        async with self._lock(""):
            if self._changes_saved < change:
                latest = self._changes
                await asyncio.to_thread(self.folder.write_roll, self.roll.to_bytes())
                self._changes_saved = latest

    # Pupils.

    async def let_in(self, connection: Connection, joining: messages.Joining) -> Visitor | None:
        """Seat a pupil, or have them knock, or refuse them."""
        token = digest(joining.token)
        name = _usable(joining.name)
        own = self._seat_with(token)
        namesake = self._seat_called(name)
        if not own and (reason := self._why_not(token, name, namesake)):
            connection.refuse(reason)
            return None
        visitor = Visitor(connection, token, own or namesake or new_id())
        if namesake and not own:
            visitor.knock = new_id()
            self._visitors.append(visitor)
            connection.send(messages.Knocking())
            self._tell_of_knocks()
            return visitor
        if not own:
            self.roll.seats[visitor.seat] = Seat(name=name, tokens=[token])
            self._work[visitor.seat] = self.folder.open_work(visitor.seat)
        await self.save_roll()
        await self._seat(visitor)
        return visitor

    async def hear_pupil(self, visitor: Visitor, message: FromPupil) -> None:
        match message:
            case messages.Ping():
                visitor.connection.send(message)
            case Entries() if not visitor.knock:
                await self._keep(visitor, message)
            case messages.Looking() if not visitor.knock:
                visitor.looking = message
                self._tell_of(visitor.seat)

    def see_out(self, visitor: Visitor) -> None:
        if visitor in self._visitors:
            self._visitors.remove(visitor)
            self._tell_of(visitor.seat)
            if visitor.knock:
                self._tell_of_knocks()

    def _why_not(self, token: str, name: str, namesake: str) -> Reason | None:
        if token in self.roll.barred:
            return Reason.REMOVED
        if not name:
            return Reason.BAD_NAME
        if namesake:  # Even a closed door may be knocked on.
            return Reason.FULL if sum(bool(each.knock) for each in self._visitors) >= limits.SEATS else None
        if not self.roll.is_door_open:
            return Reason.DOOR_CLOSED
        return Reason.FULL if len(self.roll.seats) >= limits.SEATS else None

    async def _seat(self, visitor: Visitor) -> None:
        """Give a pupil their work back, and then tell them that they are in."""
        async with self._lock(visitor.seat):
            if visitor.seat not in self.roll.seats or not self.roll.code:
                visitor.connection.refuse(Reason.REMOVED if self.roll.code else Reason.ENDED)
                return
            for batch in in_batches(self._work[visitor.seat].saved()):
                visitor.connection.send(Entries.of(batch))
            self._bring_up_to_date(visitor.connection)
            visitor.connection.send(self._seated(visitor.seat))
            for oldest in self._at(visitor.seat)[: 1 - _MOST_DEVICES]:
                oldest.connection.refuse(Reason.TAKEN_OVER)
            visitor.knock = ""
            if visitor not in self._visitors:
                self._visitors.append(visitor)
            self._tell_of(visitor.seat)

    async def _keep(self, visitor: Visitor, message: Entries) -> None:
        async with self._lock(visitor.seat):
            if (work := self._work.get(visitor.seat)) is None:
                return
            try:
                added = await asyncio.to_thread(work.add, message.entries)
            except SeatFullError:
                visitor.connection.send(messages.Refusal(reason=Reason.TOO_MUCH_WORK))
                return
            visitor.connection.send(messages.Saved(batch=message.batch))
            if added:
                news = Entries.of(added, seat=visitor.seat).model_dump_json()
                self._tell_teacher(news)
                for other in self._at(visitor.seat):
                    if other is not visitor:
                        other.connection.send(news)

    # The teacher.

    async def take_teacher(self, connection: Connection) -> None:
        """Send the teacher every seat and all the work, and then tell them that the class is open."""
        if self._teacher:
            self._teacher.refuse(Reason.TAKEN_OVER)
        self._teacher = connection
        for seat in self.roll.seats:
            self._tell_of(seat)
        for seat, work in list(self._work.items()):
            async with self._lock(seat):
                for batch in in_batches(work.saved()):
                    connection.send(Entries.of(batch, seat=seat))
        self._bring_up_to_date(connection)
        self._tell_of_knocks()
        roll = self.roll
        for seat in roll.seats:  # Some may have been made meanwhile.
            self._tell_of(seat)
        connection.send(
            messages.Opened(
                class_id=self.folder.id,
                code=roll.code,
                seats=list(roll.seats),
                is_door_open=roll.is_door_open,
            )
        )

    async def hear_teacher(self, message: FromTeacher) -> None:
        roll = self.roll
        match message:
            case messages.Ping():
                self._tell_teacher(message)
            case messages.Telling(agenda=agenda, age=age):
                roll.agenda = agenda
                roll.told_at = time.time() - age
                self._tell_pupils(
                    message
                )  # The teacher sends it again after any trouble, so it need not wait.
                await self.save_roll()
            case messages.SettingLessons(assignment=text) if text != roll.assignment:
                roll.assignment = text
                self._tell_pupils(message)
                await self.save_roll()
            case messages.Door(is_open=is_open):
                roll.is_door_open = is_open
                await self.save_roll()
                self._tell_teacher(message)
            case messages.Renaming(seat=seat, name=name) if seat in roll.seats:
                await self._rename(seat, _usable(name))
            case messages.Removing(seat=seat) if seat in roll.seats:
                await self._remove(seat)
            case messages.Admitting(knock=knock, is_yes=is_yes):
                for visitor in [each for each in self._visitors if knock and each.knock == knock]:
                    await self._answer_knock(visitor, is_yes)

    def lose_teacher(self, connection: Connection) -> None:
        if self._teacher is connection:
            self._teacher = None

    async def end(self, deletes: bool) -> None:
        """End the meeting. The teacher hears of it last, once all that was being saved has reached them."""
        roll = self.roll
        roll.code = ""
        roll.barred = []
        roll.is_door_open = True
        roll.agenda = Agenda()
        for visitor in self._visitors:
            visitor.connection.refuse(Reason.ENDED)
        for seat in list(self._work):
            async with self._lock(seat):
                self._work.pop(seat, None)
        await self.save_roll()
        if deletes:
            await asyncio.to_thread(self.folder.delete)
        if self._teacher:
            self._teacher.refuse(Reason.ENDED)

    async def _rename(self, seat: str, name: str) -> None:
        if name and self._seat_called(name) in ("", seat):
            self.roll.seats[seat].name = name
            await self.save_roll()
            self._tell_of(seat)
            for visitor in self._at(seat):
                visitor.connection.send(self._seated(seat))

    async def _remove(self, seat: str) -> None:
        self.roll.barred += self.roll.seats.pop(seat).tokens
        for visitor in self._visitors:
            if visitor.seat == seat:
                visitor.connection.refuse(Reason.REMOVED)
        await self.save_roll()
        async with self._lock(seat):
            del self._work[seat]
            await asyncio.to_thread(self.folder.delete, seat)
        self._tell_teacher(messages.Removing(seat=seat))

    async def _answer_knock(self, visitor: Visitor, is_yes: bool) -> None:
        if is_yes and (seat := self.roll.seats.get(visitor.seat)):
            seat.tokens = [*seat.tokens, visitor.token][-_MOST_TOKENS:]
            await self.save_roll()
            if not visitor.connection.is_over:
                await self._seat(visitor)
        else:
            visitor.connection.refuse(Reason.NAME_IN_USE)
            self._visitors.remove(visitor)
        self._tell_of_knocks()

    # Finding and telling.

    def _lock(self, seat: str) -> asyncio.Lock:
        return self._locks.setdefault(seat, asyncio.Lock())

    def _seat_with(self, token: str) -> str:
        return next((id for id, seat in self.roll.seats.items() if token in seat.tokens), "")

    def _seat_called(self, name: str) -> str:
        seats = self.roll.seats.items()
        return next((id for id, seat in seats if seat.name.casefold() == name.casefold()), "")

    def _at(self, seat: str) -> list[Visitor]:
        return [visitor for visitor in self._visitors if visitor.seat == seat and not visitor.knock]

    def _seated(self, seat: str) -> messages.Seated:
        name = self.roll.seats[seat].name
        return messages.Seated(class_id=self.folder.id, title=self.roll.title, seat=seat, name=name)

    def _bring_up_to_date(self, connection: Connection) -> None:
        if self.roll.assignment:
            connection.send(messages.SettingLessons(assignment=self.roll.assignment))
        connection.send(
            messages.Telling(agenda=self.roll.agenda, age=max(0, time.time() - self.roll.told_at))
        )

    def _tell_of(self, seat: str) -> None:
        if seat in self.roll.seats:
            lookings = [visitor.looking for visitor in self._at(seat) if visitor.looking.is_in_view]
            spot: Spot | None = lookings[-1].spot if lookings else None
            name = self.roll.seats[seat].name
            self._tell_teacher(messages.SeatNews(id=seat, name=name, is_here=bool(lookings), spot=spot))

    def _tell_of_knocks(self) -> None:
        knocks = [messages.Knock(id=each.knock, seat=each.seat) for each in self._visitors if each.knock]
        self._tell_teacher(messages.Knocks(knocks=knocks))

    def _tell_teacher(self, message: BaseModel | str) -> None:
        if self._teacher:
            self._teacher.send(message)

    def _tell_pupils(self, message: BaseModel) -> None:
        text = message.model_dump_json()
        for visitor in self._visitors:
            if not visitor.knock:
                visitor.connection.send(text)


def _usable(typed: str) -> str:
    """Tidy a name, or give "" if it is none."""
    try:
        return tidy(typed)
    except LifeError:
        return ""
