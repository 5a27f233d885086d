"""Play a board at a chosen speed, whatever the frame rate."""

import math
from time import perf_counter
from typing import Protocol

FLAT_OUT = math.inf
FRAME_BUDGET = 0.018  # Seconds of stepping in a frame. The rest is for drawing and input.


class Playable(Protocol):
    @property
    def generation(self) -> int: ...

    @property
    def target(self) -> int | None: ...

    def step(self, generations: int) -> None: ...


def step_for(board: Playable, most: float, seconds: float = FRAME_BUDGET) -> int:
    """Step up to `most` generations, in growing batches that stop short of the time allowed."""
    deadline, done, batch = perf_counter() + seconds, 0, 1
    while (batch := int(min(batch, most - done))) > 0:
        started = perf_counter()
        board.step(batch)
        done += batch
        now = perf_counter()
        batch = int(min(batch * 8, batch * (deadline - now) / max(now - started, 1e-9)))
    return done


class Player:
    def __init__(self, board: Playable, speed: float = 10) -> None:
        self.board = board
        self.speed = speed  # Generations a second.
        self.playing = False
        self.interrupted = False  # An edit paused it, so Play reads Resume.
        self.stop_at: int | None = None
        self._owed = self._haste = 0.0

    @property
    def busy(self) -> bool:
        return self.playing or self.board.target is not None

    def play(self, until: int | None = None, at_once: bool = True) -> None:
        self.playing, self.interrupted, self.stop_at = True, False, until
        self._owed, self._haste = float(at_once), 0

    def hurry(self) -> bool:
        """Reach `stop_at` within a second. False if there is none, or it is hurrying already."""
        if self._haste or not self.playing or self.stop_at is None:
            return False
        self._haste = 2 * (self.stop_at - self.board.generation)
        return True

    def pause(self) -> None:
        self.playing = self.interrupted = False

    def interrupt(self) -> None:
        self.playing, self.interrupted = False, self.playing or self.interrupted

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def tick(self, seconds: float, budget: float = FRAME_BUDGET) -> None:
        """Let some time pass. What the engine cannot do in the frame is dropped, not owed."""
        if self.board.target is not None:
            step_for(self.board, self.board.target - self.board.generation, budget)
        elif self.playing:
            self._owed = (
                FLAT_OUT if self.speed == FLAT_OUT else self._owed + max(self.speed, self._haste) * seconds
            )
            left = FLAT_OUT if self.stop_at is None else self.stop_at - self.board.generation
            if step_for(self.board, min(self._owed, left), budget) >= left:
                self.pause()
            self._owed = 0 if self._owed == FLAT_OUT else self._owed % 1
