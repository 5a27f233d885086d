"""What marking gives a teacher: a gradebook, and a report of the class's mistakes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lifeedu.core.files import save_bytes
from lifeedu.core.spreadsheet import Row, csv_bytes
from lifeedu.course import prose
from lifeedu.course.lesson import Lesson
from lifeedu.homework.marking import Marks, questions
from lifeedu.homework.pages import page

_MOST_LISTED = 12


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


def save_results(marks: Marks, gradebook: Path) -> None:
    save_bytes(gradebook, csv_bytes(_gradebook(marks)))
    report = page(
        "report.html",
        pupils=len(marks.counted_papers),
        lessons={lesson for paper in marks.papers for lesson, _ in paper.outcomes | paper.reported},
        mistakes=commonest_mistakes(marks)[:_MOST_LISTED],
        hardest=_hardest_steps(marks)[:_MOST_LISTED],
        coders=[paper for paper in marks.counted_papers if paper.code],
        experimenters=[
            paper.handin for paper in marks.counted_papers if paper.handin and paper.handin.charts
        ],
        troubles=marks.noted_papers,
    )
    save_bytes(report_path(gradebook), report)


def commonest_mistakes(marks: Marks) -> list[ClassMistake]:
    """A pupil who repeats one is counted once."""
    found: dict[object, ClassMistake] = {}
    for paper in marks.counted_papers:
        for (lesson, id), outcome in (paper.outcomes | paper.reported).items():
            title = next(step.title for step in lesson.steps if step.id == id)
            for name, reply in {each.mistake: each.words for each in outcome.tries if not each.right}.items():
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
    handins = (paper.handin for paper in marks.papers if any(own is lesson for own, _ in paper.outcomes))
    is_old = any(handin and handin.format == 1 for handin in handins)
    return f"{lesson.title}, earlier version" if is_old else lesson.title


def _gradebook(marks: Marks) -> Iterator[Row]:
    """Marks are plain numbers: a spreadsheet would take 3/6 for a date."""
    out_of = {lesson: len(questions(lesson)) for lesson in marks.lessons}
    lessons = [f"{_heading(lesson, marks)} (of {out_of[lesson]})" for lesson in marks.lessons]
    has_code = any(paper.code for paper in marks.papers)
    code = ["Pieces of code", "Code that works, as reported"] if has_code else []
    yield ["Name", "Right", "Out of", "Right first time", "Shown", *lessons, *code, "File", "Note"]
    for paper in marks.papers:
        right = [lesson for (lesson, _), outcome in paper.outcomes.items() if outcome.is_right]
        at_once = sum(outcome.is_right_at_once for outcome in paper.outcomes.values())
        shown = sum(outcome.was_shown for outcome in paper.outcomes.values())
        numbers = [
            len(right),
            sum(out_of.values()) - len(paper.excused),
            at_once,
            shown,
            *map(right.count, out_of),
        ]
        if has_code:
            numbers += len(paper.code), len([listing for listing in paper.code if listing.works])
        yield [
            paper.name,
            *(numbers if paper.handin else [""] * len(numbers)),
            paper.file,
            "; ".join(paper.notes),
        ]
