"""An answer as it stands once it can no longer be changed."""

from functools import partial

from lifeedu.screens.learn.views.base import PanelBlock
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Colour, Style

PADDING = 18  # Above and below an answer's words, together.
_ICON_ROOM = 76  # What the icon and the margins take from the width.


def right_answer(ui: Ui, words: str, style: Style, width: float) -> PanelBlock:
    return _boxed(ui, words, style, width, ui.theme.good, "tick")


def own_guess(ui: Ui, words: str, style: Style, width: float) -> PanelBlock:
    return _boxed(ui, f"Your guess: {words}", style, width, ui.theme.accent, "right")


def _boxed(ui: Ui, words: str, style: Style, width: float, colour: Colour, icon: str) -> PanelBlock:
    height = ui.canvas.height_of(words, style, width - _ICON_ROOM) + PADDING
    return PanelBlock(height, partial(_draw, ui, words, style, colour, icon))


def _draw(ui: Ui, text: str, style: Style, colour: Colour, icon: str, area: Area) -> None:
    ui.canvas.outline(area, colour, 3)
    row = Space(area.inset(16, 0), gap=12)
    ui.canvas.icon(icon, row.left(32), colour, 32)
    words = row.rest.middle(height=ui.canvas.height_of(text, style, row.rest.width))
    ui.canvas.paragraph(text, words, style, colour)
