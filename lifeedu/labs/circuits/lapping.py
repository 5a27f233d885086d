"""A large machine on the plane, which runs lap after lap in the strides that suit HashLife."""

import math
from time import perf_counter

from lifeedu.core import limits
from lifeedu.core.pattern import Pattern
from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.life.engines.protocol import Leaps
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.simulation.board import Board

SLOW = 12  # Generations a second, at which a collision can be followed.
BUDGET, URGENT_BUDGET = 0.03, 0.06  # Seconds of stepping in a frame: more than a board gets.


class Lapping:
    """A machine that a `Player` can run, as a `Lapper`."""

    def __init__(self, circuit: Circuit, at_rest: Pattern) -> None:
        self.circuit = circuit
        self.board = Board(at_rest, engine_for(Role.PLANE), history_bytes=0)
        assert isinstance(self.board.engine, Leaps)
        self.cells: Leaps = self.board.engine
        self.cells.limit_memory(limits.MACHINE_BYTES)

    @property
    def generation(self) -> int:
        return self.board.generation

    @property
    def lap(self) -> int:
        """The generations in one lap."""
        return self.circuit.lap

    @property
    def laps(self) -> int:
        return self.generation // self.circuit.lap

    @property
    def end_of_lap(self) -> int:
        return (self.laps + 1) * self.circuit.lap

    @property
    def longest_stride(self) -> int:
        return self.circuit.lap & -self.circuit.lap  # Its lowest bit.

    def step(self, generations: int) -> None:
        """Run on through as many laps as it takes, unless the machine stops to wait for something."""
        goal, before = self.generation + generations, None
        while self.generation < goal and self.generation != before:
            before = self.generation
            self.run_towards(goal)

    def run_towards(self, goal: int, seconds: float = math.inf) -> None:
        """Run until generation `goal`, the end of the lap, or the end of the time, whichever is first.

        Each stride is a power of two that divides the generation and the lap, so that what HashLife learns
        in one lap serves in the next.
        """
        goal = min(goal, self.end_of_lap)
        if seconds == math.inf and self.generation % self.circuit.lap == 0 and goal == self.end_of_lap:
            self.board.step(self.circuit.lap)  # Nobody is watching.
        deadline = perf_counter() + seconds
        while self.generation < goal and (left := deadline - perf_counter()) > 0:
            longest = 1 << (goal - self.generation).bit_length() - 1
            self.board.step_for(math.gcd(self.generation, self.circuit.lap, longest), left)

    def close(self) -> None:
        self.board.close()
