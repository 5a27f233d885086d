"""This module prints worksheets: a page of different problems for each pupil, and a key for the teacher."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lifeedu.core.files import save_bytes
from lifeedu.core.work import finish
from lifeedu.school.course.files import is_bundled
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.judging.dice import Dice
from lifeedu.school.practice import PAPER_TOPICS
from lifeedu.school.practice.problems import PaperProblem
from lifeedu.school.printing.pages import page
from lifeedu.school.printing.script import handout, script


class Worksheet(NamedTuple):
    """A worksheet is one pupil's page, with a problem for each topic that the lesson lists."""

    name: str
    problems: list[PaperProblem]


def sheets(lesson: Lesson, names: Sequence[str]) -> list[Worksheet]:
    """Deal a worksheet for each name.

    The same lesson and name always give the same sheet. A second pupil of that name gets a different one.
    """
    seen = Counter[str]()
    made = []
    for name in names:
        seen[name.casefold()] += 1
        number = seen[name.casefold()]
        dice = Dice(f"{lesson.id}/{name.casefold()}/{number}")
        problems = [PAPER_TOPICS[topic](dice) for topic in lesson.cover.worksheet]
        made.append(Worksheet(name if number == 1 else f"{name} ({number})", problems))
    return made


def key_path(worksheet: Path) -> Path:
    """Say where the key is saved: the key of `sheet.html` is `sheet-key.html`, beside it."""
    return worksheet.with_name(f"{worksheet.stem}-key{worksheet.suffix}")


def save_worksheets(lesson: Lesson, names: Sequence[str], path: Path) -> None:
    """Save the pupils' worksheets as one web page, and their key as another.

    If a teacher's own lesson names no topics, its steps are printed instead, and its script is the key.
    """
    if not (is_bundled(lesson.path) or "worksheet" in lesson.cover.model_fields_set):
        save_bytes(path, handout(lesson, names))
        save_bytes(key_path(path), finish(script(lesson)))
        return
    made = sheets(lesson, names)
    save_bytes(path, page("worksheet.html", title=lesson.title, sheets=made))
    save_bytes(key_path(path), page("key.html", title=lesson.title, sheets=made))
