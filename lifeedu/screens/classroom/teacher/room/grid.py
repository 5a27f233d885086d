"""The grid of pupils against steps, under a summary of each step."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from lifeedu.school.classroom.teacher.overview import LessonStep, MemberRow, StepSummary, summaries
from lifeedu.school.course.lesson import title_of
from lifeedu.school.progress.standing import Standing
from lifeedu.screens.classroom.teacher.room.plan import (
    BLOCK_GAP,
    COMFORTABLE,
    LOWEST_WITH_WORDS,
    Columns,
    GridPlan,
    plan_for,
)
from lifeedu.screens.classroom.teacher.room.signs import WORDS, draw_away, draw_stuck, draw_working
from lifeedu.screens.panels.badges import draw_sign
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, SMALL

PUPIL = "seat/"  # With a seat after it, this is the id of a row.
_LINE = 26  # The height of each line of the heading.
_HEADING_LINES = 4
_LARGEST_SIGN = 26
_NARROWEST_TITLE = 70


def name_of_step(where: LessonStep) -> str:
    return f"{title_of(where.lesson)}, step {where.position + 1}: {where.step.title}"


class RoomGrid:
    """The grid. A click on a row calls `look` with its seat, and with the step that was clicked, if any."""

    def __init__(self, look: Callable[[str, LessonStep | None], object]) -> None:
        self._look = look
        self._scroller = Scroller("room/grid")
        self._planned_for = 0  # A number of pupils.
        self._steps: Columns = ()
        self._plan = GridPlan(1, 1, 1, 1, 1, 0)
        self._has_names = True
        self.pointed_at = ""  # Words for whatever is under the pointer.

    def draw(
        self,
        ui: Ui,
        area: Area,
        rows: list[MemberRow],
        steps: Columns,
        has_names: bool,
        projected: LessonStep | None,
    ) -> None:
        space = Space(area)
        heading = space.top(_HEADING_LINES * _LINE, gap=6)
        body = space.rest
        if not (ui.hovered or "").startswith(PUPIL):  # A newcomer must not move the row under the pointer.
            self._planned_for = len(rows)
        plan = self._plan = plan_for(body.width, body.height, self._planned_for, len(steps), has_names)
        self._steps, self._has_names = steps, has_names
        self.pointed_at = ""
        width = plan.block_width(len(steps))
        lefts = [area.x + block * (width + BLOCK_GAP) for block in range(plan.blocks)]
        totals = summaries(rows, steps)
        for left in lefts:
            self._draw_heading(ui, heading._replace(x=left, width=width), totals, projected, left == area.x)
        with self._scroller.column(ui, body) as column:
            last = rows[(plan.blocks - 1) * plan.rows :]
            count = min(max(plan.rows, len(last)), len(rows))
            places = list(Scroller.rows(column, body, count, plan.row_height))
            for block, left in enumerate(lefts):
                own = last if block == plan.blocks - 1 else rows[block * plan.rows :][: plan.rows]
                for number, place in places:
                    if number < len(own):
                        self._draw_row(ui, place._replace(x=left, width=width), own[number], number % 2 == 0)

    def _cells(self, line: Area) -> list[Area]:
        plan = self._plan
        left = line.x + plan.name_width
        width = plan.cell_width
        return [Area(left + number * width, line.y, width, line.height) for number in range(len(self._steps))]

    def _column_at(self, ui: Ui, area: Area) -> int | None:
        cells = enumerate(self._cells(area))
        return next((number for number, cell in cells if ui.pointer and cell.has(ui.pointer)), None)

    def _draw_heading(
        self, ui: Ui, area: Area, totals: list[StepSummary], projected: LessonStep | None, has_totals: bool
    ) -> None:
        """Draw the lessons, the steps' numbers and, once, the whole class's counts."""
        canvas, theme = ui.canvas, ui.theme
        lines = area.rows(_HEADING_LINES, gap=0)
        finished, stuck, titles, numbers = lines
        if not self._steps:
            return
        cells = zip(self._steps, self._cells(titles), strict=True)
        for lesson, group in groupby(cells, key=lambda pair: pair[0].lesson):
            own = [cell for _, cell in group]
            right = area.right if lesson is self._steps[-1].lesson else own[-1].right
            place = own[0]._replace(width=right - own[0].x)
            canvas.box(Area(place.x, place.y + 2, 2, 2 * _LINE - 2), theme.line, radius=0)
            if place.width >= _NARROWEST_TITLE:
                canvas.text(title_of(lesson), place.inset(8, 0), SMALL.bold, theme.text, may_cut=True)
        for where, cell in zip(self._steps, self._cells(numbers), strict=True):
            if where == projected:
                canvas.box(cell, theme.accent, radius=6)
            ink = theme.on_accent if where == projected else theme.muted
            canvas.text(str(where.position + 1), cell, SMALL, ink, "centre")
        if (column := self._column_at(ui, area)) is not None:
            self.pointed_at = f"{name_of_step(self._steps[column])} · {_in_words(totals[column])}"
        if has_totals:
            self._draw_totals(ui, finished, stuck, totals)

    def _draw_totals(self, ui: Ui, finished: Area, stuck: Area, totals: list[StepSummary]) -> None:
        canvas, theme = ui.canvas, ui.theme
        for line, words in ((finished, "All who finished"), (stuck, "All who are stuck")):
            canvas.text(words, line._replace(width=self._plan.name_width), SMALL, theme.muted)
        for total, above, below in zip(totals, self._cells(finished), self._cells(stuck), strict=True):
            if total.finished:
                canvas.text(str(total.finished), above, SMALL, theme.text, "centre")
            if total.stuck:
                canvas.box(below.inset(1), theme.bad, radius=6)
                canvas.text(str(total.stuck), below, SMALL.bold, theme.panel, "centre")

    def _draw_row(self, ui: Ui, area: Area, row: MemberRow, is_striped: bool) -> None:
        canvas, theme, plan = ui.canvas, ui.theme, self._plan
        name = row.name if self._has_names else "A pupil"
        note = _note_on(row, self._steps)
        click = partial(self._click, ui, area, row.seat)
        label = f"{name} · {note}" if note else name
        state = ui.add(Control(f"{PUPIL}{row.seat}", area, label=label, on_click=click))
        if state.hovered or is_striped:
            canvas.box(area, theme.control if state.hovered else theme.panel, radius=0)
        side = min(area.height * 0.74, plan.cell_width * 0.74, _LARGEST_SIGN)
        style = CONTROL if area.height >= COMFORTABLE else SMALL
        left = Space(area._replace(width=plan.name_width - 4), gap=2)
        flag = left.left(side + 8).middle(side, side)
        if row.trouble:
            draw_stuck(ui, flag)
        elif not row.is_here:
            draw_away(ui, flag)
        if self._has_names:
            ink = theme.text if row.is_here else theme.muted
            canvas.text(name, left.rest, style.bold if row.trouble else style, ink, may_cut=True)
        else:
            canvas.box(left.left(96).middle(height=side / 2), theme.line, radius=side / 4)
        for where, standing, cell in zip(self._steps, row.standings, self._cells(area), strict=True):
            if where.position == 0:
                canvas.box(cell._replace(width=2), theme.line, radius=0)
            self._draw_cell(ui, cell, side, standing, row if row.is_here and row.at == where else None)
        if plan.note_width and area.height >= LOWEST_WITH_WORDS:
            place = Space(area).right(plan.note_width - 12)
            canvas.text(note, place, SMALL, theme.bad if row.trouble else theme.muted, may_cut=True)
        ui.ring(area.inset(4), state, radius=0)
        if state.hovered and (column := self._column_at(ui, area)) is not None:
            where = self._steps[column]
            words = row.trouble if row.trouble and row.at == where else WORDS[row.standings[column]]
            self.pointed_at = f"{name_of_step(where)} · {words}"
        elif state.hovered or state.focused:
            self.pointed_at = label

    def _draw_cell(
        self, ui: Ui, cell: Area, side: float, standing: Standing, present: MemberRow | None
    ) -> None:
        """Draw one step's sign. `present` is the pupil's row, if this is the step on their screen."""
        square = cell.middle(side, side)
        if present:
            ui.canvas.box(cell.inset(0, 1), ui.theme.accent_wash, radius=6)
        if present and present.trouble:
            draw_stuck(ui, square)
        elif present and standing is Standing.TO_DO:
            draw_working(ui, square)
        else:
            draw_sign(ui, square, standing)

    def _click(self, ui: Ui, area: Area, seat: str) -> None:
        column = None if ui.focus == f"{PUPIL}{seat}" else self._column_at(ui, area)
        self._look(seat, None if column is None else self._steps[column])


def _note_on(row: MemberRow, steps: Columns) -> str:
    if not row.is_here:
        return "Left" if row.has_left else "Away"
    if row.at is None:
        return "At no step" if steps else ""
    if row.at not in steps:
        return f"{row.trouble or 'Working'}, in {title_of(row.at.lesson)}"
    return row.trouble


def _in_words(total: StepSummary) -> str:
    counts = {
        "Stuck": total.stuck,
        **{words: total.standings[each] for each, words in reversed(WORDS.items())},
    }
    return ", ".join(f"{count} {words.lower()}" for words, count in counts.items() if count)
