"""Telling a pupil who has come back on a new device from someone who may be taking another's name."""

import time
from collections import Counter
from typing import NamedTuple

from lifeedu.school.classroom.protocol.messages import Knock
from lifeedu.school.classroom.teacher.room import Member, Room

_LATELY = 2 * 3600  # Seconds.


class Caller(NamedTuple):
    """A caller is a knock, with the member whose name it asks for, and any reason to look twice."""

    knock: Knock
    member: Member
    doubt: str


class Doorkeeper:
    """A doorkeeper watches who comes to one meeting, and answers knocks for the teacher.

    Call `watch` in every frame. A knock that has a doubt is never let in with the others.
    """

    def __init__(self, room: Room) -> None:
        self._room = room
        self._revision = -1
        self._answered: set[str] = set()  # Knocks that the hub has yet to drop.
        self.came: set[str] = set()  # The seats that have been taken up in this meeting.
        self.callers: list[Caller] = []
        # After a restart, only the times in their work tell who came before it. Those may be wrong.
        self._worked_lately = {
            seat
            for seat, member in room.members.items()
            if any(entry.time > time.time() - _LATELY for entry in member.journal)
        }

    @property
    def expected(self) -> list[Caller]:
        """The callers about whom there is no doubt."""
        return [caller for caller in self.callers if not caller.doubt]

    @property
    def away(self) -> list[Member]:
        """Those who came and are no longer connected. Their devices may hold work that was never sent."""
        came, members = self.came | self._worked_lately, self._room.members.values()
        return [member for member in members if member.seat in came and not member.is_connected]

    def watch(self) -> None:
        if self._revision != self._room.revision:
            self._revision = self._room.revision
            self.came.update(seat for seat, member in self._room.members.items() if member.is_connected)
            self._list_callers()

    def answer(self, caller: Caller, is_yes: bool) -> None:
        self._room.admit(caller.knock, is_yes)
        self._answered.add(caller.knock.id)
        if is_yes:
            self.came.add(caller.member.seat)
        self._list_callers()

    def let_in_the_expected(self) -> None:
        for caller in self.expected:
            self.answer(caller, True)

    def _list_callers(self) -> None:
        room = self._room
        self._answered &= {knock.id for knock in room.knocks} if room.is_open else set()
        knocks = [each for each in room.knocks if each.seat in room.members and each.id not in self._answered]
        asked = Counter(knock.seat for knock in knocks)
        self.callers = [
            Caller(knock, member := room.members[knock.seat], self._doubt(member, asked[knock.seat]))
            for knock in (knocks if room.is_open else ())
        ]

    def _doubt(self, member: Member, devices: int) -> str:
        if member.is_connected:
            return "This name is connected on another device."
        if devices > 1:
            return f"{devices} devices ask for this name. Refuse them, and have one ask again."
        return "This name has been used in this meeting already." if member.seat in self.came else ""
