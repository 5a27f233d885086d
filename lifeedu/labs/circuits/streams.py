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
from lifeedu.life.simulation import sparse

Heading = tuple[int, int]
HEADINGS = ROW, COLUMN, BACK_COLUMN, BACK_ROW = (1, 1), (1, -1), (-1, 1), (-1, -1)

GLIDER_PERIOD = 4  # Generations in which a glider moves one cell each way.
GOSPER_PERIOD = 30
LONG_PERIOD = 60  # Only streams as sparse as this can cross each other.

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
def shapes(heading: Heading) -> Cells:
    """The cells of the reference glider in each of its four generations, as an array of (4, 5, 2).

    In the first, its box's corner is at (0, 0).
    """
    return np.stack([evolved((_GLIDER - 1) * heading + 1, age) for age in range(GLIDER_PERIOD)])


class Stream(NamedTuple):
    """An endless line of gliders, one in each `period` generations.

    The reference glider's corner is at x in generation `phase` + 4x, or − 4x if it flies west.
    """

    heading: Heading
    lane: int
    phase: int
    period: int = LONG_PERIOD

    @staticmethod
    def of(cells: Cells, generation: int = 0) -> Stream | None:
        """Find the stream that a glider belongs to. Return None if the cells are not a glider."""
        if len(cells) != len(_GLIDER):
            return None
        for wait in range(GLIDER_PERIOD):
            later = evolved(cells, wait)
            if len(later) == 0:
                return None
            x, y = later.min(axis=0).tolist()
            for dx, dy in HEADINGS:
                if np.array_equal(later - (x, y), shapes((dx, dy))[0]):
                    return Stream((dx, dy), x - y * dx * dy, generation + wait - GLIDER_PERIOD * dx * x)
        return None

    @property
    def slope(self) -> int:
        return self.heading[0] * self.heading[1]

    def place(self, along: int) -> tuple[int, int]:
        """The x and y of a place along the stream."""
        x = (self.lane + along) // 2
        return x, (x - self.lane) * self.slope

    def along(self, cells: Cells) -> Cells:
        """How far along the stream each of these cells lies."""
        return np.asarray(cells @ (1, self.slope))

    def passes(self, along: int) -> int:
        """A generation in which a glider is at this place along the stream."""
        return self.phase + GLIDER_PERIOD * self.heading[0] * self.place(along)[0]

    def moved(self, dx: int, dy: int) -> Stream:
        lane = self.lane + dx - dy * self.slope
        phase = self.phase - GLIDER_PERIOD * self.heading[0] * dx
        return self._replace(lane=lane, phase=phase)

    def gliders(self, start: int, end: int, generation: int) -> Cells:
        """The cells of each glider between two places, in the order of flight, as an array of (n, 5, 2)."""
        dx, dy = self.heading
        # Distances are in generations of flight from x = 0.
        first = GLIDER_PERIOD * self.place(start)[0] * dx
        last = GLIDER_PERIOD * self.place(end)[0] * dx
        nearest = first + (generation - self.phase - first) % self.period
        travelled, ages = np.divmod(np.arange(nearest, last + 1, self.period), GLIDER_PERIOD)
        corners = np.column_stack([travelled * dx, (travelled * dx - self.lane) * self.slope])
        return np.asarray(shapes((dx, dy))[ages] + corners[:, None])
