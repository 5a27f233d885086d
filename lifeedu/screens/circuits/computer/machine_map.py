"""The computer's board as a map: its regions, its loops, its program's eaters, and the wavefront."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.labs.circuits.circuit import Wire
from lifeedu.labs.circuits.lapping import Lapping
from lifeedu.screens.circuits.computer.legs import colour_of
from lifeedu.screens.circuits.computer.plan import FloorPlan, plan
from lifeedu.ui.area import Area, Point, Space
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL, SUBHEADING, Colour

_FAR = 1 / 24  # Layout units a cell. From further out than this, regions are named beside their outlines.
_CLOSE = 1.5  # From here in, a glider can be seen, so it gets a ring in place of a dot.
_GLIDER_RING = 4.5  # Cells.
_GLIDER_MIDDLE = 1.5
_DOT = 4
_EATER_DOT = 2.5
_EATER_RING = 11
_LOOP_OPACITY = 70
_FRONT_OPACITY = 200
_LABEL_PADDING = 8
_LABEL_GAP = 8
_LARGE_VIEW = 480  # From this height, names and marks are large.


class MachineMap:
    """Draws the map over a large machine's board for one frame, in more detail as the camera comes closer.

    Any machine but the computer brings its own floor plan, and the colours of its regions.
    """

    def __init__(
        self,
        ui: Ui,
        view: BoardView,
        computer: Lapping,
        floor_plan: FloorPlan | None = None,
        region_colour: Callable[[str], Colour] | None = None,
    ) -> None:
        self._ui = ui
        self._view = view
        self._computer = computer
        self._plan = floor_plan or plan()
        self._is_crowded = floor_plan is not None
        self._region_colour = region_colour or partial(colour_of, ui.theme)
        self._zoom = view.camera.now.zoom / ui.canvas.scale
        self._taken = [view.scale_bar(ui)]
        self._is_large = min(ui.canvas.visible[2:]) >= _LARGE_VIEW
        self._style = SUBHEADING if self._is_large else SMALL.bold

    def draw(self, eaters: Mapping[int, Sequence[Cells]], line: int | None, card: Area | None = None) -> None:
        """Draw the map. `eaters` has each program line's eaters, and `line`'s are ringed.

        No name is put where a `card` is to be drawn.
        """
        self._draw_loops()
        if self._zoom < _CLOSE:
            self._draw_regions()
        self._draw_wavefront()
        self._draw_eaters(eaters, line)
        self._taken += [card] if card else []
        self._name_the_regions()

    def _points(self, cells: Iterable[Point] | Cells) -> list[Point]:
        places = np.array(cells, float).reshape(-1, 2) * self._zoom + self._view.point_of(0, 0)
        return [(x, y) for x, y in places.tolist()]

    def _colour_of(self, wire: Wire) -> Colour:
        return self._region_colour(self._plan.region_of.get(wire.signal or 0, ""))

    def _draw_loops(self) -> None:
        ends = self._points(self._plan.loop_ends + _GLIDER_MIDDLE)
        colours = ((*self._colour_of(wire)[:3], _LOOP_OPACITY) for wire in self._plan.loops)
        self._ui.canvas.lines(zip(ends[::2], ends[1::2], colours, strict=True), 1)

    def _draw_regions(self) -> None:
        ui = self._ui
        regions = self._plan.regions
        outlines = {name: self._points(region.outline) for name, region in regions.items()}
        x = self._plan.wavefront.x_at(self._computer.generation)
        sides = {
            name: [(*side, self._region_colour(name)) for side in pairwise([*corners, corners[0]])]
            for name, corners in outlines.items()
        }
        ui.canvas.lines((side for own in sides.values() for side in own), 2)
        if lit := [side for name, own in sides.items() if regions[name].crossings(x) for side in own]:
            ui.canvas.lines(lit, 7 if self._is_large else 4)

    def _name_the_regions(self) -> None:
        """Name each region beside the machine, which lies from the top left to the bottom right."""
        ui = self._ui
        regions = self._plan.regions
        shows_most = 2 * self._view.camera.visible().width > self._computer.circuit.box.width
        if self._zoom > _FAR and not shows_most:
            centre = float(self._view.camera.now.x), float(self._view.camera.now.y)
            name = next((name for name, region in regions.items() if region.has(*centre)), "loops")
            corner = ui.canvas.visible.inset(12)
            self._label(name, self._area_for(f"In the {name}").moved(*corner[:2]), f"In the {name}")
            return
        for name, region in regions.items():
            size = self._area_for(name)
            above, east, south = self._points([region.middle_of_roof, *region.outline[-3:-1]])
            over = size.moved(above[0] + _LABEL_GAP, above[1] - _LABEL_GAP - size.height)
            beyond = size.moved(*(np.add(south, east) / 2 + 3 * _LABEL_GAP).tolist())
            taken = len(self._taken)
            self._label(name, beyond if name == list(regions)[-1] else over)
            if self._is_crowded and len(self._taken) == taken:  # Then it goes under the region's floor.
                x, y = np.mean(self._points(region.outline[-2:]), axis=0).tolist()
                self._label(name, size.moved(x - size.width - _LABEL_GAP, y))
        ((x, y),) = self._points([self._plan.way_home])
        size = self._area_for("loops")
        self._label("loops", size.moved(x - size.width - _LABEL_GAP, y + _LABEL_GAP))

    def _area_for(self, text: str) -> Area:
        return Area(0, 0, self._ui.canvas.width_of(text, self._style) + 2 * _LABEL_PADDING, self._style.line)

    def _label(self, name: str, area: Area, text: str = "") -> None:
        """Draw a region's label, unless it would cover another or has no room in the view."""
        canvas = self._ui.canvas
        spot = area.nudged_into(canvas.visible)
        if math.dist(spot[:2], area[:2]) <= 2 * _LABEL_GAP and not any(map(spot.meets, self._taken)):
            canvas.box(spot, self._ui.theme.panel, 8)
            canvas.text(text or name, spot, self._style, self._region_colour(name), "centre")
            self._taken.append(spot)

    def _draw_wavefront(self) -> None:
        ui = self._ui
        computer = self._computer
        wavefront = self._plan.wavefront
        x = wavefront.x_at(computer.generation)
        ends = self._points(
            [point for region in self._plan.regions.values() for point in region.crossings(x)]
        )
        if self._zoom < _CLOSE:
            ink = *ui.theme.text[:3], _FRONT_OPACITY
            ui.canvas.lines(
                ((top, bottom, ink) for top, bottom in zip(ends[::2], ends[1::2], strict=True)),
                5 if self._is_large else 3,
            )
        gliders = wavefront.lone_gliders(computer.cells, computer.generation)
        middles = self._points([(each.x + _GLIDER_MIDDLE, each.y + _GLIDER_MIDDLE) for each in gliders])
        for glider, middle in zip(gliders, middles, strict=True):
            if not ui.canvas.visible.has(middle):
                continue
            if self._zoom < _CLOSE:
                ui.canvas.dot(middle, _DOT * (2 if self._is_large else 1), self._colour_of(glider.wire))
            else:
                ui.canvas.dot(middle, _GLIDER_RING * self._zoom, self._colour_of(glider.wire), stroke=3)

    def _draw_eaters(self, eaters: Mapping[int, Sequence[Cells]], chosen: int | None) -> None:
        canvas = self._ui.canvas
        colour = self._region_colour("program")
        for line, own in eaters.items():
            for middle in self._points([eater.mean(axis=0) + 0.5 for eater in own]):
                if not canvas.visible.has(middle):
                    continue
                if line == chosen or self._zoom >= _CLOSE:
                    radius = max(_EATER_RING, _GLIDER_RING * self._zoom)
                    canvas.dot(middle, radius, self._ui.theme.text if line == chosen else colour, stroke=3)
                if self._zoom < _CLOSE:
                    canvas.dot(middle, _EATER_DOT, colour)


def draw_caption(ui: Ui, area: Area, words: str) -> Area:
    """Draw words in a board's top right corner, where the machine leaves room. Return their area."""
    width = min(ui.canvas.width_of(words, SMALL) + 2 * _LABEL_PADDING + 2, area.width * 0.6)
    height = ui.canvas.height_of(words, SMALL, width - 2 * _LABEL_PADDING) + _LABEL_PADDING
    card = Space(Space(area.inset(12)).top(height)).right(width)
    ui.canvas.box(card, ui.theme.panel, 8)
    ui.canvas.paragraph(words, card.inset(_LABEL_PADDING, _LABEL_PADDING / 2), SMALL, ui.theme.text)
    return card


def box_round(eaters: Sequence[Cells]) -> Box:
    box = Box.around(np.concatenate(eaters))
    return box.grown(max(box.width, box.height) // 8 + 40)
