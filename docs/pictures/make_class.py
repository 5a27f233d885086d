"""Draw the pictures of a live class, whose pupils are simulated. Run it from the project's folder."""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

sys.path.insert(0, "")

from lifeedu.school.course import syllabus
from tests.school.classroom.rig import Rig, answer
from tests.school.classroom.seats import miss, seat
from tests.screens.classroom.test_room import open_room
from tests.screens.classroom.voting import phases_of_a_poll, project, seat_a_crowd
from tests.screens.user import User

FOLDER = Path(__file__).parent
LESSON = syllabus.bundled_lesson("rules")


def draw_bars(rig: Rig, user: User) -> None:
    user.press("f8")
    seat_a_crowd(rig.room, 28)
    rig.teach_in(user)
    project(user, LESSON, 0)
    next(phase for phase in phases_of_a_poll(user, asks_again=False) if phase == "bars")


def draw_room(rig: Rig, user: User) -> None:
    dice = random.Random(1)
    for number in range(1, 25):
        reached = dice.randrange(4, 7)
        step = LESSON.steps[reached]
        member = seat(rig.room, f"Pupil {number}", LESSON, step, is_here=number != 9)
        for earlier in (each for each in LESSON.steps[:reached] if each.task):
            if earlier.earns_a_mark and dice.random() < 0.3:
                miss(member, LESSON, earlier)
            answer(member, LESSON, earlier)
        if step.earns_a_mark:
            miss(member, LESSON, step, dice.choice([0, 0, 0, 1, 1, 3]))
    open_room(rig, user, LESSON)


for name, draw in {"class": draw_bars, "room": draw_room}.items():
    with TemporaryDirectory() as folder:
        rig, user = Rig(Path(folder)), User((1280, 720), home=Path(folder, "home"))
        user.shell.change(motion=False)
        draw(rig, user)
        user.shell.notices.toasts.clear()
        Image.fromarray(user.app.photograph()).save(FOLDER / f"{name}.png", optimize=True)
        user.close()
        rig.close()
