"""The signs in the room's grid, and their key. Each has a shape of its own, so colour is never needed."""

from collections.abc import Callable
from functools import partial

from lifeedu.school.progress.standing import Standing
from lifeedu.screens.panels.badges import SIGN, draw_sign
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL

WORDS = {
    Standing.TO_DO: "Not begun",
    Standing.TRYING: "Not right yet",
    Standing.DONE: "Done",
    Standing.FIRST_TIME: "Solved",
    Standing.WITH_HELP: "Solved with help",
    Standing.SHOWN: "Shown",
}
_KEY_SIGN = SIGN - 4


def draw_stuck(ui: Ui, square: Area) -> None:
    """Draw an exclamation mark on a diamond."""
    canvas, side = ui.canvas, square.height
    x, y = square.centre
    reach = side * 0.62  # A diamond looks smaller than a disc of its width.
    canvas.path([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], ui.theme.bad, 0)
    canvas.box(Area(x - side * 0.07, y - side * 0.32, side * 0.14, side * 0.38), ui.theme.panel, radius=0)
    canvas.box(Area(x - side * 0.07, y + side * 0.17, side * 0.14, side * 0.14), ui.theme.panel, radius=0)


def draw_working(ui: Ui, square: Area) -> None:
    ui.canvas.icon("pencil", square, ui.theme.accent, square.height * 1.1)


def draw_away(ui: Ui, square: Area) -> None:
    """Draw a person who is crossed out."""
    ui.canvas.icon("person", square, ui.theme.muted, square.height)
    ui.canvas.path([(square.x, square.bottom), (square.right, square.y)], ui.theme.muted, 2)


def draw_room_key(ui: Ui, area: Area) -> None:
    """Draw each sign with its words, on one line."""
    signs: dict[str, Callable[[Ui, Area], None]] = {"Stuck": draw_stuck, "Working": draw_working}
    for standing in (Standing.TRYING, Standing.FIRST_TIME, Standing.WITH_HELP, Standing.SHOWN, Standing.DONE):
        signs[WORDS[standing]] = partial(draw_sign, standing=standing)
    signs["Away"] = draw_away
    widths = [ui.canvas.width_of(words, SMALL) for words in signs]
    spare = area.width - sum(widths) - len(signs) * (_KEY_SIGN + 8)
    row = Space(area)
    for (words, draw), width in zip(signs.items(), widths, strict=True):
        draw(ui, row.left(_KEY_SIGN).middle(height=_KEY_SIGN))
        ui.canvas.text(words, row.left(width, min(spare / len(signs), 32)), SMALL, ui.theme.muted)
