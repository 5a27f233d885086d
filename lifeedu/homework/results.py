"""What marking gives a teacher: a gradebook, a report of the class's mistakes, and each pupil's page."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.core.files import check_can_save, save_bytes
from lifeedu.core.spreadsheet import Row, csv_bytes
from lifeedu.course import prose
from lifeedu.course.lesson import Lesson
from lifeedu.course.tasks.writing import Explain
from lifeedu.homework.pages import page
from lifeedu.homework.papers import Marks, Paper, questions
from lifeedu.homework.pupil_pages import pupil_pages

_MOST_LISTED = 12
_START_LENGTH = 400  # Bytes.
_STARTS = (  # Of each of the `result_paths`. A spreadsheet may have saved the gradebook again.
    re.compile(rb"\A\W*Name\W+Right\W+Out of\W+Right first time"),
    re.compile(rb"<title>Class report</title>"),
    re.compile("<title>Pupils’ work</title>".encode()),
)


@dataclass
class ClassMistake:
    lesson: str
    step: str
    name: str
    reply: str  # What the app told the first pupil who made it.
    pupils: list[str] = field(default_factory=list)


class HardStep(NamedTuple):
    lesson: str
    step: str
    right_at_once: int
    right: int
    tried: int


def report_path(gradebook: Path) -> Path:
    return gradebook.with_name(f"{gradebook.stem}-report.html")


def pupils_path(gradebook: Path) -> Path:
    return gradebook.with_name(f"{gradebook.stem}-pupils.html")


def result_paths(gradebook: Path) -> tuple[Path, Path, Path]:
    return gradebook, report_path(gradebook), pupils_path(gradebook)


def check_can_replace(gradebook: Path) -> None:
    """Only what an earlier marking wrote is ever written over."""
    for path, start in zip(result_paths(gradebook), _STARTS, strict=True):
        check_can_save(path)
        if os.path.exists(path) and not (os.path.isfile(path) and _starts_like(path, start)):
            raise LifeError(f"{path.name} exists, and marking did not write it; choose another name")


def _starts_like(path: Path, start: re.Pattern[bytes]) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return start.search(file.read(_START_LENGTH)) is not None
    return False


def unused_gradebook(folder: Path) -> Path:
    """The teacher may have worked on the last one."""
    names = chain(["marks.csv"], (f"marks-{number}.csv" for number in count(2)))
    return next(folder / name for name in names if not any(map(os.path.lexists, result_paths(folder / name))))


def save_results(marks: Marks, gradebook: Path) -> None:
    check_can_replace(gradebook)
    save_bytes(gradebook, csv_bytes(_gradebook(marks)))
    save_bytes(pupils_path(gradebook), pupil_pages(marks))
    report = page(
        "report.html",
        pupils=len(marks.counted_papers),
        lessons={*marks.lessons, *(lesson for paper in marks.papers for lesson, _ in paper.reported)},
        mistakes=commonest_mistakes(marks)[:_MOST_LISTED],
        hardest=_hardest_steps(marks)[:_MOST_LISTED],
        coders=any(paper.code for paper in marks.papers),
        troubles=marks.noted_papers,
        missing=marks.missing,
        left_out=marks.left_out,
        pupils_file=pupils_path(gradebook).name,
    )
    save_bytes(report_path(gradebook), report)


def commonest_mistakes(marks: Marks) -> list[ClassMistake]:
    """A pupil who repeats one is counted once."""
    found: dict[object, ClassMistake] = {}
    for paper in marks.counted_papers:
        for (lesson, id), outcome in (paper.outcomes | paper.reported).items():
            title = next(step.title for step in lesson.steps if step.id == id)
            replies = {each.mistake: each.words for _, each in outcome.tries if not each.right}
            for name, reply in replies.items():
                mistake = ClassMistake(lesson.title, title, name, prose.plain(reply))
                found.setdefault((lesson, id, name), mistake).pupils.append(paper.name)
    return sorted(found.values(), key=lambda mistake: -len(mistake.pupils))


def _hardest_steps(marks: Marks) -> list[HardStep]:
    steps = []
    for lesson in marks.lessons:
        for step in questions(lesson):
            place = lesson, step.id
            seen = [paper.outcomes[place] for paper in marks.counted_papers if place in paper.outcomes]
            at_once, right = sum(each.is_right_at_once for each in seen), sum(each.is_right for each in seen)
            steps.append(HardStep(lesson.title, step.title, at_once, right, len(seen)))
    missed = (step for step in steps if step.right_at_once < step.tried)
    return sorted(missed, key=lambda step: step.right_at_once - step.tried)


def _heading(lesson: Lesson, marks: Marks) -> str:
    """In a class with two versions of the app, a lesson has a column for each."""
    if len([other for other in marks.lessons if other.id == lesson.id]) == 1:
        return lesson.title
    is_old = any(
        paper.handin and paper.handin.format == 1 for paper in marks.papers if lesson in paper.lessons
    )
    return f"{lesson.title}, earlier version" if is_old else lesson.title


def _gradebook(marks: Marks) -> Iterator[Row]:
    """Marks are plain numbers: a spreadsheet would take 3/6 for a date."""
    lessons = [lesson for lesson in marks.lessons if questions(lesson)]
    to_read = _to_read(marks)
    headings = [f"{_heading(lesson, marks)} (of {len(questions(lesson))})" for lesson in lessons]
    yield ["Name", "Right", "Out of", "Right first time", "Shown", *headings, *to_read, "File", "Note"]
    for paper in marks.papers:
        right = [lesson for (lesson, _), outcome in paper.outcomes.items() if outcome.is_right]
        at_once = sum(outcome.is_right_at_once for outcome in paper.outcomes.values())
        shown = sum(outcome.was_shown for outcome in paper.outcomes.values())
        numbers = [paper.right, paper.out_of, at_once, shown, *map(right.count, lessons)]
        numbers += (how_many(paper) for how_many in to_read.values())
        yield [
            paper.name,
            *(numbers if paper.handin and not paper.is_copy else [""] * len(numbers)),
            paper.file,
            "; ".join(paper.notes),
        ]


def _to_read(marks: Marks) -> dict[str, Callable[[Paper], int]]:
    """The columns for hints, and for work that earns no mark, where there is any."""
    columns: dict[str, Callable[[Paper], int]] = {}
    if any(paper.right_with_hints for paper in marks.papers):
        columns["Right with hints"] = lambda paper: paper.right_with_hints
    if any(isinstance(step.task, Explain) for lesson in marks.lessons for step in lesson.steps):
        columns["Written answers"] = lambda paper: len(paper.writing)
    if any(paper.handin and paper.handin.attachments for paper in marks.papers):
        columns["Attachments"] = lambda paper: len(paper.handin.attachments) if paper.handin else 0
    if any(paper.code for paper in marks.papers):
        columns["Pieces of code"] = lambda paper: len(paper.code)
        columns["Code that works, as reported"] = lambda paper: len(
            [each for each in paper.code if each.works]
        )
    return columns
