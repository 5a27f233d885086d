"""A whole class on loopback: a real hub, the teacher's end, and pupils who have no window."""

import secrets
import time

from lifeedu.school.classroom.hub.server import LOOPBACK, Hub
from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.school.classroom.site_builder.stamp import STAMP, stamp_for
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.scribe import Progress
from lifeedu.screens.frame.places import Place
from lifeedu.storage.journal import Journal
from lifeedu.storage.pupils import Ticket

PATIENCE = 30  # Seconds.


class Rig:
    def __init__(self, folder, site=None):
        self.folder, self.site = folder / "hub", site or folder / "site"
        if site is None:
            self.site.mkdir(exist_ok=True)
            (self.site / "index.html").write_text("the site")
            (self.site / STAMP).write_bytes(stamp_for(["index.html"]))
        self.hub = Hub(self.folder, self.site, port=0)
        self.address = self.hub.address_at(LOOPBACK)
        self.key = secrets.token_urlsafe(32)
        self.ends = []  # Each room and membership that no app ticks.
        self.user = None  # The one app, if there is one: a process has only one queue of events.
        self.room = self.open_room(self.key)

    def open_room(self, key, title="9B"):
        room = Room(self.address, key, title)
        self.ends.append(room)
        self.until(lambda: room.is_open or room.refusal)
        return room

    def ticket(self, name, code=None, token=None):
        code = self.room.code if code is None else code
        return Ticket(address=self.address, code=code, name=name, token=token or secrets.token_urlsafe(32))

    def join(self, name, journal=None, **ticket):
        """Join a pupil, and wait until they are in, or knocking, or refused."""
        pupil = Membership(self.ticket(name, **ticket), journal or Journal())
        self.ends.append(pupil)
        self.until(lambda: pupil.attendance is not Attendance.JOINING)
        if pupil.seated and pupil.ticket.code == self.room.code:
            self.until(lambda: pupil.seated.seat in self.room.members)
        return pupil

    def member(self, pupil):
        return self.room.members[pupil.seated.seat]

    def teach_in(self, user):
        """Give the class to an app, as its teacher."""
        self.user = user
        self.ends.remove(self.room)
        user.shell.room = self.room
        user.shell.go(Place.CLASS)
        user.wait(0)

    def attend_in(self, user, name):
        """Have an app join the class, as a pupil."""
        self.user = user
        user.shell.membership = pupil = Membership(self.ticket(name), user.shell.store.journal)
        self.until(lambda: pupil.attendance is Attendance.IN and pupil.seated.seat in self.room.members)
        return pupil

    def until(self, happened):
        """Let the network work until something has happened. No time passes in the app."""
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, f"it never happened\n{self.user.text if self.user else ''}"
            for end in self.ends:
                end.tick()
            if self.user:
                self.user.app.frame(0)
            time.sleep(0.002)

    def settle(self):
        """Wait until everyone has the agenda, the teacher has everyone's work, and all of it is judged."""
        pupils = [*self.ends, self.user.shell.membership] if self.user else self.ends
        pupils = [
            each for each in pupils if isinstance(each, Membership) and each.attendance is Attendance.IN
        ]

        def is_in_step(pupil):
            copy = self.member(pupil).journal
            has_arrived = all(copy.about(each) == pupil.journal.about(each) for each in pupil._subjects())
            is_told = (pupil.agenda, pupil.assignment) == (self.room.agenda, self.room.assignment)
            return is_told and pupil.is_all_sent and has_arrived

        self.until(lambda: all(map(is_in_step, pupils)) and not self.room.verdicts.is_busy)
        if self.user:
            self.user.wait(0)

    def close(self):
        for end in (*self.ends, self.room):
            end.line.close()
        self.hub.stop()


def answer(pupil, lesson, step, given=None):
    """Answer a step in a pupil's journal as the lesson player would: rightly, if no answer is given."""
    progress = Progress(pupil.journal)
    attempt = Attempt(step, progress.at(lesson, step))
    attempt.change(step.task.solution(attempt.world) if given is None else given)
    assert attempt.submit(), attempt.nudge
    progress.note_verdicts(waits=True)
