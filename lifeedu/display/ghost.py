"""Cells that are not on the board, shown faintly where they would go."""

import numpy as np
import pygame

from lifeedu.core.arrays import Cells, Pixels
from lifeedu.core.box import Box
from lifeedu.display.board_view import BoardView
from lifeedu.simulation.editing import Clipping
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Colour

_DRAWN_ONE_BY_ONE = 400


def draw_ghost(ui: Ui, view: BoardView, cells: Clipping, box: Box) -> None:
    tint_cells(ui, view, cells.cells + box[:2], (*ui.theme.accent[:3], 190))
    view.outline(ui, box, width=2)


def tint_cells(ui: Ui, view: BoardView, cells: Cells, colour: Colour) -> None:
    canvas, box = ui.canvas, view.camera.visible()
    cells = cells[box.has_each(cells)]
    if len(cells) <= _DRAWN_ONE_BY_ONE and view.camera.now.zoom >= 2:
        for x, y in cells.tolist():
            area = view.area_of(Box(x, y, 1, 1))
            canvas.box(area.inset(area.width * 0.06), colour, area.width * 0.14)
        return
    cells_a_dot = max(1, box.width // max(canvas.rect(view.area_of(box)).width, 1))
    film = np.zeros((-(-box.height // cells_a_dot), -(-box.width // cells_a_dot), 4), np.uint8)
    xs, ys = np.transpose((cells - box[:2]) // cells_a_dot)
    film[ys, xs] = tuple(pygame.Color(colour))
    lay_over(ui, view, box, film)


def lay_over(ui: Ui, view: BoardView, box: Box, film: Pixels) -> None:
    """Stretch RGBA pixels over a box of cells. Only the part in view is scaled."""
    if film.shape[:2] == (box.height, box.width):
        seen = box.overlap(view.camera.visible())
        box, film = seen, film[seen.slices_in(box)]
    if box.area and film.size:
        rect = ui.canvas.rect(view.area_of(box))
        surface = pygame.image.frombytes(film.tobytes(), film.shape[1::-1], "RGBA")
        ui.canvas.surface.blit(pygame.transform.scale(surface, rect.size), rect)
