"""Where a stream's gliders are, and when.

A *row* flies south-east and a *column* north-east. A stream keeps to a *lane*, x − y for a row and
x + y for a column, so that a place along one is a lane of the other. What happens where two meet depends
only on the difference of their phases, and on whether their lanes differ by an odd or an even number.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.rule import LIFE
from lifeedu.simulation import sparse

Heading = tuple[int, int]
ROW, COLUMN, BACK_COLUMN, BACK_ROW = (1, 1), (1, -1), (-1, 1), (-1, -1)

_GLIDER = np.array([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


def evolved(cells: Cells, generations: int) -> Cells:
    keys = np.sort(sparse.to_keys(cells))
    for _ in range(generations):
        keys = sparse.next_generation(keys, LIFE)
    return sparse.to_cells(keys)


def objects(cells: Cells) -> list[Cells]:
    """Groups of cells that are too far apart to affect each other."""
    return list(map(sparse.to_cells, sparse.islands(np.sort(sparse.to_keys(cells)), reach=2)))


@cache
def _shapes(heading: Heading) -> Cells:
    """(4, 5, 2): the reference glider, with its box's corner at (0, 0), and its next three generations."""
    return np.stack([evolved((_GLIDER - 1) * heading + 1, age) for age in range(4)])


class Stream(NamedTuple):
    """The reference glider's corner is at x in generation `phase` + 4x, or − 4x if it flies west."""

    heading: Heading
    lane: int
    phase: int
    period: int = 60

    @staticmethod
    def of(cells: Cells, generation: int = 0) -> Stream | None:
        """None unless the cells are a glider."""
        for wait in range(4 * (len(cells) == len(_GLIDER))):
            later = evolved(cells, wait)
            for dx, dy in (ROW, COLUMN, BACK_COLUMN, BACK_ROW) if len(later) else ():
                x, y = later.min(axis=0).tolist()
                if np.array_equal(later - (x, y), _shapes((dx, dy))[0]):
                    return Stream((dx, dy), x - y * dx * dy, generation + wait - 4 * dx * x)
        return None

    @property
    def slope(self) -> int:
        return self.heading[0] * self.heading[1]

    def place(self, along: int) -> tuple[int, int]:
        x = (self.lane + along) // 2
        return x, (x - self.lane) * self.slope

    def along(self, cells: Cells) -> Cells:
        return np.asarray(cells @ (1, self.slope))

    def passes(self, along: int) -> int:
        """A generation in which a glider is there."""
        return self.phase + 4 * self.heading[0] * self.place(along)[0]

    def moved(self, dx: int, dy: int) -> Stream:
        return self._replace(
            lane=self.lane + dx - dy * self.slope, phase=self.phase - 4 * self.heading[0] * dx
        )

    def gliders(self, start: int, end: int, generation: int) -> Cells:
        """(n, 5, 2): the cells of each glider that would be between two places, in the order of flight."""
        dx, dy = self.heading
        first, last = self.place(start)[0] * dx, self.place(end)[0] * dx
        soonest = 4 * first + (generation - self.phase - 4 * first) % self.period
        travelled, ages = np.divmod(np.arange(soonest, 4 * last + 1, self.period), 4)
        corners = np.column_stack([travelled * dx, (travelled * dx - self.lane) * self.slope])
        return np.asarray(_shapes((dx, dy))[ages] + corners[:, None])
