"""A pupil's schematic on screen: drawing its blocks, pins and wires where a plan puts them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from lifeedu.labs.workshop.drawing import Block, Drawing, Logic, Pin
from lifeedu.labs.workshop.puzzle import Slot
from lifeedu.labs.workshop.widths import bits_of
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.screens.circuits import terminals
from lifeedu.screens.circuits.wires import signal_colour, wire_ink
from lifeedu.screens.circuits.workshop import block_faces
from lifeedu.screens.circuits.workshop.editor import Readout
from lifeedu.screens.circuits.workshop.roomy_plan import RoomyPlan, needs_room
from lifeedu.screens.circuits.workshop.sheet_plan import DOT, SheetPlan, SnugPlan
from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui
from lifeedu.ui.lens import Lens
from lifeedu.ui.theme import SMALL, SUBHEADING, Colour, Style

_WIDE_WIRE = 9
_WIDE_PIN = 14  # Half its side.
_ON_A_PIN = Style(21, "bold")
_LARGEST_ON_SHOW = 1.8


class WiringSheet:
    """Draws one drawing in an area. A change of drawing or area needs a new sheet.

    A large drawing is planned in units of its own, and seen through a `lens`, which at first fits all of it
    into the area. Every place that a sheet gives or takes is on the screen.
    """

    def __init__(
        self,
        ui: Ui,
        area: Area,
        puzzle: WiringPuzzle,
        drawing: Drawing,
        is_on_show: bool = False,
        *,
        spaced_for: Drawing | None = None,  # While a block is dragged, the slots stay where this has them.
        logic: Logic | None = None,  # The drawing's, if that is known already.
    ) -> None:
        self._ui = ui
        self._puzzle = puzzle
        self.drawing = drawing
        self.logic = logic or puzzle.logic(drawing)
        self._is_on_show = is_on_show
        self._sources = {pin: number for number, pin in enumerate(puzzle.sources(drawing))}
        self._values: dict[Pin, int] = {}
        self._values_for: object = None
        self.is_roomy = needs_room(puzzle)
        self.plan: SheetPlan
        if self.is_roomy:
            self.plan = plan = RoomyPlan(ui, area, puzzle, drawing, spaced_for or drawing, is_on_show)
            zoom = min(area.width / plan.size[0], area.height / plan.size[1], _LARGEST_ON_SHOW)
            self.look_through(Lens.centred(plan.size, area, max(zoom, 0.08)))
        else:
            self.plan = SnugPlan(ui, area, puzzle, drawing, is_on_show)
            self.look_through(Lens())

    def look_through(self, lens: Lens) -> None:
        self.lens = lens
        self.pins = {pin: lens.point(place) for pin, place in self.plan.pins.items()}

    def point_of(self, slot: Slot) -> Point:
        return self.lens.point(self.plan.point_of(slot))

    def body_of(self, block: Block) -> Area:
        return self.lens.area(self.plan.body_of(block))

    def is_source(self, pin: Pin) -> bool:
        return pin in self._sources

    def is_wide(self, pin: Pin) -> bool:
        return pin in self.logic.wide

    def terminal_at(self, point: Point) -> Pin | None:
        return next((name for name, area in self._terminals.items() if self.lens.area(area).has(point)), None)

    def wire_at(self, point: Point, reach: float) -> Pin | None:
        """Find the nearest wire within reach, and give the pin that it feeds."""
        at = self.lens.inverse.point(point)
        distances = {sink: _distance(at, route) for sink, route in self.plan.routes.items()}
        near = (sink for sink in reversed(distances) if distances[sink] * self.lens.zoom < reach)
        return min(near, key=distances.__getitem__, default=None)

    def colour_of(self, source: Pin) -> Colour:
        if self.is_roomy:  # Pins that are neighbours differ, even before their blocks are wired.
            return signal_colour(self._ui, self._sources.get(source))
        signal = self.logic.signals.get(source)
        return signal_colour(self._ui, signal.node if signal else None)

    def carried(self, readout: Readout) -> dict[Pin, int]:
        """Work out each source's value, by logic, from the switches and what the registers hold."""
        state = {name: readout.lamps.get(name) or 0 for name in self.logic.network.registers}
        if self._values_for != (readout.setting, state):
            self._values_for = dict(readout.setting), state
            self._values = self.logic.carried(readout.setting, state)
        return self._values

    def lit_pins(self, readout: Readout) -> frozenset[Pin]:
        """Work out which sources are 1. A wide one is lit as soon as it has any number."""
        signals = self.logic.signals
        return frozenset(
            pin
            for pin, value in self.carried(readout).items()
            if self.is_wide(pin) or (value and signals[pin].node not in readout.unreached)
        )

    def area_of_gate(self, gate: int) -> Area | None:
        """Find the block that a gate of the circuit is in: the first whose output depends on it."""
        cones = [
            (len(cone), self.body_of(block))
            for block in self.drawing.pieces
            for pin in block.outputs
            for signal in filter(None, map(self.logic.signals.get, bits_of(pin, self.logic.wide)))
            if gate in (cone := {signal.node, *self.logic.network.cone(signal.node)})
        ]
        return min(cones)[1] if cones else None

    def mark_free_slots(self) -> None:
        canvas, taken = self._ui.canvas, {block.at for block in self.drawing.pieces}
        ink, size = (self._ui.theme.line, 12) if self.is_roomy else (self._ui.theme.disabled, 20)
        for slot in (slot for slot in self._puzzle.slots if slot not in taken):
            canvas.icon("plus", Area(*self.point_of(slot), 0, 0), ink, size=size)

    def paint(
        self,
        lit: frozenset[Pin],
        chosen_blocks: Collection[Slot] | None = None,
        chosen_wire: Pin | None = None,
        net: Pin | None = None,
    ) -> None:
        """Draw the wires and blocks, without words. This is the slow part, so the editor caches it.

        The wires from the source `net` stand out from all the others.
        """
        ui, canvas, plan, wires = self._ui, self._ui.canvas, self.plan, self.drawing.wires
        with self.lens.over(ui):
            for source, sinks in self._nets(lit, net):
                colour, width = self._ink(source, lit)
                for sink in sinks:
                    if source == net:
                        self._stroke(plan.routes[sink], ui.theme.text, width + 7)
                    elif self.is_roomy:  # A gap on each side shows that a crossing is no joint.
                        self._stroke(plan.routes[sink], ui.theme.panel, width + 5)
                    if sink == chosen_wire:
                        wash = ui.theme.accent if self.is_roomy else ui.theme.accent_wash
                        self._stroke(plan.routes[sink], wash, plan.thickness + 12)
                for sink in sinks:
                    self._stroke(plan.routes[sink], colour, width)
            for point, source in plan.branches.items():
                colour, width = self._ink(source, lit)
                canvas.dot(point, width / 2 + 4, colour)
            for block in self.drawing.pieces:
                body = plan.body_of(block)
                if block.at in (chosen_blocks or ()):
                    canvas.box(body.inset(-DOT), ui.theme.accent_wash)
                    canvas.outline(body.inset(-DOT), ui.theme.accent, 4 if self.is_roomy else 2)
                for pin in (*block.inputs, *block.outputs):
                    x, y = plan.pins[pin]
                    self._stroke([(x, y), (body.centre[0], y)], *self._ink(wires.get(pin, pin), lit))
                outputs = [self.colour_of(pin) for pin in block.outputs if pin in lit]
                colour = outputs[0] if outputs else ui.theme.muted
                block_faces.draw_shape(ui, block.kind, body, colour, self.is_roomy)

    def draw_words(self, readout: Readout | None) -> None:
        """Draw the blocks' names, and the switches and lamps. With no `readout`, those are only named."""
        ui, plan = self._ui, self.plan
        with self.lens.over(ui):
            for block in self.drawing.pieces:
                if plan.body_of(block).inset(-plan.room_for_name(block)).meets(ui.canvas.visible):
                    block_faces.write_on(ui, plan, block)
            for name, area in self._terminals.items():
                colour, wide = self.colour_of(self.drawing.wires.get(name, name)), self.is_wide(name)
                if readout is None:
                    ui.canvas.text(
                        name, area, SUBHEADING, colour, "right" if self.is_source(name) else "left"
                    )
                elif name in plan.switches:
                    value = readout.setting[name]
                    terminals.draw_switch(ui, area, name, value, colour, readout.flip, is_wide=wide)
                else:
                    terminals.draw_lamp(ui, area, name, readout.lamps[name], colour, is_wide=wide)
        if self._is_on_show and self.is_roomy:
            self.draw_pins(readout, [pin for pin in self.pins if self.is_wide(pin) or "." not in pin])

    def name_what_is_outside(self, window: Area) -> None:
        """Name each switch and lamp that lies past a side of the window, at that side, above its wire."""
        canvas, style = self._ui.canvas, SMALL.bold
        if self.is_roomy:  # There the tags would lie on blocks' words.
            return
        for name, area in self._terminals.items():
            is_left = area.x < window.x - DOT
            if (is_left or area.right > window.right + DOT) and window.y < area.centre[1] < window.bottom:
                words = f"← {name}" if is_left else f"{name} →"
                width = canvas.width_of(words, style) + 2 * DOT
                tag = Area(area.x, area.y - style.line, width, style.line).nudged_into(window)
                canvas.box(tag, self._ui.theme.control, DOT)
                canvas.text(words, tag, style, self._ui.theme.text, "centre")

    def draw_pins(
        self,
        readout: Readout | None,
        pins: Iterable[Pin],
        marked: Collection[Pin | None] = (),
        fitting: Collection[Pin] | None = None,
    ) -> None:
        """Draw pins in their signals' colours: a dot for a bit, and for a number, a square that shows it.

        An input is hollow until it is wired. If a wire is in hand, only the `fitting` pins are lit.
        """
        canvas, theme = self._ui.canvas, self._ui.theme
        values = self.carried(readout) if readout else {}
        with self.lens.over(self._ui):
            for pin in pins:
                place = self.plan.pins[pin]
                source = pin if self.is_source(pin) else self.drawing.wires.get(pin)
                fill, rim = self.colour_of(source) if source else theme.panel, theme.text
                if fitting is not None and pin in fitting:
                    halo = Area(*place, 0, 0).inset(-_WIDE_PIN - 4 * self.is_wide(pin))
                    canvas.box(halo, theme.accent, 5 if self.is_wide(pin) else _WIDE_PIN)
                elif fitting is not None and pin not in marked:
                    fill, rim = theme.line if source else fill, theme.line
                if self.is_wide(pin):
                    square = Area(*place, 0, 0).inset(-_WIDE_PIN - 3 * (pin in marked))
                    canvas.box(square, fill, 3)
                    if source is None:
                        canvas.outline(square, rim, 3, 3)
                    elif source in values and pin not in self._terminals:
                        canvas.text(str(values[source]), square.inset(-8), _ON_A_PIN, theme.panel, "centre")
                else:
                    radius = 1.5 * DOT if pin in marked else DOT
                    canvas.dot(place, radius, fill)
                    if source is None:
                        canvas.dot(place, radius, rim, stroke=3)

    @property
    def _terminals(self) -> dict[str, Area]:
        return {**self.plan.switches, **self.plan.lamps}

    def _nets(self, lit: frozenset[Pin], top: Pin | None) -> list[tuple[Pin, list[Pin]]]:
        """List each source with the pins that it feeds, in the order in which they are drawn."""
        nets: dict[Pin, list[Pin]] = {}
        for sink, source in self.drawing.wires.items():
            nets.setdefault(source, []).append(sink)
        return sorted(nets.items(), key=lambda net: (net[0] == top, net[0] in lit and not self.is_roomy))

    def _ink(self, source: Pin, lit: frozenset[Pin]) -> tuple[Colour, float]:
        colour = self.colour_of(source)
        grey_or_lit, width = wire_ink(self._ui, source in lit, colour, self.plan.thickness)
        width = _WIDE_WIRE if self.is_wide(source) else width
        return grey_or_lit if self._is_on_show else colour, width  # Colour tells an editor's wires apart.

    def _stroke(self, route: Sequence[Point], colour: Colour, width: float) -> None:
        canvas = self._ui.canvas
        if not self.is_roomy:
            canvas.path(route, colour, width)
            return
        width = max(1, round(width * canvas.scale)) / canvas.scale
        for (x0, y0), (x1, y1) in pairwise(route):
            stretch = Area(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))
            canvas.box(stretch.inset(-width / 2), colour, 0)  # It costs far less than a smooth line.


def _distance(point: Point, route: Sequence[Point]) -> float:
    def to_stretch(start: complex, end: complex) -> float:
        share = ((complex(*point) - start) / (end - start)).real if start != end else 0
        return abs(complex(*point) - start - min(max(share, 0), 1) * (end - start))

    return min(to_stretch(complex(*start), complex(*end)) for start, end in pairwise(route))
