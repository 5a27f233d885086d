"""The glider computer in a lesson."""

import math

from lifeedu.school.scenes.computer import ComputerScene
from lifeedu.screens.circuits.computer.stage import ComputerStage
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.stage import Stage
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui

_MOST_INSTRUCTIONS = 30  # In one run. The program may never halt.
_SLOWLY_UP_TO = 6  # Instructions. After these the run speeds up.
_FASTER = 3  # Instructions a second.
_BETWEEN_RUNS = 1  # Seconds.
_DIVE_GENERATIONS = 130  # These are watched slowly. By their end, the collision is over.


class LessonComputer(Stage):
    """The stage for the glider computer. A run plays the program once for each set of inputs.

    A program may never halt, so each is stopped after `_MOST_INSTRUCTIONS`. Editing the program ends the run.
    """

    def __init__(self, scene: ComputerScene, task_view: AnyView) -> None:
        self._scene = scene
        self._task_view = task_view
        self._attempt = task_view.attempt
        self.inner = ComputerStage(task_view.shell, scene.program)
        self.inner.is_alone = False
        self.inner.source.editor.is_read_only = True
        self.run_label = "Zoom in" if scene.dive else "Run"
        self._to_run: list[tuple[int, ...]] = []  # The inputs of each run that is still to start.
        self._text = ""  # Of the program that is being run. An edit ends the run.
        self._is_first = True  # Whether the next run is the first. Later runs add to its output.
        self._is_under_way = False
        self._is_hurried = False
        self._resting_for = 0.0
        self._dive_ends: int | None = None
        self._follow_attempt()
        if scene.play and not self._attempt.is_prediction:
            self.run_label = ""
            self.run()

    def commands(self) -> Commands:
        self._follow_attempt()
        return self.inner.commands()

    def tick(self, seconds: float) -> bool:
        self._follow_attempt()
        was_running = self.running
        if was_running and self.inner.session:
            self._go_on(seconds)
        changed = self.inner.tick(seconds)
        if not (self.inner.session or self.inner.is_loading):  # There is no HashLife.
            self._stop()
        if self.inner.is_settled:
            self._attempt.save_draft()
        return changed or was_running

    def draw(self, ui: Ui, area: Area) -> None:
        self._follow_attempt()
        self.inner.draw(ui, area)

    def run(self) -> None:
        self._follow_attempt()
        self._stop()
        self._to_run = list(self._task_view.inputs_to_run(self._scene.given))
        self._resting_for = _BETWEEN_RUNS
        self._text = self.inner.source.editor.text
        self._is_first = True

    @property
    def running(self) -> bool:
        return self._is_under_way or bool(self._to_run)

    def hurry(self) -> bool:
        was_hurried, self._is_hurried = self._is_hurried, self.running
        return self.running and not was_hurried

    def close(self) -> None:
        self.inner.close()

    def _follow_attempt(self) -> None:
        self._task_view.follow_editor(editor := self.inner.source.editor)
        attempt = self._attempt
        is_offered = (
            "play" in attempt.as_it_is_now(self._scene).controls
            or attempt.revealed
            or not editor.is_read_only
        )
        self.inner.has_controls = self.has_all_controls or (is_offered and not self.is_locked)
        self.inner.is_busy = self.running and not self.has_all_controls

    def _go_on(self, seconds: float) -> None:
        session = self.inner.session
        assert session is not None
        lap = session.computer.circuit.lap
        if self.inner.source.editor.text != self._text:
            self._stop()
        elif not self._is_under_way:
            self._resting_for += seconds
            if self._resting_for >= _BETWEEN_RUNS or self._is_hurried:
                self._start_next()
        elif self._scene.dive:
            if self._dive_ends is None and session.player.playing:
                self._dive_ends = session.computer.generation + _DIVE_GENERATIONS
            if self._dive_ends is not None and (
                self._is_hurried or session.computer.generation >= self._dive_ends
            ):
                self._is_under_way = False
        elif (
            not session.player.playing
            or session.is_asking
            or session.computer.instructions_done >= _MOST_INSTRUCTIONS
        ):
            if session.player.playing and not session.is_asking:
                self.inner.note = f"Stopped after {_MOST_INSTRUCTIONS} instructions. It has not halted yet."
            session.player.pause()
            session.player.speed = lap
            self._is_under_way = False
            self._resting_for = 0
        elif self._is_hurried:
            session.player.speed = math.inf
        elif session.computer.instructions_done >= _SLOWLY_UP_TO:
            session.player.speed = _FASTER * lap

    def _start_next(self) -> None:
        session = self.inner.session
        assert session is not None
        earlier = [] if self._is_first else session.output
        self._is_first = False
        self._is_under_way = self.inner.restart(self._to_run.pop(0))
        session.earlier_output = earlier
        if self._scene.dive:
            session.dive()
        else:
            session.show_all()
            session.player.speed = session.computer.circuit.lap
            session.run()

    def _stop(self) -> None:
        self._to_run = []
        self._is_under_way = self._is_hurried = False
        self._dive_ends = None
