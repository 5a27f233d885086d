"""A bar that says how far apart things are, on a board with no edges to judge by."""

import math

from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.plot import in_words
from lifeedu.ui.theme import SMALL

_LONGEST = 220


def draw_scale_bar(ui: Ui, view: Area, cell_side: float) -> None:
    most = max(_LONGEST / cell_side, 1)
    power = math.floor(math.log10(most))
    digit = next(digit for digit in (5, 2, 1) if digit * 10**power <= most * 1.001)
    words = f"{in_words(digit * 10**power)} cell{'s' * (most >= 2)}"
    length = digit * 10**power * cell_side
    card = Space(view.inset(12)).bottom(56)._replace(width=max(length, ui.canvas.width_of(words, SMALL)) + 24)
    ui.canvas.box(card, ui.theme.panel, 10)
    inside = Space(card.inset(12, 8), gap=4)
    ui.canvas.box(inside.bottom(6)._replace(width=length), ui.theme.text, 0)
    ui.canvas.text(words, inside.rest, SMALL, ui.theme.text)
