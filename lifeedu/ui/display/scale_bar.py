"""A bar that says how far apart things are, on a board with no edges to judge by."""

import math

from lifeedu.core.words import plural
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.plot import in_words
from lifeedu.ui.theme import ROW, SMALL

_LONGEST = 220
_MOST_SHARE = 0.3  # Of the view's width.
_THICKNESS = 6
_PADDING = 12
_ROUNDING = 1.001


def draw_scale_bar(ui: Ui, view: Area, cell_side: float) -> None:
    words, length = _measure(view, cell_side)
    card = scale_bar_area(ui, view, cell_side)
    ui.canvas.box(card, ui.theme.panel, radius=10)
    inside = Space(card.inset(_PADDING, 8), gap=4)
    ui.canvas.box(inside.bottom(_THICKNESS)._replace(width=length), ui.theme.text, radius=0)
    ui.canvas.text(words, inside.rest, SMALL, ui.theme.text)


def scale_bar_area(ui: Ui, view: Area, cell_side: float) -> Area:
    words, length = _measure(view, cell_side)
    width = max(length, ui.canvas.width_of(words, SMALL)) + 2 * _PADDING
    return Space(view.inset(_PADDING)).bottom(ROW)._replace(width=width)


def _measure(view: Area, cell_side: float) -> tuple[str, float]:
    """A round number of cells in words, and its length on screen."""
    most = max(min(_LONGEST, view.width * _MOST_SHARE) / cell_side, 1)
    power = math.floor(math.log10(most))
    digit = next(digit for digit in (5, 2, 1) if digit * 10**power <= most * _ROUNDING)
    cells = digit * 10**power
    return f"{in_words(cells)} {plural(cells, 'cell')}", cells * cell_side
