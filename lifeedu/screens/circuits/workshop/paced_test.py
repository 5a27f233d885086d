"""A level's test, held back so that its table can be seen to fill."""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from lifeedu.core.work import Work
from lifeedu.labs.workshop.puzzle import LevelTrial

_TABLE_SECONDS = 0.5  # The table takes at least this long to fill.
_TEST_SLICE = 0.06  # Seconds of testing in a frame.
_LONGEST_ROW, _LONGEST_SHOW = 2.5, 10  # Seconds, for one row and for all, in a test that is watched.
_LEAD_IN = 1  # Seconds more for the first row, while the class finds the picture.
_SETTLING_SHARE = 0.7  # Of a row's time. For the rest, its answer stands.


class LiveGliders(NamedTuple):
    """What a test that is watched asks of the gliders on screen."""

    start_row: Callable[[int], object]
    play: Callable[[float, float], object]  # Given the seconds that pass, and those in which to settle.


class PacedTest:
    """A test that is under way. One that is watched first runs each row in the live gliders."""

    def __init__(self, work: Work[None], trial: LevelTrial, rows: int, gliders: LiveGliders | None) -> None:
        self._work = work
        self._trial = trial
        self._rows = rows
        self._gliders = gliders
        self._since_a_row: float = -_LEAD_IN if gliders else 0
        self.watched_row: int | None = 0 if gliders else None
        self.is_over = False
        if gliders:
            gliders.start_row(0)

    def tick(self, seconds: float) -> None:
        self._since_a_row += seconds
        if self._gliders and self.watched_row is not None:
            self._go_on_watching(self._gliders, self.watched_row, seconds)
            return
        before = len(self._trial.seen)
        self._test_until(max(before + int(self._since_a_row / _TABLE_SECONDS * self._rows), 1))
        if len(self._trial.seen) > before:
            self._since_a_row = 0

    def close(self) -> None:
        self._work.close()
        self._trial.close()

    def _go_on_watching(self, gliders: LiveGliders, row: int, seconds: float) -> None:
        length = min(_LONGEST_ROW, _LONGEST_SHOW / self._rows)
        gliders.play(seconds, length * _SETTLING_SHARE)
        if row not in self._trial.seen:
            if self._since_a_row >= length * _SETTLING_SHARE:
                self._since_a_row = length * _SETTLING_SHARE  # However late the answer is, it has its time.
                self._test_until(row + 1)
        elif self._since_a_row >= length and row + 1 < self._rows:
            self.watched_row = row + 1
            self._since_a_row = 0
            gliders.start_row(row + 1)
        elif self._since_a_row >= length:
            self._test_until(self._rows + 1)

    def _test_until(self, rows: int) -> None:
        """Test for one frame, or until this many rows are filled in."""
        deadline = perf_counter() + _TEST_SLICE
        try:
            while len(self._trial.seen) < rows and perf_counter() < deadline:
                next(self._work)
        except StopIteration:
            self.is_over = True
