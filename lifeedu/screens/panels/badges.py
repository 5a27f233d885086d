"""How a step's standing looks. Each has a *sign* of its own shape, so that colour is never needed."""

from collections.abc import Mapping, Sequence

from lifeedu.school.progress.records import StepRecord
from lifeedu.school.progress.standing import Standing, standing_of
from lifeedu.ui.area import Area, Space, Where
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, Colour, Style

SIGN = 24  # The side of a sign beside words, and the most that one in a row takes.
_DETAILED_FROM = 16  # A smaller sign is only its outer shape.
_BADGE_HEIGHT = 44
_BADGE_SIGN = 30
_PADDING = 12
_KEY_GAP = 24


def colour_of(ui: Ui, standing: Standing) -> Colour:
    theme = ui.theme
    colours = {
        Standing.TO_DO: theme.disabled,
        Standing.FIRST_TIME: theme.good,
        Standing.WITH_HELP: theme.helped,
        Standing.SHOWN: theme.second,
    }
    return colours.get(standing, theme.muted)


def draw_sign(ui: Ui, area: Area, standing: Standing) -> None:
    """Draw a sign as large as the area allows: a disc for first time, a triangle for help, and so on."""
    canvas, colour = ui.canvas, colour_of(ui, standing)
    side = min(area.width, area.height)
    square = area.middle(side, side)
    x, y = square.centre
    is_detailed = side >= _DETAILED_FROM
    match standing:
        case Standing.TO_DO:
            canvas.dot((x, y), side / 6, colour)
        case Standing.TRYING:
            canvas.dot((x, y), side / 3, colour, stroke=side / 9)
        case Standing.DONE:
            canvas.box(square.middle(side * 0.8, side / 3), colour, side / 6)
        case Standing.FIRST_TIME:
            canvas.dot((x, y), side / 2, colour)
            if is_detailed:
                canvas.icon("tick", square, ui.theme.panel, side * 0.7)
        case Standing.WITH_HELP:
            canvas.path([(x, square.y), (square.right, square.bottom), (square.x, square.bottom)], colour, 0)
        case Standing.SHOWN:
            canvas.outline(square.inset(side / 16), colour, side / 7, 0)


def draw_signs(ui: Ui, area: Area, standings: Sequence[Standing]) -> None:
    """Draw a sign for each step, in a row that starts on the left."""
    pitch = min(area.width / max(len(standings), 1), SIGN * 1.25)
    for index, standing in enumerate(standings):
        draw_sign(ui, Area(area.x + index * pitch, area.y, pitch * 0.8, area.height), standing)


def draw_key(ui: Ui, space: Space, words: Mapping[Standing, str], style: Style = SMALL) -> None:
    """Draw some signs with words beside each, at the top of a space, on as many lines as they need."""
    line = Space(Area(0, 0, 0, 0))
    for standing, text in words.items():
        width = ui.canvas.width_of(text, style)
        if SIGN + 8 + width > line.rest.width:
            line = Space(space.top(style.line, gap=6))
        draw_sign(ui, line.left(SIGN).middle(height=SIGN), standing)
        ui.canvas.text(text, line.left(width, _KEY_GAP), style, ui.theme.text)


def counts_in_words(results: Mapping[Standing, int]) -> dict[Standing, str]:
    """Word some counts for `draw_key`, as in “4 right first time”."""
    return {standing: f"{count} {standing.lower()}" for standing, count in results.items()}


def draw_badge(ui: Ui, where: Where, record: StepRecord) -> None:
    """Say how a check ended, large enough for a teacher who is walking past. Any other step has no badge.

    It stands at the right of its area, and with too little room for its words it is only a sign.
    """
    standing = standing_of(record)
    if not standing.is_result:
        return
    width = ui.canvas.width_of(standing, CONTROL.bold) + _BADGE_SIGN + 3 * _PADDING
    area = where if isinstance(where, Area) else where(width)
    if area.width < width - 1:
        draw_sign(ui, Space(area).right(_BADGE_SIGN).middle(height=_BADGE_SIGN), standing)
        ui.canvas.all_texts.append((standing, area))
        return
    badge, colour = Space(area).right(width).middle(height=_BADGE_HEIGHT), colour_of(ui, standing)
    ui.canvas.box(badge, ui.theme.panel)
    ui.canvas.outline(badge, colour, 3)
    row = Space(badge.inset(_PADDING, 0))
    draw_sign(ui, row.left(_BADGE_SIGN).middle(height=_BADGE_SIGN), standing)
    ui.canvas.text(standing, row.rest, CONTROL.bold, colour)
