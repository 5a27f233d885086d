"""How far the flip of one cell spreads: in twin boards, for every cell in turn, and over many soups."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np

from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LIFE
from lifeedu.core.soup import soup
from lifeedu.core.spreadsheet import Row
from lifeedu.core.topology import Topology
from lifeedu.core.work import Work
from lifeedu.life.engines.catalogue import make_engine
from lifeedu.life.simulation.editing import Cell
from lifeedu.life.simulation.lockstep import Lockstep

_MOST_SAMPLES = 20_000
_BATCH = 100  # Generations between two pauses.


def _flipped(cells: Bitmap, cell: Cell) -> Bitmap:
    is_alive = cells.crop(Box(*cell, 1, 1)).population()
    return cells.painted(np.array([cell]), 0 if is_alive else 1)


class Twins(Lockstep):
    """Two boards that start the same, so that the effect of flipping a cell on one can be watched.

    The *damage* is the number of cells in which they differ.
    """

    def __init__(self, pattern: Pattern, engine: str) -> None:
        self.flips: list[tuple[Cell, int]] = []  # Each with its generation.
        self.damage: dict[int, int] = {}  # The cells that differ, by generation.
        self._stride = 1
        super().__init__(pattern, (engine, engine), history_bytes=0)

    def compare(self) -> None:
        super().compare()
        if self.generation % self._stride == 0:
            self.damage[self.generation] = self.differing
        if len(self.damage) > _MOST_SAMPLES:
            self._stride *= 2
            self.damage = {when: cells for when, cells in self.damage.items() if when % self._stride == 0}

    def tamper(self, x: int, y: int) -> None:
        """Flip a cell on the second board. Flipping it again in the same generation takes the flip back."""
        flip = (x, y), self.generation
        if flip in self.flips:
            self.flips.remove(flip)
        else:
            self.flips.append(flip)
        super().tamper(x, y)

    def open(self, pattern: Pattern) -> None:
        self.flips = []
        self.damage = {}
        self._stride = 1
        super().open(pattern)

    def light_cones(self) -> list[Box]:
        """Return a box round each flip.

        All damage lies inside them, since it moves a cell a generation at most.
        """
        return [Box(*cell, 1, 1).grown(self.generation - when) for cell, when in self.flips]

    def table(self) -> Iterator[Row]:
        yield "generation", "cells that differ"
        yield from self.damage.items()


@dataclass
class Sensitivity:
    """The damage that flipping each cell of a box has done, some generations later."""

    pattern: Pattern
    box: Box
    generations: int
    damage: dict[Cell, int] = field(default_factory=dict)

    def measure(self, engine: str) -> Work[None]:
        board = self.pattern.topology.box
        box = self.box
        start = self.pattern.bitmap(board)
        with closing(make_engine(engine, self.pattern.topology, self.pattern.rule)) as stepper:
            stepper.write(start)
            stepper.generation = self.pattern.generation
            stepper.step(self.generations)
            undisturbed = stepper.read(board)
            for cell in ((x, y) for y in range(box.y, box.bottom) for x in range(box.x, box.right)):
                stepper.write(_flipped(start, cell))
                stepper.generation = self.pattern.generation
                for done in range(0, self.generations, _BATCH):
                    stepper.step(min(_BATCH, self.generations - done))
                    yield len(self.damage) / box.area
                self.damage[cell] = stepper.differences(undisturbed)

    def table(self) -> Iterator[Row]:
        yield "x", "y", f"cells that differ after {self.generations} generations"
        yield from ((*cell, damage) for cell, damage in self.damage.items())


@dataclass
class Experiment:
    """Soups with the seeds 1, 2, 3…, each beside a twin whose middle cell is flipped."""

    soups: int = 200
    density: float = 0.35
    topology: Topology = field(default_factory=lambda: Topology(64, 64, "torus"))
    times: tuple[int, ...] = (*range(10), *range(10, 501, 10))
    damage: list[list[int]] = field(default_factory=list)  # For each soup, at each of the times.

    def measure(self, engine: str) -> Work[None]:
        board = self.topology.box
        with (
            closing(make_engine(engine, self.topology, LIFE)) as first,
            closing(make_engine(engine, self.topology, LIFE)) as second,
        ):
            for seed in range(1, self.soups + 1):
                first.write(cells := soup(board, self.density, seed))
                second.write(_flipped(cells, (0, 0)))
                row = [1]
                for generations in np.diff(self.times).tolist():
                    if row[-1] == 0:  # Twins that are equal once stay equal.
                        row.append(0)
                        continue
                    first.step(generations)
                    second.step(generations)
                    yield len(self.damage) / self.soups
                    row.append(first.differences(second.read(board)))
                self.damage.append(row)

    @property
    def healed(self) -> int:
        return sum(row[-1] == 0 for row in self.damage)

    def percentile(self, percent: float) -> list[tuple[float, float]]:
        """Return a percentile of the damage at each time, among the soups that never healed."""
        rows = [row for row in self.damage if row[-1]]
        return (
            list(zip(self.times, np.percentile(rows, percent, axis=0).tolist(), strict=True)) if rows else []
        )

    def table(self) -> Iterator[Row]:
        yield "seed", "density", "healed", *(f"generation {time}" for time in self.times)
        for seed, row in enumerate(self.damage, 1):
            yield seed, self.density, "no" if row[-1] else "yes", *row
