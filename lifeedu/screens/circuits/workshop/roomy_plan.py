"""The plan for a large drawing, in which every block has room for its pins and their names."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing
from lifeedu.labs.workshop.puzzle import Slot
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.screens.circuits import terminals
from lifeedu.screens.circuits.workshop.sheet_plan import SYMBOLS, SheetPlan
from lifeedu.screens.circuits.workshop.tracks import Lane, Tracks
from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL

NUMBER = "number"  # The kind that is set on the sheet itself. Any other that has a setting is opened.
HEAD = 32  # The strip at the top of a box, for its name.
PITCH = 30  # From one pin to the next.

_MOST_SNUG_SLOTS = 48
_GATE = 2 * PITCH
_LEG, _GATE_LEG = 16, 24
_PAST_A_PIN = 24  # From the middle of a pin to the nearest track.
_LEVEL_LANE = 16  # Half its height.
_FOR_A_PIN, _WIDEST_LANE = 6, 90  # An upright lane grows with the pins that face it.
_LEAST_SLOT, _LARGEST_SLOT = (36, 44), (190, 170)  # While it is empty.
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
        self._ui, self._goal = ui, puzzle.goal
        self._sizes = {block.kind: self._size_of(block) for block in (*drawing.pieces, *spaced_for.pieces)}
        columns, rows = (
            [[block for block in spaced_for.pieces if block.at[axis] == place] for place in range(count)]
            for axis, count in enumerate(puzzle.size)
        )
        self._space_out(area, columns, rows, is_on_show)
        self._place_pins(drawing)
        kept = [x for x, column in enumerate(columns) if column or not is_on_show]
        tracks = self._tracks(drawing, kept)
        self.routes, self.branches = tracks.routes, tracks.branches

    def point_of(self, slot: Slot) -> Point:
        return self._columns[slot[0]].centre[0], self._middles[slot[1]]

    def body_of(self, block: Block) -> Area:
        width, height = self._sizes.get(block.kind) or self._size_of(block)  # It may be newer than the plan.
        return Area(*self.point_of(block.at), 0, 0).inset(-width / 2, -height / 2)

    def room_for_name(self, block: Block) -> float:
        return max(self._columns[block.at[0]].width, self._sizes[block.kind][0])

    def _space_out(
        self, area: Area, columns: list[list[Block]], rows: list[list[Block]], is_on_show: bool
    ) -> None:
        goal = self._goal
        left, right = (
            max((_SLACK * width(self._ui, name, _TERMINAL, name in goal.wide) for name in names), default=0)
            for width, names in ((terminals.switch_width, goal.inputs), (terminals.lamp_width, goal.outputs))
        )
        start, end = (side + _LEG + _PAST_A_PIN if side else _FOR_A_PIN for side in (left, right))
        outs = [len(goal.inputs), *(sum(len(block.outputs) for block in column) for column in columns)]
        ins = [*(sum(len(block.inputs) for block in column) for column in columns), len(goal.outputs)]
        lanes = [
            min(max(pins, 3) * _FOR_A_PIN, _WIDEST_LANE) for pins in map(sum, zip(outs, ins, strict=True))
        ]
        widths = [max(map(self._width_needed, column), default=0) for column in columns]
        heights = [self._height_needed(row) if row else 0 for row in rows]
        least = (0, 0) if is_on_show else _LEAST_SLOT
        stack = max(len(goal.inputs), len(goal.outputs)) * (_TERMINAL + _LEVEL_LANE)
        across = start + end + sum(lanes) + sum(max(least[0], width) for width in widths)
        down = 2 * _LEVEL_LANE + max(stack, sum(max(least[1], height) for height in heights))
        zoom = max(min(area.width / across, area.height / down, 1), 0.01)
        room = area.width / zoom - start - end, area.height / zoom - 2 * _LEVEL_LANE
        if not is_on_show:
            widths, heights = _filled(widths, room[0] - sum(lanes), 0), _filled(heights, room[1], 1)
        spare = min(max(room[0] - sum(lanes) - sum(widths), 0) / len(lanes), _WIDEST_LANE)
        self._lanes: list[Lane] = []
        self._columns: list[Area] = []  # Only their sides matter.
        x = start
        for lane, width in zip(lanes, [*widths, 0], strict=True):
            self._lanes.append((x, x := x + lane + spare))
            self._columns.append(Area(x, 0, width, 0))
            x += width
        top = _LEVEL_LANE + max(0, stack - sum(heights)) / 2
        self._ys = list(accumulate(heights, initial=top))
        self._middles = [
            round((y0 + y1 - max(map(_name_height, row), default=0)) / 2)
            for (y0, y1), row in zip(pairwise(self._ys), rows, strict=True)
        ]
        self.size = x + end, self._ys[-1] + top
        self.switches = self._stacked(goal.inputs, 0, left)
        self.lamps = self._stacked(goal.outputs, self.size[0] - right, right)

    def _tracks(self, drawing: Drawing, kept: list[int]) -> Tracks:
        """Route the wires. The lanes on each side of a column that is not `kept` count as one."""
        where = dict.fromkeys(self.switches, -1) | dict.fromkeys(self.lamps, len(kept))
        bodies = []
        for block in drawing.pieces:
            column, body = bisect_left(kept, block.at[0]), self.body_of(block)
            where |= dict.fromkeys((*block.inputs, *block.outputs), column)
            bodies.append((column, body._replace(height=body.height + _name_height(block))))
        sides = zip([0, *(x + 1 for x in kept)], [*kept, -1], strict=True)
        upright = [(self._lanes[first][0], self._lanes[last][1]) for first, last in sides]
        level = [(y - _LEVEL_LANE + 3, y + _LEVEL_LANE - 3) for y in dict.fromkeys(self._ys)]
        return Tracks(drawing.wires, self.pins, where, bodies, (upright, level))

    def _size_of(self, block: Block) -> Point:
        if block.kind in SYMBOLS:
            return _GATE, _GATE
        if block.kind == NUMBER:
            return 150, HEAD + 50
        kind, width_of = BLOCKS[block.kind], self._ui.canvas.width_of
        words = max(width_of(kind.label, CONTROL.bold), width_of(pin_names(block.kind), CONTROL) + 16, 60)
        lines = max(len(kind.inputs), len(kind.outputs)) + 1.5 * has_a_program(block)
        return round(_SLACK * words + 16), HEAD + lines * PITCH + 6

    def _width_needed(self, block: Block) -> float:
        leg = _GATE_LEG if block.kind in SYMBOLS else _LEG
        name = _SLACK * self._ui.canvas.width_of(block.label or BLOCKS[block.kind].label, SMALL.bold)
        return max(self._sizes[block.kind][0] + 2 * (leg + _PAST_A_PIN), name + _PAST_A_PIN)

    def _height_needed(self, row: list[Block]) -> float:
        return (
            max(self._sizes[block.kind][1] for block in row)
            + max(map(_name_height, row))
            + 2 * _LEVEL_LANE
            + 14
        )

    def _stacked(self, names: Sequence[str], x: float, width: float) -> Mapping[str, Area]:
        rows = Area(x, 0, width, self.size[1]).rows(max(len(names), 1), gap=0)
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
        for (
            sink,
            source,
        ) in drawing.wires.items():  # A terminal that is nearly level with its pin moves level.
            for name, other in ((source, sink), (sink, source)):
                (x, y), level = self.pins[name], self.pins[other][1]
                if "." not in name and "." in other and abs(y - level) <= _LEVEL_LANE:
                    self.pins[name] = x, level


def _name_height(block: Block) -> float:
    return SMALL.line if block.label or block.kind in SYMBOLS else 0


def _filled(needs: Sequence[float], room: float, axis: int) -> list[float]:
    """Give each column or row what it needs, and make the smallest ones as large as the room allows."""
    sizes = range(_LARGEST_SLOT[axis], _LEAST_SLOT[axis], -2)
    least = next(
        (size for size in sizes if sum(max(size, need) for need in needs) <= room), _LEAST_SLOT[axis]
    )
    return [max(least, need) for need in needs]
