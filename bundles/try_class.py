"""Be a teacher and a pupil on the hub at some address, and pass one answer between them.

`try_windows.py` runs this against the download's hub.
"""

import secrets
import sys
import time
from collections.abc import Callable

from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.scribe import Progress
from lifeedu.storage.journal import Journal
from lifeedu.storage.pupils import Ticket

_PATIENCE = 60  # Seconds.


def wait_until(what: str, has_happened: Callable[[], object], *ends: Room | Membership) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not has_happened():
        if time.monotonic() > deadline:
            sys.exit(f"This never happened: {what}.")
        for end in ends:
            end.tick()
        time.sleep(0.01)


def main(address: str) -> None:
    lesson = syllabus.bundled_lesson("rules")
    step = questions(lesson)[0]
    assert step.task
    room = Room(address, secrets.token_urlsafe(32), "9B")
    wait_until("the class opens", lambda: room.is_open, room)
    room.set_work(lesson)
    ticket = Ticket(address=address, code=room.code, name="Łucja", token=secrets.token_urlsafe(32))
    pupil = Membership(ticket, Journal())
    wait_until("the pupil joins", lambda: pupil.attendance is Attendance.IN and room.members, room, pupil)
    [member] = room.members.values()
    progress = Progress(pupil.journal)
    attempt = Attempt(step, progress.at(lesson, step))
    attempt.change(step.task.solution(attempt.world))
    attempt.submit()
    progress.note_verdicts(waits=True)
    wait_until("the answer arrives", lambda: member.records.of(lesson, step).tries, room, pupil)
    wait_until("the hub acknowledges it", lambda: pupil.is_all_sent, room, pupil)
    if member.name == ticket.name:
        print("The teacher has the answer.")


if __name__ == "__main__":
    main(sys.argv[1])
