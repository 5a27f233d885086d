"""A pupil's attempt at a contest's challenge."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.core.work import Work
from lifeedu.school.classroom.activities.contest import Entered, Terms
from lifeedu.school.course.lesson import Step
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.scribe import Scribe

if TYPE_CHECKING:
    from lifeedu.school.classroom.pupil.membership import Membership


class ContestAttempt(Attempt):
    """An attempt that enters each answer that is checked in time, and whose best is the best of those.

    Its scribe still records every answer, so a personal best is kept. If the pupil has seen a solution, an
    answer is entered only once its score is known to be their own.
    """

    NEW_BEST = "your best in this contest"

    def __init__(self, step: Step, scribe: Scribe, membership: Membership) -> None:
        self._best: int | None = None
        super().__init__(step, scribe)
        self._membership = membership
        self._topic = membership.agenda.activity.id if membership.agenda.activity else ""
        self._is_late = False
        kinds = [kind.counts for kind in step.task.score_kinds] if step.task else []
        counts = step.challenge.counts if step.challenge else ""
        self._kind = kinds.index(counts) if counts in kinds else 0
        for entered in self._entries[-1:]:
            self.take_up(entered.answer)

    @property
    def best(self) -> int | None:
        return self._best

    def recall(self) -> Work[None]:
        """Score the earlier entries again, after a reload or a break."""
        for entered in self._entries:
            with suppress(LifeError):
                if task := self.task:
                    self._count(task.verdict(task.read_answer(entered.answer, self.world), self.world).score)
            yield 0

    def submit(self) -> bool:
        if not super().submit():
            return False
        terms = Terms.in_agenda(self._membership.agenda)
        self._is_late = terms is None or terms.ends_at <= self._membership.clock
        if self._score_to_beat is None:
            self._enter()
        return True

    def conclude(self) -> bool:
        if not super().conclude():
            return False
        score = self.feedback.score if self.feedback else None
        if score is None or self.step.challenge is None:
            return True
        counts = self.step.challenge.counts
        if self._is_late:
            why = "It came too late for the contest."
        elif self.scribe and not self.scribe.is_own_score(score, self._kind):
            to_beat = counted(self._score_to_beat or 0, counts)
            why = f"It is not entered. You had seen a solution, so you must beat {to_beat}."
        else:
            self._enter()
            self._count(score)
            return True
        self.feedback = None
        self.nudge = f"**{counted(score, counts)}.** {why}"
        return True

    @property
    def _score_to_beat(self) -> int | None:
        return self.scribe.score_to_beat(self._kind) if self.scribe else None

    def _enter(self) -> None:
        entered = Entered(answer=self.answer.model_dump(mode="json"))
        if not self._is_late and entered not in self._entries:
            self._membership.contribute(self._topic, entered)

    @property
    def _entries(self) -> list[Entered]:
        return self._membership.contributions(self._topic, Entered)

    def _count(self, score: int | None) -> None:
        if score is not None and self.step.challenge and self.step.challenge.beats(score, self._best):
            self._best = score
