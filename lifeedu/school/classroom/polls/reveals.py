"""The teacher's record of each reveal, which shows up an answer that came only after the class had seen it.

A device that is with the class takes the mark away itself. One that has left knows nothing of the reveal.
Its answer may still be honest, so it keeps its mark, and the teacher is told.
"""

from collections.abc import Iterator, Sequence

from lifeedu.school.classroom.polls.votes import spot_of
from lifeedu.school.classroom.protocol.agenda import Frozen, Spot
from lifeedu.school.classroom.protocol.contributions import contribute, contributions_in
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.records import Records
from lifeedu.storage.journal import Journal

_TOPIC = "reveals"


class RevealNote(Frozen):
    """A reveal's note says which tries had arrived by then. It holds no name and no pupil's answer."""

    spot: Spot
    question: str  # The step's digest.
    arrived: dict[str, tuple[str, ...]]  # For each seat that had come to the meeting: the ids of its tries.


def note_reveal(journal: Journal, room: Room, lesson: Lesson, step: Step) -> None:
    arrived = {
        seat: tuple(each.id for each in member.records.of(lesson, step).own_tries)
        for seat, member in room.members.items()
        if member.has_come
    }
    if arrived and step.earns_a_mark:
        note = RevealNote(spot=spot_of(lesson, step), question=step.digest, arrived=arrived)
        contribute(journal, room.class_id, _TOPIC, note)


class Reveals:
    """The reveals that one class has had, as the teacher's journal has them."""

    def __init__(self, journal: Journal, class_id: str) -> None:
        self._notes = [note for _, note in contributions_in(journal, class_id, _TOPIC, RevealNote)]

    def is_late(self, seat: str, records: Records, lesson: Lesson, step: Step) -> bool:
        """Say whether a seat's mark rests on an answer that came after a reveal, and was no vote."""
        tries = records.of(lesson, step).own_tries
        earning = [each for each in tries if each.has_passed and not each.is_after_shown]
        if not earning or any(each.was_held for each in earning):
            return False
        asked = spot_of(lesson, step), step.digest
        notes = (note for note in self._notes if (note.spot, note.question) == asked and seat in note.arrived)
        return any(all(each.id not in note.arrived[seat] for each in earning) for note in notes)

    def remarks_on(self, seat: str, records: Records, lessons: Sequence[Lesson]) -> Iterator[str]:
        for lesson in lessons:
            for step in lesson.steps:
                if self.is_late(seat, records, lesson, step):
                    yield f"the answer to “{step.title}” came only after the class was shown it"
