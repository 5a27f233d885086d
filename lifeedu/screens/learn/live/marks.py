"""What a lesson draws over its board: highlights, labels, arrows, and what was wrong."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.world import CellSet, World, as_array
from lifeedu.school.scenes.base import Annotations, Label
from lifeedu.school.tasks.base import Feedback
from lifeedu.screens.learn.live.names import Names, Side
from lifeedu.ui.area import Area, Point
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.display.ghost import tint_cells
from lifeedu.ui.frame import Ui
from lifeedu.ui.notices import bubble, bubble_size
from lifeedu.ui.theme import CONTROL, SMALL, SUBHEADING, TITLE, Colour

_LABEL = CONTROL.bold
_GHOST = 128  # Its opacity, out of 255.
_SMALLEST_LETTERED = 30  # A letter that names a narrower cell stands beside it.
_GAP = 10  # From a label to what it names.
_NAMED = 1000  # Hiding what a label names is worse than hiding this many other cells.
# The moves that a label may make to find a clear place, in its own heights, with the shortest first.
_NUDGES = sorted(product((0, 0.5, -0.5, 1.2, -1.2), repeat=2), key=lambda move: math.hypot(*move))


class BoardMarks:
    """Draws outlines, labels and arrows over a board, at cells given in a lesson's own coordinates.

    Use it inside the view's `showing`.
    """

    def __init__(self, ui: Ui, view: BoardView, world: World) -> None:
        self._ui = ui
        self._view = view
        self._world = world
        self._taken: list[Area] = []  # By labels.

    def area(self, box: Box) -> Area:
        return self._view.area_of(box.moved(*self._world.corner))

    def cell(self, cell: Cell) -> Area:
        return self.area(Box(*cell, 1, 1))

    def has_in_view(self, cell: Cell) -> bool:
        """Say whether a cell's middle is in view, and clear of the margin with the rows' numbers."""
        return self._view.area.inset(self._view.margin + self.cell(cell).width / 3).has(
            self.cell(cell).centre
        )

    def outline(self, box: Box, colour: Colour, width: float = 4) -> None:
        self._view.outline(self._ui, box.moved(*self._world.corner), colour, width)

    def remark(self, words: str, box: Box) -> None:
        """Tell a screen reader of a mark."""
        self._view.remarks.setdefault(words, []).append(box.moved(*self._world.corner))

    def annotate(self, annotations: Annotations, labels: Sequence[Label] | None = None) -> None:
        """Draw some highlights, arrows and labels. Give `labels` if only some of those are to be drawn."""
        theme = self._ui.theme
        labels = annotations.labels if labels is None else labels
        for cell in annotations.highlight:
            self.outline(Box(*cell, 1, 1), theme.second, min(8, max(3, self.cell(cell).width / 12)))
            self.remark("highlighted", Box(*cell, 1, 1))
        for x0, y0, x1, y1 in annotations.arrows:
            self._arrow(self._centre(x0, y0), self._centre(x1, y1))
        for label in labels:
            if label.box:
                self.outline(label.box, theme.second, 3)
                self.remark(f"labelled {label.text}" if label.text else "outlined", label.box)
        for label in labels:
            if label.text and label.at:
                if not label.box:
                    column, row = map(math.floor, label.at)
                    self.remark(f"labelled {label.text}", Box(column, row, 1, 1))
                self._label_at(label.text, label.at)
            elif label.text and label.box:
                self._label_beside(label.text, self.area(label.box), (0, 1), self._started_on)

    def name_ships(self, names: Names) -> None:
        """Draw each spaceship's name beside it, wherever it has got to."""
        board = self._view.board
        flying = list(names.flying(board))
        hulls = []
        for _, ship, box in flying:
            (left, top), (right, bottom) = (
                self._centre(x - 0.5, y - 0.5) for x, y in ship.hull(box, board.generation)
            )
            hulls.append(Area(left, top, right - left, bottom - top))
        for (text, ship, box), hull in zip(flying, hulls, strict=True):
            self.remark(f"labelled {text}", box)
            self._label_beside(text, hull, ship.side, lambda place: sum(map(place.meets, hulls)))

    def ghost(self, cells: CellSet) -> None:
        tint_cells(
            self._ui, self._view, as_array(cells) + self._world.corner, (*self._ui.theme.accent[:3], _GHOST)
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

    def _label_at(self, text: str, at: Point) -> None:
        """Draw a label at a point or, if it would hide something there, as near to it as is clear."""
        centre, side = self._centre(*at), self.cell((0, 0)).width
        width, height = bubble_size(self._ui, text, _LABEL)
        place = Area(centre[0] - width / 2, centre[1] - height / 2, width, height)
        if not place.meets(self._view.area):
            return
        if len(text) == 1 and not (at[0] % 1 or at[1] % 1) and side > _SMALLEST_LETTERED:
            self._letter(text, centre, side)
        else:
            self._label(text, [place.moved(dx * height, dy * height) for dx, dy in _NUDGES], self._started_on)

    def _letter(self, letter: str, centre: Point, cell_side: float) -> None:
        """Draw a letter on the cell that it names, small enough to show whether the cell is alive."""
        ui = self._ui
        style = next(
            (each for each in (TITLE, SUBHEADING, _LABEL) if each.line < cell_side * 0.6), SMALL.bold
        )
        side = max(style.line, ui.canvas.width_of(letter, style))
        place = Area(*centre, 0, 0).inset(-side / 2)
        self._taken.append(place)
        ui.canvas.box(place, ui.theme.second, side / 4)
        ui.canvas.text(letter, place, style, ui.theme.panel, "centre")

    def _label_beside(self, text: str, target: Area, side: Side, hides: Callable[[Area], int]) -> None:
        """Draw a label on one side of what it names or, if there is no room there, on another."""
        if not target.meets(self._view.area):
            return
        width, height = bubble_size(self._ui, text, _LABEL)
        middle = Area(target.centre[0] - width / 2, target.centre[1] - height / 2, width, height)
        across, down = (target.width + width) / 2 + _GAP, (target.height + height) / 2 + _GAP
        sides = side, (-side[0], -side[1]), (side[1], side[0]), (-side[1], -side[0])
        places = [middle.moved(dx * across, dy * down) for dx, dy in sides]
        self._label(text, places, lambda place: hides(place) + _NAMED * place.meets(target))

    def _label(self, text: str, places: list[Area], hides: Callable[[Area], int]) -> None:
        """Draw a label in the first of some places that hides least. Above all, it hides no other label."""
        ui = self._ui
        room = self._view.area.inset(self._view.margin)
        place = min(
            (place.nudged_into(room) for place in places),
            key=lambda place: (sum(map(place.inset(-2).meets, self._taken)), hides(place)),
        )
        self._taken.append(place)
        bubble(ui, text, place, _LABEL, ui.theme.second, ui.theme.panel)

    def _started_on(self, place: Area) -> int:
        """Count the cells under a place that were alive at the start. A label must not dodge later ones."""
        corners = (place.x, place.y), (place.right, place.bottom)
        (left, top), (right, bottom) = (self._world.own_cell(self._view.cell_at(at)) for at in corners)
        return int(Box.between(left, top, right + 1, bottom + 1).has_each(self._start).sum())

    @cached_property
    def _start(self) -> Cells:
        return as_array(self._world.alive)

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
