"""A circuit as a diagram of gates, flowing from its switches on the left to its lamps on the right."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.diagram import Diagram, Spot
from lifeedu.screens.circuits.symbols import curve, draw_symbol
from lifeedu.screens.circuits.terminals import (
    Terminals,
    about,
    draw_lamp,
    draw_switch,
    lamp_width,
    style_for,
    switch_width,
)
from lifeedu.screens.circuits.wires import signal_colour, wire_ink
from lifeedu.ui.area import Area, Point, Space
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL

# A gate's size is half its width.
_SMALLEST_GATE = 3
_LARGEST_GATE = 76
_PIN_INSET = 0.7  # From the middle to where a wire ends.
_NAME_WIDTH = 1.5  # The room for a name inside a gate, in sizes.
_TALLEST_TERMINAL = 88
_LOWEST_TERMINAL = 22
_THICKEST_WIRE = 12
_DOT = 10  # The radius of a switch or a lamp, in a small diagram.


class _Plan(NamedTuple):
    """Where a diagram's gates go in an area: between its switches and its lamps."""

    inner: Area
    pitch: float  # From one column to the next.
    size: float
    terminal: float  # The height of a switch or a lamp.
    total: Area | None  # For the number that the lamps spell.

    def point(self, spot: Spot, dx: float = 0, dy: float = 0) -> Point:
        inner = self.inner
        return (
            inner.x + spot[0] * self.pitch + dx * self.size,
            inner.y + spot[1] * inner.height + dy * self.size,
        )


class Schematic:
    """Draws a circuit's gates and wires. A click on a gate calls `look_at` with its node.

    `paint` draws what is slow to draw, and `draw_parts` the switches, lamps and names that go over it.
    """

    def __init__(self, circuit: Circuit, look_at: Callable[[int], object]) -> None:
        self._circuit = circuit
        self._network = circuit.network
        self._diagram = Diagram(circuit.network)
        self._look_at = look_at
        self.least_size = 300 + 120 * self._diagram.last_column, 80 * self._diagram.tallest

    def part_of(self, gate: int) -> tuple[int, str]:
        """Give the gate that the close-up shows while this one acts, and its name."""
        return gate, self._network.nodes[gate].name

    def area_of(self, ui: Ui, area: Area, gate: int) -> Area:
        plan = self._plan(ui, area)
        return about(plan.point(self._diagram.spots[gate]), 2 * plan.size, 2 * plan.size)

    def draw_for_paper(self, ui: Ui, area: Area) -> None:
        """Draw the diagram with every wire in its colour, and with names in place of switches and lamps."""
        network = self._network
        plan = self._plan(ui, area)
        self.paint(ui, area, dict.fromkeys(range(len(network.nodes)), 1))
        for node in network.gates():
            self._draw_name(ui, node, plan)
        style = style_for(plan.terminal)
        for node, name in enumerate(network.inputs):
            place = self._terminal(area, plan, node).inset(8, 0)
            ui.canvas.text(name, place, style, signal_colour(ui, node), "right", may_cut=True)
        for name, signal in network.outputs.items():
            place = self._terminal(area, plan, name).inset(8, 0)
            ui.canvas.text(name, place, style, signal_colour(ui, signal.node), may_cut=True)

    def paint(self, ui: Ui, area: Area, lit: Mapping[int, int]) -> None:
        self._paint(ui, self._plan(ui, area), lit)

    def paint_small(self, ui: Ui, area: Area, lit: Mapping[int, int], lamps: Mapping[str, int]) -> None:
        """Draw the diagram with no words, and with a dot for each switch and each lamp."""
        network = self._network
        plan = self._plan_within(area.inset(_DOT + 2, 0), 0, None)
        self._paint(ui, plan, lit)
        ends: list[tuple[int | str, int, int]] = [
            (node, node, lit[node]) for node in range(len(network.inputs))
        ]
        ends += ((name, signal.node, lamps[name]) for name, signal in network.outputs.items())
        for item, node, is_lit in ends:
            colour = signal_colour(ui, node) if is_lit else ui.theme.line
            ui.canvas.dot(plan.point(self._diagram.spots[item]), min(_DOT, plan.size + 2), colour)

    def _paint(self, ui: Ui, plan: _Plan, lit: Mapping[int, int]) -> None:
        network = self._network
        thickness = min(max(plan.size / 4.5, 3), _THICKEST_WIRE)
        for link in sorted(self._diagram.links, key=lambda link: lit.get(link.signal.node, 0)):
            end = plan.point(link.route[-1], -_PIN_INSET if link.into_gate else 0, link.pin)
            node = link.signal.node
            ink = wire_ink(ui, lit.get(node), signal_colour(ui, node), thickness)
            ui.canvas.path(curve([*map(plan.point, link.route[:-1]), end]), *ink)
        for node in network.gates():
            gate = network.nodes[node]
            kind = gate.kind if gate.inputs else "toggle"  # A constant is a plain box too.
            colour = signal_colour(ui, node) if lit.get(node) else ui.theme.muted
            draw_symbol(ui, kind, plan.point(self._diagram.spots[node]), plan.size, colour)

    def draw_parts(self, ui: Ui, area: Area, terminals: Terminals) -> None:
        plan = self._plan(ui, area)
        for node, name in enumerate(self._network.inputs):
            place = self._terminal(area, plan, node)
            draw_switch(ui, place, name, terminals.setting[name], signal_colour(ui, node), terminals.flip)
        for node in self._network.gates():
            self._draw_name(ui, node, plan)
        for name, signal in self._network.outputs.items():
            place = self._terminal(area, plan, name)
            draw_lamp(ui, place, name, terminals.lamps[name], signal_colour(ui, signal.node))
        if plan.total:
            numbers = self._circuit.numbers.items()
            words = "   ".join(f"{name} = {terminals.number(bits)}" for name, bits in numbers)
            ui.canvas.text(
                words, plan.total, style_for(plan.total.height * 1.3), ui.theme.text, "right", True
            )

    def _terminal(self, area: Area, plan: _Plan, item: int | str) -> Area:
        """Give the area of a switch, by its node, or of a lamp, by its name."""
        left, right = (area.x, plan.inner.x) if isinstance(item, int) else (plan.inner.right, area.right)
        return Area(
            left, plan.point(self._diagram.spots[item])[1] - plan.terminal / 2, right - left, plan.terminal
        )

    def _plan(self, ui: Ui, area: Area) -> _Plan:
        network = self._network
        space = Space(area, gap=0)
        total = space.top(area.height / 8) if self._circuit.numbers else None
        most = max(len(network.inputs), len(network.outputs))
        height = min(_TALLEST_TERMINAL, area.width / (self._diagram.last_column + 9))
        height = max(min(height, space.rest.height / most * 0.85), _LOWEST_TERMINAL)
        widest = area.width / 4
        space.left(min(max((switch_width(ui, name, height) for name in network.inputs), default=0), widest))
        space.right(min(max(lamp_width(ui, name, height) for name in network.outputs), widest))
        return self._plan_within(space.rest, height, total)

    def _plan_within(self, inner: Area, terminal: float, total: Area | None) -> _Plan:
        pitch = inner.width / self._diagram.last_column
        size = min(_LARGEST_GATE, pitch * 0.3, inner.height / self._diagram.tallest * 0.36)
        return _Plan(inner, pitch, max(_SMALLEST_GATE, size), terminal, total)

    def _draw_name(self, ui: Ui, node: int, plan: _Plan) -> None:
        """Make a gate a control, and name it: inside it if the name fits, or else under it, or not at all."""
        size = plan.size
        gate = self._network.nodes[node]
        area = about(plan.point(self._diagram.spots[node]), 2 * size, 2 * size)
        tip = f"{gate.name}: click to see its gliders"
        control = Control(
            f"Gate {node}", ui.within_reach(area.inset(-3)), tip, on_click=partial(self._look_at, node)
        )
        ui.ring(area, ui.add(control))
        style = style_for(size * 0.85)
        width = ui.canvas.width_of(gate.name, style)
        spare = plan.inner.height / self._diagram.tallest - 2 * size
        if gate.kind != "not" and width <= _NAME_WIDTH * size:
            ui.canvas.text(gate.name, area.moved(size / 20, 0), style, ui.theme.text, "centre")
        elif width < plan.pitch * 0.9 and spare >= 1.5 * SMALL.size:
            under = about((area.centre[0], area.bottom + style.size * 0.7), width)
            ui.canvas.text(gate.name, under, style, ui.theme.text, "centre")
