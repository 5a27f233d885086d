"""How much there is to do in some lessons. A teacher and a pupil are told in the same words."""

from collections.abc import Iterable, Sequence

from lifeedu.core.words import counted
from lifeedu.school.course.lesson import Lesson, Step, questions


def tasks_in(lessons: Iterable[Lesson]) -> list[tuple[Lesson, Step]]:
    """List the steps that a pupil should do: all that ask something, except guesses and challenges."""
    steps = ((lesson, step) for lesson in lessons for step in lesson.steps)
    return [
        (lesson, step)
        for lesson, step in steps
        if step.task and not (step.challenge or step.task.is_prediction)
    ]


def tasks_in_words(tasks: Sequence[tuple[Lesson, Step]]) -> str:
    """Count some tasks, as in “14 marks, and 5 tasks with no mark”."""
    marks = len([step for lesson, step in tasks if step in questions(lesson)])
    parts = [counted(marks, "mark")] if marks or not tasks else []
    if others := len(tasks) - marks:
        parts.append(f"{counted(others, 'task')} with no mark")
    return ", and ".join(parts)
