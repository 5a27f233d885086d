"""The plan for a large drawing, in which every block has room for its pins and their names."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing
from lifeedu.labs.workshop.puzzle import Slot
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.screens.circuits import terminals
from lifeedu.screens.circuits.workshop.sheet_plan import SYMBOLS, SheetPlan
from lifeedu.screens.circuits.workshop.tracks import Tracks
from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL

NUMBER = "number"  # The kind that is set on the sheet itself. Any other that has a setting is opened.
HEAD = 30  # The strip at the top of a box, for its name.
PITCH = 30  # From one pin to the next.

_MOST_SNUG_SLOTS = 48
_GATE = 2 * PITCH
_LEG, _GATE_LEG = 14, 24
_PAST_A_PIN = 22  # From the middle of a pin to the nearest track.
_LEVEL_LANE = 16  # Half its height.
_FOR_A_PIN, _WIDEST_SIDE = 7, 56  # A column's share of the lane beside it grows with its pins.
_LEAST_SLOT, _LARGEST_SLOT = (44, 44), (230, 190)  # While it is empty.
_TERMINAL = 52
_SLACK = 1.12  # Type does not shrink quite in step with the zoom.


def needs_room(puzzle: WiringPuzzle) -> bool:
    """Say whether a level has a large sheet: one with many slots, or with wires that carry numbers."""
    has_numbers = bool(puzzle.goal.wide) or any(BLOCKS[kind].wide for kind in puzzle.tray)
    return has_numbers or puzzle.size[0] * puzzle.size[1] > _MOST_SNUG_SLOTS


def has_a_program(block: Block) -> bool:
    return block.kind != NUMBER and bool(BLOCKS[block.kind].usual_setting)


def pin_names(kind: str) -> str:
    """Give the longest line that the names of a box's pins can make."""
    sides = BLOCKS[kind].inputs, BLOCKS[kind].outputs
    return " ".join(max(names, key=len, default="") for names in sides).removesuffix(" out")


class RoomyPlan(SheetPlan):
    """A plan in units of its own, from (0, 0) to `size`, with lanes for wires between its rows and columns.

    A column is as wide as its widest block, and a row as tall as its tallest. Empty ones shrink until the
    sheet suits the area, and on show they vanish. Wires never change the spacing.
    """

    thickness = 5

    def __init__(
        self,
        ui: Ui,
        area: Area,
        puzzle: WiringPuzzle,
        drawing: Drawing,
        spaced_for: Drawing,
        is_on_show: bool,
    ) -> None:
        self._ui, goal = ui, puzzle.goal
        self._sizes = {block.kind: self._size_of(block) for block in (*drawing.pieces, *spaced_for.pieces)}
        left, right = (
            max((_SLACK * width(ui, name, _TERMINAL, name in goal.wide) for name in names), default=0)
            for width, names in ((terminals.switch_width, goal.inputs), (terminals.lamp_width, goal.outputs))
        )
        columns = [[each for each in spaced_for.pieces if each.at[0] == x] for x in range(puzzle.size[0])]
        rows = [[each for each in spaced_for.pieces if each.at[1] == y] for y in range(puzzle.size[1])]
        # Each column has a share of the lane before it, its blocks, and a share of the lane after it.
        before = [_side(sum(len(block.inputs) for block in column)) for column in columns]
        after = [_side(sum(len(block.outputs) for block in column)) for column in columns]
        widths = [
            first + max(map(self._width_needed, column)) + last if column else 0
            for first, column, last in zip(before, columns, after, strict=True)
        ]
        heights = [max(map(self._height_needed, row), default=0) for row in rows]
        start = left + _LEG + _PAST_A_PIN + _side(len(goal.inputs))
        end = right + _LEG + _PAST_A_PIN + _side(len(goal.outputs))
        if not is_on_show:
            widths = _filled(widths, area.width - start - end, 0)
            heights = _filled(heights, area.height - 4 * _LEVEL_LANE, 1)
        stack = max(len(goal.inputs), len(goal.outputs)) * (_TERMINAL + 2 * _LEVEL_LANE)
        top = 2 * _LEVEL_LANE + max(0, stack - sum(heights)) / 2
        self._xs, self._ys = list(accumulate(widths, initial=start)), list(accumulate(heights, initial=top))
        self.size = self._xs[-1] + end, self._ys[-1] + top
        self._middles = [
            (x0 + first + x1 - last) / 2
            for (x0, x1), first, last in zip(pairwise(self._xs), before, after, strict=True)
        ]
        self._name_room = [
            width - first - last for width, first, last in zip(widths, before, after, strict=True)
        ]
        self.switches = self._stacked(goal.inputs, 0, left)
        self.lamps = self._stacked(goal.outputs, self.size[0] - right, right)
        self._place_pins(drawing)

        where = dict.fromkeys(goal.inputs, -1) | dict.fromkeys(goal.outputs, len(columns))
        where |= {pin: block.at[0] for block in drawing.pieces for pin in (*block.inputs, *block.outputs)}
        lefts, rights = [_side(len(goal.inputs)), *after], [*before, _side(len(goal.outputs))]
        upright = [(x - first, x + last) for x, first, last in zip(self._xs, lefts, rights, strict=True)]
        level = [(y - _LEVEL_LANE + 3, y + _LEVEL_LANE - 3) for y in dict.fromkeys(self._ys)]
        if is_on_show:  # The lanes on each side of a column that has vanished are one lane.
            kept = [x for x, column in enumerate(columns) if column]
            where = {pin: -1 if x < 0 else sum(each < x for each in kept) for pin, x in where.items()}
            sides = zip([0, *(x + 1 for x in kept)], [*kept, len(columns)], strict=True)
            upright = [(upright[first][0], upright[last][1]) for first, last in sides]
        bodies = [(where[block.outputs[0]], self._with_name(block)) for block in drawing.pieces]
        tracks = Tracks(drawing.wires, self.pins, where, bodies, (upright, level))
        self.routes, self.branches = tracks.routes, tracks.branches

    def point_of(self, slot: Slot) -> Point:
        return self._middles[slot[0]], round((self._ys[slot[1]] + self._ys[slot[1] + 1] - SMALL.line) / 2)

    def body_of(self, block: Block) -> Area:
        width, height = self._sizes[block.kind]
        return Area(*self.point_of(block.at), 0, 0).inset(-width / 2, -height / 2)

    def room_for_name(self, block: Block) -> float:
        return max(self._name_room[block.at[0]], self._sizes[block.kind][0])

    def _size_of(self, block: Block) -> Point:
        if block.kind in SYMBOLS:
            return _GATE, _GATE
        if block.kind == NUMBER:
            return 150, HEAD + 50
        kind, width_of = BLOCKS[block.kind], self._ui.canvas.width_of
        words = max(width_of(kind.label, SMALL.bold), width_of(pin_names(block.kind), SMALL) + 16, 60)
        lines = max(len(kind.inputs), len(kind.outputs)) + 1.5 * has_a_program(block)
        return round(_SLACK * words + 16), HEAD + lines * PITCH + 6

    def _width_needed(self, block: Block) -> float:
        leg = _GATE_LEG if block.kind in SYMBOLS else _LEG
        name = _SLACK * self._ui.canvas.width_of(block.label or BLOCKS[block.kind].label, SMALL.bold)
        return max(self._sizes[block.kind][0] + 2 * (leg + _PAST_A_PIN), name + _PAST_A_PIN)

    def _height_needed(self, block: Block) -> float:
        return self._sizes[block.kind][1] + SMALL.line + 2 * _LEVEL_LANE + 12

    def _with_name(self, block: Block) -> Area:
        body = self.body_of(block)
        return body._replace(height=body.height + SMALL.line * bool(block.label or block.kind in SYMBOLS))

    def _stacked(self, names: Sequence[str], x: float, width: float) -> Mapping[str, Area]:
        rows = Area(x, -SMALL.line / 2, width, self.size[1]).rows(max(len(names), 1), gap=0)
        return {name: row.middle(height=_TERMINAL) for name, row in zip(names, rows, strict=False)}

    def _place_pins(self, drawing: Drawing) -> None:
        self.pins = {
            name: (area.right + _LEG + 2, round(area.centre[1])) for name, area in self.switches.items()
        }
        for block in sorted(drawing.pieces, key=lambda block: block.at):
            body = self.body_of(block)
            most = max(len(block.inputs), len(block.outputs))
            leg, middle = _LEG, body.y + HEAD + 2 + most * PITCH / 2
            if block.kind in SYMBOLS:
                leg, middle = _GATE_LEG, body.centre[1]
            elif block.kind == NUMBER:
                middle = body.centre[1] + HEAD / 2
            for pins, x in ((block.inputs, body.x - leg), (block.outputs, body.right + leg)):
                for number, pin in enumerate(pins):
                    self.pins[pin] = x, round(middle + (number - (len(pins) - 1) / 2) * PITCH)
        self.pins |= {name: (area.x - _LEG - 2, round(area.centre[1])) for name, area in self.lamps.items()}


def _side(pins: int) -> float:
    return min(max(pins, 2) * _FOR_A_PIN, _WIDEST_SIDE)


def _filled(needs: Sequence[float], room: float, axis: int) -> list[float]:
    """Give each column or row what it needs, and make the smallest ones as large as the room allows."""
    sizes = range(_LARGEST_SLOT[axis], _LEAST_SLOT[axis], -2)
    least = next(
        (size for size in sizes if sum(max(size, need) for need in needs) <= room), _LEAST_SLOT[axis]
    )
    return [max(least, need) for need in needs]
