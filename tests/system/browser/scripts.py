"""This file runs in the page, for `Visitor.watch`. A script is a generator, which goes on once a frame."""

from time import perf_counter

from lifeedu.life.library import catalogue
from lifeedu.school.course import syllabus
from lifeedu.screens.frame.places import Place


class Watched:
    """A script that is under way. It acts where a screen's `tick` does, so its changes are drawn at once."""

    def __init__(self, app, script):
        self.result = None  # What it gave, the seconds that it took, and its longest frame.
        self._started = perf_counter()
        self._longest = 0
        self._outcome = []
        self._app, self._script, self._frame, self._tick = app, script, app.frame, app._tick
        app.frame, app._tick = self._timed_frame, self._go_on

    def _timed_frame(self, seconds):
        began = perf_counter()
        is_drawn = self._frame(seconds)
        self._longest = max(self._longest, perf_counter() - began)
        if self._outcome:
            del self._app.frame, self._app._tick
            self.result = [*self._outcome, perf_counter() - self._started, self._longest]
        return is_drawn

    def _go_on(self, seconds):
        self._tick(seconds)
        self._app._stale = True
        try:
            next(self._script)
        except Exception as end:
            self._outcome = [end.value if isinstance(end, StopIteration) else f"FAILED: {end!r}"]


def open_step(app, id, index):
    app.screens.lesson.start(syllabus.find(id), index, afresh=True)
    app.shell.go(Place.LESSON)
    yield


def take_step(app, id, index):
    """Judge a step's solution, and then press Show me and hurry its run."""
    yield from open_step(app, id, index)
    turn = app.screens.lesson.turn
    task, world = turn.attempt.task, turn.attempt.world
    if task and not task.is_prediction and not hasattr(task, "language") and task.NAME != "writing":
        assert task.verdict(task.solution(world), world).right
    if turn.can_show:
        turn.show()
    while turn.attempt.is_waiting or turn.is_explaining or turn.view.is_busy:
        turn.stage.hurry()
        yield
    yield
    assert not [toast.text for toast in app.shell.notices.toasts if toast.is_error]


def take_lesson(app, id):
    for index in range(len(syllabus.find(id).steps)):
        yield from take_step(app, id, index)


def open_the_library(app):
    """Open each pattern in Explore, step it, and give the population that it started with."""
    app.shell.go(Place.EXPLORE)
    bench = app.shell.screen.workbench
    found = {}
    for entry in catalogue.entries():
        bench.open(catalogue.load_arranged(entry.id))
        found[entry.id] = bench.board.population()
        bench.board.step(1)
        yield
    return found


def run_stage(app):
    stage = app.screens.lesson.turn.stage
    stage.run()
    while stage.running:
        yield


def build(app, name):
    app.shell.go(Place.CIRCUITS)
    app.shell.screen.build(name)
    yield


def skip(app):
    stage = app.shell.screen.stage
    stage.skip()
    while not stage.machine.is_ready:
        yield


def add(app, first, second):
    machine = app.shell.screen.stage.machine
    for name, value in machine.circuit.network.setting(16 * first + second).items():
        machine.set(name, value)
    yield from skip(app)
    return sum(machine.outputs()[f"s{bit}"] << bit for bit in range(5))


def enter_level(app, stop):
    app.shell.go(Place.WORKSHOP)
    app.shell.screen.enter(stop)
    app.shell.screen.page.bench.editor.change(stop.level.model)
    yield


def try_level(app):
    bench = app.shell.screen.page.bench
    bench.run()
    while bench.running:
        yield
    assert bench.fault is None


def try_puzzle(app, stop):
    app.shell.go(Place.WORKSHOP)
    app.shell.screen.enter(stop)
    page = app.shell.screen.page
    page.editor.replace(stop.level.text)
    page.test()
    yield
    assert page.has_passed


def run_in_gliders(app):
    bench = app.shell.screen.page.bench
    bench.run_in_gliders()
    while not (bench.drawing_run.large and bench.drawing_run.history):
        yield


def open_computer(app):
    app.shell.go(Place.COMPUTER)
    stage = app.shell.screen.stage
    while stage.session is None or stage.session.computer.laps == 0:
        yield


def compute(app, program, instructions):
    """Run a program flat out, and give its output."""
    stage = app.shell.screen.stage
    session = stage.session
    stage.source.editor.replace(program)
    stage.restart()
    session.set_notch(len(session.speeds))
    session.run()
    while session.computer.instructions_done < instructions and not session.computer.is_halted:
        yield
    session.player.pause()
    return session.output
