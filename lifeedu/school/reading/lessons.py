"""Read a lesson file. Every mistake is found at once, each with its line. See docs/lessons.md."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import read_text_file
from lifeedu.school import practice
from lifeedu.school.course import files, releases
from lifeedu.school.course.lesson import Cover, Interlude, Lesson, Origin, Step
from lifeedu.school.reading import illustrations
from lifeedu.school.reading.illustrations import Finder
from lifeedu.school.reading.sections import Section, sections_of, validated
from lifeedu.school.reading.steps import read_step
from lifeedu.school.reading.toml_blocks import field_lines, toml_of
from lifeedu.school.scenes.layout import PlacedPattern
from lifeedu.school.writing import prose
from lifeedu.school.writing.fields import Id, Table, within
from lifeedu.school.writing.ids import ids_from
from lifeedu.school.writing.mistakes import LessonMistake, SeveralError, errors_in, located

Result = TypeVar("Result")

_LONGEST_TITLE = 60  # In a message.


class _Excerpt(Table):
    lesson: str
    steps: tuple[Annotated[int, Field(ge=1)] | str, ...] = ()  # All of them, if none is named.


class _Include(Table):
    """This TOML makes a section stand for steps of the course."""

    include: _Excerpt
    activity: Interlude | None = None  # After the last of them.


class _Practice(Table):
    """This TOML makes a step whose board is dealt afresh each time."""

    id: Id = ""
    practice: str


class _Level(Table):
    """This TOML makes a step that sets one of the workshop's levels, in words of its own."""

    id: Id = ""
    level: str
    marked: bool = True


def place_of(number: int, title: str) -> str:
    return f"step {number} ({title[:_LONGEST_TITLE]})"


def read_lesson(path: Path) -> Lesson:
    return lesson_from(read_text_file(path, limits.LESSON_BYTES), path, illustrations.beside(path))


def lesson_from(text: str, path: Path, find_picture: Finder) -> Lesson:
    lesson, mistakes = read_draft(text, path, find_picture)
    if mistakes:
        raise SeveralError([mistake.in_file(path.name) for mistake in mistakes])
    return lesson


def read_draft(text: str, path: Path, find_picture: Finder) -> tuple[Lesson, list[LessonMistake]]:
    """Read a lesson that may have mistakes. Give the steps that could be read, and the mistakes."""
    try:
        top, *sections = sections_of(text)
    except LifeError as error:
        return Lesson(path.name, path, "", "", "", Cover(), (), text), [LessonMistake(1, "", str(error))]
    mistakes: list[LessonMistake] = []
    cover = _read(top, "above the first step", _cover_of, mistakes) or Cover()
    steps: list[Step] = []
    for number, section in enumerate(sections, 1):
        place = place_of(number, section.title)
        for step in _read(section, place, partial(_steps_of, section), mistakes) or ():
            if any(step.id == earlier.id for earlier in steps):
                words = "an earlier step has this title or id; give one an `id` of its own"
                mistakes.append(LessonMistake(section.line, place, words))
            else:
                steps.append(_illustrated(replace(step, lines=field_lines(section)), find_picture))
    id = files.lesson_id(path, cover.id)
    summary = top.before + top.after
    lesson = Lesson(id, path, top.title, summary, top.notes, cover, _with_ids(steps, id, path), text)
    return lesson, sorted(mistakes, key=lambda mistake: mistake.line)


def _read(
    section: Section, place: str, read: Callable[[dict[str, Any]], Result], mistakes: list[LessonMistake]
) -> Result | None:
    if (toml := toml_of(section, place, mistakes)) is None:
        return None
    try:
        return read(toml)
    except LifeError as error:
        mistakes += (located(each, place, field_lines(section)) for each in errors_in(error))
        return None


def _cover_of(toml: dict[str, Any]) -> Cover:
    cover = validated(Cover, toml)
    with within("picture"):
        PlacedPattern(pattern=cover.picture).clipping  # noqa: B018
    return cover


def _illustrated(step: Step, find_picture: Finder) -> Step:
    text = step.text + step.explanation
    if "![" not in text:
        return step
    pictures, troubles = illustrations.pictures_in(prose.picture_names(text), find_picture)
    return replace(step, pictures=pictures, lost_pictures=tuple(troubles))


@cache
def read_bundled(path: Path) -> Lesson:
    """Read a lesson that comes with the app. Those never change, so each is read only once."""
    return lesson_from(path.read_text("utf-8"), path, illustrations.beside(path))


def kept_step(origin: Origin, release: releases.Release) -> Step:
    """Read a step of an earlier release that has since changed or left the course."""
    kept = read_bundled(release.file_of_kept_steps(origin.lesson))
    return next(step for step in kept.steps if step.origin == origin)


def _steps_of(section: Section, toml: dict[str, Any]) -> list[Step]:
    if "include" in toml:
        return _included(section, toml)
    if "practice" in toml:
        settings = validated(_Practice, toml)
        with within("practice"):
            sample = practice.fresh_step(settings.practice, seed=0)
        return [replace(sample, id=settings.id or section.title, notes=section.notes)]
    if "level" in toml:
        return [_from_the_workshop(section, validated(_Level, toml))]
    step = read_step(section, toml)
    if step.task and step.task.fresh:
        with within(f"{step.task.NAME}.fresh"):
            practice.validate_topic(step.task.fresh)
    return [step]


def _from_the_workshop(section: Section, settings: _Level) -> Step:
    levels = {step.id: step for path in files.workshop_files().values() for step in read_bundled(path).steps}
    if settings.level not in levels:
        raise LifeError(
            f"there is no {quoted(settings.level)}", f"choose from {', '.join(levels)}", place="level"
        )
    level = levels[settings.level]
    return replace(
        level,
        id=settings.id or section.title,
        title=section.title,
        text=section.before or level.text,
        explanation=section.after or level.explanation,
        notes=section.notes or level.notes,
        is_marked=settings.marked,
        origin=None,
    )


def _with_ids(steps: list[Step], lesson_id: str, path: Path) -> tuple[Step, ...]:
    """Give each of a lesson's own steps its final id, and its origin if the lesson is a bundled one."""
    ids = iter(ids_from([step.id for step in steps if step.origin is None]))

    def named(step: Step) -> Step:
        id = next(ids)
        return replace(step, id=id, origin=Origin(lesson_id, id) if files.is_bundled(path) else None)

    return tuple(step if step.origin else named(step) for step in steps)


def _included(section: Section, toml: dict[str, Any]) -> list[Step]:
    """Fetch the steps of the course that a section includes. The section's notes go with the first."""
    settings = validated(_Include, toml)
    excerpt = settings.include
    course = files.course_files()
    if excerpt.lesson not in course:
        raise LifeError(
            f"there is no {quoted(excerpt.lesson)}",
            f"choose from {', '.join(course)}",
            place="include.lesson",
        )
    lesson = read_bundled(course[excerpt.lesson])
    with within("include.steps"):
        steps = [_step_called(name, lesson) for name in excerpt.steps] or list(lesson.steps)
    if settings.activity:
        steps[-1] = replace(steps[-1], activity=settings.activity)
    first, *others = (replace(step, id=f"{lesson.id}/{step.id}") for step in steps)
    return [replace(first, notes=section.notes + first.notes), *others]


def _step_called(name: int | str, lesson: Lesson) -> Step:
    """Find the step that an `include` names, even if it has left the course.

    A number means the step that had that place in release 1.
    """
    current = {step.id: step for step in lesson.steps}
    id = dict(enumerate(releases.FIRST.step_ids(lesson.id), 1)).get(name) if isinstance(name, int) else name
    if id in current:
        return current[id]
    for release in reversed(releases.RELEASES.values()):
        if id in release.step_ids(lesson.id):
            return kept_step(Origin(lesson.id, id), release)
    raise LifeError(f"{lesson.id} has no step {quoted(str(name))}", f"choose from {', '.join(current)}")
