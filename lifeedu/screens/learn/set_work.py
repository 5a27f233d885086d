"""The assignments that are on the map."""

from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.progress import Progress
from lifeedu.homework.assignment import Assignment, KeptAssignments
from lifeedu.homework.papers import questions
from lifeedu.storage.kept import Kept


class SetWork(NamedTuple):
    assignment: Assignment
    lessons: list[Lesson]
    trouble: str = ""  # Why it has no lessons.

    def questions_left(self, progress: Progress) -> list[tuple[Lesson, Step]]:
        steps = ((lesson, step) for lesson in self.lessons for step in lesson.steps)
        asking = (
            (lesson, step)
            for lesson, step in steps
            if step.task and not (step.challenge or step.task.is_prediction)
        )
        return [(lesson, step) for lesson, step in asking if not progress.of(lesson, step).done]

    def left_in_words(self, progress: Progress) -> str:
        sentences = []
        if left := self.questions_left(progress):
            (lesson, step), count = left[0], counted(len(left), "question")
            lead = ":" if len(left) == 1 else ", starting with"
            place = f"“{step.title}” in “{lesson.title}”"
            sentences.append(f"“{self.assignment.title}” still has {count} to do{lead} {place}.")
        asked = ((lesson, step) for lesson in self.lessons for step in questions(lesson))
        if shown := [step for lesson, step in asked if progress.records.was_ever_shown(lesson, step)]:
            sentences.append(f"There is no mark for the {counted(len(shown), 'answer')} that you were shown.")
        return " ".join(sentences)


class Shelf:
    """Each assignment is read once, so that its lessons stay the same objects."""

    def __init__(self, kept: Kept[KeptAssignments]) -> None:
        self._kept = kept
        self._read: list[SetWork] = []

    @property
    def work(self) -> list[SetWork]:
        assignments = self._kept.value.assignments
        if assignments != [each.assignment for each in self._read]:
            self._read = list(map(_opened, assignments))
        return self._read

    def add(self, assignment: Assignment) -> None:
        self._kept.change(lambda kept: kept.having(assignment))

    def remove(self, title: str) -> None:
        self._kept.change(lambda kept: kept.without(title))


def _opened(assignment: Assignment) -> SetWork:
    try:
        return SetWork(assignment, assignment.lessons())
    except LifeError as error:
        return SetWork(assignment, [], str(error).partition("\n")[0])
