"""The geometry of editing: lines of cells, and clippings that can be turned and set down."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.core.pattern import Pattern, shifted
from lifeedu.life.simulation.board import Board

Cell = tuple[int, int]


def line(start: Cell, end: Cell) -> Cells:
    """The cells from one to another, with no gaps."""
    span = np.array(end) - start
    steps = max(int(np.abs(span).max()), 1)
    return np.asarray(start + np.rint(np.arange(steps + 1)[:, None] * span / steps).astype(np.int64))


@dataclass(frozen=True, eq=False)
class Clipping:
    """Cells that were picked up to be pasted, counted from their box's corner. They may have states."""

    cells: Cells
    width: int
    height: int

    @staticmethod
    def of_pattern(pattern: Pattern) -> Clipping:
        box = pattern.box
        return Clipping(shifted(pattern.listed, -box.x, -box.y), box.width, box.height)

    @staticmethod
    def of_board(board: Board, box: Box) -> Clipping:
        return Clipping(shifted(board.engine.read(box).listed(), -box.x, -box.y), box.width, box.height)

    def turned(self) -> Clipping:
        """Return the clipping after a quarter turn clockwise."""
        xs, ys, *states = self.cells.T
        return Clipping(np.column_stack([self.height - 1 - ys, xs, *states]), self.height, self.width)

    def flipped(self, left_right: bool) -> Clipping:
        xs, ys, *states = self.cells.T
        cells = (self.width - 1 - xs, ys) if left_right else (xs, self.height - 1 - ys)
        return Clipping(np.column_stack([*cells, *states]), self.width, self.height)

    def box_around(self, x: int, y: int) -> Box:
        return Box.centred(self.width, self.height).moved(x, y)

    def set_down(self, board: Board, box: Box) -> None:
        """Add the live cells to those already there."""
        board.paint(shifted(self.cells, box.x, box.y), state=1)
