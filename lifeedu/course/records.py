"""What is kept of a pupil's work, in their progress and in a hand-in. No answer is ever thrown away."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, Literal

from pydantic import BaseModel, Field, PrivateAttr, model_validator

from lifeedu.course import release_1
from lifeedu.course.files import bundled_files
from lifeedu.course.ids import id_from
from lifeedu.course.lesson import Lesson, Step
from lifeedu.storage.record import Record

MOST_TRIES = 6


class StepRecord(BaseModel):
    question: str = ""  # The `Step.question` that was answered.
    done: bool = False
    shown: bool = False  # The pupil asked to be shown, before getting it right.
    hints: int = 0  # How many were read before getting it right.
    has_seen_solution: bool = False  # In a level, even after passing it.
    best: int | None = None  # In a challenge, or a level.
    draft: dict[str, Any] | None = None  # Cells, a design or a text as it was left, checked or not.
    tries: list[dict[str, Any]] = Field(default_factory=list, max_length=MOST_TRIES)

    @property
    def is_answered(self) -> bool:
        return bool(self.tries) or self.shown

    @property
    def has_a_hint_or_a_miss(self) -> bool:
        return self.hints > 0 or (len(self.tries) > 1 if self.done else bool(self.tries))


ByLesson = dict[str, dict[str, StepRecord]]


class Records(Record):
    format: Literal[1, 2] = 2  # As it was read. It is always written as 2.
    lessons: ByLesson = Field(default_factory=dict)  # By the lesson's id, then by the step's.
    # Format 1's records, by the step's title. Each moves to `lessons` once its lesson is in hand.
    by_title: ByLesson = Field(default_factory=dict)
    # Steps whose answers were shown before a Reset, each as its id, an @ and its question.
    shown_before: list[str] = Field(default_factory=list)
    missed_before: list[str] = Field(default_factory=list)  # Likewise, those with a wrong try or a hint.
    carried_on_from: str = ""  # The name on the hand-in that was loaded.
    _migrated: set[str] = PrivateAttr(default_factory=set)

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        if isinstance(stored, dict) and stored.get("format") == 1:
            return stored | {"lessons": {}, "by_title": stored.get("lessons", {})}
        return stored

    def to_bytes(self) -> bytes:
        return self.model_dump_json().encode()

    @property
    def lesson_ids(self) -> list[str]:
        return list(self.lessons | self.by_title)

    def of(self, lesson: Lesson, step: Step) -> StepRecord:
        """Empty if the step has changed in meaning since it was answered."""
        found = [
            record
            for id in self.ids_of(lesson)
            if (record := _record_of(step, lesson, self._steps(lesson, id)))
        ]
        if not found:
            return StepRecord(question=step.question)
        return max(found, key=lambda record: (record.shown, record.done, len(record.tries)))

    def ids_of(self, lesson: Lesson) -> list[str]:
        """Its own, and any name that its file had when the same questions were answered."""
        if lesson.id in bundled_files():
            return [lesson.id]
        file_names = (id for id in self.lesson_ids if id != lesson.id and id.lower().endswith(".md"))
        return [lesson.id, *(name for name in file_names if self._is_about(name, lesson))]

    def was_shown_before(self, step: Step) -> bool:
        return f"{step.id}@{step.question}" in self.shown_before

    def was_ever_shown(self, lesson: Lesson, step: Step) -> bool:
        return self.of(lesson, step).shown or self.was_shown_before(step)

    def was_missed_before(self, step: Step) -> bool:
        return f"{step.id}@{step.question}" in self.missed_before

    def replaced_by(self, other: "Records", name: str = "") -> "Records":
        """An answer that was shown stays shown, unless the other records had done that step already."""
        done = other._keys(lambda record: record.done)
        shown = {*self.shown_before, *self._keys(lambda record: record.shown)} - done
        missed = {*self.missed_before, *self._keys(lambda record: record.has_a_hint_or_a_miss)} - done
        return Records(
            lessons=deepcopy(other.lessons),
            by_title=deepcopy(other.by_title),
            shown_before=sorted(shown.union(other.shown_before)),
            missed_before=sorted(missed.union(other.missed_before)),
            carried_on_from=other.carried_on_from or name,
        )

    def wherever_asked(self, step: Step) -> list[StepRecord]:
        """A level may be set in a lesson, as well as in the workshop."""
        records = (record for steps in self.lessons.values() for record in steps.values())
        return [record for record in records if record.question == step.question]

    def put(self, lesson: Lesson, step: Step, record: StepRecord) -> None:
        steps = self.lessons[lesson.id] = self._steps(lesson, lesson.id)
        if (old := steps.get(step.id)) and old.question != record.question and (old.is_answered or old.draft):
            steps[f"{step.id}@{old.question}"] = old
        steps[step.id] = record

    def outdated(self, lesson: Lesson) -> list[str]:
        """The steps that were answered, and have since been retired or changed in meaning."""
        steps = self._steps(lesson, lesson.id)
        current = [_record_of(step, lesson, steps) for step in lesson.steps]
        by_id = [
            id.partition("@")[0]
            for id, record in steps.items()
            if record.is_answered and record not in current
        ]
        by_title = [title for title, record in self.by_title.get(lesson.id, {}).items() if record.is_answered]
        return by_id + by_title

    def excuses(self, lesson: Lesson, step: Step) -> bool:
        """Whether the pupil was never asked this question, so that it must not count against them."""
        if self.of(lesson, step).is_answered:
            return False
        if self.format == 1 and not release_1.had(step):
            return True
        earlier = self._steps(lesson, lesson.id).get(step.id)
        old = self.by_title.get(lesson.id, {})
        earlier = earlier or old.get(release_1.title_of(step, old))
        return earlier is not None and earlier.is_answered

    def _keys(self, is_wanted: Callable[[StepRecord], bool]) -> set[str]:
        records = (pair for steps in self.lessons.values() for pair in steps.items())
        return {f"{id}@{record.question}" for id, record in records if is_wanted(record)}

    def _is_about(self, id: str, lesson: Lesson) -> bool:
        """Whether most of the answers under that id are to this lesson's questions."""
        questions = {step.id: step.question for step in lesson.steps}
        fits = [
            record.question == questions.get(name)
            for name, record in self.lessons.get(id, {}).items()
            if record.question
        ]
        fits += (id_from(title) in questions for title in self.by_title.get(id, {}))
        return fits.count(True) > fits.count(False)

    def _steps(self, lesson: Lesson, id: str) -> dict[str, StepRecord]:
        if id in self.by_title and id not in self._migrated:
            self._migrate(lesson, id)
        return self.lessons.get(id, {})

    def _migrate(self, lesson: Lesson, id: str) -> None:
        self._migrated.add(id)
        old, new = self.by_title[id], self.lessons.setdefault(id, {})
        for step in lesson.steps:
            title = release_1.title_of(step, old)
            if title in old and step.id not in new and release_1.had(step):
                record = old.pop(title)
                tries = [release_1.typed_answer(answer, step) for answer in record.tries]
                new[step.id] = record.model_copy(update={"question": step.question, "tries": tries})
        if not old:
            del self.by_title[id]


def _record_of(step: Step, lesson: Lesson, steps: dict[str, StepRecord]) -> StepRecord | None:
    """A teacher's step that has been retitled is known by its question, if no other step asks the same."""
    record = steps.get(step.id)
    if record or step.origin or not step.question:
        return record if record and record.question == step.question else None
    if len([other for other in lesson.steps if other.question == step.question]) > 1:
        return None
    ids = {other.id for other in lesson.steps}
    orphans = (record for id, record in steps.items() if id not in ids and "@" not in id)
    return next((record for record in orphans if record.question == step.question), None)
