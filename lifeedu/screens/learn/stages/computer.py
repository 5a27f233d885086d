"""The glider computer in a lesson."""

import math
from collections.abc import Iterator

from lifeedu.labs.computer import emulator
from lifeedu.school.scenes.computer import ComputerScene
from lifeedu.screens.circuits.computer.rooms import Sharing
from lifeedu.screens.circuits.computer.session import Session
from lifeedu.screens.circuits.computer.stage import ComputerStage
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.stage import Stage
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui

_MOST_INSTRUCTIONS = 30  # In one run. The program may never halt.
_SPEEDS = (12, 3), (5, 1), (0, 1 / 2)  # Once so many instructions have been seen, so many go by a second.
_REST = 1.5  # Seconds for which a run's result stands, before anything takes its place.
_DIVE_GENERATIONS = 130  # These are watched slowly. By their end, the collision is over.
_GATE_GENERATIONS = 32  # These are watched before zooming out.
_ZOOM_SECONDS = 6
_AT_A_GATE, _ZOOMING, _AT_WORK = "One gate, from close by.", "Zooming out…", "The line is a wave of gliders."
_MAP_SHAPE, _DIAGRAM_SHAPE = 1.25, 1.7
_TALLEST_PROGRAM, _WIDEST_PROGRAM = 0.8, 1.1  # Shapes.

Script = Iterator[None]  # It does a part of a run, and yields to let each frame pass.


class LessonComputer(Stage):
    """The stage for the glider computer. A run plays the program once for each set of inputs.

    The program has the room while it is read or written, and the machine has it once it runs. A program may
    never halt, so each is paused after `_MOST_INSTRUCTIONS`. Editing the program ends the run, and so does
    a breakpoint or a step, which leaves the machine as it stands.
    """

    least_height = 460

    def __init__(self, scene: ComputerScene, task_view: AnyView) -> None:
        self._scene = scene
        self._task_view = task_view
        self._attempt = task_view.attempt
        self.inner = ComputerStage(task_view.shell, scene.program)
        self.inner.is_alone = False
        self.inner.source.editor.is_read_only = True
        self.run_label = "Zoom in" if scene.dive else "Zoom out" if scene.zoom_out else "Run"
        self._script: Script | None = None
        self._text = ""  # Of the program that is being run. An edit ends the run.
        self._seconds = 0.0  # Of the frame that has just passed.
        self._seen = 0  # Instructions, in the runs that are over.
        self._is_hurried = False
        self._is_own_program = False  # The pupil's program is being run, and its verdict does not wait.
        self._is_handed_back = False  # A wrong program has the room again, until the machine next moves.
        self._is_posed = False
        self._follow_attempt()
        if scene.play and not self._attempt.is_prediction:
            self.run_label = ""
            self.run()

    def commands(self) -> Commands:
        self._follow_attempt()
        return self.inner.commands()

    def tick(self, seconds: float) -> bool:
        self._follow_attempt()
        was_under_way = self._script is not None
        if self.inner.source.editor.text != self._text:
            self._stop()
        if self._script and self._is_posed:
            self._seconds = seconds
            if next(self._script, self) is self:
                self._stop()
        changed = self.inner.tick(seconds)
        session = self.inner.session
        if session and (session.player.busy or session.is_being_debugged):
            self._is_handed_back = False
        if self.inner.session and not self._is_posed:
            self._pose(self.inner.session)
        if self.inner.session and not (self._script or self.inner.session.is_close):
            self.inner.caption = ""
        if not (self.inner.session or self.inner.is_loading):  # There is no HashLife.
            self._stop()
        if self.inner.is_settled:
            self._attempt.save_draft()
        return changed or was_under_way

    def draw(self, ui: Ui, area: Area) -> None:
        self._follow_attempt()
        self.inner.draw(ui, area)

    def run(self) -> None:
        self._follow_attempt()
        self._stop()
        self._text = self.inner.source.editor.text
        self._is_own_program = self._attempt.is_open and not self.inner.source.editor.is_read_only
        self._script = self._runs(self._task_view.inputs_to_run(self._scene.given))

    @property
    def running(self) -> bool:
        return self._script is not None and not self._is_own_program

    @property
    def is_loading(self) -> bool:
        return self.inner.is_loading

    @property
    def is_playing(self) -> bool:
        return self.running or (self.inner.session is not None and self.inner.session.player.playing)

    @property
    def shape(self) -> float:
        match self._sharing:
            case Sharing.PROGRAM:
                return min(max(self.inner.source.shape, _TALLEST_PROGRAM), _WIDEST_PROGRAM)
            case Sharing.MACHINE:
                return _MAP_SHAPE
        return _DIAGRAM_SHAPE

    def hurry(self) -> bool:
        was_hurried, self._is_hurried = self._is_hurried, self._script is not None
        return self._is_hurried and not was_hurried

    def close(self) -> None:
        self.inner.close()

    @property
    def _sharing(self) -> Sharing:
        session, attempt = self.inner.session, self._attempt
        if (self._scene.dive or self._scene.zoom_out) and attempt.task is None:
            return Sharing.MACHINE if session is None or session.shows_cells else Sharing.BOTH
        if not attempt.is_open or self._script or self._scene.dive or self._scene.zoom_out:
            return Sharing.BOTH
        is_in_use = self.inner.has_run and not self._is_handed_back
        return Sharing.BOTH if is_in_use or (session and session.shows_cells) else Sharing.PROGRAM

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
        self.inner.sharing = self._sharing

    def _pose(self, session: Session) -> None:
        """Set the view that the step starts with."""
        self._is_posed = True
        session.shows_cells = self._scene.dive
        if self._scene.zoom_out:
            session.start_close()
            self.inner.caption = _AT_A_GATE

    def _runs(self, inputs: tuple[tuple[int, ...], ...]) -> Script:
        session = self.inner.session
        assert session is not None
        self._seen = 0
        for number, given in enumerate(inputs):
            if number:
                yield from self._rest()
                if session.is_being_debugged:
                    return
            earlier = session.output if number else []
            if not self.inner.restart(given):
                return
            session.earlier_output = earlier
            if self._scene.dive:
                yield from self._dive(session)
                continue
            if not self._scene.zoom_out:
                session.show_diagram()
            elif number == 0:
                yield from self._zoom_out(session)
            yield from self._play(session)
            if session.is_being_debugged:  # The machine is the user's from here.
                return
        if self._is_own_program and self._attempt.is_open:
            yield from self._rest()
            self._is_handed_back = not (session.player.busy or session.is_being_debugged)

    def _rest(self) -> Script:
        left = _REST
        while left > 0 and not self._is_hurried:
            yield
            left -= self._seconds

    def _dive(self, session: Session) -> Script:
        session.dive()
        while session.player.busy and not session.player.playing:
            yield
        yield from self._watch(session, _DIVE_GENERATIONS)

    def _zoom_out(self, session: Session) -> Script:
        session.start_close()
        session.player.play()
        self.inner.caption = _AT_A_GATE
        yield from self._watch(session, _GATE_GENERATIONS)
        session.show_all(_ZOOM_SECONDS)
        self.inner.caption = _ZOOMING
        while session.view.camera.is_flying and not self._is_hurried:
            yield
        session.view.camera.frame(session.whole, ease=False)
        self.inner.caption = _AT_WORK

    def _watch(self, session: Session, generations: int) -> Script:
        end = session.computer.generation + generations
        while session.player.playing and session.computer.generation < end and not self._is_hurried:
            yield

    def _play(self, session: Session) -> Script:
        """Run the program, slowly at first, until it halts or someone else takes it over."""
        computer, player = session.computer, session.player
        session.run()
        speed = None
        while player.playing and not session.is_asking and computer.instructions_done < _MOST_INSTRUCTIONS:
            seen = self._seen + computer.instructions_done
            laps = 1 if self._scene.zoom_out else next(laps for after, laps in _SPEEDS if seen >= after)
            if (wanted := math.inf if self._is_hurried else laps * computer.lap) != speed:
                player.speed = speed = wanted
            yield
        self._seen += computer.instructions_done
        if session.is_close:  # Someone has dived, at a speed that is theirs to keep.
            return
        player.speed = computer.lap
        if player.playing and not session.is_asking:
            self.inner.note = _why_paused(session)
        if player.playing:
            player.pause()

    def _stop(self) -> None:
        self._script = None
        self._is_hurried = False


def _why_paused(session: Session) -> str:
    run = emulator.run(session.computer.program, session.given)
    done = session.computer.instructions_done
    if run.ending == "halted":
        return f"Paused after {done} instructions. It will halt after {run.instructions:,}."
    return f"Paused after {done} instructions."
