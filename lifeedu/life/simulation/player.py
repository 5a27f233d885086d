"""Play a board at a chosen speed, whatever the frame rate."""

import math
from typing import Protocol

from lifeedu.core.errors import LifeError
from lifeedu.life.engines.bounded import in_batches
from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.timeline import Journey

FLAT_OUT = math.inf
FRAME_BUDGET = 0.018  # Seconds of stepping in a frame. The rest is for drawing and input.

_MOST_IN_A_FRAME = 10**9  # Generations: more than any engine can do, short of leaping.
_LONG_JOURNEY = 0.4  # Seconds. After this someone is waiting, and a frame may take:
_JOURNEY_BUDGET = 0.12

# A board that leaps has no top speed, so there `FLAT_OUT` is a speed that keeps doubling.
_FIRST_SPEED = 4
_DOUBLINGS_A_SECOND = 2
_MOST_DOUBLINGS = 52
_STRIDES_A_SECOND = 32


class Playable(Protocol):
    """Such as a board, two boards in lockstep, or a circuit."""

    @property
    def generation(self) -> int: ...

    def step(self, generations: int) -> None: ...


class Player:
    def __init__(self, board: Playable, speed: float = 10) -> None:
        self.board = board
        self.speed = speed  # Generations a second.
        self.playing = False
        self.interrupted = False  # An edit paused it, so Play reads Resume.
        self.stop_at: int | None = None
        self._owed = 0.0  # Generations.
        self._haste = 0.0  # A speed that replaces a lower one, while it hurries.
        self._doublings = 0.0

    @property
    def journey(self) -> Journey | None:
        """Only a `Board` has a timeline to travel along."""
        return self.board.journey if isinstance(self.board, Board) else None

    @property
    def leaps(self) -> bool:
        return isinstance(self.board, Board) and self.board.leaps

    @property
    def busy(self) -> bool:
        return self.playing or self.journey is not None

    @property
    def is_on_long_journey(self) -> bool:
        return self.journey is not None and self.journey.seconds > _LONG_JOURNEY

    def play(self, until: int | None = None, at_once: bool = True) -> None:
        self.playing = True
        self.interrupted = False
        self.stop_at = until
        self._owed = 1 if at_once else 0
        self._haste = 0

    def hurry(self) -> bool:
        """Reach `stop_at` within a second. False if there is none, or it is hurrying already."""
        if self._haste or not self.playing or self.stop_at is None:
            return False
        self._haste = 2 * (self.stop_at - self.board.generation)
        return True

    def pause(self) -> None:
        self.playing = self.interrupted = False

    def interrupt(self) -> None:
        self.interrupted = self.playing or self.interrupted
        self.playing = False

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def give_up(self) -> None:
        """Stop at the generation that the board has reached."""
        self.pause()
        if isinstance(self.board, Board):
            self.board.timeline.journey = None

    def tick(self, seconds: float, budget: float = FRAME_BUDGET) -> None:
        """Let some time pass. What the engine cannot do in the frame is dropped, not owed."""
        board = self.board
        try:
            if isinstance(board, Board) and board.journey:
                board.journey.seconds += seconds
                board.travel(max(budget, _JOURNEY_BUDGET) if self.is_on_long_journey else budget)
            elif self.playing:
                self._advance(self._stride_due(seconds) if self.leaps else self._steps_due(seconds), budget)
        except LifeError:
            self.give_up()
            raise
        if self.playing and self.stop_at is not None and board.generation >= self.stop_at:
            self.pause()
        if not self.playing or self.speed != FLAT_OUT:
            self._doublings = 0

    def _advance(self, generations: int, budget: float) -> None:
        if self.stop_at is not None:
            generations = min(generations, self.stop_at - self.board.generation)
        if generations <= 0:
            return
        if isinstance(self.board, Board) and self.stop_at is not None:
            self.board.step_in_legs(generations, budget, self.stop_at)
        elif isinstance(self.board, Board):
            self.board.step_for(generations, budget)
        else:
            in_batches(self.board.step, generations, budget)

    def _steps_due(self, seconds: float) -> int:
        if self.speed == FLAT_OUT:
            return _MOST_IN_A_FRAME
        due, self._owed = divmod(self._owed + max(self.speed, self._haste) * seconds, 1)
        return int(due)

    def _stride_due(self, seconds: float) -> int:
        """One stride, whose length is a power of two, or none."""
        self._doublings = min(self._doublings + seconds * _DOUBLINGS_A_SECOND, _MOST_DOUBLINGS)
        speed = _FIRST_SPEED * 2**self._doublings if self.speed == FLAT_OUT else self.speed
        speed = max(speed, self._haste)
        stride = 1
        while stride < speed // _STRIDES_A_SECOND:
            stride *= 2
        strides_due, self._owed = divmod(self._owed + speed * seconds, stride)
        return stride if strides_due else 0
