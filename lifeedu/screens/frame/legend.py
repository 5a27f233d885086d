"""One row of the legend: a cell, what becomes of it, and why."""

from dataclasses import replace

from lifeedu.core.fate import Fate
from lifeedu.core.rule import LifeLike, Rule
from lifeedu.life.pictures.look import Look
from lifeedu.life.pictures.sprites import sprite
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL

LEGEND_ROW = 58
_SWATCH = 46
_WORDS_HEIGHT = 54
_ROOM_FOR_LARGE_TYPE = 310


def legend_row(ui: Ui, area: Area, rule: Rule, fate: Fate, look: Look) -> Area:
    """Draw the row for one fate. Return the upper line of its words, which has room to end in a count."""
    canvas, legend = ui.canvas, rule.legend
    counts = [legend.neighbours(situation) for situation in legend.situations_of(fate)]
    row = Space(area, gap=14)
    swatch = row.left(_SWATCH).middle(height=_SWATCH)
    side = round(_SWATCH * canvas.scale)
    shows_count = look.shows_counts and rule.states == 2
    cell = sprite(replace(look, grid=False), fate, side, min(counts, default=0), shows_count)
    canvas.image(cell, swatch)
    top, bottom = row.rest.middle(height=_WORDS_HEIGHT).rows(2, gap=0)
    style = CONTROL if area.width > _ROOM_FOR_LARGE_TYPE else SMALL.bold
    canvas.text(legend.outcome(fate).capitalize(), top, style, ui.theme.text if counts else ui.theme.muted)
    canvas.text(legend.condition(fate), bottom, SMALL, ui.theme.muted, may_cut=not isinstance(rule, LifeLike))
    return top
