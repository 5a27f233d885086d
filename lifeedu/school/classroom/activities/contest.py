"""A contest is a challenge against the clock. Pupils enter answers, and the teacher's app scores them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import Field, ValidationError

from lifeedu.school.classroom.protocol.agenda import Activity, Agenda, Frozen, Spot
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files, unit_files
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress import workshop
from lifeedu.school.progress.rivals import as_challenge

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import Member, Room

CONTEST = "contest"
GRACE = 2  # Seconds. An answer that was given as the clock ran out is still on its way.
_TOUR = "tour"


class Terms(Frozen):
    """A contest's terms are its activity's details."""

    spot: Spot  # The challenge.
    counts: str = ""  # What it is scored by, since a programming puzzle has two scores.
    ends_at: float  # By the class's clock.
    unused: float = 0  # The seconds that were left, if the teacher has stopped the clock.
    places: dict[str, int] = Field(default_factory=dict)  # Of the winning seats, once it is over.

    @staticmethod
    def in_agenda(agenda: Agenda) -> Terms | None:
        with suppress(ValidationError):
            if agenda.activity and agenda.activity.kind == CONTEST:
                return Terms.model_validate(agenda.activity.details)
        return None


class Entered(Frozen):
    """A pupil enters an answer, as a journal stores it. They send no score."""

    answer: dict[str, Any]


class Placing(NamedTuple):
    """A placing is one pupil's row in the table. Equal scores share a place."""

    place: int
    member: Member
    score: int
    answer: dict[str, Any]


class ContestChapter(NamedTuple):
    """A chapter is some workshop levels, each made a challenge for the fewest of what it `counts`."""

    lesson: Lesson
    counts: str
    steps: list[Step]


def challenges(own_lessons: Sequence[Lesson]) -> list[tuple[Lesson, Step]]:
    """List the challenges of the tour, of each unit, and of any other lessons that the class has."""
    lessons = {id: syllabus.bundled_lesson(id) for id in (_TOUR, *unit_files())}
    lessons |= {lesson.id: lesson for lesson in own_lessons}
    return [(lesson, step) for lesson in lessons.values() for step in lesson.steps if step.challenge]


def chapters() -> list[ContestChapter]:
    """List the workshop's chapters, each once for every thing that its levels count."""
    found: dict[tuple[str, str], ContestChapter] = {}
    for stop in workshop.stops():
        for kind in stop.score_kinds:
            chapter = found.setdefault(
                (stop.lesson.id, kind.counts), ContestChapter(stop.lesson, kind.counts, [])
            )
            chapter.steps.append(as_challenge(stop.step, kind.counts))
    return list(found.values())


def challenge_in(terms: Terms, own_lessons: Sequence[Lesson]) -> tuple[Lesson, Step] | None:
    spot = terms.spot
    lessons = [syllabus.bundled_lesson(spot.lesson)] if spot.lesson in bundled_files() else own_lessons
    for lesson in (lesson for lesson in lessons if lesson.id == spot.lesson):
        for step in (step for step in lesson.steps if step.id == spot.step and step.task):
            if step.challenge:
                return lesson, step
            if step.task and any(kind.counts == terms.counts for kind in step.task.score_kinds):
                return lesson, as_challenge(step, terms.counts)
    return None


def start(room: Room, lesson: Lesson, step: Step, seconds: float) -> None:
    counts = step.challenge.counts if step.challenge else ""
    terms = Terms(spot=Spot(lesson=lesson.id, step=step.id), counts=counts, ends_at=room.clock + seconds)
    room.tell(activity=Activity(kind=CONTEST, details=terms.model_dump(mode="json")))


def bring_back(room: Room) -> None:
    """Put the last contest on again. If its clock was running, it has the time that it had left."""
    activity, clock, _ = room.past[CONTEST]
    ends_at = Terms.model_validate(activity.details).ends_at
    if ends_at > clock:
        details = activity.details | {"ends_at": ends_at + room.clock - clock}
        activity = activity.model_copy(update={"details": details})
    room.tell(activity=activity)


def amend(room: Room, **changes: object) -> None:
    """Change the terms of the contest that is on."""
    if room.agenda.activity and (terms := Terms.in_agenda(room.agenda)):
        details = terms.model_copy(update=changes).model_dump(mode="json")
        room.tell(activity=room.agenda.activity.model_copy(update={"details": details}))


def table(room: Room, step: Step) -> list[Placing]:
    """Rank each pupil's best answer that came in time, as far as they have been judged."""
    activity, terms, challenge = room.agenda.activity, Terms.in_agenda(room.agenda), step.challenge
    if not (activity and terms and challenge):
        return []
    bests: dict[Member, tuple[int, float, dict[str, Any]]] = {}
    for member, entry, entered in room.contributions(activity.id, Entered):
        arrival = member.arrivals.get((entry.subject, entry.id), 0)
        judged = (
            room.verdicts.on(member.seat, step, entered.answer) if arrival <= terms.ends_at + GRACE else None
        )
        score = judged.feedback.score if judged else None
        if score is not None and challenge.beats(score, bests[member][0] if member in bests else None):
            bests[member] = score, arrival, entered.answer
    sign = -1 if challenge.best == "highest" else 1
    ranked = sorted(bests.items(), key=lambda each: (sign * each[1][0], each[1][1]))
    scores = [score for _, (score, _, _) in ranked]
    return [Placing(scores.index(score) + 1, member, score, answer) for member, (score, _, answer) in ranked]


def clock_face(seconds: float) -> str:
    """Write the time that is left, rounded up so that 0:00 means that it is over.

    >>> clock_face(299.2), clock_face(-3)
    ('5:00', '0:00')
    """
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    return f"{minutes}:{rest:02}"
