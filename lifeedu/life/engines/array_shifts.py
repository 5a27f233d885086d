"""The `numpy` engine: add up shifted copies of the whole board. It needs no compiling."""

from lifeedu.core.arrays import Grid
from lifeedu.life.engines.plain import PlainEngine


class NumpyEngine(PlainEngine):
    name = "numpy"

    def next_generation(self, board: Grid, following: Grid) -> None:
        following[1:-1, 1:-1] = self.rule.next_states(board, self.generation)
