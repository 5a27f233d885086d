"""Where a schematic's blocks, pins and wires go. This file has the plan for a small level."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from lifeedu.labs.circuits.logic import Kind
from lifeedu.labs.workshop.drawing import Block, Drawing, Pin
from lifeedu.labs.workshop.puzzle import Slot
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.screens.circuits import terminals
from lifeedu.screens.circuits.symbols import curve
from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL

# The blocks that have a symbol. The others are boxes.
SYMBOLS: dict[str, Kind] = {
    "not": "not",
    "and": "and",
    "or": "or",
    "and-not": "and",
    "nand": "nand",
    "xor": "xor",
}
DOT = 8  # The radius of a pin.

_LARGEST_GATE = 76  # Half its width.
_WIDEST_GATE = 0.58  # Of its column, to leave room for wires to bend.
_WIDEST_BOX = 190
_LEAST_PIN_PITCH, _MOST_PIN_PITCH = 36, 56
_TALLEST_TERMINAL = 88
_THINNEST_WIRE, _THICKEST_WIRE = 7, 13  # For a 1.
_LEG = 20  # From a block's side to its pins.
_MARGIN = 26  # Between the terminals and the grid.
_MARGINS_ON_SHOW = 60, 8  # The wires of the switches need room to cross.
_BEND = 44  # The width that a wire takes to leave its row.
_TRACKS = 3  # Wires that go round blocks are spread over this many tracks, to keep them apart.
_TRACK_GAP = 8
_LEAST_CELL = 104, 92  # The room for one block, on a phone.


class SheetPlan(ABC):
    """A plan says where everything in one drawing goes. A change of drawing or of room needs a new one."""

    switches: Mapping[str, Area]
    lamps: Mapping[str, Area]
    pins: dict[Pin, Point]
    routes: dict[Pin, list[Point]]  # For each wire, by the pin that it feeds.
    branches: Mapping[Point, Pin] = {}  # Where the wires from one source part, and that source.
    thickness: float  # Of a wire that carries a 1.

    @abstractmethod
    def point_of(self, slot: Slot) -> Point:
        """Return the middle of a block in this slot."""

    @abstractmethod
    def body_of(self, block: Block) -> Area: ...

    @abstractmethod
    def room_for_name(self, block: Block) -> float:
        """Give the width that the words under a block may have."""


def least_size(ui: Ui, puzzle: WiringPuzzle) -> Point:
    """Work out the smallest sheet whose blocks a finger can take."""
    columns, rows = puzzle.size
    return sum(_terminal_widths(ui, puzzle)) + 2 * _MARGIN + columns * _LEAST_CELL[0], rows * _LEAST_CELL[1]


def _terminal_widths(ui: Ui, puzzle: WiringPuzzle, height: float = terminals.HEIGHT) -> tuple[float, float]:
    left = max((terminals.switch_width(ui, name, height) for name in puzzle.goal.inputs), default=0)
    return left, max(terminals.lamp_width(ui, name, height) for name in puzzle.goal.outputs)


class SnugPlan(SheetPlan):
    """The plan for a small level: equal slots that fill an area, and wires that curve.

    A plan that is on show leaves out its empty rows and columns, so that the rest is larger.
    """

    def __init__(self, ui: Ui, area: Area, puzzle: WiringPuzzle, drawing: Drawing, is_on_show: bool) -> None:
        self._drawing = drawing
        goal = puzzle.goal
        self._is_on_show = is_on_show
        used = [block.at for block in drawing.pieces] if is_on_show and drawing.pieces else puzzle.slots
        self._columns, self._rows = (sorted(set(places)) for places in zip(*used, strict=True))
        most = max(len(goal.inputs), len(goal.outputs))
        height = min(area.width / (3 * len(self._columns) + 4), area.height / most * 0.7, _TALLEST_TERMINAL)
        height = terminals.HEIGHT if ui.is_handheld and not is_on_show else max(height, terminals.HEIGHT)
        left, right = _terminal_widths(ui, puzzle, height)
        before, after = _MARGINS_ON_SHOW if is_on_show else (_MARGIN, _MARGIN)
        self._grid = area._replace(x=area.x + left + before, width=area.width - left - right - before - after)
        self._cell = self._grid.width / len(self._columns), self._grid.height / len(self._rows)
        self.switches = _stacked(goal.inputs, area._replace(width=left), height)
        self.lamps = _stacked(goal.outputs, area._replace(x=area.right - right, width=right), height)
        self.thickness = min(max(min(self._cell) / 10, _THINNEST_WIRE), _THICKEST_WIRE)
        self.pins = dict(self._pins())
        self.routes = {sink: self._route(source, sink) for sink, source in drawing.wires.items()}

    def point_of(self, slot: Slot) -> Point:
        """Return the middle of a block in this slot, raised to leave room for its name below."""
        width, height = self._cell
        column, row = bisect_left(self._columns, slot[0]), bisect_left(self._rows, slot[1])
        x, y = self._grid.x + (column + 0.5) * width, self._grid.y + (row + 0.5) * height
        return x, y - SMALL.line / 2

    def body_of(self, block: Block) -> Area:
        width, height = self._cell[0] - 2 * (_LEG + DOT), self._cell[1] - SMALL.line - DOT
        if block.kind in SYMBOLS:
            width = height = min(width, height, self._cell[0] * _WIDEST_GATE, 2 * _LARGEST_GATE)
        else:
            pins = max(len(block.inputs), len(block.outputs))
            pitch = min(max(self._cell[1] / 4, _LEAST_PIN_PITCH), _MOST_PIN_PITCH)
            width, height = min(width + _LEG, _WIDEST_BOX), min(height, max(pins, 1.5) * pitch)
        return Area(*self.point_of(block.at), 0, 0).inset(-width / 2, -height / 2)

    def room_for_name(self, block: Block) -> float:
        x, y = block.at
        is_alone = all(other.at not in ((x - 1, y), (x + 1, y)) for other in self._drawing.pieces)
        return 2 * self._cell[0] if is_alone else self._cell[0]

    def _pins(self) -> Iterator[tuple[Pin, Point]]:
        gap = 0 if self._is_on_show else DOT + 4
        for name, area in self.switches.items():
            yield name, (area.right + gap, area.centre[1])
        for block in sorted(self._drawing.pieces, key=lambda block: block.at):
            body = self.body_of(block)
            past_a_ring = body.width / 4 + DOT
            leg = max(_LEG, past_a_ring) if block.kind in SYMBOLS else _LEG / 2
            for pins, x in ((block.inputs, body.x - leg), (block.outputs, body.right + leg)):
                for pin, row in zip(pins, body.rows(len(pins), gap=0), strict=True):
                    yield pin, (x, row.centre[1])
        for name, area in self.lamps.items():
            yield name, (area.x - gap, area.centre[1])

    def _route(self, source: Pin, sink: Pin) -> list[Point]:
        """Return a wire's path: direct, or else between two rows of blocks, so it never seems to join one."""
        start, end = self.pins[source], self.pins[sink]
        direct = curve([start, end])
        if end[0] > start[0] and not self._meets_a_block(direct):
            return direct
        gaps = (self._grid.y + row * self._cell[1] for row in range(len(self._rows) + 1))
        gap = min(gaps, key=lambda y: (round(abs(y - start[1]) + abs(y - end[1])), abs(y - end[1])))
        y = gap + (list(self.pins).index(source) % _TRACKS - _TRACKS / 2) * _TRACK_GAP
        if end[0] - start[0] > 2 * _BEND:
            return curve([start, (start[0] + _BEND, y), (end[0] - _BEND, y), end])
        out, back = start[0] + 2 * DOT, end[0] - 2 * DOT
        return [start, (out, start[1]), (out, y), (back, y), (back, end[1]), end]

    def _meets_a_block(self, route: list[Point]) -> bool:
        bodies = [self.body_of(block).inset(-DOT / 2) for block in self._drawing.pieces]
        return any(body.has(point) for point in points_along(route) for body in bodies)


def points_along(route: Sequence[Point]) -> Iterator[Point]:
    """Yield points along a route, about a pin's radius apart or closer."""
    for (x0, y0), (x1, y1) in pairwise(route):
        steps = int(max(abs(x1 - x0), abs(y1 - y0)) // DOT) + 1
        yield from ((x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps) for step in range(steps))


def _stacked(names: Sequence[str], column: Area, height: float) -> Mapping[str, Area]:
    rows = column.inset(0, SMALL.line / 2).moved(0, -SMALL.line / 2).rows(max(len(names), 1), gap=0)
    return {name: row.middle(height=height) for name, row in zip(names, rows, strict=False)}
