"""The teacher's page for a contest: choosing it, its clock and table, and then the winners' boards."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lifeedu.core.words import counted
from lifeedu.school.classroom.activities import contest
from lifeedu.school.classroom.activities.contest import GRACE, Placing, Terms, clock_face
from lifeedu.school.course.lesson import Step
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.tasks.logic import ExpressionAnswer
from lifeedu.screens.classroom.activities.contest.choosing import ContestChoice, short_title
from lifeedu.screens.classroom.activities.contest.table import draw_table
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.screens.panels.stage import Moment
from lifeedu.screens.panels.text import prose_height, write_prose
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING, TITLE, Style
from lifeedu.ui.widgets import button, panel

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import Room

_MINUTE = 60
_LAST_SECONDS = 10  # The clock turns red for these.
_CLOCK = Style(168, "bold")
_TASK_SIZES = range(40, 21, -2)
_WINNERS = 3  # The clicker shows this many boards. A click on a row shows any other.
_TABLE_SHARE, _SHARE_BESIDE_A_BOARD = 0.46, 0.28


class Scoreboard(Screen):
    """The projected side of a contest. All that it knows is in the room, so it outlasts a restart.

    Page Down stops the clock, shows the best boards in turn, and ends the contest. Page Up goes back.
    """

    def __init__(self, shell: Shell, room: Room) -> None:
        self._shell = shell
        self._room = room
        self._choice = ContestChoice(room)
        self._shows_names = True
        self._table: list[Placing] = []
        self._revision = -1
        self._face = ""
        self._on_show: tuple[Placing, Turn] | None = None

    def commands(self) -> Commands:
        if self._step is None:
            return self._choice.commands()
        return {actions.NEXT: self._go_on, actions.PREVIOUS: self._go_back}

    def tick(self, seconds: float) -> bool:
        room, step, terms = self._room, self._step, self._terms
        if not (step and terms):
            self.close()
            self._table, self._revision = [], -1
            return False
        if self._revision != room.revision:
            self._revision = room.revision
            self._table = contest.table(room, step)
        if self._left < -GRACE and not room.verdicts.is_busy:
            places = {
                placing.member.seat: placing.place for placing in self._table if placing.place <= _WINNERS
            }
            if places != terms.places:
                contest.amend(room, places=places)
        face, self._face = self._face, clock_face(self._left)
        return (self._on_show is not None and self._on_show[1].tick(seconds)) or face != self._face

    def draw(self, ui: Ui, area: Area) -> None:
        if (step := self._step) is None:
            self._choice.draw(ui, area)
            return
        space = Space(area, gap=16)
        side = Space(
            space.right(area.width * (_SHARE_BESIDE_A_BOARD if self._on_show else _TABLE_SHARE)), gap=12
        )
        self._draw_buttons(ui, Space(side.bottom(ROW), gap=8))
        shown = self._on_show[0] if self._on_show else None
        pick = self._show if self._left <= 0 else None
        draw_table(ui, side.rest, self._table, step, self._shows_names, shown, pick)
        if self._on_show:
            self._draw_winner(ui, space, step, *self._on_show)
        else:
            self._draw_clock(ui, panel(ui, space.rest), step)

    def close(self) -> None:
        if self._on_show:
            self._on_show[1].close()
        self._on_show = None

    @property
    def _terms(self) -> Terms | None:
        return Terms.in_agenda(self._room.agenda)

    @property
    def _step(self) -> Step | None:
        found = contest.challenge_in(terms, self._room.lessons) if (terms := self._terms) else None
        return found[1] if found else None

    @property
    def _left(self) -> float:
        return terms.ends_at - self._room.clock if (terms := self._terms) else 0

    @property
    def _unused(self) -> float:
        return terms.unused if (terms := self._terms) else 0

    @property
    def _next_winner(self) -> Placing | None:
        seats = [placing.member.seat for placing in self._table[:_WINNERS]]
        if self._on_show is None:
            return self._table[0] if seats else None
        shown = self._on_show[0].member.seat
        return self._table[seats.index(shown) + 1] if shown in seats[:-1] else None

    def _go_on(self) -> None:
        if self._left > 0:
            contest.amend(self._room, ends_at=self._room.clock, unused=self._left)
        elif winner := self._next_winner:
            self._show(winner)
        else:
            self._room.tell(activity=None)

    def _go_back(self) -> None:
        if self._on_show:
            self.close()
        elif self._unused:
            self._give(self._unused)

    def _give(self, seconds: float) -> None:
        self.close()
        contest.amend(
            self._room, ends_at=self._room.clock + max(self._left, 0) + seconds, unused=0, places={}
        )

    def _show(self, placing: Placing) -> None:
        self.close()
        if (step := self._step) and (attempt := Attempt(step)).take_up(placing.answer):
            turn = Turn(self._shell, attempt)
            turn.check()
            self._on_show = placing, turn

    def _draw_clock(self, ui: Ui, space: Space, step: Step) -> None:
        theme, left = ui.theme, self._left
        if left <= 0:
            space.top((space.rest.height - _CLOCK.line - 2 * TITLE.line) / 2)
        ui.canvas.text(short_title(step), space.top(TITLE.line), TITLE, theme.text, "centre", may_cut=True)
        colour = theme.accent if left > _LAST_SECONDS else theme.bad
        ui.canvas.text(clock_face(left), space.top(_CLOCK.line), _CLOCK, colour, "centre")
        if left <= 0:
            words = "Stopped" if self._unused else "Time is up"
            ui.canvas.text(words, space.top(TITLE.line), TITLE, theme.text, "centre")
            ui.announce(words)
            if self._unused:
                way_back = f"Page Up goes on, with {clock_face(self._unused)} left."
                ui.canvas.text(way_back, space.top(CONTROL.line), CONTROL, theme.text, "centre")
            return
        if step.task and step.task.score_kinds and step.challenge:
            aim = f"The fewest {step.challenge.counts}s wins."
            ui.canvas.text(
                aim, space.top(SUBHEADING.line, gap=16), SUBHEADING, theme.second, "centre", may_cut=True
            )
        room = space.rest
        styles = [Style(size) for size in _TASK_SIZES]
        fitting = (
            style for style in styles if prose_height(ui, step.text, style, room.width, {}) <= room.height
        )
        with ui.canvas.clipped(room):
            write_prose(ui, space, step.text, next(fitting, styles[-1]), None, {})

    def _draw_winner(self, ui: Ui, space: Space, step: Step, placing: Placing, turn: Turn) -> None:
        score = counted(placing.score, step.challenge.counts if step.challenge else "")
        words = f"{score}, by {placing.member.name}" if self._shows_names else score
        ui.canvas.text(words, space.top(ROW, gap=4), SUBHEADING, ui.theme.text, "centre", may_cut=True)
        if isinstance(answer := turn.attempt.answer, ExpressionAnswer):
            style = SUBHEADING.mono
            ui.canvas.text(answer.text, space.top(style.line), style, ui.theme.accent, "centre", may_cut=True)
        turn.stage.moment = Moment.RUNNING
        turn.stage.is_locked = True
        turn.stage.draw(ui, space.rest)

    def _draw_buttons(self, ui: Ui, row: Space) -> None:
        label = "Stop" if self._left > 0 else "Show a board" if self._next_winner else "Finish"
        button(ui, row.right, label, self._go_on, kind="primary", id="contest/next")
        if not self._on_show:
            button(ui, row.left, "+1 min", partial(self._give, _MINUTE), id="contest/longer", fades=True)
        flip = partial(setattr, self, "_shows_names", not self._shows_names)
        tip = "Hide the names" if self._shows_names else "Show the names"
        button(ui, row.left, "", flip, icon="person", tip=tip, id="contest/names", fades=True)
