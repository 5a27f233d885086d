"""This module knows what release 1 asked, and how it kept a pupil's answers.

`lessons/release-1/steps.toml` lists every step of release 1. Most still ask the same question, so today's
step stands in for them. The text of the others is kept beside the table, in a file for each lesson.

Release 1 filed answers under a step's title, and gave them all one shape: `text`, `cells` and `colours`.
They stay so in the journal, since their lesson may be a teacher's file that is not at hand. `OldAnswers`
finds them for a step of today, and `upgraded` gives them today's shape.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from lifeedu.core.files import bundled
from lifeedu.core.typed import typed_number
from lifeedu.school.course.lesson import Origin, Step
from lifeedu.school.tasks.logic import Expression, Switches
from lifeedu.school.tasks.making import ChangeRule
from lifeedu.school.tasks.picking import Colour
from lifeedu.school.tasks.questions import Choose, Number
from lifeedu.school.tasks.tape import Write
from lifeedu.school.writing.ids import id_from
from lifeedu.storage.journal import Entry, Journal, Subject

FOLDER = bundled("lessons") / "release-1"
TABLE = FOLDER / "steps.toml"
BY_TITLE = "title"  # An old answer has the subject ("title", the lesson's id, the step's title).


class ReleasedStep(NamedTuple):
    """A row of the table describes one step as release 1 had it."""

    id: str
    title: str
    question: str = ""  # The digest of what it asked.
    marked: bool = False  # Many questions that earned a mark are now predictions, which earn none.
    kept: bool = False  # No step of today can stand in for it, so its text is kept.


class ReleasedLesson(NamedTuple):
    """A lesson of release 1 had this title, and these steps in this order."""

    title: str
    steps: dict[str, ReleasedStep]  # By id.
    borrowed: tuple[Origin, ...]  # Steps of other lessons, which came before its own. The tour has some.


@cache
def lessons() -> dict[str, ReleasedLesson]:
    """Read the table. It gives release 1's lessons by id, in their old order."""
    return {
        id: ReleasedLesson(
            lesson["title"],
            {row["id"]: ReleasedStep(**row) for row in lesson["steps"]},
            tuple(Origin(*pair) for pair in lesson.get("borrowed", ())),
        )
        for id, lesson in tomllib.loads(TABLE.read_text("utf-8")).items()
    }


def step_ids(lesson_id: str) -> list[str]:
    """List the ids of a lesson's steps in release 1's order. A newer lesson has none."""
    return list(lessons()[lesson_id].steps) if lesson_id in lessons() else []


def row_for(origin: Origin) -> ReleasedStep | None:
    """Look up a step of the course in the table. A newer step is not there."""
    lesson = lessons().get(origin.lesson)
    return lesson.steps.get(origin.step) if lesson else None


def file_of_kept_steps(lesson_id: str) -> Path:
    """Name the lesson file that holds those steps of a lesson which have since changed or gone."""
    return FOLDER / f"{lesson_id}.md"


def had(step: Step) -> bool:
    """Tell whether release 1 asked this very question. A teacher's own step is taken on trust."""
    if step.origin is None:
        return True
    row = row_for(step.origin)
    return row is not None and row.question == step.question


class OldAnswers:
    """Finds the entries of a journal that came from release 1, which are filed under a step's title.

    An old answer counts for a step of the course only if that step still asks the same question.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def subjects(self, *lesson_id: str) -> list[Subject]:
        """List the subjects of the old entries in one lesson, or else in all of them."""
        return list(self._journal.subjects(BY_TITLE, *lesson_id))

    def subjects_for(self, lesson_id: str, step: Step) -> list[Subject]:
        """List the subjects whose answers count for a step. None does if its question has changed."""
        if self.subjects(lesson_id) and had(step):
            return [(BY_TITLE, lesson_id, self.name_of(lesson_id, step))]
        return []

    def name_of(self, lesson_id: str, step: Step) -> str:
        """Find the title that a step's answers would be filed under. It is empty if there is none."""
        if step.origin:
            row = row_for(step.origin)
            return row.title if row else ""
        titles = self._titles_in(lesson_id)
        if step.id in titles:
            return step.id
        return next((title for title in titles if id_from(title) == step.id), "")

    def step_ids(self, lesson_id: str) -> list[str]:
        """List the steps of a lesson that have old entries, by the ids that their titles give today."""
        return [id_from(title) for title in self._titles_in(lesson_id)]

    def _titles_in(self, lesson_id: str) -> list[str]:
        return [subject[-1] for subject in self.subjects(lesson_id)]


def upgraded(tried: Entry, step: Step) -> bytes:
    """Give the details of a try in today's shape, whichever release wrote them.

    In a step that asks for a number, `{"answer": {"text": "4"}}` becomes `{"answer": {"number": 4}}`.
    """
    if tried.subject[0] == BY_TITLE and isinstance(old := tried.details.get("answer"), dict):
        return to_json({"answer": _answer_from(old, step)})
    return tried.text


def _answer_from(old: dict[str, Any], step: Step) -> dict[str, Any]:
    text = str(old.get("text", ""))
    match step.task:
        case Choose():
            return {"option": text if text in step.task.by_id else id_from(text)}
        case Number():
            return {"number": typed_number(text)}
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
