"""Release 1 kept answers by a step's title, all in one shape: `text`, `cells` and `colours`."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from lifeedu.school.course import files
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.reading.lessons import read_bundled, released_steps
from lifeedu.school.tasks.logic import Expression, Switches
from lifeedu.school.tasks.making import ChangeRule
from lifeedu.school.tasks.picking import Colour
from lifeedu.school.tasks.questions import Choose, Number
from lifeedu.school.tasks.tape import Write
from lifeedu.school.writing import prose
from lifeedu.school.writing.ids import id_from


def as_released(lesson: Lesson) -> Lesson:
    """What its pupils saw. In a teacher's own lesson, only the steps taken from the course can differ."""
    if files.is_bundled(lesson.path) and lesson.id in files.released_files():
        lesson = read_bundled(files.released_files()[lesson.id])
    steps = tuple(replace(old, id=step.id) if (old := _released(step)) else step for step in lesson.steps)
    return lesson if steps == lesson.steps else replace(lesson, steps=steps)


def had(step: Step) -> bool:
    """Whether release 1 asked this very question. A teacher's own is taken on trust."""
    if step.origin is None:
        return True
    released = _released(step)
    return released is not None and released.question == step.question


def title_of(step: Step, titles: Collection[str]) -> str:
    """The title under which its answers were kept, or else nothing."""
    if step.origin:
        released = _released(step)
        return released.title if released else ""
    return _named(step.id, titles)


def typed_answer(old: dict[str, Any], step: Step) -> dict[str, Any]:
    text = str(old.get("text", ""))
    match step.task:
        case Choose():
            return {"option": text if text in step.task.by_id else id_from(text)}
        case Number():
            return {"number": prose.typed_number(text)}
        case Colour():
            return {"colours": old.get("colours", [])}
        case ChangeRule():
            return {"rule": text}
        case Switches():
            return {"on": text.split()}
        case Expression():
            return {"text": text}
        case Write():
            return {"bits": text}
    return {"cells": old.get("cells", [])}


def _released(step: Step) -> Step | None:
    steps = released_steps(step.origin.lesson) if step.origin else ()
    return next((released for released in steps if released.origin == step.origin), None)


def _named(id: str, titles: Collection[str]) -> str:
    if id in titles:
        return id
    return next((title for title in titles if id_from(title) == id), "")
