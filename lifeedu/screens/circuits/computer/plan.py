"""All of the computer's map that never changes."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.streams import BACK_ROW
from lifeedu.labs.circuits.wavefront import Wavefront
from lifeedu.labs.computer.settled import COMPUTER
from lifeedu.ui.area import Point

_MARGIN = 700  # Lanes of a region beyond its gates.
_RIM = 64  # Lanes: half way to the next region's first column.

Place = tuple[int, int]  # A column's lane, and a row's.


def _cell(column: float, row: float) -> Point:
    return (column + row) / 2, (column - row) / 2


def _roof_over(places: Iterable[Place]) -> list[Place]:
    """Return the corners of the shortest line over all the places, from the first column to the last."""
    roof: list[Place] = []
    for column, row in sorted(places):
        while len(roof) > 1:
            (first_column, first_row), (last_column, last_row) = roof[-2:]
            if (last_row - first_row) * (column - first_column) > (row - first_row) * (
                last_column - first_column
            ):
                break
            roof.pop()
        roof.append((column, row))
    return roof


class MachineRegion(NamedTuple):
    """One region of the map, such as the adder. It covers its gates' columns, from row 0 to its roof."""

    roof: list[Place]

    @property
    def outline(self) -> list[Point]:
        """The region's corners, in cells: those along the roof, and then the south and west ones."""
        floor = (self.roof[-1][0], 0), (self.roof[0][0], 0)
        return [_cell(*place) for place in (*self.roof, *floor)]

    @property
    def middle_of_roof(self) -> Point:
        column = (self.roof[0][0] + self.roof[-1][0]) / 2
        return _cell(column, self._height_at(column))

    def has(self, x: float, y: float) -> bool:
        is_between = self.roof[0][0] - _RIM <= x + y < self.roof[-1][0] + _RIM
        return is_between and -_RIM <= x - y < self._height_at(x + y)

    def crossings(self, x: float) -> list[Point]:
        """List the points where an upright line at `x` enters and leaves the region, if it does."""
        sides = pairwise([*self.outline, self.outline[0]])
        return [
            (x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)) for (x0, y0), (x1, y1) in sides if (x0 < x) != (x1 < x)
        ]

    def _height_at(self, column: float) -> float:
        return float(np.interp(column, *np.transpose(self.roof)))


class FloorPlan:
    """Where a large machine's regions and loops lie. The computer's never changes, so `plan` caches it."""

    def __init__(self, circuit: Circuit) -> None:
        self.wavefront = Wavefront(circuit)
        self.region_of = {node: name for name, nodes in circuit.network.regions.items() for node in nodes}
        for register, signal in circuit.network.next_state.items():
            self.region_of[circuit.network.source(register).node] = self.region_of[signal.node]
        self.regions: dict[str, MachineRegion] = {}
        self.sites: dict[str, Cells] = {}  # For each region, where its streams collide, from west to east.
        for name, nodes in circuit.network.regions.items():
            boxes = [each.box for each in circuit.landmarks if each.gate is not None and each.gate in nodes]
            if not boxes:  # It is only a constant.
                continue
            self.regions[name] = MachineRegion(
                _roof_over((box.x + box.y, box.x - box.y + _MARGIN) for box in boxes)
            )
            self.sites[name] = np.array(
                sorted((box.x + box.width // 2, box.y + box.height // 2) for box in boxes)
            )
        self.loops = circuit.loops
        self.loop_ends = np.array(
            [list(map(wire.stream.place, (wire.start, wire.end))) for wire in self.loops]
        )
        ways_home = (wire for wire in self.loops if wire.stream.heading == BACK_ROW)
        outermost = max(ways_home, key=lambda wire: wire.start - wire.end)
        self.way_home = outermost.stream.place((outermost.start + outermost.end) // 2)

    def sites_near(self, region: str, generation: int, count: int) -> list[Box]:
        """List the middle cells of the collisions in a region that are nearest to the wavefront."""
        sites = self.sites[region]
        nearest = np.abs(sites[:, 0] - self.wavefront.x_at(generation)).argsort(kind="stable")[:count]
        return [Box(x, y, 1, 1) for x, y in sites[nearest].tolist()]


@cache
def plan() -> FloorPlan:
    return FloorPlan(COMPUTER.circuit)
