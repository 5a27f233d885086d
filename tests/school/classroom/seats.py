"""Members who have no connection, put straight into a room, for tests that need many pupils quickly."""

from lifeedu.school.classroom.protocol.agenda import Spot
from lifeedu.school.classroom.teacher.room import Member
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.tasks.base import CellsAnswer
from tests.school.classroom.rig import answer


def seat(room, name, lesson=None, step=None, is_here=True):
    member = room.members[f"seat-{len(room.members)}"] = Member(f"seat-{len(room.members)}")
    member.name, member.is_here = name, is_here
    member.spot = Spot(lesson=lesson.id, step=step.id) if step else None
    room.revision += 1
    return member


def miss(pupil, lesson, step, times=1):
    """Give different wrong answers at a step that is answered with cells."""
    for number in range(times):
        answer(pupil, lesson, step, CellsAnswer(cells=frozenset({(number % 4, number // 4)})))


def scribe(pupil, lesson, step):
    return Progress(pupil.journal).at(lesson, step)


def step_of(lesson, id):
    return next(step for step in lesson.steps if step.id == id)
