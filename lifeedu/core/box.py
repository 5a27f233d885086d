"""A rectangle of cells."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeedu.core.arrays import Cells


class Box(NamedTuple):
    """A rectangle of cells, whose top-left cell is (x, y). x runs to the right, and y runs down.

    `right` and `bottom` lie just outside the box, as the end of a `range` does.

    >>> box = Box(0, 0, width=4, height=3)
    >>> box.has(3, 2), box.has(box.right, 2)
    (True, False)
    >>> box.overlap(box.moved(2, 1))
    Box(x=2, y=1, width=2, height=2)
    """

    x: int
    y: int
    width: int
    height: int

    @staticmethod
    def between(left: int, top: int, right: int, bottom: int) -> Box:
        """The box from (left, top) up to, but not including, (right, bottom)."""
        return Box(left, top, max(0, right - left), max(0, bottom - top))

    @staticmethod
    def around(cells: Cells) -> Box:
        """The smallest box that holds the cells."""
        if len(cells) == 0:
            return Box(0, 0, 0, 0)
        xs, ys = cells.T[:2]
        return Box.between(int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1)

    @staticmethod
    def around_all(boxes: Iterable[Box]) -> Box:
        edges = [(box.x, box.y, box.right, box.bottom) for box in boxes]
        lefts, tops, rights, bottoms = zip(*edges, strict=True)
        return Box.between(min(lefts), min(tops), max(rights), max(bottoms))

    @staticmethod
    def centred(width: int, height: int) -> Box:
        """A box about the origin, placed as Golly places a bounded grid."""
        return Box(-(width // 2), -(height // 2), width, height)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def moved(self, dx: int, dy: int) -> Box:
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: int) -> Box:
        return Box.between(self.x - margin, self.y - margin, self.right + margin, self.bottom + margin)

    def aligned(self, origin: tuple[int, int], side: int) -> Box:
        """Grow the box to whole blocks of `side` cells, one of which starts at `origin`."""
        x, y = origin
        left = self.x - (self.x - x) % side
        top = self.y - (self.y - y) % side
        right = self.right + (x - self.right) % side
        bottom = self.bottom + (y - self.bottom) % side
        return Box.between(left, top, right, bottom)

    def overlap(self, other: Box) -> Box:
        left, top = max(self.x, other.x), max(self.y, other.y)
        return Box.between(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def covers(self, other: Box) -> bool:
        return other.area == 0 or self.overlap(other) == other

    def has(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def has_each(self, cells: Cells) -> NDArray[np.bool_]:
        xs, ys = cells.T[:2]
        return np.asarray((xs >= self.x) & (xs < self.right) & (ys >= self.y) & (ys < self.bottom))

    def slices_in(self, outer: Box) -> tuple[slice, slice]:
        """This box's rows and columns in an array that holds `outer`."""
        inner = self.moved(-outer.x, -outer.y)
        return slice(inner.y, inner.bottom), slice(inner.x, inner.right)
