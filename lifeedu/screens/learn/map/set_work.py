"""The assignments that are on the map."""

from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.school.course.lesson import Lesson, Step, questions, title_of
from lifeedu.school.homework.assignment import ASSIGNMENT, Assignment, assignments_in
from lifeedu.school.homework.receipts import is_with_the_teacher
from lifeedu.school.homework.workload import tasks_in, tasks_in_words
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.writing.mistakes import errors_in
from lifeedu.screens.frame.store import Store


class SetWork(NamedTuple):
    """An assignment, with its lessons read."""

    assignment: Assignment
    together: list[Lesson]
    marked: list[Lesson]
    trouble: str = ""  # Why it has no lessons.

    @property
    def lessons(self) -> list[Lesson]:
        return [*self.together, *self.marked]

    @property
    def _tasks(self) -> list[tuple[Lesson, Step]]:
        return [task for task in tasks_in(self.marked) if self.assignment.asks(*task)]

    def tasks_left(self, progress: Progress) -> list[tuple[Lesson, Step]]:
        return [(lesson, step) for lesson, step in self._tasks if not progress.of(lesson, step).done]

    def share_done(self, progress: Progress) -> float:
        return 1 - len(self.tasks_left(progress)) / max(len(self._tasks), 1)

    def state_in_words(self, progress: Progress) -> str:
        if not self.marked:
            return "To do in class" if self.together else "It cannot be opened"
        if left := self.tasks_left(progress):
            return f"To do: {tasks_in_words(left)}"
        return "Your teacher has it" if self.is_delivered(progress) else "Ready to hand in"

    def is_delivered(self, progress: Progress) -> bool:
        """Tell whether a live class has all the pupil's answers to it."""
        return bool(self.marked) and is_with_the_teacher(progress.journal, self.assignment)

    def left_in_words(self, progress: Progress) -> str:
        sentences = []
        if left := self.tasks_left(progress):
            lesson, step = left[0]
            sentences.append(f"Still to do in “{self.assignment.title}”: {tasks_in_words(left)}.")
            sentences.append(f"Start with “{step.title}” in “{title_of(lesson)}”.")
        asked = ((lesson, step) for lesson in self.marked for step in questions(lesson))
        if shown := [step for lesson, step in asked if progress.of(lesson, step).has_lost_its_mark]:
            sentences.append(f"There is no mark for the {counted(len(shown), 'answer')} that you were shown.")
        return " ".join(sentences)


class Shelf:
    """The assignments of whoever is working. Each is read once, so that its lessons stay the same objects."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._entries: object = None
        self._read: list[SetWork] = []

    @property
    def work(self) -> list[SetWork]:
        journal = self._store.journal
        entries = list(map(journal.about, journal.subjects(ASSIGNMENT)))
        if entries != self._entries:
            self._entries = entries
            opened = map(self._opened, assignments_in(journal))
            self._read = [work for work in opened if work.lessons or work.trouble]
        return self._read

    def _opened(self, assignment: Assignment) -> SetWork:
        if known := next((work for work in self._read if work.assignment == assignment), None):
            return known
        try:
            # A lesson that a live class opened, and left before its first task, is not work.
            had = [lesson for lesson in assignment.lessons() if assignment.reached.get(lesson.id) != ()]
            return SetWork(assignment, assignment.lessons_together(), had)
        except LifeError as error:
            return SetWork(assignment, [], [], str(errors_in(error)[0]))
