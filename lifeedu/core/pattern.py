"""A set of live cells, with the rule and the board that they live under."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.topology import PLANE, Topology


@dataclass(frozen=True, eq=False, repr=False)
class Pattern:
    """`cells` is read-only and in reading order, and lists no cell twice."""

    cells: Cells
    rule: Rule = LIFE
    generation: int = 0
    topology: Topology = PLANE
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        cells = _in_reading_order(np.array(self.cells, np.int64).reshape(-1, 2))
        cells.flags.writeable = False
        object.__setattr__(self, "cells", cells)

    @property
    def population(self) -> int:
        return len(self.cells)

    @property
    def box(self) -> Box:
        return Box.around(self.cells)

    def moved(self, dx: int, dy: int) -> Self:
        return replace(self, cells=self.cells + np.array([dx, dy]))

    def centred(self) -> Self:
        box = self.box
        middle = Box.centred(box.width, box.height)
        return self.moved(middle.x - box.x, middle.y - box.y)

    def on(self, topology: Topology) -> Self:
        """This pattern on another board: where it is if it fits there, or else in the middle."""
        placed = self if topology.box.covers(self.box) else self.centred()
        if not topology.box.covers(placed.box):
            raise LifeError(
                f"the pattern is {self.box.width}×{self.box.height} and does not fit "
                f"a {topology.width}×{topology.height} board; choose a larger size"
            )
        return replace(placed, topology=topology)

    def __eq__(self, other: object) -> bool:
        """The same cells in the same place, at the same generation, under the same rule and edges."""
        return (
            isinstance(other, Pattern)
            and (self.rule, self.generation, self.topology) == (other.rule, other.generation, other.topology)
            and np.array_equal(self.cells, other.cells)
        )

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<Pattern{name}: {self.population} cells, {self.rule}, generation {self.generation}>"


def _in_reading_order(cells: Cells) -> Cells:
    dx, dy = np.diff(cells, axis=0).T
    if np.all((dy > 0) | ((dy == 0) & (dx > 0))):
        return cells
    cells = cells[np.lexsort(cells.T)]
    return cells[np.concatenate([[True], np.diff(cells, axis=0).any(axis=1)])]
