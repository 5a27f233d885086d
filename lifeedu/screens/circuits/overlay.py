"""A circuit's wires and labels, over its cells."""

from collections.abc import Mapping

from lifeedu.core.box import Box
from lifeedu.labs.circuits.machine import Machine
from lifeedu.screens.circuits.wires import Wires, signal_colour
from lifeedu.ui.area import Area
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.frame import Ui
from lifeedu.ui.notices import bubble, bubble_size, label_beside
from lifeedu.ui.theme import CONTROL, SMALL

_NAMES = {
    "gun": "gun",
    "eater": "eater",
    "collision": "collision",
    "reflector": "Snark",
    "memory": "semi-Snark",
}
_ABOUT = {
    "gun": "A gun: it fires a steady stream of gliders",
    "eater": "An eater: it swallows whatever gets this far",
    "collision": "A collision: gliders that meet here both vanish",
    "reflector": "A Snark: it turns gliders through a right angle",
    "memory": "A semi-Snark: it passes on every second glider",
}
_LABELS_FROM = 2.6  # Layout units a cell.
_MOST_NAMES = 6  # With more switches and lamps in view, only the lamps are named.
_LABEL_GAP = 4
_BLOCK_PADDING = 12
_SMALLEST_RING = 16
_LARGEST_RING = 120


class CircuitOverlay:
    """Draws wires and labels over a machine's cells, so that the user can tell what is what.

    From afar it names the gates, and from close by the guns, eaters and other parts. A label that has no free
    place is left out.
    """

    def __init__(self, machine: Machine, view: BoardView) -> None:
        self._machine = machine
        self._view = view
        self._wires = Wires(machine, view)

    def draw(self, ui: Ui, gate: int | None, lamps: Mapping[str, int | None]) -> None:
        """Draw the wires and labels, and ring the collisions of `gate` if one is given."""
        circuit = self._machine.circuit
        zoom = self._view.camera.now.zoom / ui.canvas.scale
        is_close = zoom >= _LABELS_FROM  # Then the gliders themselves can be seen.
        self._wires.draw_whole(ui)
        self._wires.draw_lit(ui, is_close)
        taken = self._name_the_ends(ui, lamps)
        if is_close:
            self._name_the_parts(ui, taken)
        else:
            self._name_the_gates(ui, taken)
        for landmark in circuit.landmarks:
            area = self._area(landmark.box)
            if gate is not None and landmark.gate == gate:
                ui.canvas.dot(
                    area.centre,
                    min(max(area.width, _SMALLEST_RING), _LARGEST_RING),
                    ui.theme.accent,
                    stroke=4,
                )
        self._explain(ui)

    def _name_the_parts(self, ui: Ui, taken: list[Area]) -> None:
        """Label one part of each kind, in a place where its name covers nothing."""
        visible = ui.canvas.visible
        parts = [(landmark.kind, self._area(landmark.box)) for landmark in self._machine.circuit.landmarks]
        parts = [(kind, area) for kind, area in parts if area.meets(visible)]
        taken = taken + [area for _, area in parts]
        named = set()
        for kind, area in parts:
            size = ui.canvas.width_of(_NAMES[kind], CONTROL), CONTROL.line
            if kind not in named and (label := _free_spot(_beside(area, *size), visible, taken)):
                ui.canvas.text(_NAMES[kind], label, CONTROL, ui.theme.text)
                taken.append(label)
                named.add(kind)

    def _name_the_gates(self, ui: Ui, taken: list[Area]) -> None:
        """Label each gate at its last collision. Where room is short, later gates get it first."""
        circuit = self._machine.circuit
        sites = {each.gate: each.box for each in circuit.landmarks if each.gate is not None}
        for gate, box in reversed(sites.items()):
            name = circuit.network.nodes[gate].name
            colour = signal_colour(ui, gate)
            size = ui.canvas.width_of(name, SMALL.bold) + _BLOCK_PADDING, SMALL.line
            site = self._area(box)
            over = Area(site.centre[0] - size[0] / 2, site.centre[1] - size[1] / 2, *size)
            spots = [over, *_round_about(site, *size)] if site.meets(ui.canvas.visible) else []
            if block := _free_spot(spots, ui.canvas.visible, taken):
                ui.canvas.path([site.centre, block.centre], colour, 2)
                ui.canvas.box(block, ui.theme.panel, 6)
                ui.canvas.outline(block, colour, 2, 6)
                ui.canvas.text(name, block, SMALL.bold, colour, "centre")
                taken.append(block)

    def _explain(self, ui: Ui) -> None:
        if not (self._view.pointed and ui.pointer):
            return
        for landmark in self._machine.circuit.landmarks:
            if (area := self._area(landmark.box).inset(-3)).has(ui.pointer):
                ui.canvas.outline(area, ui.theme.text, 2, 4)
                label_beside(ui, _ABOUT[landmark.kind], area, ui.canvas.visible)
                return

    def _name_the_ends(self, ui: Ui, lit: Mapping[str, int | None]) -> list[Area]:
        """Label the switches and lamps, lighting those that are 1. Return the areas that are now taken."""
        circuit = self._machine.circuit
        visible = ui.canvas.visible
        switches = [(name, each.cells, node) for node, (name, each) in enumerate(circuit.switches.items())]
        outputs = circuit.network.outputs
        lamps = [(name, probe.cells, outputs[name].node) for name, probe in circuit.probes.items()]
        ends = [
            (name, self._area(Box.around(cells).grown(2)), node) for name, cells, node in switches + lamps
        ]
        ends = [(name, site, node) for name, site, node in ends if site.meets(visible)]
        taken = [self._view.scale_bar(ui), *(site for _, site, _ in ends)]
        values = {**self._machine.setting, **lit}
        for name, site, node in ends:
            colour = signal_colour(ui, node)
            ui.canvas.outline(site, colour, 3, 4)
            if len(ends) > _MOST_NAMES and name not in circuit.probes:
                continue
            if label := _free_spot(_round_about(site, *bubble_size(ui, name, CONTROL.bold)), visible, taken):
                fill, ink = (colour, ui.theme.panel) if values[name] else (ui.theme.panel, colour)
                bubble(ui, name, label, CONTROL.bold, fill, ink)
                ui.canvas.outline(label, colour, 2)
                taken.append(label)
        return taken

    def _area(self, box: Box) -> Area:
        return self._view.area_of(box.moved(*self._machine.shift))


def _beside(site: Area, width: float, height: float) -> list[Area]:
    """List the places for a label below, right of, left of and above a site, clear of diagonal streams."""
    x, y = site.centre[0] - width / 2, site.centre[1] - height / 2
    corners = (
        (x, site.bottom + _LABEL_GAP),
        (site.right + _LABEL_GAP, y),
        (site.x - width - _LABEL_GAP, y),
        (x, site.y - height - _LABEL_GAP),
    )
    return [Area(left, top, width, height) for left, top in corners]


def _round_about(site: Area, width: float, height: float) -> list[Area]:
    """List the places for a label next to a site, starting above it, and then some that are further off."""
    return _beside(site, width, height)[::-1] + _beside(site.inset(-height), width, height)


def _free_spot(spots: list[Area], visible: Area, taken: list[Area]) -> Area | None:
    """Return the first spot that covers nothing once it is moved into view, or None."""
    inside = (spot.nudged_into(visible) for spot in spots)
    return next((spot for spot in inside if not any(map(spot.meets, taken))), None)
