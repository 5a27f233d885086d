"""A class whose hub is `lifeedu serve`, in another process that can be killed. A benchmark uses it too."""

import json
import random
import secrets
import subprocess
import sys
import time
from collections import Counter
from typing import NamedTuple
from urllib.parse import urlsplit

from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.school.classroom.site_builder.stamp import STAMP, stamp_for
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.storage.journal import Journal
from lifeedu.storage.journal_files import entries_in
from lifeedu.storage.pupils import Ticket
from tests.school.classroom.wires import TOPIC, BadWifi, Vote, vote

PATIENCE = 120  # Seconds.


def small_site(folder):
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text("the site")
    (folder / STAMP).write_bytes(stamp_for(["index.html"]))
    return folder


class ServedClass:
    def __init__(self, folder):
        self.folder, self._site = folder / "hub", small_site(folder / "site")
        self.key = secrets.token_urlsafe(32)
        self.address = "http://127.0.0.1:0/"
        self.ends = []

    def __enter__(self):
        try:
            self.start()
            self.room = self.open_room()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for end in self.ends:
            end.line.close()
        self.kill()

    def start(self):
        options = "--port", str(urlsplit(self.address).port), "--site", self._site, "--folder", self.folder
        command = sys.executable, "-m", "lifeedu", "serve", "--json", *options
        self.hub = subprocess.Popen(command, stdout=subprocess.PIPE)
        self.address = json.loads(self.hub.stdout.readline())["address"]

    def kill(self):
        self.hub.kill()
        self.hub.wait()
        self.hub.stdout.close()

    def open_room(self):
        self.ends.append(room := Room(self.address, self.key, "9B"))
        self.until(lambda: room.is_open)
        return room

    def join(self, count, address=None):
        address, code = address or self.address, self.room.code
        tickets = (
            Ticket(address=address, code=code, name=f"Pupil {number}", token=secrets.token_urlsafe(32))
            for number in range(count)
        )
        pupils = [Membership(ticket, Journal()) for ticket in tickets]
        self.ends += pupils
        self.until(lambda: all(pupil.seated for pupil in pupils))
        return pupils

    def until(self, happened):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, "it never happened"
            for end in self.ends:
                end.tick()
            time.sleep(0.005)


class Tally(NamedTuple):
    given: int
    lost: int
    doubled: int
    forgotten: int  # A pupil's device had been told that these were saved, and they were not.
    cuts: int


def kill_again_and_again(served, count, kills, seed):
    """Have pupils answer over bad Wi-Fi, and kill the hub in mid-flow. Then count what the teacher has."""
    dice, given, forgotten = random.Random(seed), Counter(), 0
    wifi = BadWifi(served.address, seed, delay=0.03, drops=0.03)

    def answer(pupil):
        vote(pupil, given.total())
        given[pupil.ticket.name, given.total()] += 1

    def has_worked_until(total):
        if dice.random() < 0.5:
            answer(dice.choice(pupils))
        return len(_votes(served.room)) >= total

    try:
        pupils = served.join(count, wifi.address)
        for _ in range(kills):
            served.until(lambda: 2 * sum(each.attendance is Attendance.IN for each in pupils) > count)
            total = given.total() + dice.randint(1, count)
            served.until(lambda total=total: has_worked_until(total))
            served.kill()
            served.until(lambda: not any(end.line.is_up for end in served.ends))
            forgotten += sum(_forgotten(served, pupil) for pupil in pupils)
            for pupil in dice.sample(pupils, count // 3):
                answer(pupil)
            served.start()
        served.until(lambda: served.room.is_open and all(pupil.is_all_sent for pupil in pupils))
    finally:
        wifi.close()
    served.room.end()
    served.until(lambda: served.room.refusal)
    served.kill()
    served.start()
    # The teacher who was there all along, and one who has only what the disk holds.
    counts = [Counter(_votes(room)) for room in (served.room, served.open_room())]
    lost, doubled = (
        sum((given - each).total() for each in counts),
        sum((each - given).total() for each in counts),
    )
    return Tally(given.total(), lost, doubled, forgotten, wifi.cuts)


def _votes(room):
    return [(member.name, each.says) for member, _, each in room.contributions(TOPIC, Vote)]


def _forgotten(served, pupil):
    """Look at the disk itself, since a device would soon fill in whatever the hub had lost."""
    path = served.folder / pupil.seated.class_id / f"{pupil.seated.seat}.jsonl"
    on_disk = set(entries_in(path.read_bytes().split(b"\n")[:-1] if path.exists() else []))
    return sum(pupil._dispatch.is_acknowledged(entry) and entry not in on_disk for entry in pupil.journal)
