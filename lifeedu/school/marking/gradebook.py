"""The gradebook is a CSV file with a row for each paper. These are the columns that marking writes."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from lifeedu.core.spreadsheet import Row
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files
from lifeedu.school.course.lesson import Lesson, Step, questions, title_of
from lifeedu.school.homework.handin import FORMAT
from lifeedu.school.marking.papers import Marks, Paper, StepId

Column = Callable[[Paper], int | str]

NAME, FILE, NOTE = "Name", "File", "Note"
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
_OF_A_LESSON = re.compile(r"(?P<title>.*?)(, earlier version|, first version|, solved)? \(of \d+\)")


def gradebook_table(marks: Marks) -> tuple[list[str], list[Row]]:
    """Give the headings and the rows. Marks are plain numbers, since a spreadsheet takes 3/6 for a date."""
    columns = [*_ALWAYS.items(), *_lesson_columns(marks), *_other_columns(marks)]
    rows: list[Row] = [
        [
            paper.name,
            *(value(paper) if paper.has_marks else "" for _, value in columns),
            paper.file,
            "; ".join(paper.notes),
        ]
        for paper in marks.papers
    ]
    return [NAME, *(heading for heading, _ in columns), FILE, NOTE], rows


def is_like_our_heading(heading: str) -> bool:
    """Guess whether marking wrote a column, in a gradebook that came with no list of them."""
    titles = (title_of(syllabus.bundled_lesson(id)) for id in bundled_files())
    found = _OF_A_LESSON.fullmatch(heading)
    is_of_a_lesson = found is not None and (
        found["title"].startswith("Workshop: ") or found["title"] in titles
    )
    return is_of_a_lesson or heading in (NAME, *_ALWAYS, *_WHERE_THERE_ARE_ANY, FILE, NOTE)


def _lesson_columns(marks: Marks) -> Iterator[tuple[str, Column]]:
    scored = {key for paper in marks.papers for key in paper.found.puzzle_scores}
    for lesson in marks.lessons:
        if asked := marks.asked_among(lesson, questions(lesson)):
            yield f"{_heading(lesson, marks)} (of {len(asked)})", partial(_right_in, lesson)
        if boards := marks.asked_among(lesson, (step for step in lesson.steps if step.practice)):
            yield f"{title_of(lesson)}, solved (of {len(boards)})", partial(_solved_in, lesson, boards)
        for step in lesson.steps:
            if step.challenge and any((lesson, step.id) in paper.found.scores for paper in marks.papers):
                yield f"{step.title}, best score", partial(_score_at, lesson, step)
            for key in (((lesson, step.id), counts) for counts in ("line", "instruction")):
                if key in scored:
                    yield f"{step.title}, fewest {key[1]}s", partial(_puzzle_score, key)


def _right_in(lesson: Lesson, paper: Paper) -> int:
    return sum(outcome.is_right for (own, _), outcome in paper.found.outcomes.items() if own is lesson)


def _solved_in(lesson: Lesson, boards: list[Step], paper: Paper) -> int | str:
    if paper.cover and paper.cover.format < FORMAT:  # It did not tell a solved board from a shown one.
        return ""
    outcomes = (paper.found.practice.get((lesson, step.id)) for step in boards)
    return sum(outcome.is_right for outcome in outcomes if outcome)


def _score_at(lesson: Lesson, step: Step, paper: Paper) -> int | str:
    return paper.found.scores.get((lesson, step.id), "")


def _puzzle_score(key: tuple[StepId, str], paper: Paper) -> int | str:
    return paper.found.puzzle_scores.get(key, "")


def _heading(lesson: Lesson, marks: Marks) -> str:
    """Name a lesson's column. In a class with two versions of the app, a lesson has a column for each."""
    formats = {
        other: max(paper.cover.format for paper in marks.papers if paper.cover and other in paper.lessons)
        for other in marks.lessons
        if other.id == lesson.id
    }
    newer = [format for format in formats.values() if format > formats[lesson]]
    return lesson.title + ("", ", earlier version", ", first version")[min(len(newer), 2)]


def _other_columns(marks: Marks) -> Iterator[tuple[str, Column]]:
    """Give the columns for hints, and for work that earns no mark, where there is any."""
    wanted = {heading for heading, value in _WHERE_THERE_ARE_ANY.items() if any(map(value, marks.papers))}
    if any(step.task and step.task.IS_WRITING for lesson in marks.lessons for step in lesson.steps):
        wanted.add("Written answers")
    if "Pieces of code" in wanted:
        wanted.add("Code that works, as reported")
    return ((heading, value) for heading, value in _WHERE_THERE_ARE_ANY.items() if heading in wanted)
