"""One class while it is open, and what each message from its teacher or its pupils does."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from lifeedu.school.classroom.hub.admissions import Admissions, usable_name
from lifeedu.school.classroom.hub.audience import Audience, Visitor
from lifeedu.school.classroom.hub.clerk import Clerk
from lifeedu.school.classroom.hub.connection import Connection
from lifeedu.school.classroom.protocol import messages
from lifeedu.school.classroom.protocol.messages import Entries, FromPupil, FromTeacher, Reason

LAST_CALL_SECONDS = 3  # The longest that the end of a class waits for pupils' last work.
# For each new entry, the teacher's app reads its whole subject again, and looks over the whole seat. The
# pupil's ration pays for a share of each, so that a seat which is stuffed on purpose cannot keep it busy.
_SUBJECTS_SHARE = 1 / 16
_SEATS_SHARE = 1 / 128


class Meeting:
    """A meeting is a class from when its teacher starts it until they end it."""

    def __init__(self, clerk: Clerk) -> None:
        self.clerk = clerk
        self.roll = clerk.roll
        self.audience = Audience(clerk.folder.id, clerk.roll)
        self.admissions = Admissions(clerk, self.audience)
        clerk.on_trouble = lambda: self.audience.tell_teacher(messages.Unsaved())
        self.slips: Counter[str] = Counter()  # Wrong codes from the devices that have a seat, by token.
        self._one_has_finished = asyncio.Event()

    # Pupils.

    async def hear_pupil(self, visitor: Visitor, message: FromPupil) -> None:
        match message:
            case messages.Ping():
                visitor.connection.send(messages.Ping(agenda_age=self.audience.agenda().age))
            case _ if visitor not in self.audience.visitors:
                pass  # It is still knocking.
            case Entries():
                await self._keep(visitor, message)
            case messages.Looking() if message != visitor.looking:
                visitor.looking = message
                if message.has_left:
                    self.audience.left.add(visitor.seat)
                self.audience.tell_of(visitor.seat)
            case messages.EndingClass():
                visitor.has_sent_all = True
                self._one_has_finished.set()

    def see_out(self, visitor: Visitor) -> None:
        self.admissions.withdraw(visitor)
        self.audience.remove(visitor)
        self._one_has_finished.set()

    async def _keep(self, visitor: Visitor, message: Entries) -> None:
        connection, seat, batch = visitor.connection, visitor.seat, message.entries
        addition = await self.clerk.keep(seat, batch)
        work = self.clerk.work_of(seat)
        if addition is None or work is None or seat not in self.roll.seats:
            connection.send(messages.Unsaved(batch=message.batch))
            return
        connection.send(messages.Saved(batch=message.batch, left_out=addition.left_out))
        if addition.entries:
            news = Entries.of(addition.entries, seat=seat).model_dump_json()
            self.audience.tell_teacher(news)
            for other in self.audience.at(seat):
                if other is not visitor:
                    other.connection.send(news)
        if connection.ration:
            touched = sum(work.sizes.get(subject, 0) for subject in {entry.subject for entry in batch})
            connection.ration.spend(round(_SUBJECTS_SHARE * touched + _SEATS_SHARE * work.size), messages=0)

    # The teacher.

    def take_teacher(self, connection: Connection) -> None:
        """Send the teacher every seat and all the work. Then say that the class is open, or has ended."""
        roll = self.roll
        if self.audience.teacher:
            self.audience.teacher.refuse(Reason.TAKEN_OVER)
        self.audience.teacher = connection
        for seat in roll.seats:
            self.audience.tell_of(seat)
            connection.send_each(self.clerk.messages_of(seat, says_whose=True))
        if not roll.code:
            connection.refuse(Reason.ENDED)
            return
        if roll.assignment:
            connection.send(messages.SettingLessons(assignment=roll.assignment))
        connection.send(self.audience.agenda())
        self.admissions.tell_of_knocks()
        id, seats = self.clerk.folder.id, list(roll.seats)
        connection.send(
            messages.Opened(class_id=id, code=roll.code, seats=seats, is_door_open=roll.is_door_open)
        )
        if self.clerk.is_in_trouble:
            connection.send(messages.Unsaved())

    def lose_teacher(self, connection: Connection) -> None:
        if self.audience.teacher is connection:
            self.audience.teacher = None

    async def hear_teacher(self, message: FromTeacher) -> None:
        roll = self.roll
        roll.taught_at = time.time()
        match message:
            case messages.Ping():
                self.audience.tell_teacher(message)
                await self.clerk.catch_up()
            case messages.Telling(agenda=agenda, age=age):
                roll.agenda = agenda
                roll.told_at = time.time() - age
                # The teacher's app sends it again after any trouble, so pupils need not wait for the disk.
                self.audience.tell_pupils(message)
                await self.clerk.save_roll()
            case messages.SettingLessons(assignment=text) if text != roll.assignment:
                roll.assignment = text
                self.audience.tell_of_lessons()
                await self.clerk.save_roll()
            case messages.Door(is_open=is_open):
                roll.is_door_open = is_open
                await self.clerk.save_roll()
                self.audience.tell_teacher(message)
            case messages.Renaming(seat=seat, name=name) if seat in roll.seats:
                await self._rename(seat, usable_name(name))
            case messages.Removing(seat=seat) if seat in roll.seats:
                await self._remove(seat)
            case messages.Admitting(knock=knock, is_yes=is_yes):
                await self.admissions.answer(knock, is_yes)

    async def end(self, deletes: bool) -> None:
        """End the meeting. The teacher hears of it last, once all that was being saved has reached them."""
        if not deletes:
            await self._wait_for_last_work()
        self.roll.end_meeting()
        is_done = await self.clerk.close(deletes)
        self.admissions.end()
        for visitor in list(self.audience.visitors):
            self.audience.refuse(visitor, Reason.ENDED)
        if self.audience.teacher:
            self.audience.teacher.refuse(Reason.ENDED if is_done else Reason.NOT_DELETED)

    async def _wait_for_last_work(self) -> None:
        asked = [visitor for visitor in self.audience.visitors if visitor.looking.is_in_view]
        self.audience.tell_pupils(messages.EndingClass())
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_CALL_SECONDS):
                while any(not each.has_sent_all and each in self.audience.visitors for each in asked):
                    self._one_has_finished.clear()
                    await self._one_has_finished.wait()

    async def _rename(self, seat: str, name: str) -> None:
        namesake = self.roll.seat_called(name)
        if name and namesake in ("", seat):
            renamed = self.roll.seats[seat]
            renamed.other_names.append(renamed.name)  # Its devices still greet the hub with that.
            renamed.name = name
            if not namesake:
                self.admissions.free_name_of(seat)
            await self.clerk.save_roll()
            self.audience.tell_of(seat)
            for visitor in self.audience.at(seat):
                self.audience.tell_of_name(visitor)

    async def _remove(self, seat: str) -> None:
        self.roll.barred += self.roll.seats.pop(seat).tokens
        self.admissions.free_name_of(seat)
        for visitor in self.audience.at(seat):
            self.audience.refuse(visitor, Reason.REMOVED)
        await self.clerk.forget(seat)
        self.audience.tell_teacher(messages.Removing(seat=seat))
