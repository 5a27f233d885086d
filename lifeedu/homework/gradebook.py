"""The gradebook is a CSV file with a row for each paper. It keeps the columns that a teacher adds."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import read_file_bytes
from lifeedu.core.spreadsheet import AsTyped, Row, csv_bytes
from lifeedu.course import syllabus
from lifeedu.course.files import bundled_files
from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.tasks.writing import Explain
from lifeedu.homework.handin import FORMAT
from lifeedu.homework.papers import Marks, Paper, questions, title_of
from lifeedu.homework.sheets import decoded

Column = Callable[[Paper], int | str]
Rows = list[list[str]]

_NAME, _FILE, _NOTE = "Name", "File", "Note"
_ALWAYS: dict[str, Column] = {
    "Right": lambda paper: paper.right,
    "Out of": lambda paper: paper.out_of,
    "Right first time": lambda paper: sum(each.is_right_at_once for each in paper.found.outcomes.values()),
    "Shown": lambda paper: sum(each.was_shown for each in paper.found.outcomes.values()),
}
_WHERE_THERE_ARE_ANY: dict[str, Column] = {
    "Right with hints": lambda paper: paper.right_with_hints,
    "Written answers": lambda paper: len(paper.found.writing),
    "Attachments": lambda paper: len(paper.found.attachments),
    "Pieces of code": lambda paper: len(paper.found.code),
    "Code that works, as reported": lambda paper: sum(each.works for each in paper.found.code),
}
_OF_A_LESSON = re.compile(r"(?P<title>.*?)(, earlier version|, solved)? \(of \d+\)")
_BEST_SCORE = ", best score"
_GONE = "not in the latest marking"


def read_gradebook(path: Path) -> Rows | None:
    """Read a gradebook that marking wrote, even if a spreadsheet has saved it since. None if it is none."""
    with suppress(LifeError, csv.Error):
        text, _ = decoded(read_file_bytes(path, limits.GRADEBOOK_BYTES), path)
        for separator in ",;\t":
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
            if rows and {_NAME, "Right", "Out of", "Right first time"} <= set(rows[0]):
                return rows
    return None


def gradebook_bytes(marks: Marks, earlier: Rows | None) -> bytes:
    """Write out the gradebook. Marks are plain numbers, since a spreadsheet would take 3/6 for a date."""
    columns = [*_ALWAYS.items(), *_lesson_columns(marks), *_other_columns(marks)]
    headings = [_NAME, *(heading for heading, _ in columns), _FILE, _NOTE]
    rows: list[Row] = [
        [
            paper.name,
            *(value(paper) if paper.has_marks else "" for _, value in columns),
            paper.file,
            "; ".join(paper.notes),
        ]
        for paper in marks.papers
    ]
    return csv_bytes(_with_added_columns(headings, rows, earlier) if earlier else [headings, *rows])


def _lesson_columns(marks: Marks) -> Iterator[tuple[str, Column]]:
    for lesson in marks.lessons:
        if asked := questions(lesson):
            yield f"{_heading(lesson, marks)} (of {len(asked)})", partial(_right_in, lesson)
        if boards := [step for step in lesson.steps if step.practice]:
            yield f"{title_of(lesson)}, solved (of {len(boards)})", partial(_solved_in, lesson, boards)
        for step in lesson.steps:
            if step.challenge and any((lesson, step.id) in paper.found.scores for paper in marks.papers):
                yield step.title + _BEST_SCORE, partial(_score_at, lesson, step)


def _right_in(lesson: Lesson, paper: Paper) -> int:
    return sum(outcome.is_right for (own, _), outcome in paper.found.outcomes.items() if own is lesson)


def _solved_in(lesson: Lesson, boards: list[Step], paper: Paper) -> int | str:
    if paper.cover and paper.cover.format < FORMAT:  # It did not tell a solved board from a shown one.
        return ""
    outcomes = (paper.found.practice.get((lesson, step.id)) for step in boards)
    return sum(outcome.is_right for outcome in outcomes if outcome)


def _score_at(lesson: Lesson, step: Step, paper: Paper) -> int | str:
    return paper.found.scores.get((lesson, step.id), "")


def _heading(lesson: Lesson, marks: Marks) -> str:
    """In a class with two versions of the app, a lesson has a column for each."""
    if len([other for other in marks.lessons if other.id == lesson.id]) == 1:
        return lesson.title
    is_old = any(paper.cover and paper.cover.format == 1 for paper in marks.papers if lesson in paper.lessons)
    return f"{lesson.title}, earlier version" if is_old else lesson.title


def _other_columns(marks: Marks) -> Iterator[tuple[str, Column]]:
    """The columns for hints, and for work that earns no mark, where there is any."""
    wanted = {heading for heading, value in _WHERE_THERE_ARE_ANY.items() if any(map(value, marks.papers))}
    if any(isinstance(step.task, Explain) for lesson in marks.lessons for step in lesson.steps):
        wanted.add("Written answers")
    if "Pieces of code" in wanted:
        wanted.add("Code that works, as reported")
    return ((heading, value) for heading, value in _WHERE_THERE_ARE_ANY.items() if heading in wanted)


def _with_added_columns(headings: list[str], rows: list[Row], earlier: Rows) -> list[Row]:
    """Put the teacher's own columns after ours. A row that has gone stays, if they wrote in it."""
    width = max(map(len, earlier))
    old_headings, *old_rows = (row + [""] * (width - len(row)) for row in earlier)
    ours = {old_headings.index(heading) for heading in old_headings if _is_ours(heading, headings)}
    added = [
        index
        for index in range(width)
        if index not in ours and any(row[index] for row in (old_headings, *old_rows))
    ]
    cell_of = {heading: old_headings.index(heading) for heading in (_NAME, _FILE) if heading in old_headings}

    def cell(row: list[str], heading: str) -> str:
        return row[cell_of[heading]].removeprefix("'") if heading in cell_of else ""

    def theirs(row: list[str]) -> list[AsTyped]:
        return [AsTyped(row[index]) for index in added]

    waiting = [row for row in old_rows if any(theirs(row))]
    places = _pair_up(
        [(cell(row, _NAME), cell(row, _FILE)) for row in waiting],
        [(str(row[0]), str(row[-2])) for row in rows],
    )
    kept = {place: theirs(waiting[number]) for number, place in places.items()}
    blanks = [""] * (len(headings) - 3)
    return [
        [*headings, *theirs(old_headings)],
        *([*row, *kept.get(place, [""] * len(added))] for place, row in enumerate(rows)),
        *(
            [cell(row, _NAME), *blanks, cell(row, _FILE), _GONE, *theirs(row)]
            for number, row in enumerate(waiting)
            if number not in places
        ),
    ]


def _pair_up(old: list[tuple[str, str]], new: list[tuple[str, str]]) -> dict[int, int]:
    """Find each old row among the new: by its name where that is one pupil's, or else by its file."""
    places: dict[int, int] = {}
    for part in (slice(0, 2), slice(0, 1), slice(1, 2)):  # Both, then the name, then the file.
        free = defaultdict(list)
        for place, key in enumerate(new):
            if place not in places.values() and any(key[part]):
                free[key[part]].append(place)
        for number, old_key in enumerate(old):
            if number not in places and free[old_key[part]]:
                places[number] = free[old_key[part]].pop(0)
    return places


def _is_ours(heading: str, headings: list[str]) -> bool:
    """Whether marking wrote this column, now or at an earlier time."""
    if heading in headings or heading in _WHERE_THERE_ARE_ANY:
        return True
    found = _OF_A_LESSON.fullmatch(heading)
    if found is None:
        return heading.endswith(_BEST_SCORE)
    titles = [title_of(syllabus.bundled_lesson(id)) for id in bundled_files()]
    titles += (other["title"] for other in map(_OF_A_LESSON.fullmatch, headings) if other)
    return found["title"] in titles or found["title"].startswith("Workshop: ")
