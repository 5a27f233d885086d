"""The bundled lessons, and finding a lesson by its id or its file."""

import difflib
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from lifeedu.core.errors import LifeError, quoted
from lifeedu.school.course.files import bundled_files, course_files, unit_files, workshop_files
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.reading.lessons import read_bundled, read_lesson


def course_ids() -> list[str]:
    return list(course_files())


def bundled_lesson(id: str) -> Lesson:
    return read_bundled(bundled_files()[id])


def course() -> list[Lesson]:
    return list(map(bundled_lesson, course_ids()))


def units() -> list[Lesson]:
    return list(map(bundled_lesson, unit_files()))


@cache
def numbers() -> dict[str, int]:
    """Of the course's lessons, by id."""
    return {id: number for number, id in enumerate(course_ids(), 1)}


def by_unit() -> dict[Lesson, list[Lesson]]:
    """Each unit's review, with the lessons that it reviews."""
    return {unit: list(map(bundled_lesson, unit.cover.lessons)) for unit in units()}


def workshop() -> list[Lesson]:
    return list(map(bundled_lesson, workshop_files()))


def locate(name: str) -> Path:
    if name.lower() in bundled_files() and not os.path.isfile(name):
        return bundled_files()[name.lower()]
    if os.path.exists(path := os.path.expanduser(name)):
        return Path(path)
    close = difflib.get_close_matches(name.lower()[:100], list(bundled_files()), n=1)
    hint = f"did you mean {close[0]}?" if close else "`lifeedu lessons list` shows the lessons"
    raise LifeError(f"there is no lesson or file called {quoted(name, 200)}; {hint}")


def find(name: str) -> Lesson:
    return read_lesson(locate(name))


def readable(paths: Iterable[str]) -> list[Lesson]:
    """Read those of some lesson files that can be read now. Of two with one id, the first is kept."""
    lessons: dict[str, Lesson] = {}
    for path in paths:
        with suppress(LifeError):
            lesson = read_lesson(Path(path))
            lessons.setdefault(lesson.id, lesson)
    return list(lessons.values())
