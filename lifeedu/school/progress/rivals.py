"""A workshop level as something to compete at, with a friend by a link or in a class's contest."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from lifeedu.core.errors import LifeError, quoted
from lifeedu.labs.workshop.processor_puzzle import is_a_working_processor
from lifeedu.school.course.lesson import Step
from lifeedu.school.progress import workshop
from lifeedu.school.progress.workshop import BenchStop, Stop
from lifeedu.school.tasks.open_ended import Challenge, OpenEnded
from lifeedu.school.tasks.programming import ProgramAnswer
from lifeedu.storage.shared_work import SharedPass


class Rival(NamedTuple):
    """A rival is someone else's answer to a level, with the scores that this app has worked out for it."""

    stop: Stop
    answer: Any
    scores: tuple[int, ...]


def rival_in(work: SharedPass) -> Rival:
    """Judge and score the answer in a link. Raise `LifeError` unless it passes."""
    stop = next((stop for stop in workshop.stops() if stop.step.id == work.level and stop.most_stars), None)
    if stop is None:
        raise LifeError(f"this lifeedu has no level {quoted(work.level)}")
    world = stop.step.scene.world
    try:
        answer: Any = stop.level.read_answer(work.answer, world)
    except LifeError as error:
        raise LifeError("its answer does not fit its level") from error
    if isinstance(answer, ProgramAnswer):
        answer = ProgramAnswer(text=answer.text)  # Whatever it claims, it is for today's computer.
    is_processor = isinstance(stop, BenchStop) and is_a_working_processor(stop.level.puzzle, answer.design)
    if not (is_processor or stop.level.judge(answer, world).right):
        raise LifeError("its answer does not pass its level")
    return Rival(stop, answer, stop.scores(answer))


@cache
def as_challenge(step: Step, counts: str) -> Step:
    """Make a level's step into a challenge for the fewest of one thing that it counts, such as “block”."""
    assert isinstance(step.task, OpenEnded)
    challenge = Challenge(measure="", best="lowest", counts=counts)
    return replace(step, task=step.task.model_copy(update={"challenge": challenge}))
