"""What the byte-a-cell engines share: everything but the step itself."""

from abc import abstractmethod

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.life.engines.bounded import BoundedEngine
from lifeedu.life.engines.protocol import Groups


class PlainEngine(BoundedEngine):
    """The base of the engines that keep a byte for each cell. A subclass need only write `next_generation`.

    The board has a border one cell wide, which always holds whatever lies beyond each edge. So every cell has
    eight neighbours in the array, and a subclass never has to think about edges.
    """

    def __init__(self, topology: Topology, rule: Rule) -> None:
        super().__init__(topology, rule)
        self._box = topology.box.grown(1)
        self._board = np.zeros((self._box.height, self._box.width), np.uint8)
        self._spare = np.zeros_like(self._board)
        border = []
        sources = []
        for join in topology.joins(1):
            for y in range(join.box.y, join.box.bottom):
                for x in range(join.box.x, join.box.right):
                    border.append(self._index(x, y))
                    sources.append(self._index(*join.motion(x, y)))
        self._border = np.array(border, np.intp)
        self._sources = np.array(sources, np.intp)

    @abstractmethod
    def next_generation(self, board: Grid, following: Grid) -> None:
        """Fill the inside of `following` from `board`."""

    def step(self, generations: int) -> None:
        for _ in range(generations):
            self.next_generation(self._board, self._spare)
            self._board, self._spare = self._spare, self._board
            self._fill_border()
            self.generation += 1

    def read(self, box: Box) -> Bitmap:
        shared = box.overlap(self.topology.box)
        if shared.area == 0:
            return Bitmap.empty(box)
        return Bitmap.from_grid(self._view(shared), shared.x, shared.y).crop(box)

    def write(self, cells: Bitmap) -> None:
        if (shared := cells.box.overlap(self.topology.box)).area:
            self._view(shared)[:] = cells.crop(shared).limited_to(self.rule.states).grid()
            self._fill_border()

    def population(self) -> int:
        return int(np.count_nonzero(self._view(self.topology.box)))

    def tally(self, groups: Groups, population: int) -> list[int]:
        situations = self.rule.situations(self._board)
        group_of = np.full(len(self.rule.legend.situations), len(groups), np.uint8)
        for number, group in enumerate(groups):
            group_of[list(group)] = number
        numbers = group_of[situations]
        return [int(np.count_nonzero(numbers == number)) for number in range(len(groups))]

    def region(self, box: Box, scale: int) -> Grid:
        if scale == 1:
            return self.rule.situations(self._view(box.grown(1)))
        rows = np.add.reduceat(self._view(box) > 0, np.arange(0, box.height, scale), axis=0, dtype=np.int64)
        blocks = np.add.reduceat(rows, np.arange(0, box.width, scale), axis=1)
        return np.asarray(np.ceil(blocks * 255 / scale**2), np.uint8)

    def close(self) -> None:
        self._board = self._spare = np.zeros((0, 0), np.uint8)

    def _view(self, box: Box) -> Grid:
        return self._board[box.slices_in(self._box)]

    def _index(self, x: int, y: int) -> int:
        return (y + 1) * self._box.width + x + 1

    def _fill_border(self) -> None:
        cells = self._board.reshape(-1)
        cells[self._border] = cells[self._sources]
