"""A pupil's page in a contest: the challenge as its lesson has it, under a clock."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifeedu.school.classroom.activities.contest import Terms, challenge_at, clock_face
from lifeedu.school.progress.attempt import Phase
from lifeedu.screens.classroom.activities.contest.attempt import ContestAttempt
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.job import Job
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.lesson.division import Division
from lifeedu.screens.learn.lesson.panel import Panel
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW, SUBHEADING, TITLE
from lifeedu.ui.widgets import button, panel

if TYPE_CHECKING:
    from lifeedu.school.classroom.pupil.membership import Membership

_CLOCK_WIDTH = 130
_LAST_SECONDS = 10
_NAMED_PLACES = {1: "You won!", 2: "You came second!", 3: "You came third!"}


class ContestEntry(Screen):
    """The page on which a pupil tries answers. Each one that is checked before time is up is entered."""

    def __init__(self, shell: Shell, membership: Membership) -> None:
        self._shell = shell
        self._membership = membership
        self._face = ""
        self.turn: Turn | None = None
        terms = Terms.in_agenda(membership.agenda)
        if found := terms and challenge_at(terms.spot, membership.lessons):
            attempt = ContestAttempt(found[1], shell.progress.at(*found), membership)
            self._recalling = Job("", attempt.recall())
            self.turn = Turn(shell, attempt)
            self._panel = Panel(self.turn.view, lambda: None)
            self._division = Division(self.turn)

    @property
    def least_height(self) -> float:
        return self.turn.stage.least_height if self.turn else 0

    def commands(self) -> Commands:
        if self.turn is None:
            return {}
        view = self.turn.view
        check = view.press_check if self.turn.attempt.phase is Phase.OPEN else None
        return {actions.CHECK: check, **view.commands(), **self.turn.stage.commands()}

    def tick(self, seconds: float) -> bool:
        if self.turn is None:
            return False
        has_changed = self._recalling.tick(seconds)
        face, self._face = self._face, clock_face(self._left)
        return self.turn.tick(seconds) or has_changed or face != self._face

    def draw(self, ui: Ui, area: Area) -> None:
        if (turn := self.turn) is None:
            ui.canvas.text("Look at the projector.", area, SUBHEADING, ui.theme.text, "centre")
            return
        padding = 16 if ui.is_handheld else 24
        space = Space(area, gap=12)
        self._division.follow_turn(ui)

        def height_for(width: float) -> float:
            return self._panel.height_for(ui, width - 2 * padding) + 2 * padding + ROW + 12

        words, _ = self._division.cut_words(ui, space, height_for, is_projected=False)
        self._draw_clock(ui, Space(space.top(ROW, gap=4), gap=16))
        turn.stage.draw(ui, space.rest)
        inside = panel(ui, words, padding=padding)
        row = Space(inside.bottom(ROW, gap=12))
        self._panel.draw(ui, inside.rest)
        label, command = turn.view.check_label, self.commands()[actions.CHECK]
        if turn.is_playing_out:
            label, command = ("Hurry", turn.stage.hurry) if turn.stage.running else ("Checking…", None)
        button(ui, row.right(200), label, command, kind="primary", id="Lead", once=True)
        if turn.attempt.task and turn.attempt.task.hints:
            button(ui, row.left, "Hint", turn.attempt.give_hint, id="Hint", once=True)

    def close(self) -> None:
        if self.turn:
            self._recalling.cancel()
            self.turn.close()

    @property
    def _left(self) -> float:
        terms = Terms.in_agenda(self._membership.agenda)
        return terms.ends_at - self._membership.clock if terms else 0

    def _draw_clock(self, ui: Ui, row: Space) -> None:
        theme, left, membership = ui.theme, self._left, self._membership
        colour = theme.accent if left > _LAST_SECONDS else theme.bad
        ui.canvas.text(clock_face(left), row.left(_CLOCK_WIDTH), TITLE, colour)
        words = "Your best try counts."
        if left <= 0:
            terms = Terms.in_agenda(membership.agenda)
            place = terms.places.get(membership.seated.seat, 0) if terms and membership.seated else 0
            why = "Stopped" if terms and terms.unused else "Time is up"
            words = _NAMED_PLACES.get(place, f"{why}. Look at the projector.")
            ui.announce(words)
        ui.canvas.text(words, row.rest, SUBHEADING, theme.text, may_cut=True)
