"""Each step's attempt: taken up where the pupil left it, and noted in their progress."""

import random
from collections.abc import Callable
from functools import partial

from lifeedu.course import practice, workshop
from lifeedu.course.attempt import Attempt
from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.tasks.base import Answer, Feedback
from lifeedu.course.tasks.open_ended import Challenge
from lifeedu.screens.frame.shell import Shell

OnScore = Callable[[Challenge, int, int | None], object]  # It hears a score, and the best before it.


class Attempts:
    def __init__(self, shell: Shell, on_score: OnScore) -> None:
        self._shell, self._on_score = shell, on_score
        # Of the lesson that is open, by the step's id:
        self.drafts: dict[str, Answer] = {}  # unchecked work,
        self.seeds: dict[str, int] = {}  # and each fresh board's seed, so that it is there to come back to.

    def at(self, lesson: Lesson, step: Step, afresh: bool) -> Attempt:
        """A class must not see the answers that the last class gave."""
        if step.practice:
            return self.on_a_fresh_board(lesson, step)
        progress, is_projected = self._shell.progress, self._shell.projector.on
        attempt = Attempt(step, partial(self._note, lesson, step))
        if not (afresh or is_projected):
            self._take_up(lesson, attempt)
        if step.earns_a_mark and not is_projected:
            attempt.on_hint = partial(progress.note_hint, lesson, step)
        if step.task and (step.task.KEEPS_DRAFTS or (step.task.NEEDS_CLICKS and not step.challenge)):
            attempt.on_change = partial(progress.note_draft, lesson, step)
        return attempt

    def on_a_fresh_board(self, lesson: Lesson, step: Step) -> Attempt:
        """Answers on it are not kept, since marking could not see the board."""

        def note(answer: Answer, feedback: Feedback) -> None:
            if step.practice and feedback.right:
                self._shell.progress.note_done(lesson, step)

        seed = self.seeds.setdefault(step.id, random.getrandbits(32))
        return Attempt(practice.fresh_step(step.fresh_topic, seed), note)

    def leave(self, step: Step, attempt: Attempt) -> None:
        self.drafts.pop(step.id, None)
        if attempt.is_open and attempt.feedback is None and not attempt.step.practice:
            self.drafts[step.id] = attempt.answer

    def _take_up(self, lesson: Lesson, attempt: Attempt) -> None:
        record = self._shell.progress.of(lesson, attempt.step)
        if attempt.step.id in self.drafts:
            attempt.change(self.drafts[attempt.step.id])
        elif record.shown:
            if record.draft:
                attempt.take_up(record.draft)
            attempt.show()
        elif record.tries and record.draft in (None, record.tries[-1]):
            attempt.resume(record.tries[-1])
        elif record.draft:
            attempt.take_up(record.draft)

    def _note(self, lesson: Lesson, step: Step, answer: Answer, feedback: Feedback) -> None:
        progress, challenge = self._shell.progress, step.challenge
        if challenge is None:
            progress.note_try(lesson, step, answer, feedback.right or not step.earns_a_mark)
            if feedback.right:
                workshop.note_pass(progress, lesson, step, answer)
        elif feedback.score is not None:
            best = progress.of(lesson, step).best
            if challenge.beats(feedback.score, best):
                progress.note_best(lesson, step, answer, feedback.score)
            self._on_score(challenge, feedback.score, best)
