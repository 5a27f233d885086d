"""The ways in which a teacher sets the pace, and which lessons that puts before the class."""

from collections.abc import Sequence

from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import lessons_set


def toggle_pause(room: Room) -> None:
    """Pause the class, or let it go on as it was."""
    room.tell(pacing=room.agenda.before_pause if room.agenda.pacing is Pacing.PAUSE else Pacing.PAUSE)


def set_own_pace(room: Room, parts: Sequence[str | Lesson]) -> None:
    """Have each pupil work within these lessons and levels."""
    room.set_work(*parts)
    room.tell(pacing=Pacing.OWN, chosen=tuple(lesson.id for lesson in lessons_set(parts)))


def lessons_at(room: Room, pacing: Pacing) -> list[Lesson]:
    """List the lessons that pupils would be in at a pacing: the chosen ones, or else the projector's."""
    agenda = room.agenda
    projected = [agenda.spot.lesson] if agenda.spot else []
    by_id = {lesson.id: lesson for lesson in room.lessons}
    return [by_id[id] for id in (agenda.chosen if pacing is Pacing.OWN else projected) if id in by_id]
