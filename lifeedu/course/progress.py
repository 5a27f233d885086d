"""How far a pupil has come, and what they answered."""

from typing import Literal

from pydantic import BaseModel, Field

from lifeedu.course.lesson import Lesson
from lifeedu.course.tasks import Answer
from lifeedu.storage.folder import Folder
from lifeedu.storage.record import Record

FILE = "progress.json"
MOST_TRIES = 6


class StepRecord(BaseModel):
    done: bool = False
    shown: bool = False  # The pupil asked to be shown, before getting it right.
    tries: list[Answer] = Field(default_factory=list, max_length=MOST_TRIES)


Records = dict[str, dict[str, StepRecord]]  # By the lesson's id, then by the step's title.


class _Stored(Record):
    format: Literal[1] = 1
    lessons: Records = Field(default_factory=dict)


class Progress:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._stored, self._saved = folder, _Stored(), True
        self._refresh()

    @property
    def records(self) -> Records:
        return self._stored.lessons

    def of(self, lesson: Lesson, index: int) -> StepRecord:
        return self.records.get(lesson.id, {}).get(lesson.steps[index].title, StepRecord())

    def steps_done(self, lesson: Lesson) -> int:
        return sum(self.of(lesson, index).done for index in range(len(lesson.steps)))

    def next_step(self, lesson: Lesson) -> int:
        return next((index for index in range(len(lesson.steps)) if not self.of(lesson, index).done), 0)

    def note(
        self, lesson: Lesson, index: int, done: bool, tried: Answer | None = None, shown: bool = False
    ) -> None:
        """The first tries and the last are kept, but a wrong one never takes the place of a right one."""
        self._refresh()
        old = self.of(lesson, index)
        is_kept = old.tries[-1:] != [tried] and not (old.done and not done and len(old.tries) == MOST_TRIES)
        tries = [*old.tries[: MOST_TRIES - 1], tried] if tried and is_kept else old.tries
        new = StepRecord(done=done or old.done, shown=old.shown or (shown and not old.done), tries=tries)
        if new != old:
            self.records.setdefault(lesson.id, {})[lesson.steps[index].title] = new
            self._save()

    def reset(self) -> None:
        self._stored = _Stored()
        self._save()

    def _refresh(self) -> None:
        """Another copy of the app may have saved since. What could not be saved is kept in memory."""
        if self._saved:
            self._stored = self._folder.read(FILE, _Stored.from_bytes) or self._stored

    def _save(self) -> None:
        self._saved = self._folder.write(FILE, self._stored.model_dump_json().encode())
