"""What a lesson draws over its board: highlights, labels, arrows, and what was wrong."""

import math

from lifeedu.core.box import Box
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.world import CellSet, World, as_array
from lifeedu.school.scenes.base import Annotations
from lifeedu.school.tasks.base import Feedback
from lifeedu.ui.area import Area, Point
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.display.ghost import tint_cells
from lifeedu.ui.frame import Ui
from lifeedu.ui.notices import bubble, bubble_size, label_beside
from lifeedu.ui.theme import CONTROL, Colour

_LABEL = CONTROL.bold


class BoardMarks:
    """Draws outlines, labels and arrows over a board, at cells given in a lesson's own coordinates.

    Use it inside the view's `showing`.
    """

    def __init__(self, ui: Ui, view: BoardView, world: World) -> None:
        self._ui = ui
        self._view = view
        self._world = world

    def area(self, box: Box) -> Area:
        return self._view.area_of(box.moved(*self._world.corner))

    def cell(self, cell: Cell) -> Area:
        return self.area(Box(*cell, 1, 1))

    def outline(self, box: Box, colour: Colour, width: float = 4) -> None:
        self._view.outline(self._ui, box.moved(*self._world.corner), colour, width)

    def remark(self, words: str, box: Box) -> None:
        """Tell a screen reader of a mark."""
        self._view.remarks.setdefault(words, []).append(box.moved(*self._world.corner))

    def annotate(self, annotations: Annotations, has_changed: bool = False) -> None:
        ui, theme = self._ui, self._ui.theme
        for cell in annotations.highlight:
            self.outline(Box(*cell, 1, 1), theme.second, min(8, max(3, self.cell(cell).width / 12)))
            self.remark("highlighted", Box(*cell, 1, 1))
        for x0, y0, x1, y1 in annotations.arrows:
            self._arrow(self._centre(x0, y0), self._centre(x1, y1))
        for label in annotations.labels:
            if label.until_changed and has_changed:
                continue
            if label.box:
                self.outline(label.box, theme.second, 3)
                self.remark(f"labelled {label.text}" if label.text else "outlined", label.box)
            elif label.at and label.text:
                column, row = map(math.floor, label.at)
                self.remark(f"labelled {label.text}", Box(column, row, 1, 1))
            if label.text and label.at:
                (width, height) = bubble_size(ui, label.text, _LABEL)
                (x, y) = self._centre(*label.at)
                place = Area(x - width / 2, y - height / 2, width, height)
                if place.meets(ui.canvas.visible):
                    bubble(
                        ui,
                        label.text,
                        place.nudged_into(ui.canvas.visible),
                        _LABEL,
                        theme.second,
                        theme.panel,
                    )
            elif label.text and label.box and (target := self.area(label.box)).meets(ui.canvas.visible):
                label_beside(
                    ui, label.text, target, ui.canvas.visible, _LABEL, fill=theme.second, ink=theme.panel
                )

    def ghost(self, cells: CellSet) -> None:
        tint_cells(
            self._ui, self._view, as_array(cells) + self._world.corner, (*self._ui.theme.accent[:3], 110)
        )

    def feedback(self, feedback: Feedback | None) -> None:
        if feedback and feedback.explained:
            self.circle(feedback.explained)

    def circle(self, cell: Cell) -> None:
        area = self.cell(cell)
        self.remark("circled", Box(*cell, 1, 1))
        self._ui.canvas.dot(
            area.centre, area.width * 0.62, self._ui.theme.second, stroke=max(3, area.width / 14)
        )

    def _centre(self, x: float, y: float) -> Point:
        cell = self.area(Box(math.floor(x), math.floor(y), 1, 1))
        return cell.centre[0] + x % 1 * cell.width, cell.centre[1] + y % 1 * cell.height

    def _arrow(self, start: Point, tip: Point) -> None:
        canvas = self._ui.canvas
        length = max(math.dist(start, tip), 1)
        dx, dy = (tip[0] - start[0]) / length, (tip[1] - start[1]) / length
        neck = tip[0] - 26 * dx, tip[1] - 26 * dy
        canvas.path([start, neck], self._ui.theme.second, 6)
        canvas.path(
            [tip, *((neck[0] + side * dy, neck[1] - side * dx) for side in (-14, 14))],
            self._ui.theme.second,
            0,
        )
