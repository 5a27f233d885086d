"""A live class in the real window: how soon an answer is on the teacher's screen, and the frame rate.

The hub runs inside the teacher's app, as it does by default. The pupils are in another process, and speak the
real protocol on loopback. A lesson's board plays in the main window, which is drawn in every frame.

- With one display, the class follows, and an answer has arrived once the projector's count includes it.
- With two, the class works at its own pace, and an answer has arrived once the teacher's app has judged it,
  and the grid in the presenter's window has its sign.
"""

import multiprocessing
import random
import re
import secrets
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import pygame

from lifeedu import system
from lifeedu.school.classroom.hub.server import LOOPBACK, Hub
from lifeedu.school.classroom.polls.voter import Voter
from lifeedu.school.classroom.protocol.agenda import Spot
from lifeedu.school.classroom.protocol.contributions import CLASS
from lifeedu.school.classroom.pupil.membership import Membership
from lifeedu.school.classroom.site_builder.stamp import STAMP, stamp_for
from lifeedu.school.classroom.teacher.pace import set_own_pace
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.standing import Standing
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.screens.app import App
from lifeedu.screens.frame import actions
from lifeedu.storage.journal import Journal
from lifeedu.storage.pupils import Ticket
from lifeedu.ui.display.window import open_window

SIZE = 1280, 720
PUPILS = 35
ROUNDS = 8
SPREAD = 2  # Seconds, within which the whole class answers.
PATIENCE = 60  # Seconds, for any one thing.
PROJECTED = "guns", "rate-of-fire"
CHOSEN = "rules", "colours", "still-lifes"


def find(lesson_id, step_id):
    lesson = syllabus.bundled_lesson(lesson_id)
    return lesson, next(step for step in lesson.steps if step.id == step_id)


def likely_answer(step, dice):
    """Give the solution, or as often a slip of one cell, which the teacher's app has to judge afresh."""
    world = step.scene.world
    right = step.task.solution(world)
    if isinstance(right, CellsAnswer) and dice.random() < 0.5:
        return CellsAnswer(cells=right.cells ^ {tuple(dice.randrange(side) for side in world.box[2:])})
    return right


def be_the_pupils(pipe, address, code):
    """Join, and answer each step that comes down the pipe. Send back when each seat answered."""
    dice = random.Random(1)
    pupils = [
        Membership(
            Ticket(address=address, code=code, name=f"Pupil {n}", token=secrets.token_hex(16)), Journal()
        )
        for n in range(PUPILS)
    ]

    def tick():
        for pupil in pupils:
            pupil.tick()
        time.sleep(0.005)

    while True:
        while not pipe.poll():
            tick()
        lesson_id, step_id, poll = pipe.recv()
        lesson, step = find(lesson_id, step_id)
        for pupil in pupils:
            pupil.look_at(Spot(lesson=lesson_id, step=step_id))
        began = time.time()
        answered = {}
        for due, number in sorted((dice.uniform(0, SPREAD), number) for number in range(PUPILS)):
            while time.time() < began + due:
                tick()
            pupil, answer = pupils[number], likely_answer(step, dice)
            answered[pupil.seated.seat] = time.time()
            if poll:
                Voter(pupil, Progress(pupil.journal)).attempt_at(lesson, step, poll).vote(answer)
            else:
                Progress(pupil.journal).at(lesson, step).tried(answer)
        pipe.send(answered)


class Teacher:
    """The teacher's app, in its own loop, with a count of the frames that its main window has drawn."""

    def __init__(self, app, pipe):
        self.app, self.room, self.pipe = app, app.shell.room, pipe
        self.frames = 0
        present = app.shell.window.present

        def counting():
            present()
            self.frames += 1

        app.shell.window.present = counting

    def run_until(self, happened):
        deadline = time.monotonic() + PATIENCE

        def turn(seconds):
            assert time.monotonic() < deadline, "it never happened"
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(400, 300)))
            rate = self.app.turn(seconds)
            return None if happened() else rate

        system.current().loop(turn)

    def project(self):
        lesson, step = find(*PROJECTED)
        self.app.screens.course_map.begin(lesson, lesson.steps.index(step))
        player = self.app.screens.lesson
        self.run_until(lambda: player.commands().get(actions.PLAY))

    def ask(self, lesson, step, poll, seats_on_screen):
        """Have the class answer. List the seconds from each answer to the end of the first frame with it."""
        seen = {}
        player = self.app.screens.lesson
        generation = player.turn.stage.live.board.generation

        def has_seen_all():
            now = time.time()
            if not player.turn.stage.is_playing:  # It stops at the generation that its question is about.
                player.commands()[actions.PLAY]()
            for seat in seats_on_screen():
                seen.setdefault(seat, now)
            return len(seen) == PUPILS and self.pipe.poll()

        self.pipe.send((lesson.id, step.id, poll))
        self.run_until(has_seen_all)
        assert player.turn.stage.live.board.generation > generation + SPREAD, "the board is not running"
        return [seen[seat] - answered for seat, answered in self.pipe.recv().items()]


def one_display(teacher):
    app, room = teacher.app, teacher.room
    teacher.run_until(lambda: room.agenda.poll)

    def counted_on_the_projector():
        subject = CLASS, room.class_id, room.agenda.poll.id
        seats = [seat for seat, member in room.members.items() if member.journal.about(subject)]
        count = re.compile(rf"{len(seats)} of {PUPILS}\b")
        return seats if any(count.match(text) for text, _ in app.shell.ui.canvas.texts) else []

    for _ in range(ROUNDS):
        yield from teacher.ask(*find(*PROJECTED), room.agenda.poll, counted_on_the_projector)
        for action in (actions.NEXT, actions.PREVIOUS):  # Show the bars, and ask again.
            app.screens.lesson.commands()[action]()


def two_displays(teacher):
    app, room = teacher.app, teacher.room
    set_own_pace(room, CHOSEN)
    app.shell.toggle_presenter()
    console = app.screens.presenter.console
    teacher.run_until(lambda: console.pane)
    console.ui.activate("tab/room")
    console.ui.stale = True
    teacher.run_until(lambda: console.pane.view.rows)
    view = console.pane.view
    checks = [each for each in view.steps if each.step in questions(each.lesson)]
    for where in checks[:ROUNDS]:

        def in_the_grid(column=view.steps.index(where)):  # noqa: B008
            return [row.seat for row in view.rows if row.standings[column] is not Standing.TO_DO]

        yield from teacher.ask(where.lesson, where.step, None, in_the_grid)


def measure(title, teacher, delays):
    frames, began, cpu = teacher.frames, time.perf_counter(), time.process_time()
    delays = list(delays)
    frames, seconds = teacher.frames - frames, time.perf_counter() - began
    print(
        f"{title}: {len(delays)} answers took {median(delays):.3f} s at the median, "
        f"{quantiles(delays, n=20)[-1]:.3f} s for 95 in 100, and {max(delays):.3f} s at worst.\n"
        f"  {frames / seconds:.0f} frames a second, "
        f"with {1000 * (time.process_time() - cpu) / frames:.0f} ms of the processor for each"
    )


def main():
    with TemporaryDirectory() as name, closing(App(open_window(SIZE), home=Path(name, "home"))) as app:
        site = Path(name, "site")  # No browser comes, so one page stands in for it.
        site.mkdir()
        (site / "index.html").write_text("")
        (site / STAMP).write_bytes(stamp_for(["index.html"]))
        hub = Hub(Path(name, "hub"), site, port=0)
        address = hub.address_at(LOOPBACK)
        app.shell.change(is_teacher=True)
        app.shell.engines.wait_for("cpu")
        app.shell.room = room = Room(address, secrets.token_hex(32), "Benchmark")
        processes = multiprocessing.get_context("spawn")
        pipe, far_end = processes.Pipe()
        teacher = Teacher(app, pipe)
        teacher.run_until(lambda: room.is_open)
        pupils = processes.Process(target=be_the_pupils, args=(far_end, address, room.code), daemon=True)
        pupils.start()
        try:
            teacher.run_until(lambda: len(room.here) == PUPILS)
            teacher.project()
            print(f"{PUPILS} pupils, and a window of {SIZE[0]}×{SIZE[1]}")
            measure("One display", teacher, one_display(teacher))
            measure("Two displays", teacher, two_displays(teacher))
        finally:
            pupils.terminate()
            room.close()
            hub.stop()


if __name__ == "__main__":
    main()
