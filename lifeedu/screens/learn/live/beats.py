"""A run that is a few changes in turn, and not generations."""

from collections import deque
from collections.abc import Iterable

from lifeedu.ui.events import Command


class Beats:
    def __init__(self, speed: float) -> None:
        self._seconds_each = 1 / speed
        self._to_come: deque[Command] = deque()
        self._waited = 0.0

    @property
    def running(self) -> bool:
        return bool(self._to_come)

    def start(self, changes: Iterable[Command]) -> None:
        self._to_come = deque(changes)
        self._waited = 0

    def stop(self) -> None:
        self._to_come.clear()

    def tick(self, seconds: float) -> bool:
        """True until the last change has been made."""
        if not self.running:
            return False
        self._waited += seconds
        if self._waited >= self._seconds_each:
            self.advance()
        return True

    def advance(self) -> bool:
        """Make the next change now. False if there is none."""
        if not self.running:
            return False
        self._waited = 0
        self._to_come.popleft()()
        return True
