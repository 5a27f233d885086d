"""A pupil's page in a contest: the challenge as its lesson has it, under a clock."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lifeedu.school.classroom.activities.contest import Terms, challenge_in, clock_face
from lifeedu.school.progress import workshop
from lifeedu.screens.classroom.activities.contest.attempt import ContestAttempt
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.job import Job
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.lesson.challenge_page import ChallengePage
from lifeedu.screens.learn.lesson.turn import Turn
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SUBHEADING, TITLE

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
        self._page: ChallengePage | None = None
        terms = Terms.in_agenda(membership.agenda)
        if found := terms and challenge_in(terms, membership.lessons):
            lesson, challenge = found
            step = next(step for step in lesson.steps if step.id == challenge.id)  # As the workshop has it.
            attempt = ContestAttempt(challenge, shell.progress.at(lesson, step), membership)
            for stop in workshop.stops() if step is not challenge else ():
                if stop.step is step:  # The contest saves over the pupil's own work, so it starts from that.
                    attempt.take_up(stop.saved_answer(shell.progress).model_dump(mode="json"))
            self._recalling = Job("", attempt.recall())
            self._page = ChallengePage(shell, attempt)

    @property
    def turn(self) -> Turn | None:
        return self._page.turn if self._page else None

    @property
    def least_height(self) -> float:
        return self.turn.stage.least_height if self.turn else 0

    def commands(self) -> Commands:
        return self._page.commands() if self._page else {}

    def tick(self, seconds: float) -> bool:
        if self.turn is None:
            return False
        has_changed = self._recalling.tick(seconds)
        if self._page:
            self._page.autosave.tick(seconds)
        face, self._face = self._face, clock_face(self._left)
        return self.turn.tick(seconds) or has_changed or face != self._face

    def draw(self, ui: Ui, area: Area) -> None:
        if self._page:
            self._page.draw(ui, area, partial(self._draw_clock, ui))
        else:
            ui.canvas.text("Look at the projector.", area, SUBHEADING, ui.theme.text, "centre")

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
        if self.turn and (step := self.turn.attempt.step).challenge and step.task and step.task.score_kinds:
            words = f"The fewest {step.challenge.counts}s wins."
        if left <= 0:
            terms = Terms.in_agenda(membership.agenda)
            place = terms.places.get(membership.seated.seat, 0) if terms and membership.seated else 0
            why = "Stopped" if terms and terms.unused else "Time is up"
            words = _NAMED_PLACES.get(place, f"{why}. Look at the projector.")
            ui.announce(words)
        ui.canvas.text(words, row.rest, SUBHEADING, theme.text, may_cut=True)
