"""A teacher who starts a class in the app, as a user does, and pupils who have no window."""

import secrets
import socket
import time

import ifaddr

from lifeedu.school.classroom import site
from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.school.classroom.teacher import hosting
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.screens.frame.places import Place
from lifeedu.storage.journal import Journal
from lifeedu.storage.pupils import Ticket
from tests.school.classroom.rig import PATIENCE, answer


def adapters(**hosts):
    return [ifaddr.Adapter(name, name, [ifaddr.IP(host, 24, name)]) for name, host in hosts.items()]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Host:
    """The computer has no network, so its hub listens only on loopback, at any free port."""

    def __init__(self, open_app, monkeypatch, folder):
        (folder / "page").mkdir()
        (folder / "page" / "index.html").write_text("the site")
        monkeypatch.setattr(site, "ready_site", lambda: folder / "page")
        monkeypatch.setattr(ifaddr, "get_adapters", list)
        monkeypatch.setattr(hosting, "USUAL_PORT", 0)
        monkeypatch.setattr(hosting, "_SPARE_PORTS", 0)
        self._open_app = open_app
        self.pupils = []
        self.open_app()

    def open_app(self):
        """Open the app afresh. To a class, that is as if the last one had been killed."""
        self.user = self._open_app(has_opengl=False)
        self.user.shell.go(Place.CLASS)
        self.user.app.photograph()

    @property
    def room(self):
        return self.user.shell.room

    @property
    def classes(self):
        return self.user.app.screens.teaching._timetable.file.value.classes

    def do(self, *clicks):
        for click in clicks:
            self.user.click(click)
            self.until(lambda: self.user.shell.job is None)

    def until(self, happened):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, f"it never happened\n{self.user.text}"
            for pupil in self.pupils:
                pupil.tick()
            self.user.app.frame(0)
            time.sleep(0.002)
        self.user.wait(0)

    def join(self, name):
        """Join on a new device, and wait until the teacher has heard of it."""
        room = self.room
        ticket = Ticket(address=room.address, code=room.code, name=name, token=secrets.token_urlsafe(32))
        knocks = len(room.knocks)
        self.pupils.append(pupil := Membership(ticket, Journal()))
        self.until(
            lambda: (
                pupil.attendance is Attendance.OUT
                or len(room.knocks) > knocks
                or (pupil.seated and pupil.seated.seat in [each.seat for each in room.here])
            )
        )
        return pupil

    def answer_a_question(self, pupil):
        lesson = syllabus.bundled_lesson("rules")
        self.room.set_work(lesson)
        self.until(lambda: pupil.lessons)
        answer(pupil, lesson, questions(lesson)[0])
        self.until(lambda: pupil.is_all_sent and list(self.room.members[pupil.seated.seat].journal))

    def end(self):
        self.do("class/end", "end/end")

    def close(self):
        for pupil in self.pupils:
            pupil.leave()
