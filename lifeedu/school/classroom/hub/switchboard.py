"""The switchboard leads each new connection to its class: a teacher by their key, and a pupil by the code."""

import asyncio
import secrets
import time
from contextlib import suppress
from weakref import WeakValueDictionary

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from lifeedu import __version__
from lifeedu.core import limits
from lifeedu.school.classroom.hub.clerk import Clerk
from lifeedu.school.classroom.hub.connection import Connection
from lifeedu.school.classroom.hub.folder import HubFolder
from lifeedu.school.classroom.hub.meeting import Meeting
from lifeedu.school.classroom.hub.shelf import ClassFolder, Roll, classes_in, digest
from lifeedu.school.classroom.hub.turnstile import Turnstile
from lifeedu.school.classroom.protocol import messages
from lifeedu.school.classroom.protocol.messages import CODE_DIGITS, FROM_PUPIL, FROM_TEACHER, Reason
from lifeedu.storage.folder import OutOfReachError

ABANDONED_SECONDS = 12 * 3600  # With no word from its teacher for so long, a meeting ends by itself.
_GREETING_SECONDS = 10
_MOST_SLIPS = 10  # Wrong codes from a device that has a seat, after which it queues like any other.


class Switchboard:
    """The classes of one hub. With `only_key`, it is one teacher's own hub, and opens no other class."""

    def __init__(self, folder: HubFolder, only_key: str = "") -> None:
        self._folder = folder
        self._only_id = only_key and digest(only_key)
        self._meetings: dict[str, Meeting] = {}  # By the class's id.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._turnstile = Turnstile()
        for class_folder in classes_in(folder):  # Those that were open when the hub stopped.
            with suppress(OutOfReachError):  # It has been reported, and its teacher can try again.
                roll = class_folder.read_roll() if self._only_id in ("", class_folder.id) else None
                if roll and roll.code and not _is_abandoned(roll):
                    self._meetings[class_folder.id] = Meeting(Clerk(folder, class_folder.id, roll))

    async def serve(self, connection: Connection) -> None:
        """Look after one connection until it ends."""
        try:
            with suppress(TimeoutError, StopAsyncIteration):
                async with asyncio.timeout(_GREETING_SECONDS):
                    first = await anext(connection)
                if messages.Greeting.model_validate_json(first).version != __version__:
                    connection.refuse(Reason.OTHER_VERSION)
                    return
                await self._end_abandoned()
                if connection.is_teacher:
                    await self._serve_teacher(connection, messages.Opening.model_validate_json(first))
                else:
                    await self._serve_pupil(connection, messages.Joining.model_validate_json(first))
        except (ValidationError, PydanticSerializationError):  # JSON can be too deep to write out again.
            connection.refuse(Reason.NOT_UNDERSTOOD)
        except OutOfReachError:
            connection.refuse(Reason.NO_DISK)
        finally:
            await connection.finish()

    # Pupils.

    async def _serve_pupil(self, connection: Connection, joining: messages.Joining) -> None:
        connection.has_greeted = True
        if not self._is_coming_back(joining) and await self._queue(connection, joining.code) is None:
            return
        if (meeting := self._meeting_with(joining.code)) is None:
            connection.refuse(Reason.WRONG_CODE)
        elif visitor := await meeting.admissions.let_in(connection, joining):
            try:
                async for text in connection:
                    await meeting.hear_pupil(visitor, FROM_PUPIL.validate_json(text))
            finally:
                meeting.see_out(visitor)

    def _is_coming_back(self, joining: messages.Joining) -> bool:
        """Tell whether a device has a seat and its class's code, and so need not queue.

        Its slips are counted, or last week's pupil could tell this week's code by the quick answer.
        """
        token = digest(joining.token)
        own = [each for each in self._meetings.values() if each.roll.seat_with(token)]
        for meeting in own:
            if meeting.roll.code == joining.code and meeting.slips[token] <= _MOST_SLIPS:
                return True
        for meeting in own:
            meeting.slips[token] += 1
        return False

    async def _queue(self, connection: Connection, code: str) -> bool | None:
        """Wait for the turnstile's verdict on a code. Give None if the client leaves, or is turned away."""

        async def answer_pings() -> None:
            async for _ in connection:
                connection.send(messages.Ping())

        verdict = self._turnstile.ask(connection.peer, lambda: self._meeting_with(code) is not None)
        if not verdict.done():
            listening = asyncio.create_task(answer_pings())
            verdict.add_done_callback(lambda _: listening.cancel())
            await asyncio.wait([listening])
            verdict.cancel()
        return None if verdict.cancelled() else verdict.result()

    def _meeting_with(self, code: str) -> Meeting | None:
        return next((each for each in self._meetings.values() if code and each.roll.code == code), None)

    # Teachers.

    async def _serve_teacher(self, connection: Connection, opening: messages.Opening) -> None:
        id = digest(opening.key)
        async with self._turn_at(id):
            meeting = self._meetings.get(id) or await self._open(id, opening)
        if meeting is None:
            connection.refuse(Reason.ENDED if opening.code else Reason.NO_MORE_CLASSES)
            return
        if opening.code and meeting.roll.code not in ("", opening.code):
            connection.refuse(Reason.TAKEN_OVER)
            return
        connection.has_greeted = True
        meeting.take_teacher(connection)
        try:
            async for text in connection:
                message = FROM_TEACHER.validate_json(text)
                async with self._turn_at(id):  # The window before this one may be in mid-command.
                    if self._meetings.get(id) is not meeting:
                        return
                    if isinstance(message, messages.EndingClass):
                        await self._end(id, message.deletes)
                    else:
                        await meeting.hear_teacher(message)
        finally:
            meeting.lose_teacher(connection)

    async def _open(self, id: str, opening: messages.Opening) -> Meeting | None:
        """Start a meeting. For a teacher who was cut off from one that has ended, give that one, to read."""
        if self._only_id not in ("", id):
            return None
        class_folder = ClassFolder(self._folder, id)
        roll = await asyncio.to_thread(class_folder.read_roll)
        if roll is None and (opening.code or len(classes_in(self._folder)) >= limits.CLASSES):
            return None
        roll = roll or Roll()
        # The roll of a meeting that is still going on may have been out of reach when the hub started.
        if _is_abandoned(roll) or roll.code != opening.code:
            roll.end_meeting()
        meeting = Meeting(await asyncio.to_thread(Clerk, self._folder, id, roll))
        if roll.code or not opening.code:
            roll.title = opening.title
            roll.code = roll.code or self._unused_code()
            roll.taught_at = time.time()
            if not await meeting.clerk.save_roll():
                raise OutOfReachError
            self._meetings[id] = meeting
        return meeting

    async def _end(self, id: str, deletes: bool) -> None:
        await self._meetings[id].end(deletes)
        del self._meetings[id]

    async def _end_abandoned(self) -> None:
        for id, meeting in list(self._meetings.items()):
            if meeting.audience.teacher is None and _is_abandoned(meeting.roll):
                async with self._turn_at(id):
                    if self._meetings.get(id) is meeting:
                        await self._end(id, deletes=False)

    def _turn_at(self, id: str) -> asyncio.Lock:
        """Give the lock that is held while a class is opened, led or ended."""
        return self._locks.setdefault(id, asyncio.Lock())

    def _unused_code(self) -> str:
        while self._meeting_with(code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"):
            pass
        return code


def _is_abandoned(roll: Roll) -> bool:
    return time.time() - roll.taught_at > ABANDONED_SECONDS
