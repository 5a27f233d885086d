"""A page for each pupil: their answers, their writing and their work."""

from collections.abc import Callable
from typing import NamedTuple

from lifeedu.core.words import counted
from lifeedu.school.course.lesson import Lesson, Step, questions, title_of
from lifeedu.school.marking.answers import MarkedBoard, drawn, in_words
from lifeedu.school.marking.papers import Judged, Marks, Outcome, Paper
from lifeedu.school.printing.pages import page
from lifeedu.school.progress.standing import Standing
from lifeedu.school.writing import prose

_LARGEST_DRAWN = 24  # Cells a side.
_NOT_ANSWERED = "Not answered"


class Given(NamedTuple):
    """One of a pupil's tries, as their page shows it: in words or on a board, with its mistake."""

    words: str
    board: MarkedBoard | None
    mistake: str


class StepLine(NamedTuple):
    """One step on a pupil's page: its title, how it went, and each try."""

    title: str
    result: str
    tries: list[Given]


class Writing(NamedTuple):
    """A step that asks for writing, with each version of the pupil's answer and its label."""

    step: Step
    look_for: str
    versions: list[tuple[str, str]]


def pupil_pages(marks: Marks, attachments_folder: str) -> bytes:
    """Make one web page, with a part for each pupil who has marks."""
    shown: dict[int, Given] = {}  # A class gives few different answers.

    def given(judged: Judged) -> Given:
        if id(judged) not in shown:
            shown[id(judged)] = _given(judged)
        return shown[id(judged)]

    return page(
        "pupils.html",
        papers=[paper for paper in marks.papers if paper.has_marks],
        lessons_of=_lessons_of,
        lines=lambda paper, lesson: _lines(marks, paper, lesson, given),
        writings=_writings,
        plain=prose.plain,
        title_of=title_of,
        attachments_folder=attachments_folder,
    )


def _lessons_of(paper: Paper) -> list[Lesson]:
    """List the lessons that the marks are out of, and any other with a review, a guess or a score in it."""
    found = paper.found
    others = (lesson for lesson, _ in (*found.practice, *found.scores, *found.predictions))
    return list(dict.fromkeys([*paper.lessons, *others]))


def _writings(paper: Paper, lesson: Lesson) -> list[Writing]:
    return [
        Writing(step, step.task.marking_notes, paper.found.writing.get((lesson, step.id), []))
        for step in lesson.steps
        if step.task and step.task.IS_WRITING
    ]


def _lines(marks: Marks, paper: Paper, lesson: Lesson, given: Callable[[Judged], Given]) -> list[StepLine]:
    """Make a line for each question, and for each unmarked step that the pupil took.

    Give no lines at all if every one would say "Not answered".
    """
    lines = []
    found = paper.found
    asked = marks.asked_among(lesson, questions(lesson))
    for step in lesson.steps:
        place = lesson, step.id
        if step in asked and (outcome := found.outcomes.get(place)):
            lines.append(StepLine(step.title, _result(outcome), list(map(given, outcome.tries))))
        elif step in asked:
            lines.append(
                StepLine(
                    step.title, "Changed since, so left out" if place in found.excused else _NOT_ANSWERED, []
                )
            )
        elif guess := found.predictions.get(place):
            lines.append(StepLine(step.title, "A prediction: no mark", [given(guess)]))
        elif step.challenge and place in found.scores:
            lines.append(
                StepLine(step.title, f"Best: {counted(found.scores[place], step.challenge.counts)}", [])
            )
        if votes := found.earlier_votes.get(place):
            lines.append(StepLine(f"{step.title}, earlier votes", "No mark", list(map(given, votes))))
        if outcome := found.practice.get(place):
            title = step.title if step.practice else f"{step.title}, on fresh boards"
            lines.append(StepLine(title, f"{_result(outcome)}: no mark", list(map(given, outcome.tries))))
    for (own, id), step in found.retired.items():
        if own is lesson and (outcome := found.outcomes.get((own, id))):
            title = f"{step.title}, from an earlier version"
            lines.append(StepLine(title, _result(outcome), list(map(given, outcome.tries))))
    return lines if any(line.result != _NOT_ANSWERED for line in lines) else []


def _result(outcome: Outcome) -> str:
    if outcome.was_shown:
        return Standing.SHOWN
    if outcome.is_right_at_once:
        return Standing.FIRST_TIME
    words: str = Standing.WITH_HELP if outcome.is_right else "Wrong"
    if outcome.hints:
        words += f" ({counted(outcome.hints, 'hint')})"
    return f"{words}, after a Reset" if outcome.was_missed_before else words


def _given(judged: Judged) -> Given:
    task = judged.step.task
    feedback = judged.feedback
    is_drawn = task is not None and task.HAS_DRAWN_ANSWER and judged.answer is not None
    board = drawn(judged).board if is_drawn else None
    if board and max(board.size) > _LARGEST_DRAWN:
        board = None
    mistake = "wrong" if feedback.repeats_the_answer else feedback.mistake
    return Given("" if board else in_words(judged.step, judged.answer), board, mistake)
