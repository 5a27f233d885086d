"""Where a level is built and tested: its editor, its gliders and its table. A lesson has one too."""

from collections.abc import Callable, Mapping
from typing import Any

from lifeedu.core.work import Work
from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.machine import Machine, ready_to_run
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.puzzle import Bits, Fault, LevelTrial, Puzzle
from lifeedu.labs.workshop.widths import WIDE, as_bits
from lifeedu.life.engines.choosing import WarmUp
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.life.simulation.player import Player
from lifeedu.screens.circuits.workshop.drawing_run import IN_GLIDERS, DrawingRun
from lifeedu.screens.circuits.workshop.editor import Readout
from lifeedu.screens.circuits.workshop.glider_view import GliderView
from lifeedu.screens.circuits.workshop.goal_table import GoalTable
from lifeedu.screens.circuits.workshop.live_run import LiveRun
from lifeedu.screens.circuits.workshop.paced_test import LiveGliders, PacedTest
from lifeedu.screens.circuits.workshop.peg_editor import PegEditor
from lifeedu.screens.circuits.workshop.program_panel import PROGRAM, ProgramPanel
from lifeedu.screens.circuits.workshop.wiring_editor import WiringEditor
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.transport import zoom_commands
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui

REPLAY = Action("replay", "Replay", "reset", "Start the gliders again", ("home",))
SLOW = Action("slow", "Slow motion", "hourglass", "Slow the gliders down", ("m",))

_SLOW_SPEED = 20  # Generations a second.
_SMALL_CIRCUIT = 1024**2  # Cells. A larger one is worth waiting for HashLife.


class LevelBench:
    """An editor for one puzzle, with the design's gliders running live, and a test of every row.

    It calls `on_change` with the design after an edit, and `on_result` when a test ends, with the fault or
    None. An edit that makes a difference to the gliders restarts them and throws the last test away. The
    bench saves nothing: that is up to its owner. A drawing also has a `drawing_run`, and if it is large,
    that takes the place of the live gliders.
    """

    def __init__(self, shell: Shell, puzzle: Puzzle[Any], design: Any) -> None:
        self._shell = shell
        self.puzzle = puzzle
        kind: Any = PegEditor if isinstance(puzzle, GliderPuzzle) else WiringEditor
        self.editor: PegEditor | WiringEditor = kind(shell, puzzle, design)
        self.locked_kinds: Mapping[str, str] = {}  # For each locked kind of piece, how to earn it.
        self.on_change: Callable[[Any], object] = lambda design: None
        self.on_result: Callable[[Fault | None], object] = lambda fault: None
        self.table = GoalTable(puzzle.goal)
        self.trial: LevelTrial | None = None  # The last test of this design.
        self.fault: Fault | None = None
        self.live: LiveRun | None = None
        self._view: GliderView | None = None
        self._design = design
        self._setting = dict.fromkeys(puzzle.goal.inputs, 1)  # With every switch on, there is most to see.
        if puzzle.goal.wide and not puzzle.goal.is_timed:
            self._setting = dict(puzzle.goal.settings[len(puzzle.goal.settings) // 2])
        self.drawing_run: DrawingRun | None = None
        self.program: ProgramPanel | None = None
        if isinstance(self.editor, WiringEditor):
            self.drawing_run = DrawingRun(shell, self.editor.puzzle, design, self._setting)
            self.table.follow(self.editor.puzzle.goal_for(design))
            if any(BLOCKS[kind].is_program for kind in puzzle.tray):
                self.program = ProgramPanel(self.editor, self.drawing_run)
        self._circuit = self._live_circuit()
        self._testing: PacedTest | None = None
        self._player: Player | None = None
        self.is_slow = False
        self._restart()

    def commands(self) -> Commands:
        run = self.drawing_run
        ticking = dict(run.commands()) if run else {}
        if self.program:
            ticking[PROGRAM] = self.program.toggle if self.program.block else None
        if run and (run.large or run.job):
            return ticking
        if self.running:
            ticking = dict.fromkeys(ticking)
        if run and run.is_large:
            in_gliders = None if self.running else self.run_in_gliders
            return {**self.editor.commands(), **ticking, IN_GLIDERS: in_gliders}
        view = self._view
        player = None if self.running else self._player
        return {
            **ticking,
            **self.editor.commands(),
            actions.PLAY: self._toggle_live if player else None,
            REPLAY: self._replay_live if player else None,
            SLOW: self._toggle_slow if player else None,
            actions.FIT: view.fit if view and self._machine else None,
            **(zoom_commands(view.board.camera) if view else {}),
        }

    def tick(self, seconds: float) -> bool:
        changed = self.follow_editor()
        if run := self.drawing_run:
            changed |= run.tick(seconds)
            if run.large and self.program:
                run.large.rest_if(self.program.is_halted)
            self._settle_between_runs(run)
        if self._testing:
            self._go_on_testing(self._testing, seconds)
            changed = True
        elif self.live and self._player:
            self._shell.engines.take_over(self.live.machine.board)
            self._player.speed = _SLOW_SPEED if self.is_slow else self.live.speed
            self._player.tick(seconds)
            self._setting = self.live.setting
            if self.live.is_over:
                self._player.pause()
        elif self._circuit and self.engine_for_circuit(self._circuit):
            self._restart()
            changed = True
        if view := self.view:
            changed |= view.board.tick(seconds, self._shell.settings.motion)
        return changed

    def draw_table(self, ui: Ui, area: Area) -> None:
        scale = self.table.scale_for(ui, area.width, area.height + 4)
        choose = None if self.running else self.replay
        self.table.draw(ui, area, self.trial, self.is_timed, self._chosen_row, choose, scale)

    def run(self, is_watched: bool = False) -> None:
        """Start a test of the design. If the design has a plain mistake, report that and run nothing.

        A test that is watched takes a row at a time, slowly enough for the gliders to be followed.
        """
        self.follow_editor()
        self._end_test()
        if run := self.drawing_run:
            run.close()
            run.is_in_use = run.is_playing = False
        if self.point_out_mistake():
            self.on_result(self.fault)
        else:
            self.trial = LevelTrial(self.engine_for_circuit)
            work = self.test(self.trial)
            gliders = None
            if is_watched and self._circuit and not self.is_timed:
                work = self._and_settle(work)
                gliders = LiveGliders(self.replay, self._play_to_settle)
            self._testing = PacedTest(work, self.trial, len(self.table.goal.settings), gliders)

    def run_in_gliders(self) -> None:
        """Build a large drawing from gliders, and run it. If it has a plain mistake, point that out."""
        fault = self.fault
        if self.drawing_run and not self.point_out_mistake():
            self.fault = fault
            self.editor.let_go()
            self.drawing_run.start_building()
            if self.program:
                self.program.is_open = not self._shell.ui.is_handheld
        elif self.fault:
            self._shell.say(self.fault.words)

    def hurry(self) -> None:
        """Go on with a test that is watched as quickly as with any other."""
        if self._testing:
            self._testing.watched_row = None

    def point_out_mistake(self) -> bool:
        """Mark any mistake that can be seen without running the design. Return True if there is one."""
        self.follow_editor()
        self.fault = self.puzzle.mistake(self._design)
        return self.fault is not None

    @property
    def running(self) -> bool:
        return self._testing is not None

    @property
    def is_playing(self) -> bool:
        return bool(self._player and self._player.playing)

    @property
    def has_circuit(self) -> bool:
        return self._circuit is not None

    @property
    def view(self) -> GliderView | None:
        """The view of the machine on show, brought up to date, or None if there is no machine."""
        if (machine := self._machine) is None:
            return None
        self._view = self._view or GliderView(self._shell, machine)
        self._view.show(machine)
        return self._view

    def replay(self, row: int) -> None:
        """Run the gliders from the start with one row's switches, or if timed, with each row up to it.

        Logic goes straight to that row, and the sheet shows it until the gliders have caught up.
        """
        settings = self.table.goal.settings
        self._setting = dict(settings[row])
        if self.trial and row in self.trial.faults:
            self.fault = self.trial.faults[row]
        if run := self.drawing_run:
            if self.table.goal.is_timed:
                run.close()
                run.go_to(row % len(settings))
            else:
                run.set(self._setting)
        self._restart(settings[: row + 1] if self.is_timed else ())

    def arrangement(self) -> Arrangement | None:
        if self.drawing_run and (large := self.drawing_run.large):
            return Arrangement(large.machine.pattern(), large.machine.circuit.box)
        if self._circuit is None:
            return None
        setting = as_bits(self._setting, self.table.goal.wide)
        return Arrangement(ready_to_run(self._circuit, setting), self._circuit.box)

    def follow_editor(self) -> bool:
        """Take up the editor's design. Return True if it has changed since the last call."""
        if self.program:
            self.program.follow()
        old, self._design = self._design, self.editor.design
        if old == self._design:
            return False
        editor: Any = self.editor
        if editor.essence(old) != editor.essence(self._design):
            self._end_test()
            self.trial = self.fault = None
            if self.drawing_run:
                self.drawing_run.take(self._design, self._setting)
                self.table.follow(editor.puzzle.goal_for(self._design))
            self._circuit = self._live_circuit()
            self._restart()
        self.on_change(self._design)
        return True

    def close(self) -> None:
        self._end_test()
        if self.drawing_run:
            self.drawing_run.close()
        if self.live:
            self.live.machine.close()
        if self._view:
            self._view.board.close()

    @property
    def _watched_row(self) -> int | None:
        """The row that the live gliders run, in a test that is watched."""
        return self._testing.watched_row if self._testing else None

    @property
    def _machine(self) -> Machine | None:
        """The machine on show: the test's in a quick test of pegs or of ticks, or else the live one."""
        is_own = self._watched_row is None and (self.is_timed or isinstance(self.editor, PegEditor))
        if is_own and self._circuit and self._testing and self.trial and self.trial.machine:
            return self.trial.machine
        return self.live.machine if self.live else None

    @property
    def is_timed(self) -> bool:
        run = self.drawing_run
        has_registers = run.has_ticks if run and run.is_large else bool(self._circuit and self._circuit.lap)
        return self.table.goal.is_timed or has_registers

    @property
    def _chosen_row(self) -> int | None:
        if self._testing and self.trial and self._watched_row is None:
            return max(self.trial.seen, default=None)
        run, settings = self.drawing_run, self.table.goal.settings
        if self.is_timed and run and run.shows_logic:
            return run.ticker.now.tick if run.ticker.now.is_scripted else None
        if self.is_timed:
            return self.live.replayed_tick if self.live else None
        return settings.index(self._setting) if self._setting in settings else None

    @property
    def tick_in_words(self) -> str:
        """Say which tick the sheet shows, and whether its values come from logic and not from gliders."""
        run = self.drawing_run
        if self.running:
            return ""
        if run and run.shows_logic:
            return f"Tick {run.shown.tick + 1}, by logic" if run.has_ticks else "By logic"
        return "" if self.live is None or self.live.tick is None else f"Tick {self.live.tick + 1}"

    @property
    def readout(self) -> Readout:
        dark: dict[str, int | None] = dict.fromkeys(self.table.goal.outputs)
        lamps = {**dark, **(self.live.lamps if self.live else {})}
        run = self.drawing_run
        if run and (run.large or run.shows_logic) and not self._testing:
            return Readout(run.wanted_setting, {**dark, **run.shown.values}, self._flip, self.fault)
        if not (self._testing and self.trial):
            return Readout(self._setting, lamps, self._flip, self.fault)
        row = self._chosen_row or 0
        setting, seen = self.table.goal.settings[row], self.trial.seen.get(row, {})
        if self._watched_row is None or seen:
            return Readout(setting, dark | seen)
        return Readout(setting, lamps, unreached=self._view.unreached if self._view else frozenset())

    def engine_for_circuit(self, circuit: Circuit) -> str:
        """Name the engine to run a circuit on, or return "" if it needs HashLife and that is not ready."""
        engines = self._shell.engines
        if circuit.room:
            return engines.quick(circuit.topology)
        if engines.plane_state is WarmUp.READY:
            return engine_for(Role.PLANE)
        is_worth_waiting = engines.plane_state is WarmUp.COMPILING and circuit.box.area > _SMALL_CIRCUIT
        return "" if circuit.lap or is_worth_waiting else engines.quick(circuit.topology)

    def _restart(self, replay: tuple[Bits, ...] = ()) -> None:
        if self.live:
            self.live.machine.close()
        self.live = self._player = None
        if self._circuit and (engine := self.engine_for_circuit(self._circuit)):
            flight = self.puzzle.longest_flight(self._design) if isinstance(self.puzzle, GliderPuzzle) else 0
            replay = replay if self._circuit.lap else ()
            self.live = LiveRun(self._circuit, engine, self._setting, replay, flight, self.table.goal.wide)
            self._player = Player(self.live, self.live.speed)
            self._player.play()

    def _live_circuit(self) -> Circuit | None:
        return None if self.drawing_run and self.drawing_run.is_large else self.puzzle.circuit(self._design)

    def _settle_between_runs(self, run: DrawingRun) -> None:
        """Let one run have the sheet. Live gliders wait for logic, unless they are replaying its tick."""
        if not (run.is_in_use and self.live and self._player):
            return
        if self.live.last_tick != run.ticker.now.tick or not run.ticker.now.is_scripted or run.is_playing:
            self._player.pause()
        elif self.live.is_over:
            run.is_in_use = False

    def _toggle_live(self) -> None:
        assert self._player is not None
        self._player.toggle()
        if self.drawing_run and self._player.playing:
            self.drawing_run.is_in_use = self.drawing_run.is_playing = False

    def _replay_live(self) -> None:
        self._restart()
        if self.drawing_run:
            self.drawing_run.is_in_use = self.drawing_run.is_playing = False

    def _flip(self, name: str, step: int = 1) -> None:
        """Flip a switch, or turn a wide one up or down. After 15 comes 0."""
        setting = self.readout.setting
        values = 2**WIDE if name in self.table.goal.wide else 2
        self._setting = setting | {name: (setting[name] + step) % values}
        if run := self.drawing_run:
            if (is_its_own := bool(run.large or run.shows_logic)) or not self.table.goal.is_timed:
                run.set(self._setting)
            if is_its_own:
                return
        if not (self.live and self._player and self._player.playing and self.live.take(self._setting)):
            self._restart()

    def _toggle_slow(self) -> None:
        self.is_slow = not self.is_slow

    def test(self, trial: LevelTrial) -> Work[None]:
        engines = self._shell.engines
        editor = self.editor
        is_by_logic = isinstance(editor, WiringEditor) and editor.puzzle.is_tested_by_logic(self._design)
        if not (is_by_logic or (self._circuit and self.engine_for_circuit(self._circuit))):
            yield from engines.getting_ready(engine_for(Role.PLANE))
        yield from self.puzzle.test(self._design, trial)

    def _and_settle(self, test: Work[None]) -> Work[None]:
        """Test, and leave the live gliders at the end of the last row, even if the test was hurried."""
        yield from test
        if self._setting != self.table.goal.settings[-1]:
            self.replay(len(self.table.goal.settings) - 1)
        if live := self.live:
            yield from live.machine.advance(live.settled_at - live.generation)

    def _play_to_settle(self, seconds: float, length: float) -> None:
        if self.live and self._player:
            self._player.speed = self.live.settled_at / length
            self._player.tick(seconds)

    def _go_on_testing(self, test: PacedTest, seconds: float) -> None:
        try:
            test.tick(seconds)
        except Exception:
            self._end_test()  # Or the next frame would find it over, and take it for a pass.
            raise
        if test.is_over and self.trial:
            self._testing = None
            self._conclude(self.trial)

    def _conclude(self, trial: LevelTrial) -> None:
        trial.close()
        self.fault = trial.fault
        if self.fault and self.fault.row is not None:
            self.replay(self.fault.row)
            if self.program:  # It may be standing in the table's place.
                self.program.is_open = False
        self.on_result(self.fault)

    def _end_test(self) -> None:
        if self._testing:
            self._testing.close()
            self._testing = self.trial = None
