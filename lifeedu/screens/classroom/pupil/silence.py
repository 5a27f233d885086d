"""How long a pupil's app bears a hub that does not answer."""

from time import monotonic

from lifeedu.school.classroom.pupil.membership import Attendance, Membership

# In seconds.
BLIP = 4  # The pupil is told nothing of less.
PATIENCE_AT_FIRST = 4  # The address that was typed may be wrong.
PATIENCE_WHEN_BACK = 2 * 60  # The class may have ended while the app was closed.
PATIENCE_IN_CLASS = 30 * 60


class Silence:
    """A silence is the time for which a pupil's hub has been out of reach.

    A pupil `is_back` if they were in the class before the app started.
    """

    def __init__(self, is_back: bool = False) -> None:
        self.is_back = is_back
        self.is_worth_telling = False
        self.is_too_long = False
        self._has_answered = is_back  # So the address is right.
        self._since: float | None = None

    def measure(self, membership: Membership) -> None:
        if membership.attendance in (Attendance.IN, Attendance.KNOCKING):
            self._has_answered, self._since = True, None
            self.is_worth_telling = self.is_too_long = False
            return
        self._since = self._since or monotonic()
        seconds = monotonic() - self._since
        with_no_seat = PATIENCE_WHEN_BACK if self._has_answered else PATIENCE_AT_FIRST
        patience = PATIENCE_IN_CLASS if membership.seated else with_no_seat
        self.is_worth_telling = seconds >= BLIP and (self.is_back or membership.seated is not None)
        self.is_too_long = seconds >= patience and membership.line.failures > 0
