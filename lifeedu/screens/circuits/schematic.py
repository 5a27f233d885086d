"""A circuit as a diagram of gates, flowing from left to right."""

from collections.abc import Callable
from functools import partial

from lifeedu.labs.circuits.diagram import Diagram, Link, Spot
from lifeedu.labs.circuits.logic import Network
from lifeedu.screens.circuits.symbols import curve, draw_symbol
from lifeedu.screens.circuits.wires import signal_colour
from lifeedu.ui.area import Area, Point
from lifeedu.ui.backdrop import Backdrop
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL

# A gate's size is half its width.
_SMALLEST_GATE = 3
_LARGEST_GATE = 26
_LABELLED_FROM = 20
_PIN_INSET = 0.8  # From the middle to where a wire ends.


class Schematic:
    """Draws a network of gates as a diagram. A click on a gate calls `zoom_to` with its node."""

    def __init__(self, network: Network, zoom_to: Callable[[int], object]) -> None:
        self._network = network
        self._diagram = Diagram(network)
        self._zoom_to = zoom_to
        self._backdrop = Backdrop()

    def pointed(self, ui: Ui) -> int | None:
        return next(
            (node for node in self._network.gates() if f"Gate {node}" in (ui.hovered, ui.focus)), None
        )

    def draw(self, ui: Ui, area: Area) -> None:
        canvas = ui.canvas
        network = self._network
        diagram = self._diagram
        left, right = (
            min(max([8, *(canvas.width_of(name, SMALL.bold) for name in names)]) + 10, area.width / 4)
            for names in (network.inputs, network.outputs)
        )
        inner = Area(area.x + left, area.y, area.width - left - right, area.height)
        pitch = inner.width / diagram.last_column
        size = max(_SMALLEST_GATE, min(_LARGEST_GATE, pitch * 0.26, inner.height / diagram.tallest * 0.4))

        def point(spot: Spot, dx: float = 0, dy: float = 0) -> Point:
            return inner.x + spot[0] * pitch + dx * size, inner.y + spot[1] * inner.height + dy * size

        def paint() -> None:
            for link in diagram.links:
                end = point(link.route[-1], -_PIN_INSET if link.into_gate else 0, link.pin)
                spots = [*map(point, link.route[:-1]), end]
                _wire(ui, link, spots, size)
            for node in network.gates():
                gate = network.nodes[node]
                kind = gate.kind if gate.inputs else "toggle"  # A constant is a plain box too.
                draw_symbol(ui, kind, point(diagram.spots[node]), size, signal_colour(ui, node))

        self._backdrop.draw(ui, area.inset(-4), paint)
        for node in network.gates():
            self._gate(ui, node, point(diagram.spots[node]), size)
        if inner.height / max(len(network.inputs), len(network.outputs)) < SMALL.size:
            return
        for node, name in enumerate(network.inputs):
            label = Area(area.x, point(diagram.spots[node])[1] - 12, left - 6, 24)
            canvas.text(name, label, SMALL.bold, signal_colour(ui, node), "right", may_cut=True)
        for name, signal in network.outputs.items():
            label = Area(inner.right + 6, point(diagram.spots[name])[1] - 12, right - 6, 24)
            canvas.text(name, label, SMALL.bold, signal_colour(ui, signal.node), may_cut=True)

    def _gate(self, ui: Ui, node: int, centre: Point, size: float) -> None:
        x, y = centre
        name = self._network.nodes[node].name
        area = Area(x - size, y - size, 2 * size, 2 * size).inset(-3)
        tip = f"{name}: click to see it on the board"
        state = ui.add(Control(f"Gate {node}", area, tip, on_click=partial(self._zoom_to, node)))
        if state.hovered or state.focused:
            ui.canvas.dot(centre, size * 1.5 + 4, ui.theme.accent, stroke=4)
        if size >= _LABELLED_FROM:
            ui.canvas.text(name, Area(x - 40, y + size + 2, 80, 24), SMALL, ui.theme.text, "centre")


def _wire(ui: Ui, link: Link, spots: list[Point], size: float) -> None:
    ui.canvas.path(curve(spots), signal_colour(ui, link.signal.node), 3 if size > 12 else 2)
