"""A page for each pupil: their answers, their writing and their work."""

from typing import NamedTuple

from lifeedu.core.words import counted
from lifeedu.course import prose
from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.tasks.base import CellsAnswer
from lifeedu.course.tasks.levels import DesignAnswer, Level
from lifeedu.course.tasks.picking import Click
from lifeedu.course.tasks.questions import ChoiceAnswer, Choose
from lifeedu.course.tasks.writing import Explain
from lifeedu.homework.pages import page
from lifeedu.homework.papers import Marks, Outcome, Paper, Try, questions
from lifeedu.homework.puzzles import Figure

_LONGEST_ANSWER = 400  # Characters.
_LARGEST_DRAWN = 24  # Cells a side.


class Given(NamedTuple):
    """One try."""

    words: str
    figure: Figure | None
    mistake: str


class Line(NamedTuple):
    step: Step
    result: str
    tries: list[Given]


class Writing(NamedTuple):
    step: Step
    look_for: str
    versions: list[str]


def pupil_pages(marks: Marks) -> bytes:
    papers = [paper for paper in marks.papers if paper.handin and not paper.is_copy]
    return page("pupils.html", papers=papers, lines=_lines, writings=_writings, plain=prose.plain)


def _writings(paper: Paper, lesson: Lesson) -> list[Writing]:
    return [
        Writing(step, step.task.look_for, paper.writing.get((lesson, step.id), []))
        for step in lesson.steps
        if isinstance(step.task, Explain)
    ]


def _lines(paper: Paper, lesson: Lesson) -> list[Line]:
    lines = []
    for step in questions(lesson):
        outcome = paper.outcomes.get((lesson, step.id))
        if outcome:
            lines.append(Line(step, _result(outcome), [_given(step, each) for each in outcome.tries]))
        elif (lesson, step.id) in paper.excused:
            lines.append(Line(step, "Changed since, so left out", []))
        else:
            lines.append(Line(step, "Not answered", []))
    return lines


def _result(outcome: Outcome) -> str:
    if outcome.was_shown:
        return "Shown"
    if outcome.is_right_at_once:
        return "Right first time"
    words = "Wrong"
    if outcome.is_right:
        words = "Right" if outcome.tries[0].feedback.right else "Right in the end"
    if outcome.hints:
        words += f", with {counted(outcome.hints, 'hint')}"
    return f"{words}, after a Reset" if outcome.was_missed_before else words


def _given(step: Step, tried: Try) -> Given:
    answer, task, world = tried.answer, step.task, step.scene.world
    words, figure = "", None
    if isinstance(answer, ChoiceAnswer) and isinstance(task, Choose) and answer.option in task.by_id:
        words = task.by_id[answer.option].words
    elif isinstance(answer, DesignAnswer) and isinstance(task, Level):
        words = task.in_words(len(answer.design.pieces))
    elif isinstance(answer, CellsAnswer) and max(world.box.width, world.box.height) <= _LARGEST_DRAWN:
        if isinstance(task, Click):
            figure = Figure.of(world, letters=dict.fromkeys(answer.cells, "●"))
        else:
            figure = Figure.of(world.holding(answer.cells))
    elif isinstance(answer, CellsAnswer):
        words = f"{len(answer.cells):,} live"
    elif answer is not None:
        (value, *_) = dict(answer).values()
        if isinstance(value, frozenset) and all(isinstance(each, str) for each in value):
            value = f"on: {', '.join(sorted(value)) or 'none'}"
        words = str(value) if isinstance(value, str | int) else "coloured the cells"
    # A choice's or a number's mistake only says it again.
    mistake = (
        "wrong" if tried.feedback.mistake.startswith(("chose “", "answered ")) else tried.feedback.mistake
    )
    return Given(words[:_LONGEST_ANSWER], figure, mistake)
