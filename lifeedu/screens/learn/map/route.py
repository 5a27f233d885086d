"""A pupil's way through the lessons: where they stopped, and what comes next."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from lifeedu.school.course import syllabus
from lifeedu.school.course.files import course_files, unit_files
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.progress.bookmark import latest_bookmark, step_at
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.set_work import SetWork, Shelf
from lifeedu.storage.pupils import Bookmark

TOUR = "tour"


@cache
def course_order() -> list[str]:
    """List the ids of the course's lessons, with each unit's review after its lessons."""
    return [id for unit in syllabus.units() for id in (*unit.cover.lessons, unit.id)]


def name_of(lesson: Lesson) -> str:
    """Name a lesson after a verb, as in “Start lesson 3”."""
    if lesson.id in syllabus.numbers():
        return f"lesson {syllabus.numbers()[lesson.id]}"
    if lesson.id == TOUR:
        return "the 45-minute tour"
    return "the review" if lesson.cover.lessons else "the lesson"


class Route:
    """The way of whoever is working, through their set work and the course. Home and the map both follow it.

    It reads a lesson only when it must, since the whole course takes seconds. On a projector it takes no
    notice of where anyone stopped, as a new class starts from the beginning.
    """

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.shelf = Shelf(shell.store)
        self.class_work: SetWork | None = None  # What a live class has chosen, out of its set work.
        self._noted: object = None
        self._found_for: object = None
        self._found: Bookmark | None = None

    @property
    def set_lessons(self) -> list[Lesson]:
        return [lesson for work in self.shelf.work for lesson in work.lessons]

    @property
    def bookmark(self) -> Bookmark | None:
        shell = self._shell
        journal, kept = shell.store.journal, shell.store.worker.desk.bookmark
        if self._found_for != (journal, journal.revision, kept):
            self._found_for = journal, journal.revision, kept
            self._found = latest_bookmark(shell.progress, kept, self._is_on_the_map)
        return None if shell.projector.on else self._found

    def put_bookmark(self, lesson: Lesson, step_id: str) -> None:
        """Note a step as the pupil's place, only once, so that an idle window does not undo another's."""
        store = self._shell.store
        place = store.journal, lesson.id, step_id
        if place != self._noted and not self._shell.projector.on and self._is_on_the_map(lesson.id):
            self._noted = place
            bookmark = Bookmark(lesson=lesson.id, step=step_id, clock=store.journal.clock)
            store.worker.change_desk(bookmark=bookmark)

    def stopped_in(self) -> Lesson | None:
        """Find the lesson that the pupil left part of the way through, if that is what they last did."""
        lesson = self._lesson_called(self.bookmark.lesson) if self.bookmark else None
        return lesson if lesson and self._stopped_at(lesson) is not None else None

    def first_step(self, lesson: Lesson) -> int:
        """Choose the step to start at: where the pupil stopped, or else their first that is not done."""
        if self._shell.projector.on:
            return 0
        stopped_at = self._stopped_at(lesson)
        return self._shell.progress.next_step(lesson) if stopped_at is None else stopped_at

    def work_with(self, lesson: Lesson) -> SetWork | None:
        every = filter(None, (self.class_work, *self.shelf.work))
        return next((work for work in every if lesson in work.lessons), None)

    def up_next(self) -> Lesson:
        """Choose the lesson to do now: set work first, then the one that was left, then the next."""
        progress = self._shell.progress
        stopped = self.stopped_in()
        asking = [lesson for work in self.shelf.work for lesson, _ in work.tasks_left(progress)]
        if stopped and (stopped in asking or not asking):
            return stopped
        ended = self._lesson_called(self.bookmark.lesson) if self.bookmark else None
        following = self._later_in_the_course(ended) if ended and not self.work_with(ended) else ()
        in_order = chain(asking, following, self.set_lessons, map(syllabus.bundled_lesson, course_order()))
        return next(filter(progress.steps_left, in_order), syllabus.bundled_lesson(course_order()[0]))

    def after(self, lesson: Lesson) -> Lesson | None:
        """Choose what follows a lesson: more of its set work, or else more of the course, if there is any."""
        progress, work = self._shell.progress, self.work_with(lesson)
        later = iter(work.lessons[work.lessons.index(lesson) + 1 :]) if work else None
        following = later or self._later_in_the_course(lesson)
        if self._shell.projector.on:
            return next(following, None)
        if work is None or lesson in work.together:
            return next(filter(progress.steps_left, following), None)
        asking = [each for each, _ in work.tasks_left(progress)]
        return next(chain((each for each in following if each in asking), asking), None)

    def _stopped_at(self, lesson: Lesson) -> int | None:
        bookmark, progress = self.bookmark, self._shell.progress
        index = step_at(bookmark, progress, lesson) if bookmark and bookmark.lesson == lesson.id else None
        has_more = index is not None and (lesson.steps[index].challenge or progress.steps_left(lesson))
        return index if has_more else None

    def _later_in_the_course(self, lesson: Lesson) -> Iterator[Lesson]:
        ids = [TOUR, *course_order()]
        return map(syllabus.bundled_lesson, ids[ids.index(lesson.id) + 1 :] if lesson.id in ids else ())

    def _is_on_the_map(self, id: str) -> bool:
        return _is_in_the_course(id) or self._lesson_called(id) is not None

    def _lesson_called(self, id: str) -> Lesson | None:
        if _is_in_the_course(id):
            return syllabus.bundled_lesson(id)
        return next((lesson for lesson in self.set_lessons if lesson.id == id), None)


def _is_in_the_course(id: str) -> bool:
    return id == TOUR or id in course_files() or id in unit_files()
