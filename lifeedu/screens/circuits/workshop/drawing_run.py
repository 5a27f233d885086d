"""Running a drawing when the user says so: by logic, a tick at a time, or as a large machine of gliders."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.work import Work
from lifeedu.labs.circuits.pulsed import PulsedMachine
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Drawing
from lifeedu.labs.workshop.puzzle import Bits
from lifeedu.labs.workshop.ticking import Ticker
from lifeedu.labs.workshop.widths import as_numbers
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.screens.circuits.workshop.large_run import LargeRun, build
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.job import Job
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.transport import zoom_commands

TICK = Action("tick", "Tick", "step", "One tick on", ("t",))
TICK_BACK = Action("tick-back", "Tick back", "step-back", "One tick back", ("shift+t",))
PLAY_TICKS = Action("play-ticks", "Play ticks", "play", "Keep ticking, or stop", ("p",))
FIRST_TICK = Action("first-tick", "Start again", "reset", "Back to the first tick", ("shift+p",))
IN_GLIDERS = Action("in-gliders", "Run it in gliders", "glider", "Build your drawing from gliders", ("g",))
TO_DRAWING = Action("to-drawing", "Drawing", "pencil", "Go back to your drawing", ("g",))
DIVE = Action("dive", "Dive", "search", "Fly down to one glider", ("d",))
SHOW_ALL = Action("show-all", "Whole", "fit", "Show the whole machine", ("d",))
FLAT_OUT = Action("flat-out", "Flat out", "bolt", "Run as fast as possible", ("end",))

_SECONDS_A_TICK = 0.5
# The most gates that can be laid out again at each edit. With registers, each of those counts as two.
_LIVE_GATES, _LIVE_GATES_WITH_REGISTERS = 48, 24
# Slots. A larger sheet takes all the room, and no gliders run beside it.
_SMALL_SHEET, _SMALL_SHEET_OF_NUMBERS = 24, 9


class ShownTick(NamedTuple):
    """One tick, as the screen shows it."""

    tick: int
    setting: Bits
    values: Mapping[str, int]  # Of the lamps and the registers. One that is not known is left out.


class DrawingRun:
    """The two runs of a drawing that its bench does not start by itself.

    Logic gives each tick at once, and can go back. A `large` run is built from gliders when it is asked for,
    and then all that is shown is read from its cells. An edit ends it.
    """

    def __init__(self, shell: Shell, puzzle: WiringPuzzle, design: Drawing, setting: Bits) -> None:
        self._shell = shell
        self._puzzle = puzzle
        self.large: LargeRun | None = None
        self.job: Job | None = None  # While the large run is being built.
        self.is_playing = False
        self.is_in_use = False  # The user is ticking by logic, though there may be live gliders too.
        goal = puzzle.goal
        small = _SMALL_SHEET_OF_NUMBERS if goal.wide else _SMALL_SHEET
        self.takes_all_the_room = len(puzzle.slots) > small or bool(goal.wide and goal.is_timed)
        self.can_have_registers = goal.is_timed or any(BLOCKS[kind].registers for kind in puzzle.tray)
        self._since_a_tick = 0.0
        self._own_setting: Bits | None = None  # For the large run, once the user has set a switch.
        self.take(design, setting)

    def take(self, design: Drawing, setting: Bits) -> None:
        """Start again with another drawing."""
        self.close()
        self._design = design
        self.logic = logic = self._puzzle.logic(design)
        goal = self._puzzle.goal_for(design)
        self._script = goal.settings if goal.is_timed else ()
        self.ticker = Ticker(logic, setting, self._script)
        self.is_playing = self.is_in_use = False
        gates, registers = len(logic.network.gates()), len(logic.network.registers)
        too_many = gates + 2 * registers > _LIVE_GATES_WITH_REGISTERS if registers else gates > _LIVE_GATES
        self.is_large = self.takes_all_the_room or too_many or self._puzzle.is_tested_by_logic(design)

    @property
    def has_ticks(self) -> bool:
        return bool(self.logic.network.registers)

    @property
    def shows_logic(self) -> bool:
        return self.large is None and (self.is_large or self.is_in_use)

    @property
    def shown(self) -> ShownTick:
        """The tick that logic is at, or else the last one that the gliders have finished."""
        if self.large is None:
            return self._named(self.ticker.now.tick, self.ticker.now.setting, self.ticker.now.bits)
        machine = self.large.machine
        tick = max(len(machine.answers) - 1, 0)
        bits = machine.answers[-1] if machine.answers else machine.held
        return self._named(tick, as_numbers(bits, self._puzzle.goal.inputs, self.logic.wide), bits)

    @property
    def history(self) -> Sequence[Bits]:
        """The bits of the lamps and registers in each tick so far, from the same source as `shown`."""
        if self.large:
            return self.large.machine.answers
        return [each.bits for each in (*self.ticker.past, self.ticker.now)]

    @property
    def wanted_setting(self) -> Bits:
        """Where the user has put the switches. Gliders take that up at their next tick."""
        return (self.large and self._own_setting) or self.shown.setting

    def commands(self) -> Commands:
        if large := self.large:
            return {
                **zoom_commands(large.view.camera),
                actions.PLAY: large.player.toggle,
                TICK: large.finish_tick,
                FIRST_TICK: large.start_again,
                FLAT_OUT: None if large.is_close else large.toggle_flat_out,
                actions.FIT: large.show_all,
                **({SHOW_ALL: large.show_all} if large.is_close else {DIVE: large.dive}),
                TO_DRAWING: self.close,
            }
        if self.job:
            return {TO_DRAWING: self.close}
        if not (self.can_have_registers or self.has_ticks):
            return {}
        return {
            TICK: self._forward if self.has_ticks else None,
            TICK_BACK: self._back if self.ticker.past else None,
            PLAY_TICKS: self._toggle if self.has_ticks else None,
            FIRST_TICK: (lambda: self.go_to(0)) if self.has_ticks else None,
        }

    def tick(self, seconds: float) -> bool:
        if job := self.job:
            self.job = None  # It is put back below, so an error ends the building.
            job.tick(seconds)
            self.job = job if job.running else None
            return True
        if self.large:
            return self.large.tick(seconds)
        self._since_a_tick += seconds
        if is_due := self.is_playing and self._since_a_tick >= _SECONDS_A_TICK:
            self._since_a_tick = 0
            self.ticker.forward()
        return is_due

    def go_to(self, tick: int) -> None:
        self.is_in_use, self.is_playing = True, False
        self.ticker.go_to(tick)

    def set(self, setting: Bits) -> None:
        self._own_setting = setting
        self.ticker.set(setting)

    def start_building(self) -> None:
        """Build a drawing that has no mistake from gliders, a slice in each frame, and then run it."""
        self.close()
        self.is_playing = False
        self._own_setting = None if self.ticker.now.is_scripted else self.ticker.now.setting
        self.job = Job("Building", build(self._shell, self.logic, self._setting_for), self._run)

    def pattern(self) -> Work[Pattern]:
        """Make the large machine's pattern as it is at the start, with the switches as they are now."""
        if mistake := self._puzzle.mistake(self._design):
            raise LifeError(mistake.words)
        setting = self.wanted_setting
        with closing((yield from build(self._shell, self.logic, lambda tick: setting))) as machine:
            return machine.pattern()

    def close(self) -> None:
        """Leave the gliders, or stop building them."""
        if self.job:
            self.job.cancel()
        if self.large:
            self.large.close()
        self.job = self.large = None

    def _named(self, tick: int, setting: Bits, bits: Bits) -> ShownTick:
        return ShownTick(tick, setting, bits | as_numbers(bits, self._puzzle.goal.outputs, self.logic.wide))

    def _setting_for(self, tick: int) -> Bits:
        if self._own_setting is None and self._script:
            return self._script[min(tick, len(self._script) - 1)]
        return self._own_setting or self.ticker.now.setting

    def _run(self, machine: PulsedMachine) -> None:
        self.large = LargeRun(self._shell, machine)

    def _forward(self) -> None:
        """Go on a tick. If the sheet was showing live gliders, first show the tick that logic is at."""
        if self.shows_logic:
            self.ticker.forward()
        self.is_in_use, self.is_playing = True, False

    def _back(self) -> None:
        self.is_in_use, self.is_playing = True, False
        self.ticker.back()

    def _toggle(self) -> None:
        self.is_in_use, self.is_playing = True, not self.is_playing
        self._since_a_tick = 0
