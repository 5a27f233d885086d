"""A `Universe` behind the engines' protocol."""

import math
from collections.abc import Iterator
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from lifeedu.core import limits
from lifeedu.core.arrays import Cells, Grid
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.rule import Rule, TwoState
from lifeedu.core.topology import PLANE
from lifeedu.core.tree import LEAF_CELLS, LEAF_LEVEL, LEAF_SIDE, ORIGIN, TOP_LEVEL, Tree, corner_of
from lifeedu.life.engines.hashlife.interpreted.universe import (
    BLOCK_LEVEL,
    ROW,
    OutOfRoomError,
    OutOfTimeError,
    Square,
    Universe,
    as_tree,
)
from lifeedu.life.engines.hashlife.leap import TOO_FAR, Leap
from lifeedu.life.engines.protocol import Groups, Snapshot, Stepped, region_shape

_BUDGET = 256 * limits.MB  # A browser's tab may have little more.
_BYTES_A_SQUARE = 256
_MIDDLE = slice(ROW // 4 - 1, ROW - ROW // 4 + 1)  # Of a block, with a rim of one cell.


class InterpretedHashLife:
    """The engine of the infinite plane where Numba does not work. It gives the same cells as `HashLife`.

    A step is all or nothing. If time runs out, the board stays as it was, and asking for the same step again
    carries on with the work. When its memory is full, it forgets every future and tries again, then tries
    shorter strides, and only then raises a `LifeError`.
    """

    name = "hashlife"
    topology = PLANE
    _universe: Universe
    _board: Square
    _ahead: Square  # How far the leap has got.
    _leap: Leap | None
    _tallied_groups: Groups
    _tallies: dict[Square, list[int]]

    def __init__(self, rule: Rule, budget: int = _BUDGET) -> None:
        assert isinstance(rule, TwoState)
        self.rule: Rule = rule
        self.generation = 0
        self._two_state_rule = rule
        self.limit_memory(budget)
        self.close()

    def step(self, generations: int) -> None:
        self.step_for(generations, math.inf)

    def step_for(self, generations: int, seconds: float) -> Stepped:
        """Work at a leap for about `seconds`. The board changes only once the whole leap is done."""
        deadline = perf_counter() + seconds
        if self._leap is None or self._leap.generations != generations:
            self._leap = Leap(generations, generations)
            self._ahead = self._board
        leap = self._leap
        self._leap = None  # So that an error abandons the leap.
        while leap.left and self._ahead.population:
            self._universe.deadline = deadline
            try:
                self._stride(leap)
            except OutOfTimeError:
                self._leap = leap
                return Stepped(0, (generations - leap.left) / generations)
            except OutOfRoomError:
                self._make_room(leap)
        self._board = self._ahead
        self.generation += generations
        return Stepped(generations)

    def snapshot(self) -> Tree:
        return as_tree(self._board)

    def restore(self, cells: Snapshot) -> None:
        self._set_board(self._universe.from_tree(_tree_of(cells)))

    def read(self, box: Box) -> Bitmap:
        limits.check_window(box)
        return Bitmap.from_cells(self._cells_in(box), box)

    def write(self, cells: Bitmap) -> None:
        limits.check_window(box := cells.box.overlap(PLANE.box.grown(-1)))
        if box.area:
            universe = self._universe
            new = universe.from_tree(_tree_of(cells.crop(box)))
            level = max(new.level, self._board.level)
            old, new = universe.padded(self._board, level), universe.padded(new, level)
            self._set_board(universe.trimmed(self._pasted(old, new, *corner_of(level), box)))

    def are_alive(self, cells: Cells) -> NDArray[np.bool_]:
        if cells.size == 0:
            return np.zeros(cells.shape[:-1], bool)
        box = Box.around(cells.reshape(-1, 2))
        wanted, alive = ((each - box[:2]) @ (1, box.width) for each in (cells, self._cells_in(box)))
        return np.isin(wanted, alive)

    def limit_memory(self, budget: int) -> None:
        self._budget = min(budget, _BUDGET)

    def population(self) -> int:
        return self._board.population

    def tally(self, groups: Groups, population: int) -> list[int]:
        if groups != self._tallied_groups:
            self._tallied_groups = groups
            self._tallies = {}
        return self._tally(self._universe.padded(self._board, self._board.level + 2))

    def differences(self, cells: Bitmap) -> int:
        return (self.read(cells.box) ^ cells).population()

    def region(self, box: Box, scale: int) -> Grid:
        """Return a box for drawing, as `Engine.region` describes.

        Where the blocks are whole squares, it costs the same however many cells they hold.
        """
        if scale == 1:
            return self.rule.situations(self.read(box.grown(1)).grid())
        level = scale.bit_length() - 1
        counts = np.zeros(region_shape(box, scale))
        if level >= LEAF_LEVEL and box.aligned(ORIGIN, scale) == box:
            for x, y, square in self._squares_in(box, level):
                counts[(y - box.y) // scale, (x - box.x) // scale] = square.population
        else:
            xs, ys = ((self._cells_in(box) - box[:2]) // scale).T
            np.add.at(counts, (ys, xs), 1)
        return np.asarray(np.ceil(counts * (255 / scale**2)), np.uint8)

    def close(self) -> None:
        self._forget()
        self._set_board(self._universe.empty(LEAF_LEVEL + 1))

    def _set_board(self, board: Square) -> None:
        self._board = self._ahead = board
        self._leap = None

    def _forget(self) -> None:
        self._universe = Universe(self._two_state_rule, self._budget // _BYTES_A_SQUARE)
        self._tallied_groups = ()
        self._tallies = {}

    def _stride(self, leap: Leap) -> None:
        universe = self._universe
        power = leap.next_power
        roomy = universe.padded(self._ahead, max(self._ahead.level + 2, power + 3))
        self._ahead = universe.trimmed(universe.future(roomy, power))
        if self._ahead.level > TOP_LEVEL:
            raise LifeError(TOO_FAR)
        leap.take(power)

    def _make_room(self, leap: Leap) -> None:
        board, ahead = as_tree(self._board), as_tree(self._ahead)
        self._forget()
        self._board, self._ahead = self._universe.from_tree(board), self._universe.from_tree(ahead)
        if not leap.shorten():
            raise LifeError("the pattern needs more than HashLife's memory", "the board is as it was")

    def _squares_in(self, box: Box, level: int) -> Iterator[tuple[int, int, Square]]:
        """Yield x, y and the square, for each square of a level that meets the box and has a live cell."""
        root = self._universe.padded(self._board, level + 1)
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        waiting = [(*corner_of(root.level), root)]
        while waiting:
            x, y, square = waiting.pop()
            side = 1 << square.level
            if square.population and left - side < x < right and top - side < y < bottom:
                if square.level == level:
                    yield x, y, square
                else:
                    nw, ne, sw, se = square.quarters
                    half = side // 2
                    waiting += (x, y, nw), (x + half, y, ne), (x, y + half, sw), (x + half, y + half, se)

    def _cells_in(self, box: Box) -> Cells:
        leaves = list(self._squares_in(box, LEAF_LEVEL))
        corners = np.array([(x, y) for x, y, _ in leaves], np.int64).reshape(-1, 2)
        pictures = np.frombuffer(b"".join(leaf.picture for _, _, leaf in leaves), np.uint8)
        leaf, bit = np.divmod(np.flatnonzero(np.unpackbits(pictures, bitorder="little")), LEAF_CELLS)
        cells = corners[leaf] + np.column_stack([bit % LEAF_SIDE, bit // LEAF_SIDE])
        return np.asarray(cells[box.has_each(cells)])

    def _pasted(self, old: Square, new: Square, x: int, y: int, box: Box) -> Square:
        """Return a square with the old cells outside the box, and the new ones inside it."""
        side = 1 << old.level
        inside = box.overlap(Box(x, y, side, side))
        if inside.area == 0 or old is new:
            return old
        if inside.area == side * side:
            return new
        if old.level == LEAF_LEVEL:
            row = (1 << inside.width) - 1 << inside.x - x
            mask = sum(row << ROW * (each - y) for each in range(inside.y, inside.bottom))
            return self._universe.leaf(old.cells & ~mask | new.cells)
        corners = (x, y), (x + side // 2, y), (x, y + side // 2), (x + side // 2, y + side // 2)
        parts = zip(old.quarters, new.quarters, corners, strict=True)
        return self._universe.join(*(self._pasted(was, now, *corner, box) for was, now, corner in parts))

    def _tally(self, square: Square) -> list[int]:
        """Count each group in the square's middle, whose cells have all their neighbours in the square."""
        if square not in self._tallies:
            self._tallies[square] = self._tally_afresh(square)
        return self._tallies[square]

    def _tally_afresh(self, square: Square) -> list[int]:
        universe = self._universe
        groups = self._tallied_groups
        if square.population == 0:
            return [0] * len(groups)
        if square.level > BLOCK_LEVEL:
            parts = universe.four_of([universe.middle(part) for part in universe.overlapping(square)])
            return [sum(counts) for counts in zip(*map(self._tally, parts), strict=True)]
        situations = self.rule.situations(universe.grid_of(square)[_MIDDLE, _MIDDLE]).tobytes()
        return [sum(map(situations.count, group)) for group in groups]


def _tree_of(cells: Snapshot) -> Tree:
    return cells if isinstance(cells, Tree) else Tree.from_cells(cells.cells())
