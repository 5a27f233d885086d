"""Turning what a pupil does at a step into journal entries. Nothing else writes those."""

from concurrent.futures import Future
from typing import NamedTuple

from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.course.old_answers import BY_TITLE
from lifeedu.school.progress.records import (
    RESETS,
    SCORES,
    STEP,
    Event,
    FreshBoard,
    Records,
    StepRecord,
    Try,
)
from lifeedu.school.tasks.base import Answer, Feedback
from lifeedu.storage.drafts import Draft
from lifeedu.storage.journal import Entry, Journal, clocks_in


class _Pending(NamedTuple):
    """An answer that is in the journal, and is still being judged."""

    scribe: "Scribe"
    try_id: str
    answer: Answer
    verdict: "Future[Feedback]"


class Progress(Records):
    """How far a pupil has come. It reads their journal, and gives out the scribes that add to it."""

    def __init__(self, journal: Journal) -> None:
        super().__init__(journal)
        self.pending: list[_Pending] = []

    def at(self, lesson: Lesson, step: Step, board: FreshBoard | None = None) -> "Scribe":
        """Make a scribe for one visit to a step, or to a fresh board that stands in for it."""
        return Scribe(self, lesson, step, board)

    def steps_done(self, lesson: Lesson) -> int:
        return len([step for step in lesson.steps if self.of(lesson, step).done])

    def steps_left(self, lesson: Lesson) -> list[int]:
        """List the indexes of the steps that are still to do. A challenge is an extra, so it is never one."""
        steps = enumerate(lesson.steps)
        return [index for index, step in steps if not (step.challenge or self.of(lesson, step).done)]

    def next_step(self, lesson: Lesson) -> int:
        return next((index for index, step in enumerate(lesson.steps) if not self.of(lesson, step).done), 0)

    def score_to_beat(self, step: Step, kind: int = 0) -> int | None:
        """Give the best score of the solutions and rivals' answers that the pupil has seen, if there are any.

        `kind` is the score's place among the task's `score_kinds`.
        """
        seen: list[object] = []
        subjects = (subject for subject in self.journal.subjects(STEP) if subject[3:] == (step.question,))
        for entry in (entry for subject in subjects for entry in self.journal.about(subject)):
            scores = entry.details.get("scores") if entry.kind == Event.SAW_A_RIVAL else None
            if isinstance(scores, list):
                seen += scores[kind : kind + 1]
        if step.task and any(each.shown_id or each.has_seen_solution for each in self.wherever_asked(step)):
            seen += step.task.shown_scores[kind : kind + 1]
        return min((score for score in seen if isinstance(score, int)), default=None)

    def is_copied(self, step: Step, score: int, kind: int = 0) -> bool:
        """Tell whether a score may be copied, since it beats nothing that was seen. It then sets no best."""
        to_beat = self.score_to_beat(step, kind)
        return to_beat is not None and score >= to_beat

    def note_verdicts(self, waits: bool = False) -> bool:
        """Record the verdicts that have come in, even for a step that was left. Return whether any had."""
        arrived = [each for each in self.pending if waits or each.verdict.done()]
        self.pending = [each for each in self.pending if each not in arrived]
        for each in arrived:
            if each.verdict.exception() is None:
                each.scribe.judged(each.try_id, each.answer, each.verdict.result())
        return bool(arrived)

    def reset(self) -> None:
        """Start every step unanswered again. The entries stay, so a shown answer still earns no mark."""
        seen = {entry.writer: entry.clock for entry in self.journal if entry.subject[:1] in _OF_STEPS}
        self.journal.record(Event.RESET, RESETS, seen=seen)

    def load(self, handed_in: Journal) -> None:
        """Join the pupil's own hand-in, and undo any later Reset that would hide its answers."""
        self.journal.join(handed_in)
        answers = [entry for entry in handed_in if entry.subject[:1] in _OF_STEPS]
        for reset in self.standing_resets():
            if reset not in handed_in.about(RESETS) and _clears_any(reset, answers):
                self.journal.record(Event.RESET_UNDONE, RESETS, of=reset.id)


_OF_STEPS = (STEP,), (BY_TITLE,)


def _clears_any(reset: Entry, entries: list[Entry]) -> bool:
    seen = clocks_in(reset.details.get("seen"))
    return any(entry.clock <= seen.get(entry.writer, -1) for entry in entries)


class Scribe:
    """A scribe writes what a pupil does during one visit to one step into their journal, as it is done.

    It leaves out what would say nothing new, such as the same answer twice running.
    """

    def __init__(self, progress: Progress, lesson: Lesson, step: Step, board: FreshBoard | None) -> None:
        self._progress = progress
        self._lesson = lesson
        self._step = step
        self._board = board
        self.journal = progress.journal
        self.subject = STEP, lesson.id, step.id, step.question
        self.draft = Draft(self.journal, self.subject, lambda: self.record.drafts)

    @property
    def record(self) -> StepRecord:
        return self._progress.of(self._lesson, self._step)

    @property
    def is_at_a_review(self) -> bool:
        return bool(self._step.practice)

    def score_to_beat(self, kind: int) -> int | None:
        return self._progress.score_to_beat(self._step, kind)

    def is_own_score(self, score: int, kind: int) -> bool:
        """Tell whether a score beats every answer that was seen, or is one that the pupil had earned."""
        bests = ((each.best, each.second_best)[kind] for each in self._progress.wherever_asked(self._step))
        is_earned = any(best is not None and best <= score for best in bests)
        return is_earned or not self._progress.is_copied(self._step, score, kind)

    def tried(self, answer: Answer, is_held: bool = False) -> str:
        """Record an answer, unless it repeats the last one, and return its id."""
        stored = answer.model_dump(mode="json")
        record = self.record
        earlier = record.fresh_tries if self._board else record.own_tries
        is_repeat = earlier and (earlier[-1].answer, earlier[-1].board) == (stored, self._board)
        if is_repeat and (not is_held or earlier[-1].id in record.held):
            return earlier[-1].id
        if self._board:
            return self._note(Event.PRACTISED, answer=stored, **self._board._asdict())
        held = {"held": True} if is_held else {}
        if self._step.task and self._step.task.is_prediction:
            return self._note(Event.PREDICTED, answer=stored, **held)
        if record.shown_id:
            return self._note(Event.TRIED, answer=stored, after=record.shown_id, **held)
        return self._note(Event.TRIED, answer=stored, **held)

    def released(self, try_id: str) -> None:
        """Record which of the held answers counts, or with "" that none does. No later one can replace it."""
        if self.record.held:
            self._note(Event.RELEASED, of=try_id)

    def await_verdict(self, try_id: str, answer: Answer, verdict: "Future[Feedback]") -> None:
        if try_id in self.record.held:
            self.released(try_id)
        self._progress.pending.append(_Pending(self, try_id, answer, verdict))
        self.note_verdicts()

    def note_verdicts(self) -> None:
        self._progress.note_verdicts()

    def judged(self, try_id: str, answer: Answer, feedback: Feedback) -> None:
        """Record that an answer was right. A wrong one needs no second entry."""
        record = self.record
        tried: Try | None = next(
            (t for t in (*record.own_tries, *record.fresh_tries) if t.id == try_id), None
        )
        if feedback.right and tried and not tried.has_passed:
            scores = zip(SCORES, self._scores_of(answer, feedback), strict=False)
            self._note(Event.PASSED, of=try_id, **{name: each for name, each in scores if each is not None})

    def hinted(self, number: int) -> None:
        if not (self._board or self.record.done or number <= self.record.hints):
            self._note(Event.HINTED, number=number)

    def shown(self) -> None:
        """Record that the answer was shown. A review's step is still to do, on another fresh board."""
        record = self.record
        task = self._step.task
        if self._board:
            self._note(Event.PRACTISED, answer=None, **self._board._asdict())
        elif self._step.earns_a_mark and not (record.done or record.shown):
            self._note(Event.SHOWN)
        elif task and task.par is not None and not (record.shown or record.has_seen_solution):
            self._note(Event.COMPARED)

    def saw_a_rival(self, scores: tuple[int, ...]) -> None:
        """Record that someone else's answer was looked at. Before a pass, that is being shown a solution."""
        if not self.record.done:
            self.shown()
        self._note(Event.SAW_A_RIVAL, scores=list(scores))

    def finished(self) -> None:
        """Record that the step is over, though nothing was passed."""
        if not (self._board or self.record.done):
            self._note(Event.FINISHED)

    def drafted(self, answer: Answer) -> None:
        if not self._board:
            self.draft.save(answer.model_dump(mode="json"))

    def _scores_of(self, answer: Answer, feedback: Feedback) -> list[int | None]:
        task = self._step.task
        if task is None or self._board:  # A fresh board has a task of its own, perhaps of another kind.
            return [feedback.score]
        if not task.score_kinds:
            return [task.score(answer, feedback)]
        scores = enumerate(task.scores(answer))
        return [None if self._progress.is_copied(self._step, each, kind) else each for kind, each in scores]

    def _note(self, event: Event, **details: object) -> str:
        return self.journal.record(event, self.subject, **details).id
