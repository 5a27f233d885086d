"""Telling a pupil who has come back on a new device from someone who may be taking another's name."""

import time
from collections import Counter
from typing import NamedTuple

from lifeedu.school.classroom.protocol.messages import Knock
from lifeedu.school.classroom.teacher.room import Member, Room

_LATELY = 2 * 3600  # Seconds.


class Caller(NamedTuple):
    """A caller is a knock, with the member whose seat it asks for, if any, and any reason to look twice."""

    knock: Knock
    member: Member | None
    doubt: str

    @property
    def name(self) -> str:
        return self.member.name if self.member and not self.knock.own_seat else self.knock.name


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
        if is_yes and caller.member:
            self.came.add(caller.member.seat)
        self._list_callers()

    def let_in_the_expected(self) -> None:
        for caller in self.expected:
            self.answer(caller, True)

    def _list_callers(self) -> None:
        room = self._room
        self._answered &= {knock.id for knock in room.knocks} if room.is_open else set()
        knocks = [each for each in room.knocks if each.id not in self._answered]
        asked = Counter(knock.seat for knock in knocks)
        self.callers = [
            Caller(knock, room.members.get(knock.seat), self._doubt(knock, asked[knock.seat]))
            for knock in (knocks if room.is_open else ())
        ]

    def _doubt(self, knock: Knock, devices: int) -> str:
        member, own = self._room.members.get(knock.seat), self._room.members.get(knock.own_seat)
        if own:
            outcome = "Let in keeps that name." if own is member else "Let in mixes their work."
            return f"This device joined as {own.name}. {outcome}"
        if knock.was_removed or member is None:
            return "You removed this pupil." + (" The name is another’s." if member else "")
        if member.is_connected:
            return "This name is connected on another device."
        if devices > 1:
            return f"{devices} devices ask for this name. Refuse them, and have one ask again."
        return "This name has been used in this meeting already." if member.seat in self.came else ""
