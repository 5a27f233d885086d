"""The game's last two pages: the class's speed beside the computer's, and the shader that they were."""

from functools import cache
from textwrap import dedent

from lifeedu.labs.coding.language import Language
from lifeedu.school.classroom.activities.cells.game import CellGame
from lifeedu.screens.classroom.activities.cells import wording
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.syntax import coloured
from lifeedu.ui.theme import CONTROL, HEADING, SUBHEADING, TITLE, Colour, Style
from lifeedu.ui.widgets import panel

_DEEDS = "You were given a cell", "You counted its neighbours", "You used the rule", "You pressed a button"
_LARGEST_CODE = 36
_LETTER_WIDTH, _LINE_HEIGHT = 0.61, 1.35  # As shares of the type's size.
_DEEDS_SHARE = 0.28  # Of the width.
_WIDE = 1400  # From this width, the words are larger.
_PADDING = 12
_GAP = 8
_CARD_PADDING = 24
_CARD_GAP = 16
_TALLEST_CARD = 480
_NUMBERS = Style(130, "bold"), Style(100, "bold"), Style(84, "bold"), HEADING
_NUMBER_SHARE = 0.36  # Of a card's height, at most.
_ROOMY_CARD = 420  # The height from which a card's other words are larger.


def draw_speeds(ui: Ui, area: Area, game: CellGame) -> None:
    """Draw a card for the class and one for the computer, and under them a sentence that compares the two."""
    style, cards = (TITLE, 2) if ui.is_upright else (HEADING if area.width > _WIDE else TITLE, 1)
    sentence_height = style.line * (cards + 1)
    whole = area.middle(height=cards * _TALLEST_CARD + sentence_height + _CARD_GAP)
    space = Space(whole, _CARD_GAP)
    place = space.bottom(sentence_height)
    if words := wording.comparison(game):
        place = place.middle(height=ui.canvas.height_of(words, style, place.width))
        ui.canvas.paragraph(words, place, style, ui.theme.text, "centre")
        ui.announce(words)
    ours, its = ui.pair(space.rest, _CARD_GAP)
    _draw_card(ui, ours, "The class", game.cells_a_second, wording.effort(game), ui.theme.accent)
    machine = game.machine
    rate, about = (machine.cells_a_second, machine.about) if machine else (None, "It is being timed.")
    _draw_card(ui, its, wording.name_of(machine), rate, about, ui.theme.second)


def _draw_card(ui: Ui, area: Area, name: str, rate: float | None, about: str, colour: Colour) -> None:
    canvas, inside = ui.canvas, panel(ui, area, padding=_CARD_PADDING).rest
    fitting = (each for each in _NUMBERS if canvas.width_of("88.8 million", each) < inside.width)
    large = next((each for each in fitting if each.line < area.height * _NUMBER_SHARE), HEADING)
    middling = TITLE if area.height > _ROOMY_CARD else SUBHEADING
    small = Style(SUBHEADING.size) if area.height > _ROOMY_CARD else CONTROL
    space = Space(inside.middle(height=2 * middling.line + large.line + 3 * small.line + _CARD_GAP), gap=0)
    canvas.text(name, space.top(middling.line), middling, colour, "centre")
    number = "…" if rate is None else wording.rate_in_words(rate)
    canvas.text(number, space.top(large.line), large, colour, "centre")
    canvas.text("cells a second", space.top(middling.line, _CARD_GAP), middling, ui.theme.text, "centre")
    canvas.paragraph(about, space.rest, small, ui.theme.muted, "centre")


@cache
def shader_parts() -> list[str]:
    """Cut the body of the real shader's `main` into four parts, one for each thing that a pupil did."""
    body = dedent(Language.GLSL.starter.partition("void main() {\n")[2].rpartition("\n}")[0])
    most, _, last = body.rpartition("\n")
    return [*most.split("\n\n"), last]


def draw_shader(ui: Ui, area: Area) -> None:
    """Draw each part of the shader by what it meant for a pupil: beside it, or on a phone above it."""
    parts = [part.splitlines() for part in shader_parts()]
    lines = [line for part in parts for line in part]
    deeds_width = 0 if ui.is_upright else area.width * _DEEDS_SHARE
    frame = 2 * _PADDING + (
        CONTROL.line if ui.is_upright else 0
    )  # The height of a part, apart from its code.
    size = min(
        _LARGEST_CODE,
        (area.width - deeds_width - 2 * _PADDING) / max(map(len, lines)) / _LETTER_WIDTH,
        (area.height - len(parts) * (frame + _GAP) + _GAP) / len(lines) / _LINE_HEIGHT,
    )
    style = Style(max(int(size), 1), "mono")
    line = style.size * _LINE_HEIGHT
    space = Space(area, _GAP)
    deed_style = SUBHEADING if area.width > _WIDE else CONTROL.bold
    for deed, part in zip(_DEEDS, parts, strict=True):
        inside = panel(ui, space.top(frame + len(part) * line), padding=_PADDING)
        place = inside.top(CONTROL.line, gap=0) if ui.is_upright else inside.left(deeds_width, gap=0)
        height = ui.canvas.height_of(deed, deed_style, place.width - 2 * _PADDING)
        place = Area(place.x, place.centre[1] - height / 2, place.width - 2 * _PADDING, height)
        ui.canvas.paragraph(deed, place, deed_style, ui.theme.second)
        in_colour = coloured(Language.GLSL, "\n".join(part), ui.theme)
        for spans, row in zip(in_colour, inside.rest.rows(len(part), 0), strict=False):
            ui.canvas.spans(spans, row, style, ui.theme.text)
