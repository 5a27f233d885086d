"""How far a pupil has come on this computer."""

from collections.abc import Callable

from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.records import MOST_TRIES, Records, StepRecord
from lifeedu.course.tasks.base import Answer
from lifeedu.storage.folder import Folder
from lifeedu.storage.kept import Kept

FILE = "progress.json"

Changes = dict[str, object]


class Progress:
    def __init__(self, folder: Folder) -> None:
        self.file = Kept(folder, FILE, Records)

    @property
    def records(self) -> Records:
        return self.file.value

    def of(self, lesson: Lesson, step: Step) -> StepRecord:
        return self.records.of(lesson, step)

    def steps_done(self, lesson: Lesson) -> int:
        return len([step for step in lesson.steps if self.of(lesson, step).done])

    def next_step(self, lesson: Lesson) -> int:
        return next((index for index, step in enumerate(lesson.steps) if not self.of(lesson, step).done), 0)

    def note_try(self, lesson: Lesson, step: Step, answer: Answer, is_right: bool) -> None:
        """The first tries and the last are kept, but a wrong one never takes the place of a right one."""
        tried = answer.model_dump(mode="json")

        def changes(old: StepRecord) -> Changes:
            is_repeat = old.tries[-1:] == [tried]
            would_hide_right = old.done and not is_right and len(old.tries) == MOST_TRIES
            tries = old.tries if is_repeat or would_hide_right else [*old.tries[: MOST_TRIES - 1], tried]
            return {"done": old.done or is_right, "tries": tries}

        self._change(lesson, step, changes)

    def note_done(self, lesson: Lesson, step: Step, was_shown: bool = False) -> None:
        if not self.of(lesson, step).done:
            self._change(lesson, step, lambda old: {} if old.done else {"done": True, "shown": was_shown})

    def note_hint(self, lesson: Lesson, step: Step, number: int) -> None:
        self._change(lesson, step, lambda old: {} if old.done else {"hints": max(old.hints, number)})

    def note_shown(self, lesson: Lesson, step: Step) -> None:
        """A level is still to be passed, once its solution has been shown."""
        self._change(
            lesson, step, lambda old: {"shown": old.shown or not old.done, "has_seen_solution": True}
        )

    def note_best(self, lesson: Lesson, step: Step, answer: Answer, score: int) -> None:
        def changes(old: StepRecord) -> Changes:
            if step.challenge and not step.challenge.beats(score, old.best):  # Another copy did better.
                return {}
            return {"done": True, "best": score, "tries": [answer.model_dump(mode="json")]}

        self._change(lesson, step, changes)

    def note_draft(self, lesson: Lesson, step: Step, answer: Answer) -> None:
        self._change(lesson, step, lambda old: {"draft": answer.model_dump(mode="json")})

    def note_pieces(self, lesson: Lesson, step: Step, pieces: int) -> None:
        """Of a design that has passed its level. The fewest are kept."""
        self._change(
            lesson, step, lambda old: {"best": pieces if old.best is None else min(pieces, old.best)}
        )

    def replace_with(self, other: Records, name: str = "") -> None:
        self.file.change(lambda records: records.replaced_by(other, name))

    def _change(self, lesson: Lesson, step: Step, changes: Callable[[StepRecord], Changes]) -> None:
        def changed(records: Records) -> Records:
            old = records.of(lesson, step)
            records.put(lesson, step, old.model_copy(update=changes(old)))
            records.format = 2
            return records

        self.file.change(changed)
