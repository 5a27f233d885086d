"""A run that is a few changes in turn, each after a pause, and not a stream of generations."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from lifeedu.ui.events import Command


class Beat(NamedTuple):
    """A pause, and the change that ends it."""

    seconds: float
    change: Command


class Beats:
    """A queue of beats, which plays as time passes and can be hurried along."""

    def __init__(self) -> None:
        self._to_come: deque[Beat] = deque()
        self._waited = 0.0

    @property
    def running(self) -> bool:
        return bool(self._to_come)

    def start(self, beats: Iterable[Beat]) -> None:
        self._to_come = deque(beats)
        self._waited = 0

    def stop(self) -> None:
        self._to_come.clear()

    def tick(self, seconds: float) -> bool:
        """Let time pass, and say whether a change was made."""
        self._waited += seconds
        return self.running and self._waited >= self._to_come[0].seconds and self.advance()

    def advance(self) -> bool:
        """Make the next change now, and say whether there was one."""
        if not self.running:
            return False
        self._waited = 0
        self._to_come.popleft().change()
        return True
