"""The switchboard leads each new connection to its class: a teacher by their key, and a pupil by the code."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress

from pydantic import ValidationError

from lifeedu import __version__
from lifeedu.core import limits
from lifeedu.school.classroom import messages
from lifeedu.school.classroom.hub.connection import Allowance, Connection
from lifeedu.school.classroom.hub.meeting import Meeting
from lifeedu.school.classroom.hub.shelf import ClassFolder, Roll, classes_in, digest
from lifeedu.school.classroom.messages import CODE_DIGITS, FROM_PUPIL, FROM_TEACHER, Reason
from lifeedu.storage.folder import Folder, OutOfReachError

_GREETING_SECONDS = 10
_WRONG_CODES_A_SECOND = 1
_WRONG_CODES_AT_ONCE = 60  # A whole room may share one address, and all mistype together.
_LONGEST_WAIT = 5


class Switchboard:
    """The classes of one hub. With `only_key`, it is one teacher's own hub, and opens no other class."""

    def __init__(self, folder: Folder, only_key: str = "") -> None:
        self._folder = folder
        self._only_id = only_key and digest(only_key)
        self._meetings: dict[str, Meeting] = {}  # By the class's id.
        self._opening = asyncio.Lock()
        self._guesses: dict[str, Allowance] = defaultdict(
            lambda: Allowance(_WRONG_CODES_A_SECOND, _WRONG_CODES_AT_ONCE)
        )
        for class_folder in classes_in(folder):  # Those that were open when the hub stopped.
            roll = class_folder.read_roll() if self._only_id in ("", class_folder.id) else None
            if roll and roll.code:
                self._meetings[class_folder.id] = Meeting(class_folder, roll)

    async def serve(self, connection: Connection, is_teacher: bool) -> None:
        """Look after one connection until it ends."""
        texts = connection.texts()
        try:
            with suppress(TimeoutError, StopAsyncIteration, OutOfReachError):
                first = await asyncio.wait_for(anext(texts), _GREETING_SECONDS)
                if messages.Greeting.model_validate_json(first).version != __version__:
                    connection.refuse(Reason.OTHER_VERSION)
                elif is_teacher:
                    await self._serve_teacher(connection, messages.Opening.model_validate_json(first), texts)
                else:
                    await self._serve_pupil(connection, messages.Joining.model_validate_json(first), texts)
        except ValidationError:
            connection.refuse(Reason.NOT_UNDERSTOOD)
        finally:
            await connection.finish()

    async def _serve_pupil(
        self, connection: Connection, joining: messages.Joining, texts: AsyncIterator[str]
    ) -> None:
        meeting = self._meeting_with(joining.code)
        if not (meeting and meeting.knows(joining.token)):
            # A right code waits too, or a quick answer would give it away. Whoever has a seat never waits.
            wait = self._guesses[connection.peer].spend(0 if meeting else 1)
            await asyncio.sleep(min(wait, _LONGEST_WAIT))
            meeting = self._meeting_with(joining.code)
        if meeting is None:
            connection.refuse(Reason.WRONG_CODE)
        elif visitor := await meeting.let_in(connection, joining):
            try:
                async for text in texts:
                    await meeting.hear_pupil(visitor, FROM_PUPIL.validate_json(text))
            finally:
                meeting.see_out(visitor)

    async def _serve_teacher(
        self, connection: Connection, opening: messages.Opening, texts: AsyncIterator[str]
    ) -> None:
        async with self._opening:
            meeting = await self._open(digest(opening.key), opening.title)
        if meeting is None:
            connection.refuse(Reason.NO_MORE_CLASSES)
            return
        try:
            await meeting.take_teacher(connection)
            async for text in texts:
                message = FROM_TEACHER.validate_json(text)
                if isinstance(message, messages.Ending):
                    async with self._opening:
                        del self._meetings[meeting.folder.id]
                        await meeting.end(message.deletes)
                    return
                await meeting.hear_teacher(message)
        finally:
            meeting.lose_teacher(connection)

    async def _open(self, id: str, title: str) -> Meeting | None:
        if id in self._meetings:
            return self._meetings[id]
        if self._only_id not in ("", id):
            return None
        class_folder = ClassFolder(self._folder, id)
        roll = await asyncio.to_thread(class_folder.read_roll)
        if roll is None and len(classes_in(self._folder)) >= limits.CLASSES:
            return None
        meeting = await asyncio.to_thread(Meeting, class_folder, roll or Roll())
        meeting.roll.title = title
        meeting.roll.code = self._unused_code()
        await meeting.save_roll()
        self._meetings[id] = meeting
        return meeting

    def _meeting_with(self, code: str) -> Meeting | None:
        return next((each for each in self._meetings.values() if code and each.roll.code == code), None)

    def _unused_code(self) -> str:
        while self._meeting_with(code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"):
            pass
        return code
