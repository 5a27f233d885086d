"""Playing a large machine at any speed, from a few generations a second to many laps."""

import math
from collections.abc import Callable

from lifeedu.labs.computer.lapping import Lapping

SLOW = 12  # Generations a second, at which a collision can be followed.
_STRIDES_A_SECOND = 30  # At most.
_BUDGET, _URGENT_BUDGET = 0.03, 0.06  # Seconds of stepping in a frame.


class Pacer:
    def __init__(self, machine: Lapping, speed: float) -> None:
        self.machine = machine
        self.speed = speed  # Generations a second.
        self.playing = False
        self._trip: tuple[int, float, Callable[[], object]] | None = None
        self._owed = 0.0  # Generations.

    @property
    def is_moving(self) -> bool:
        return self.playing or self._trip is not None

    def go_to(self, generation: int, speed: float, then: Callable[[], object] = lambda: None) -> None:
        """And stop there."""
        self.pause()
        self._trip = generation, speed, then

    def pause(self) -> None:
        self.playing = False
        self._trip = None
        self._owed = 0

    def play(self) -> None:
        self.pause()
        self.playing = True

    def tick(self, seconds: float, is_urgent: bool = False) -> None:
        """What there is no time for is dropped, but a stride that is under way is asked for again."""
        if not self.is_moving:
            return
        machine = self.machine
        before = machine.generation
        end, speed, then = self._trip or (machine.end_of_lap, self.speed, None)
        speed = min(speed, machine.circuit.lap * _STRIDES_A_SECOND)
        stride = min(2 ** max(math.ceil(math.log2(speed / _STRIDES_A_SECOND)), 0), machine.longest_stride)
        self._owed = min(self._owed + speed * seconds, max(2 * speed * seconds, stride))
        goal = int(before + self._owed) // stride * stride
        machine.run_towards(min(goal, end), _URGENT_BUDGET if is_urgent else _BUDGET)
        self._owed -= machine.generation - before
        if then and machine.generation >= end:
            self.pause()
            then()
