"""A pupil's way out of a class: sending the last of their work, and saying whether it all arrived."""

from time import monotonic

from lifeedu.core.errors import LifeError, sentence
from lifeedu.school.classroom.protocol.messages import Reason, Refusal
from lifeedu.school.classroom.protocol.wording import error_for
from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.school.homework.receipts import keep_receipt
from lifeedu.screens.classroom.pupil.guide import is_busy
from lifeedu.screens.classroom.pupil.pages import Farewell
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.course_map import CourseMap

_LAST_CHANCE = 5  # Seconds.
_SENDING = "Sending the last of your work…"
_ARRIVED = "All your work has reached your teacher."
_LEFT_BEHIND = (
    "Some of your work may not have reached your teacher. It is safe here, so hand it in as a file."
)


class Departure:
    """A membership that is over. Its line stays open for a moment if work is still on its way."""

    def __init__(self, shell: Shell, membership: Membership, course_map: CourseMap) -> None:
        self._shell = shell
        self._membership = membership
        self._map = course_map
        self._deadline = monotonic() + _LAST_CHANCE
        self._outcome = _SENDING
        self.farewell: Farewell | None = None  # Until the pupil moves on from it.
        self.tick()

    def explain(self, refusal: Refusal | None) -> None:
        """Show why the pupil is out: what the hub said, or with None that it has said nothing."""
        if refusal is None:
            self.show("The class is out of reach")
        elif refusal.reason is Reason.ENDED:
            self.show("The class has ended")
        else:
            self.show("You are out of the class", error_for(refusal))

    def show(self, title: str, why: LifeError | None = None) -> None:
        shell = self._shell
        words = sentence(why) if why else self._outcome
        if is_busy(shell):
            shell.say(f"{title}. {words}")
        else:
            self.farewell = Farewell(shell, title, words, self._map, self._move_on)
            shell.go(Place.JOIN)

    def tick(self) -> bool:
        """Go on with sending. Return whether the farewell has changed."""
        shell, membership = self._shell, self._membership
        if shell.showing is not Place.JOIN or shell.store.journal is not membership.journal:
            self._move_on()
        if self._outcome != _SENDING:
            return False
        if membership.attendance is Attendance.IN and monotonic() < self._deadline:
            membership.tick()
            if not membership.is_all_sent:
                return False
        self._outcome = _ARRIVED if membership.is_all_sent else _LEFT_BEHIND
        if self._outcome == _ARRIVED and membership.assignment:
            keep_receipt(membership.journal, membership.assignment)
        self.close()
        if self.farewell and self.farewell.words == _SENDING:
            self.farewell.words = self._outcome
        return True

    def close(self) -> None:
        self._membership.leave()

    def _move_on(self) -> None:
        self.farewell = None
