"""Play a board at a chosen speed, whatever the frame rate."""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol, runtime_checkable

from lifeedu.core.errors import LifeError
from lifeedu.life.engines.bounded import in_batches
from lifeedu.life.simulation.timeline import Journey

FLAT_OUT = math.inf
FRAME_BUDGET = 0.018  # Seconds of stepping in a frame. The rest is for drawing and input.

_MOST_IN_A_FRAME = 10**9  # Generations: more than any engine can do, short of leaping.
_LONG_JOURNEY = 0.4  # Seconds. After this, someone is waiting for the journey to end.
_JOURNEY_BUDGET = 0.12  # Seconds of stepping in a frame of a long journey.

# A board that leaps has no top speed, so there `FLAT_OUT` is a speed that keeps doubling.
_FIRST_SPEED = 4
_DOUBLINGS_A_SECOND = 2
_MOST_DOUBLINGS = 52
_STRIDES_A_SECOND = 32
_LAP_STRIDES_A_SECOND = 30  # At most.


class Playable(Protocol):
    """Anything that steps through generations, such as a board, two boards in lockstep, or a circuit."""

    @property
    def generation(self) -> int: ...

    def step(self, generations: int) -> None: ...


@runtime_checkable
class Traveller(Playable, Protocol):
    """A playable with a timeline, as a `Board` is. It can journey to any generation, and stop on time."""

    @property
    def leaps(self) -> bool: ...

    @property
    def journey(self) -> Journey | None: ...

    def travel(self, seconds: float) -> None: ...

    def abandon_journey(self) -> None: ...

    def step_for(self, generations: int, seconds: float) -> None: ...

    def step_in_legs(self, generations: int, seconds: float, bound_for: int) -> None: ...


@runtime_checkable
class Lapper(Playable, Protocol):
    """A large machine that runs lap after lap, and is quick only if each lap is cut into the same strides."""

    @property
    def lap(self) -> int: ...

    @property
    def longest_stride(self) -> int: ...

    def run_towards(self, goal: int, seconds: float) -> None: ...


class Trip(NamedTuple):
    """A run to one generation at a speed of its own, and what to do on getting there."""

    end: int
    speed: float
    then: Callable[[], object]


class Player:
    """The clock that moves a board on. It turns the seconds of each frame into generations.

    What the engine cannot do in a frame is dropped, not owed, so a slow machine stays responsive.

    >>> from lifeedu.life.formats.reading import read_text
    >>> from lifeedu.life.simulation.board import Board
    >>> player = Player(Board(read_text("x = 3, y = 1, rule = B3/S23:T8,8\\n3o!"), "numpy"), speed=10)
    >>> player.play(at_once=False)
    >>> player.tick(0.5, budget=60); player.board.generation
    5
    """

    def __init__(self, board: Playable, speed: float = 10) -> None:
        self.board = board
        self.speed = speed  # Generations a second.
        self.playing = False
        self.interrupted = False  # An edit paused it, so Play reads Resume.
        self.stop_at: int | None = None
        self._trip: Trip | None = None
        self._owed = 0.0  # Generations.
        self._haste = 0.0  # A speed that replaces a lower one, while it hurries.
        self._doublings = 0.0

    @property
    def board(self) -> Playable:
        return self._board

    @board.setter
    def board(self, board: Playable) -> None:
        self._board = board
        self._traveller = board if isinstance(board, Traveller) else None
        self._lapper = board if isinstance(board, Lapper) else None

    @property
    def journey(self) -> Journey | None:
        return self._traveller.journey if self._traveller else None

    @property
    def leaps(self) -> bool:
        return self._traveller is not None and self._traveller.leaps

    @property
    def busy(self) -> bool:
        """Whether the board is on the move: playing, on a trip, or on a journey along its timeline."""
        return self.playing or self._trip is not None or self.journey is not None

    @property
    def is_on_long_journey(self) -> bool:
        return self.journey is not None and self.journey.seconds > _LONG_JOURNEY

    def play(self, until: int | None = None, at_once: bool = True) -> None:
        self.playing = True
        self.interrupted = False
        self.stop_at = until
        self._trip = None
        self._owed = 1 if at_once else 0
        self._haste = 0

    def go_to(self, generation: int, speed: float, then: Callable[[], object] = lambda: None) -> None:
        """Make a trip to a generation. Meanwhile `playing` is false, so the buttons still offer Play."""
        self.pause()
        self._trip = Trip(generation, speed, then)
        self._owed = 0

    def hurry(self) -> bool:
        """Reach `stop_at` within a second. False if there is none, or it is hurrying already."""
        if self._haste or not self.playing or self.stop_at is None:
            return False
        self._haste = 2 * (self.stop_at - self.board.generation)
        return True

    def pause(self) -> None:
        self.playing = self.interrupted = False
        self._trip = None

    def interrupt(self) -> None:
        """Stop playing because of an edit, and remember that, so that Play can read Resume."""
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
        if self._traveller:
            self._traveller.abandon_journey()

    def tick(self, seconds: float, budget: float = FRAME_BUDGET) -> None:
        """Let `seconds` pass on the board's clock, and spend no more than `budget` on stepping it."""
        try:
            if self._traveller and (journey := self.journey):
                journey.seconds += seconds
                self._traveller.travel(max(budget, _JOURNEY_BUDGET) if self.is_on_long_journey else budget)
            elif self._trip:
                self._move(self._trip.speed, self._trip.end, seconds, budget)
            elif self.playing:
                self._move(max(self.speed, self._haste), self.stop_at, seconds, budget)
        except LifeError:
            self.give_up()
            raise
        if (trip := self._trip) and self.board.generation >= trip.end:
            self.pause()
            trip.then()
        if self.playing and self.stop_at is not None and self.board.generation >= self.stop_at:
            self.pause()
        if not self.playing or self.speed != FLAT_OUT:
            self._doublings = 0

    def _move(self, speed: float, end: int | None, seconds: float, budget: float) -> None:
        if self._lapper:
            self._move_in_laps(self._lapper, speed, end, seconds, budget)
            return
        due = self._stride_due(speed, seconds) if self.leaps else self._steps_due(speed, seconds)
        if end is not None:
            due = min(due, end - self.board.generation)
        if due > 0:
            self._advance(due, end, budget)

    def _advance(self, generations: int, end: int | None, budget: float) -> None:
        if self._traveller is None:
            in_batches(self.board.step, generations, budget)
        elif end is None:
            self._traveller.step_for(generations, budget)
        else:
            self._traveller.step_in_legs(generations, budget, end)

    def _move_in_laps(
        self, machine: Lapper, speed: float, end: int | None, seconds: float, budget: float
    ) -> None:
        """Run to a multiple of the stride. A stride that there was no time to finish is asked for again."""
        before = machine.generation
        speed = min(speed, machine.lap * _LAP_STRIDES_A_SECOND)
        stride = min(2 ** max(math.ceil(math.log2(speed / _LAP_STRIDES_A_SECOND)), 0), machine.longest_stride)
        self._owed = min(self._owed + speed * seconds, max(2 * speed * seconds, stride))
        goal = int(before + self._owed) // stride * stride
        machine.run_towards(goal if end is None else min(goal, end), budget)
        self._owed -= machine.generation - before

    def _steps_due(self, speed: float, seconds: float) -> int:
        if speed == FLAT_OUT:
            return _MOST_IN_A_FRAME
        due, self._owed = divmod(self._owed + speed * seconds, 1)
        return int(due)

    def _stride_due(self, speed: float, seconds: float) -> int:
        """Give the length of one stride, which is a power of two, or 0 if none is due yet."""
        self._doublings = min(self._doublings + seconds * _DOUBLINGS_A_SECOND, _MOST_DOUBLINGS)
        if speed == FLAT_OUT:
            speed = max(_FIRST_SPEED * 2**self._doublings, self._haste)
        stride = 1
        while stride < speed // _STRIDES_A_SECOND:
            stride *= 2
        strides_due, self._owed = divmod(self._owed + speed * seconds, stride)
        return stride if strides_due else 0
