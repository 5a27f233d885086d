"""Cells that are not on the board, shown faintly where they would go."""

import math

import numpy as np

from lifeedu.core.arrays import Cells, Pixels
from lifeedu.core.box import Box
from lifeedu.life.simulation.editing import Clipping
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Colour

_DRAWN_ONE_BY_ONE = 400
_OPAQUE = 255
_FAINT = 190
# As shares of a cell's side.
_MARGIN = 0.06
_RADIUS = 0.14


def draw_ghost(ui: Ui, view: BoardView, cells: Clipping, box: Box) -> None:
    tint_cells(ui, view, cells.cells[:, :2] + box[:2], (*ui.theme.accent[:3], _FAINT))
    view.outline(ui, box, width=2)


def tint_cells(ui: Ui, view: BoardView, cells: Cells, colour: Colour) -> None:
    canvas = ui.canvas
    box = view.camera.visible()
    cells = cells[box.has_each(cells)]
    if len(cells) <= _DRAWN_ONE_BY_ONE and view.camera.now.zoom >= 2:
        for x, y in cells.tolist():
            area = view.area_of(Box(x, y, 1, 1))
            canvas.box(area.inset(area.width * _MARGIN), colour, area.width * _RADIUS)
        return
    cells_a_dot = max(1, box.width // max(canvas.rect(view.area_of(box)).width, 1))
    film = np.zeros((math.ceil(box.height / cells_a_dot), math.ceil(box.width / cells_a_dot), 4), np.uint8)
    xs, ys = np.transpose((cells - box[:2]) // cells_a_dot)
    film[ys, xs] = colour if len(colour) == 4 else (*colour, _OPAQUE)
    lay_over(ui, view, box, film)


def lay_over(ui: Ui, view: BoardView, box: Box, film: Pixels) -> None:
    """Stretch RGBA pixels over a box of cells. Only the part in view is scaled."""
    if film.shape[:2] == (box.height, box.width):
        seen = box.overlap(view.camera.visible())
        film = film[seen.slices_in(box)]
        box = seen
    if box.area and film.size:
        ui.canvas.stretch(film, ui.canvas.rect(view.area_of(box)))
