"""A vote is a pupil's answer in a poll. It is a contribution, whose topic is the poll's id."""

from typing import Annotated, Any

from pydantic import Field, ValidationError

from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol.agenda import Frozen, Spot
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.tasks.base import Answer
from lifeedu.storage.journal import Entry

_Coordinate = Annotated[float, Field(ge=-1e12, le=1e12)]
_MOST_POINTS = 100


class Vote(Frozen):
    """A vote holds an answer as a journal stores it, and any curve that was sketched with it."""

    answer: dict[str, Any]
    sketch: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Field(max_length=_MOST_POINTS)] = ()
    is_at_the_close: bool = False  # The device sent it for the pupil, on hearing that the poll had closed.


def spot_of(lesson: Lesson, step: Step) -> Spot:
    return Spot(lesson=lesson.id, step=step.id)


def is_polled(step: Step) -> bool:
    """Say whether a class answers a step in a poll. In a review, each pupil has a board of their own."""
    return step.task is not None and step.task.can_be_tallied and not step.practice


def answer_in(entry: Entry, step: Step) -> Answer | None:
    """Read a vote's answer, or give None if the lesson player would not have taken it."""
    task, world = step.task, step.scene.world
    if task is None:
        return None
    try:
        answer: Answer = task.read_answer(Vote.model_validate_json(entry.text).answer, world)
    except (ValidationError, LifeError):
        return None
    return None if task.objection(answer, world) else answer
