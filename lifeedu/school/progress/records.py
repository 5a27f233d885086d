"""A record is what a journal says about one step of a lesson. `scribe.py` writes the entries read here.

A step's entries have the subject ("step", the lesson's id, the step's id, its question's digest). So when a
question changes its meaning, the old answers stay in the journal, and are not taken for new ones. But a step
of the course that was done in the latest release stays done.

An answer in a live class's poll is *held*: the pupil hears nothing of it yet, and may give another. Of the
answers that were held together, only one is a try. So changing one's mind costs nothing, and gains nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, takewhile
from typing import Any, NamedTuple

from lifeedu.school.course import old_answers
from lifeedu.school.course.files import bundled_files
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.course.releases import LATEST, OLD_WRITER
from lifeedu.storage.drafts import value_of
from lifeedu.storage.journal import VERSION, Entry, Journal, Subject, clocks_in, cover, details_in, unreplaced

STEP = "step"
ANY_LESSON = ""  # Release 2 did not keep which lesson a step was in, once it had been reset.
RESETS: Subject = ("reset",)

_LARGEST_NUMBER = 2**64  # Of a hint, a score or a seed. A journal that was made by hand may claim any.
_Subjects = tuple[Subject, ...]


class Event(StrEnum):
    """An event is a kind of entry about a step. Each comment names the details that it carries."""

    TRIED = "tried"  # `answer`, and `after`: the id of a SHOWN entry that its writer had seen.
    PREDICTED = "predicted"  # `answer`. This kind and the one above have `held`, if given in a poll.
    RELEASED = "released"  # The answers before it are held no longer. `of`: the id of the one that counts.
    PRACTISED = "practised"  # On a fresh board: its `topic`, `seed` and `question`, and the `answer`.
    PASSED = "passed"  # The pupil's own computer found the answer with the id `of` right, with any `score`.
    HINTED = "hinted"  # The hint's `number`.
    SHOWN = "shown"  # The pupil was shown the answer, before finding it.
    COMPARED = "compared"  # The pupil was shown a level's solution, after passing it.
    SAW_A_RIVAL = "saw-a-rival"  # The pupil looked at the answer in a link, which has these `scores`.
    FINISHED = "finished"  # The step is over, though nothing was passed.
    MISSED = "missed"  # Before a Reset in release 2, there was a wrong try or a hint.
    RESET = "reset"  # `seen`: each writer's clock, up to which its entries are put away.
    RESET_UNDONE = "reset-undone"  # `of`: the id of the RESET.


SCORES = "score", "second_score"  # What a PASSED entry calls them.
_TRIES = {Event.TRIED, Event.PREDICTED, Event.PRACTISED}
_ANSWERS = Event.TRIED, Event.PREDICTED, Event.SHOWN
_LASTING = Event.HINTED, Event.SHOWN, Event.FINISHED  # These still count once the question has changed.


class FreshBoard(NamedTuple):
    """A fresh board is known by its topic and seed, from which it can be dealt again."""

    topic: str
    seed: int
    question: str


class Try(NamedTuple):
    """A try is one answer that a pupil gave."""

    id: str
    text: bytes  # Its entry's details.
    is_after_shown: bool
    has_passed: bool  # As the pupil's own computer reported. Marking judges it again.
    score: int | None
    board: FreshBoard | None
    was_held: bool = False  # It was given in a poll.
    second_score: int | None = None  # In a puzzle, which has two.

    @property
    def answer(self) -> dict[str, Any] | None:
        """Give the answer as it is stored. On a fresh board, None is a press of Show me."""
        answer = details_in(self.text).get("answer")
        return answer if isinstance(answer, dict) else None


@dataclass(frozen=True)
class StepRecord:
    """A record holds what a pupil has done at a step since any Reset, and what still counts from before."""

    own_tries: tuple[Try, ...] = ()  # On the step's own board.
    fresh_tries: tuple[Try, ...] = ()
    held: tuple[
        str, ...
    ] = ()  # The ids of the answers that are still held. Only the last is among the tries.
    earlier_votes: tuple[Try, ...] = ()  # Held answers that a different one has replaced. They are no tries.
    is_check: bool = False  # The step asks for a right answer, and may be tried again.
    is_practice: bool = False  # The step has no board of its own, so its `fresh_tries` count.
    done: bool = False
    shown: bool = False  # The pupil was shown the answer, and had not found it.
    hints: int = 0  # How many were read before the step was done.
    has_seen_solution: bool = False
    best: int | None = None  # In a challenge, or a level.
    second_best: int | None = None  # The best of a puzzle's second scores.
    drafts: tuple[Entry, ...] = ()  # Versions of the work as it was left, checked or not. The latest is last.
    shown_id: str = ""  # Of the first SHOWN entry, even one from before a Reset.
    was_shown_before_reset: bool = False
    was_missed_before_reset: bool = False
    is_from_a_release: bool = False  # It was begun in an earlier release.

    @property
    def tries(self) -> list[dict[str, Any]]:
        return [answer for each in self.own_tries if (answer := each.answer) is not None]

    @property
    def draft(self) -> dict[str, Any] | None:
        draft = value_of(self.drafts[-1]) if self.drafts else None
        return draft if isinstance(draft, dict) else None

    @property
    def is_answered(self) -> bool:
        return bool(self.own_tries) or self.shown

    @property
    def has_lost_its_mark(self) -> bool:
        return bool(self.shown_id) and not _was_found_alone(self.own_tries)


_UNTOUCHED = StepRecord()


class Records:
    """Reads the record of any step from a journal. It never writes to the journal.

    It finds a step's answers again after a teacher has retitled the step or renamed its file, and it finds
    those from release 1. An answer to a question that has since changed in meaning is not counted.
    """

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._old = old_answers.OldAnswers(journal)
        self._read: dict[tuple[_Subjects, _Subjects], tuple[object, StepRecord]] = {}  # With its entries.
        self._resets: tuple[Entry, ...] = ()
        self._put_away: dict[str, int] = {}

    @property
    def lesson_ids(self) -> list[str]:
        """List the lessons in which something has been done since any Reset."""
        subjects = (*self.journal.subjects(STEP), *self._old.subjects())
        ids = dict.fromkeys(subject[1] for subject in subjects if len(subject) > 2)
        return [id for id in ids if self._has_work_in(id)]

    def has_work_in(self, lesson: Lesson) -> bool:
        return any(map(self._has_work_in, self.ids_of(lesson)))

    def of(self, lesson: Lesson, step: Step) -> StepRecord:
        """Read a step's record. It has no tries at a question that has since changed in meaning."""
        return self._record(*self._subjects_of(lesson, step), step)

    def wherever_asked(self, step: Step) -> list[StepRecord]:
        """Read the step's record in each lesson that has it, since a lesson may set a workshop level."""
        earlier = _earlier_question(step)
        return [
            self._record((subject,), (), step) if is_asked else self._record((), (subject,), step)
            for subject in self.journal.subjects(STEP)
            if (is_asked := subject[3:] == (step.question,)) or (earlier and subject[3:] == (earlier,))
        ]

    def ids_of(self, lesson: Lesson) -> list[str]:
        """List the lesson's id, and any name that its file had when the same questions were answered."""
        if lesson.id in bundled_files():
            return [lesson.id]
        file_names = (id for id in self.lesson_ids if id != lesson.id and id.lower().endswith(".md"))
        return [lesson.id, *(name for name in file_names if self._is_about(name, lesson))]

    def outdated(self, lesson: Lesson) -> list[str]:
        """List the steps that were answered, and have since been retired or changed in meaning."""
        current = {subject for step in lesson.steps for subject in chain(*self._subjects_of(lesson, step))}
        stale = (subject for subject in self._subjects_in(lesson.id) if subject not in current)
        return [subject[2] for subject in stale if self._is_answered(subject)]

    def was_asked_otherwise(self, lesson: Lesson, step: Step) -> bool:
        """Tell whether the pupil answered only an earlier form of this question."""
        if self.of(lesson, step).is_answered:
            return False
        names = step.id, self._old.name_of(lesson.id, step)
        return any(self._is_answered(each) for each in self._subjects_in(lesson.id) if each[2] in names)

    def standing_resets(self) -> list[Entry]:
        """List the Resets that have not been undone."""
        entries = self.journal.about(RESETS)
        undone = [entry.details.get("of") for entry in entries if entry.kind == Event.RESET_UNDONE]
        return [entry for entry in entries if entry.kind == Event.RESET and entry.id not in undone]

    def is_put_away(self, entry: Entry) -> bool:
        """Tell whether a Reset has cleared this entry. A Reset clears only what its writer had seen."""
        if self._resets is not self.journal.about(RESETS):
            self._resets = self.journal.about(RESETS)
            self._put_away = {}
            for reset in self.standing_resets():
                cover(self._put_away, clocks_in(reset.details.get("seen")))
        return entry.clock <= self._put_away.get(entry.writer, -1)

    def _subjects_of(self, lesson: Lesson, step: Step) -> tuple[_Subjects, _Subjects]:
        """List a step's subjects, and then those of its question in the latest release, if that differed."""
        earlier = _earlier_question(step)
        own = tuple(self._subjects_asking(step.question, lesson, step))
        return own, tuple(self._subjects_asking(earlier, lesson, step)) if earlier else ()

    def _subjects_asking(self, question: str, lesson: Lesson, step: Step) -> Iterator[Subject]:
        for id in self.ids_of(lesson):
            yield STEP, id, step.id, question
            if not step.origin:
                yield from self._before_retitling(id, lesson, step)
            yield from self._old.subjects_for(id, step, question)
        yield STEP, ANY_LESSON, step.id, question

    def _before_retitling(self, id: str, lesson: Lesson, step: Step) -> Iterator[Subject]:
        """Find a teacher's retitled step by its question, if no other step asks the same."""
        if step.question and [other.question for other in lesson.steps].count(step.question) == 1:
            ids = {other.id for other in lesson.steps}
            for subject in self.journal.subjects(STEP, id):
                if subject[3:] == (step.question,) and subject[2] not in ids:
                    yield subject

    def _subjects_in(self, id: str) -> list[Subject]:
        subjects = *self.journal.subjects(STEP, id), *self._old.subjects(id)
        return [subject for subject in subjects if len(subject) > 2]

    def _has_work_in(self, id: str) -> bool:
        entries = (entry for subject in self._subjects_in(id) for entry in self.journal.about(subject))
        return id != ANY_LESSON and not all(map(self.is_put_away, entries))

    def _is_answered(self, subject: Subject) -> bool:
        return any(
            each.kind in _ANSWERS and not self.is_put_away(each) for each in self.journal.about(subject)
        )

    def _is_about(self, id: str, lesson: Lesson) -> bool:
        """Tell whether most of the answers under that id are to this lesson's questions."""
        questions = {step.id: step.question for step in lesson.steps}
        asked = (subject for subject in self.journal.subjects(STEP, id) if any(subject[3:]))
        fits = [subject[3] == questions.get(subject[2]) for subject in asked]
        fits += (step_id in questions for step_id in self._old.step_ids(id))
        return fits.count(True) > fits.count(False)

    def _record(self, own: _Subjects, earlier: _Subjects, step: Step) -> StepRecord:
        groups = list(map(self.journal.about, own + earlier))
        if not any(groups):
            return _UNTOUCHED
        key = own, earlier
        source = groups, self.journal.about(RESETS)
        if key not in self._read or self._read[key][0] != source:
            entries = [each for each in chain(*groups) if each.subject in own or each.kind in _LASTING]
            self._read[key] = source, self._read_entries(sorted(entries), step)
        return self._read[key][1]

    def _read_entries(self, entries: list[Entry], step: Step) -> StepRecord:
        standing: list[Entry] = []
        cleared: list[Entry] = []
        has_been_reset = bool(self.journal.about(RESETS))
        for entry in entries:
            is_cleared = entry.subject[1] == ANY_LESSON or (has_been_reset and self.is_put_away(entry))
            (cleared if is_cleared else standing).append(entry)
        kinds, cleared_kinds = {entry.kind for entry in standing}, {entry.kind for entry in cleared}
        shown_ids = [entry.id for entry in entries if entry.kind == Event.SHOWN]
        tries = _tries_among(standing, shown_ids, step)
        own = tuple(each for each in tries if each.board is None)
        scores = [each.score for each in own if each.score is not None]
        pick_best = max if step.challenge and step.challenge.best == "highest" else min
        hints = (_number(entry.details, "number") or 0 for entry in standing if entry.kind == Event.HINTED)
        return StepRecord(
            own_tries=own,
            fresh_tries=tuple(each for each in tries if each.board),
            held=_still_held(standing),
            earlier_votes=_earlier_votes(standing, own),
            is_check=step.earns_a_mark or bool(step.practice),
            is_practice=bool(step.practice),
            done=bool(kinds & {Event.FINISHED, Event.PREDICTED})
            or any(each.has_passed for each in (tries if step.practice else own)),
            shown=Event.SHOWN in kinds and not _was_found_alone(own),
            hints=max(hints, default=0),
            has_seen_solution=Event.COMPARED in kinds,
            best=pick_best(scores, default=None),
            second_best=min((t.second_score for t in own if t.second_score is not None), default=None),
            drafts=tuple(unreplaced([entry for entry in standing if entry.kind == VERSION])),
            shown_id=shown_ids[0] if shown_ids else "",
            was_shown_before_reset=Event.SHOWN in cleared_kinds,
            was_missed_before_reset=bool(cleared_kinds & {Event.MISSED, Event.HINTED})
            or any(not (each.has_passed or each.board) for each in _tries_among(cleared, [], step)),
            is_from_a_release=any(entry.writer.startswith(OLD_WRITER) for entry in standing),
        )


def _earlier_question(step: Step) -> str:
    """Give the digest that a step had in the latest release, if it has changed. Otherwise give "".

    Work that earned no mark then is not carried over to a question that earns one.
    """
    row = LATEST.row_for(step.origin)
    if row is None or row.question == step.question or (step.earns_a_mark and not row.marked):
        return ""
    return row.question


def _was_found_alone(tries: Iterable[Try]) -> bool:
    return any(each.has_passed and not each.is_after_shown for each in tries)


def _still_held(entries: list[Entry]) -> tuple[str, ...]:
    since = takewhile(lambda entry: entry.kind != Event.RELEASED, reversed(entries))
    return tuple(entry.id for entry in since if _was_held(entry))[::-1]


def _earlier_votes(entries: list[Entry], tries: tuple[Try, ...]) -> tuple[Try, ...]:
    counted = {each.text for each in tries}
    replaced = (entry for entry in entries if _was_held(entry) and entry.text not in counted)
    return tuple(Try(entry.id, entry.text, False, False, None, None, was_held=True) for entry in replaced)


def _was_held(entry: Entry) -> bool:
    return entry.kind in _TRIES and b'"held"' in entry.text and entry.details.get("held") is True


def _tries_among(entries: list[Entry], shown_ids: list[str], step: Step) -> list[Try]:
    passed = (entry.details for entry in entries if entry.kind == Event.PASSED)
    passes = {str(details.get("of")): details for details in passed}
    counting = {str(entry.details.get("of")) for entry in entries if entry.kind == Event.RELEASED}
    counting.update(_still_held(entries)[-1:])
    tries = []
    for entry in entries:
        was_held = _was_held(entry)
        if entry.kind not in _TRIES or (was_held and entry.id not in counting):
            continue
        board = None
        if entry.kind == Event.PRACTISED:
            details = entry.details
            board = FreshBoard(
                str(details.get("topic")), _number(details, "seed") or 0, str(details.get("question"))
            )
        is_after_shown = bool(shown_ids) and entry.details.get("after") in shown_ids
        text = old_answers.upgraded(entry, step)
        score, second = (_number(passes.get(entry.id, {}), name) for name in SCORES)
        tries.append(Try(entry.id, text, is_after_shown, entry.id in passes, score, board, was_held, second))
    return tries


def _number(details: dict[str, Any], name: str) -> int | None:
    value = details.get(name)
    return value if isinstance(value, int) and abs(value) <= _LARGEST_NUMBER else None
