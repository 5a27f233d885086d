"""A seeded monkey at the window.

For a long run: python -m tests.screens.monkey EVENTS [SEED] [plain|page|workshop|teacher|pupil]
With `plain` there is no OpenGL, and with `page` the screens are as they are in a browser.
`workshop` takes it from level to level, and the last two put it in a live class.
"""

import gc
import os
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pygame

from lifeedu import system
from lifeedu.school.classroom.activities import contest, inquiry
from lifeedu.school.classroom.protocol.addresses import socket_address
from lifeedu.school.classroom.protocol.agenda import Pacing, Poll, PollPhase, Spot
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.course import syllabus
from lifeedu.school.progress import workshop
from lifeedu.school.tasks.base import Feedback
from lifeedu.screens.classroom.activities import KINDS
from lifeedu.screens.classroom.pupil.attending import Attending
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.chooser import Chooser
from lifeedu.screens.frame.places import Place
from lifeedu.system.abilities import ALL_ABILITIES, NO_ABILITIES, Ability
from tests.school.classroom.rig import Rig, answer
from tests.screens.user import User

CHORDS = [
    *(
        action.keys[0]
        for action in vars(actions).values()
        if isinstance(action, actions.Action)
        and action.keys
        and action.keys[0] not in ("ctrl+q", "?", "+", "ctrl++")
    ),
    *(
        "f1",
        "=",
        "ctrl+=",
        "up",
        "down",
        "shift+left",
        "shift+tab",
        *["tab", "return", "escape", "page down"] * 4,
    ),
]
TEXTS = [
    "0",
    "3",
    "37",
    "1e9",
    "1x1",
    "300x7",
    "B0/S8",
    "B36/S23:K9*,7",
    "a xor b",
    "(",
    "名",
    "é",
    "-",
    "%s {}",
    " ",
]
SIZES = [(1024, 768), (640, 480), (320, 240), (1, 1), (1024, 240), (320, 768), (800, 600), (468, 1013)]


class Monkey:
    workshop_share = 0.0  # Of its journeys.
    hub = None  # The one address that it may connect to.

    def __init__(self, user, seed):
        self.user, self.dice, self.events, self.screens = user, random.Random(seed), 0, Counter()
        send = user.send

        def counted(kind, **details):
            self.events += 1
            send(kind, **details)

        user.send = counted

    def play(self, events, folder):
        """It can save files, so it is kept inside `folder`, and it opens no program or socket."""
        enter, finish = Chooser._enter, Chooser._finish
        connect = system.current().connect

        def is_inside(path):
            return path.resolve().is_relative_to(folder.resolve())

        def connect_on_loopback(address):
            return connect(address if self.hub and address.startswith(self.hub) else "not an address")

        with (
            chdir(folder),
            patch.object(Chooser, "_enter", lambda self, path: is_inside(path) and enter(self, path)),
            patch.object(Chooser, "_finish", lambda self, path: is_inside(path) and finish(self, path)),
            patch("webbrowser.open"),
            patch("lifeedu.screens.classroom.teacher.timetable.Timetable.start"),
            patch.object(system.current(), "connect", connect_on_loopback),
        ):
            moves = {self.click: 10, self.drag: 3, self.key: 8, self.type: 1, self.wheel: 2, self.wait: 2}
            moves |= {self.interrupt: 1, self.resize: 0.3, self.travel: 0.3 + self.workshop_share / 2}
            while self.events < events:
                self.dice.choices(list(moves), list(moves.values()))[0]()
                self.screens[self.user.shell.showing] += 1

    def anywhere(self):
        return tuple(self.dice.randrange(-5, side + 5) for side in self.user.shell.window.size)

    def click(self):
        ui = self.user.ui
        if ui.controls and self.dice.random() < 0.8:
            area = self.dice.choice(ui.controls).area
            spot = area.x + area.width * self.dice.random(), area.y + area.height * self.dice.random()
            self.user.drag_pixels(tuple(round(at * ui.canvas.scale) for at in spot))
        else:
            self.user.drag_pixels(self.anywhere())

    def interrupt(self):
        """A key in the middle of a drag, all within one frame."""
        user = self.user
        user.send(pygame.MOUSEBUTTONDOWN, pos=self.anywhere(), button=1, touch=False)
        user.hit(self.dice.choice(CHORDS))
        user.send(pygame.MOUSEMOTION, pos=self.anywhere())
        user.send(pygame.MOUSEBUTTONUP, pos=self.anywhere(), button=1, touch=False)
        user.wait(0)

    def drag(self):
        self.user.drag_pixels(*(self.anywhere() for _ in range(3)), button=self.dice.choice([1, 1, 2, 3]))

    def key(self):
        self.user.press(self.dice.choice(CHORDS))

    def type(self):
        self.user.send(pygame.TEXTINPUT, text=self.dice.choice(TEXTS))
        self.user.press("return")

    def wheel(self):
        self.user.send(pygame.MOUSEMOTION, pos=self.anywhere())
        self.user.send(pygame.MOUSEWHEEL, precise_y=self.dice.choice([-40, -3, -0.2, 1, 25]))
        self.user.wait(0.05)

    def wait(self):
        self.user.wait(0.5)

    def resize(self):
        self.user.resize(self.dice.choice(SIZES))

    def travel(self):
        """Random clicks seldom get far into the course."""
        user = self.user
        user.resize(SIZES[0] if system.has(Ability.OWN_WINDOWS) else SIZES[-1])
        if self.dice.random() < self.workshop_share:
            self.visit_a_level()
        else:
            lesson = self.dice.choice(syllabus.course())
            user.shell.go(Place.LESSON)
            user.screen.start(lesson, self.dice.randrange(len(lesson.steps)))
        user.send(pygame.WINDOWEXPOSED)  # No event led here, so the app does not know that it must draw.
        user.wait(0)

    def visit_a_level(self):
        """Open any level as a pupil who has passed them all, and so has a whole design to spoil."""
        progress = self.user.shell.progress
        for stop in workshop.stops():
            if not stop.is_done(progress):
                scribe, solution = (
                    progress.at(stop.lesson, stop.step),
                    stop.level.solution(stop.step.scene.world),
                )
                scribe.drafted(solution)
                scribe.judged(scribe.tried(solution), solution, Feedback())
        self.user.shell.go(Place.WORKSHOP)
        self.user.screen.enter(self.dice.choice(workshop.stops()))


class MonkeyInClass(Monkey):
    """A monkey who teaches a class on loopback, or sits in one, while the others in it act at random too."""

    def __init__(self, user, seed, rig, is_teacher):
        super().__init__(user, seed)
        self.rig, self.is_teacher = rig, is_teacher
        self.hub = socket_address(rig.address)
        self.others = [rig.join(name) for name in ("Ada", "李明", "Bo " * 30)]
        rig.teach_in(user) if is_teacher else rig.attend_in(user, "Monkey")

    def play(self, events, folder):
        with patch.object(Room, "end"), patch.object(Room, "remove"), patch.object(Attending, "_leave"):
            super().play(events, folder)

    def wait(self):
        for _ in range(5):
            for end in self.rig.ends:
                end.tick()
            time.sleep(0.002)
            self.user.wait(0.1)

    def type(self):
        super().type()
        self.act_for_the_others()

    def travel(self):
        if not self.is_teacher:
            self.act_for_the_others()
        elif self.dice.random() < 0.5:
            super().travel()

    def wheel(self):
        super().wheel()
        if self.is_teacher and self.dice.random() < 0.3:
            self.user.shell.go(Place.CLASS)
            self.user.screen.show_page(self.dice.choice([*KINDS, "room"]))
            self.user.send(pygame.WINDOWEXPOSED)
            self.user.wait(0)

    def act_for_the_others(self):
        room, dice = self.rig.room, self.dice
        lesson = dice.choice(room.lessons if self.is_teacher and room.lessons else syllabus.course())
        step = dice.choice(lesson.steps)
        if self.is_teacher:
            if step.earns_a_mark and not step.task.IS_SELF_REPORTED:
                answer(dice.choice(self.others), lesson, step)
            return
        room.set_work(lesson)
        spot, poll = Spot(lesson=lesson.id, step=step.id), Poll(phase=dice.choice(list(PollPhase)))
        dice.choice(
            [
                lambda: room.tell(pacing=Pacing.FOLLOW, spot=spot, poll=poll, activity=None),
                lambda: room.tell(pacing=dice.choice(list(Pacing)), chosen=(lesson.id,)),
                lambda: contest.start(room, *dice.choice(contest.challenges([])), 60),
                lambda: inquiry.start(room, dice.choice(list(inquiry.INQUIRIES))),
            ]
        )()


def gl_objects():
    """Asked of the driver, so that one which Python has lost is still counted."""
    from OpenGL import GL

    kinds = (
        (GL.glGenTextures, GL.glIsTexture),
        (GL.glGenFramebuffers, GL.glIsFramebuffer),
        (GL.glGenBuffers, GL.glIsBuffer),
        (GL.glGenRenderbuffers, GL.glIsRenderbuffer),
        (GL.glGenVertexArrays, GL.glIsVertexArray),
    )
    # Some drivers never reuse a name, and others give the lowest free one, so look well past a new one.
    return sum(bool(exists(name)) for new, exists in kinds for name in range(1, int(new(1)) + 3000))


def main(events, seed=1, mode=""):
    plain = mode == "plain"
    system.current().abilities = NO_ABILITIES if mode == "page" else ALL_ABILITIES
    with tempfile.TemporaryDirectory() as folder:
        user = User(SIZES[0], has_opengl=not plain, home=Path(folder, ".home"))
        rig = Rig(Path(folder)) if mode in ("teacher", "pupil") else None
        monkey = MonkeyInClass(user, seed, rig, mode == "teacher") if rig else Monkey(user, seed)
        monkey.workshop_share = float(mode == "workshop")
        for tenth in range(1, 11):
            monkey.play(int(events) * tenth // 10, Path(folder))
            gc.collect()
            objects = len(gc.get_objects())
            memory = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") >> 20
            in_gl = 0 if plain else gl_objects()
            print(f"{monkey.events} events: {memory} MB, {objects} objects, {in_gl} in OpenGL", flush=True)
        print(dict(monkey.screens))
        user.close()
        if rig:
            rig.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
