"""The overview has every pupil against some steps: how each step went, where they are, and who is stuck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from time import monotonic
from typing import NamedTuple

from lifeedu.school.classroom.protocol.agenda import Pacing, PollPhase
from lifeedu.school.classroom.teacher.assessment import Assessment, assess
from lifeedu.school.classroom.teacher.room import Member, Room
from lifeedu.school.classroom.teacher.stuck import misses_at, why_stuck
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.records import StepRecord
from lifeedu.school.progress.standing import Standing


class LessonStep(NamedTuple):
    """One step of one lesson, by its position there."""

    lesson: Lesson
    position: int

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.position]


def steps_of(lesson: Lesson) -> tuple[LessonStep, ...]:
    return tuple(LessonStep(lesson, position) for position in range(len(lesson.steps)))


class MemberRow(NamedTuple):
    """A member's row of the overview. Two rows that are equal look the same."""

    seat: str
    name: str
    is_here: bool
    at: LessonStep | None  # The step on their screen, which need not be one of those asked for.
    trouble: str  # Why they are stuck there, if they are.
    standings: tuple[Standing, ...]
    misses: int = 0  # At the step on their screen.
    has_left: bool = False


class StepSummary(NamedTuple):
    """How the whole class stands at one step."""

    standings: Counter[Standing]
    stuck: int

    @property
    def finished(self) -> int:
        return self.standings.total() - self.standings[Standing.TO_DO] - self.standings[Standing.TRYING]


def summaries(rows: Sequence[MemberRow], steps: Sequence[LessonStep]) -> list[StepSummary]:
    stuck = Counter(row.at for row in rows if row.trouble)
    return [
        StepSummary(Counter(row.standings[number] for row in rows), stuck[step])
        for number, step in enumerate(steps)
    ]


class _Assessor:
    """An assessor keeps one member's assessments, and makes one again only if it may have changed."""

    def __init__(self, room: Room, member: Member) -> None:
        self._room = room
        self.member = member
        self._made: dict[LessonStep, tuple[int, StepRecord, Assessment]] = {}  # With the journal's revision.

    def at(self, where: LessonStep) -> Assessment:
        member, revision = self.member, self.member.journal.revision
        made_at, made_from, assessment = self._made.get(where, (-1, None, Assessment()))
        if made_at != revision or not assessment.is_whole:
            record = member.records.of(where.lesson, where.step)
            if record is not made_from or not assessment.is_whole:
                assessment = assess(self._room.verdicts, member.seat, where.step, record)
            self._made[where] = revision, record, assessment
        return assessment


class Overview:
    """An overview of a room. It is cheap to ask in every frame, and goes by the teacher's clock alone."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._assessors: dict[str, _Assessor] = {}
        self._made_for: object = None
        self._rows: list[MemberRow] = []

    def rows(self, steps: tuple[LessonStep, ...] = ()) -> list[MemberRow]:
        """Give each member's row for these steps, in the order of joining."""
        wanted = self._room.revision, int(monotonic()), steps
        if wanted != self._made_for:
            self._made_for = wanted
            self._rows = list(self._make_rows(steps))
        return self._rows

    def _make_rows(self, steps: tuple[LessonStep, ...]) -> Iterable[MemberRow]:
        room = self._room
        self._assessors = {
            seat: self._assessors.get(seat) or _Assessor(room, member)
            for seat, member in room.members.items()
        }
        known = {(each.lesson.id, each.step.id): each for own in room.lessons for each in steps_of(own)}
        spot = room.agenda.spot
        is_following = room.agenda.working_pace is Pacing.FOLLOW
        projected = known.get((spot.lesson, spot.step)) if spot and is_following else None
        now = room.halted_at if room.agenda.is_halted else monotonic()
        began = max(room.resumed_at, self._when_half_had_finished(projected, now) if projected else 0)
        poll = room.agenda.poll
        is_past_asking = room.agenda.is_revealed or (poll is not None and poll.phase is not PollPhase.ASKING)
        for seat, assessor in self._assessors.items():
            member = assessor.member
            at = known.get((member.spot.lesson, member.spot.step)) if member.spot else None
            trouble, misses = "", 0
            if at and member.is_here and not (at == projected and is_past_asking):
                quiet = now - max(began, member.arrived_at, member.worked_at)
                trouble = why_stuck(at.step, assessor.at(at), quiet)
                misses = misses_at(at.step, assessor.at(at))
            standings = tuple(assessor.at(each).standing for each in steps)
            yield MemberRow(
                seat, member.name, member.is_here, at, trouble, standings, misses, member.has_left
            )

    def _when_half_had_finished(self, projected: LessonStep, now: float) -> float:
        """Find when half of those here had finished the projector's step, or give `now` if they have not.

        Until then a quiet pupil may only be listening to the teacher.
        """
        here = [each for each in self._assessors.values() if each.member.is_here]
        times = sorted(each.member.worked_at for each in here if each.at(projected).is_over)
        half = max((len(here) + 1) // 2, 1)
        return times[half - 1] if len(times) >= half else now
