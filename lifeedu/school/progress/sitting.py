"""One sitting at a lesson, which starts each step's attempt where the pupil left it."""

import random

from lifeedu.school import practice
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.records import FreshBoard, StepRecord
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.tasks.base import Answer


class Sitting:
    """Makes the attempts at one lesson's steps, and remembers what is too slight for the journal."""

    def __init__(self, progress: Progress, lesson: Lesson) -> None:
        self._progress = progress
        self.lesson = lesson
        self._unchecked: dict[str, Answer] = {}  # By the step's id.
        self._hands: dict[str, list[str]] = {}  # Each step's show of hands.
        self._seeds: dict[str, int] = {}  # Of each step's fresh board, so that it is there to come back to.

    def attempt_at(self, step: Step, afresh: bool) -> Attempt:
        """Start an attempt. One that starts afresh hides the earlier answers, as a new class needs."""
        if step.practice:
            return self.on_a_fresh_board(step)
        scribe = self._progress.at(self.lesson, step)
        attempt = Attempt(step, scribe)
        attempt.hands = self._hands.setdefault(step.id, [])
        record = scribe.record
        if afresh:
            if step.task and step.task.KEEPS_DRAFTS:
                scribe.draft.start_anew()  # So that what is typed now does not replace what is hidden.
            return attempt
        if step.id in self._unchecked and (step.challenge or not (record.drafts or record.done)):
            attempt.change(self._unchecked[step.id])
        else:
            _take_up(attempt, record)
        return attempt

    def on_a_fresh_board(self, step: Step, is_another: bool = False) -> Attempt:
        if is_another or step.id not in self._seeds:
            self._seeds[step.id] = random.getrandbits(32)
        topic, seed = step.fresh_topic, self._seeds[step.id]
        dealt = practice.fresh_step(topic, seed)
        attempt = Attempt(dealt, self._progress.at(self.lesson, step, FreshBoard(topic, seed, dealt.digest)))
        attempt.hands = self._hands.setdefault(f"{step.id}/{seed}", [])
        return attempt

    def leave(self, step: Step, attempt: Attempt) -> None:
        """Remember an answer that was never checked, in case the pupil comes back to the step."""
        self._unchecked.pop(step.id, None)
        if attempt.is_open and not (
            attempt.feedback or attempt.is_waiting or attempt.is_held or attempt.step.practice
        ):
            self._unchecked[step.id] = attempt.answer


def _take_up(attempt: Attempt, record: StepRecord) -> None:
    """Put an attempt back as the journal says that the pupil left it."""
    if record.shown:
        if record.draft:
            attempt.take_up(record.draft)
        attempt.show()
        return
    best = [each for each in record.own_tries if attempt.step.challenge and each.score == record.best]
    last = next(reversed(best or record.own_tries), None)
    if last and last.answer is not None and record.draft in (None, last.answer):
        attempt.resume(last.id, last.answer)
    elif record.draft:
        attempt.take_up(record.draft)
