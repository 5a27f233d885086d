"""A contest's table of the best. It never lists more than the top half, so nobody is named for being last."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from lifeedu.core.words import counted
from lifeedu.school.classroom.activities.contest import Placing
from lifeedu.school.course.lesson import Step
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, READING, SUBHEADING
from lifeedu.ui.widgets import button, panel

_ROW = 64
_PLACE = 48
_LEAST_ROWS, _MOST_ROWS = 3, 10


def draw_table(
    ui: Ui,
    area: Area,
    table: Sequence[Placing],
    step: Step,
    shows_names: bool,
    shown: Placing | None,
    pick: Callable[[Placing], object] | None,
) -> None:
    """Draw the table. With `pick`, each row is a button."""
    canvas, theme = ui.canvas, ui.theme
    space = panel(ui, area, padding=20)
    heading = Space(space.top(SUBHEADING.line).inset(12, 0))
    unit = counted(2, step.challenge.counts if step.challenge else "").removeprefix("2 ")
    canvas.text("The best", heading.left(canvas.width_of("The best", SUBHEADING)), SUBHEADING, theme.text)
    canvas.text(unit, heading.rest, CONTROL, theme.muted, "right", may_cut=True)
    if not table:
        canvas.text("No scores yet", space.rest, READING, theme.muted, "centre")
        return
    footer = space.bottom(CONTROL.line)
    canvas.text(f"{counted(len(table), 'pupil')} with a score", footer, CONTROL, theme.muted, "centre")
    most = min(max(ceil(len(table) / 2), _LEAST_ROWS), _MOST_ROWS, int(space.rest.height // _ROW))
    for number, placing in enumerate(table[:most]):
        place = space.top(_ROW - 4, gap=4)
        is_lit = placing.member is shown.member if shown else placing.place == 1
        if is_lit:
            canvas.box(place, theme.accent_wash)
        if pick:
            name = f"Show board {number + 1}"
            button(ui, place, "", partial(pick, placing), kind="quiet", id=f"placing/{number}", name=name)
        row = Space(place.inset(12, 0), gap=16)
        style = READING.bold if is_lit else READING
        score = f"{placing.score:,}"
        canvas.text(str(placing.place), row.left(_PLACE), style, theme.accent, "centre")
        canvas.text(score, row.right(canvas.width_of(score, style)), style, theme.text)
        if shows_names:
            canvas.text(placing.member.name, row.rest, style, theme.text, may_cut=True)
