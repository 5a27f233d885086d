"""What a pupil has made, and the stars that it has earned."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.judging.world import World
from lifeedu.school.progress.records import Records, StepRecord, Try
from lifeedu.school.tasks.base import Answer


class Made(NamedTuple):
    """A pupil's own right answer to a task that has many, such as a board, a circuit or a program."""

    step: Step
    answer: Answer
    world: World  # As the answer leaves it.
    score: int | None


def made_at(records: Records, lesson: Lesson, step: Step, among: Container[str] | None = None) -> Made | None:
    """Find the best thing that was made at a step, or else the latest. An answer that was shown is not one.

    `among` has the ids of the tries to choose from, if that is not all of them.
    """
    task = step.task
    if task is None or not (task.HAS_MANY_SOLUTIONS or task.IS_WRITING):
        return None
    for each in best_first(records.of(lesson, step), among):
        with suppress(LifeError):  # The file has been edited by hand.
            answer = task.read_answer(each.answer or {}, step.scene.world)
            return Made(step, answer, task.built(answer, step.scene.world), each.score)
    return None


def found_alone(record: StepRecord) -> list[Try]:
    return [each for each in record.own_tries if each.has_passed and not each.is_after_shown]


def best_first(record: StepRecord, among: Container[str] | None = None) -> list[Try]:
    """List the right tries that have the best score, or failing those all of them, the latest first."""
    tries = [each for each in found_alone(record) if among is None or each.id in among]
    return ([each for each in tries if each.score == record.best] or tries)[::-1]


def made_in(records: Records, lesson: Lesson, among: Container[str] | None = None) -> Iterator[Made]:
    return filter(None, (made_at(records, lesson, step, among) for step in lesson.steps))


def earns_a_star(step: Step, best: int | None) -> bool:
    """Tell whether a score earns a star: it meets a challenge's target, or a level's par."""
    if best is None or step.task is None:
        return False
    if step.challenge:
        return step.challenge.is_met_by(best)
    return step.task.par is not None and best <= step.task.par
