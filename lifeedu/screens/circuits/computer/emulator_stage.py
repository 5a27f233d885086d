"""A program beside the emulator, for finding a mistake at once. It says that it is not the gliders."""

from collections.abc import Sequence
from functools import partial

from lifeedu.labs.computer.language import Output, Program
from lifeedu.screens.circuits.computer import watches
from lifeedu.screens.circuits.computer.controls import draw_emulator_controls
from lifeedu.screens.circuits.computer.debugging import BREAKPOINT, run_commands, spoken
from lifeedu.screens.circuits.computer.emulated_run import EmulatedRun
from lifeedu.screens.circuits.computer.legs import colour_of
from lifeedu.screens.circuits.computer.reference import REFERENCE, Reference
from lifeedu.screens.circuits.computer.source import Source
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW

_GAP = 16
_ROOM_FOR_TWO = 680  # Columns. In a narrower area, the values go under the program.
_WATCHES_SHARE = 0.46  # Of the width.
_WIDEST_WATCHES = 640
_MOST_BELOW = 0.6  # The share of the height that the values may take, under the program.


class EmulatorStage:
    """A program's editor, with the emulator's values beside it and Run, Back, Step and Reset below.

    A page gives it a `Source`, which a `ComputerStage` may share, and a case by `use_case`. It then passes on
    `commands`, `tick` and `draw`. An edit starts the run again, unless it changes only names or comments.
    """

    def __init__(self, shell: Shell, source: Source) -> None:
        self._shell = shell
        self.source = source
        self.run = EmulatedRun(Program(), (), None)
        self._loaded: str | None = None  # The text that is being run.

    def use_case(self, given: Sequence[int], wanted: Sequence[Output] | None = None) -> None:
        """Start again, with these numbers for INP. A run stops at an output that is not the `wanted` one."""
        self.run.load(self.run.tracer.program, given, wanted)

    def restart(self) -> bool:
        """Load the program afresh. If it has a mistake, point that out and return False."""
        if (program := self.source.program) is None:
            self.source.point_out_mistake(self._shell.ui)
            return False
        self._loaded = self.source.editor.text
        self.run.load(program, self.run.tracer.given, self.run.wanted)
        return True

    def commands(self) -> Commands:
        self._follow_edit()
        editor = self.source.editor
        return {
            **run_commands(self.run, self._is_current, self.restart),
            BREAKPOINT: partial(self.source.toggle_breakpoint_here, self._shell, self._current_line),
            REFERENCE: partial(self._shell.show_dialog, Reference(self._shell)),
            actions.UNDO: editor.undo if editor.can_undo and not editor.is_read_only else None,
            actions.REDO: editor.redo if editor.can_redo and not editor.is_read_only else None,
        }

    def tick(self, seconds: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        self._follow_edit()
        was_running = self.run.is_running
        self.run.tick(self.source.breakpoints)
        return was_running

    def draw(self, ui: Ui, area: Area) -> None:
        commands, run = self.commands(), self.run
        space = Space(area)
        bar = space.bottom(ROW)
        space = Space(space.rest, _GAP)
        if area.width >= _ROOM_FOR_TWO:
            room = space.right(min(area.width * _WATCHES_SHARE, _WIDEST_WATCHES))
        else:
            room = space.bottom(
                min(watches.least_height(run, area.width), space.rest.height * _MOST_BELOW), gap=8
            )
        line = self._current_line
        marks = {line: colour_of(ui.theme, "counter")} if line and run.has_run else {}
        self.source.editor.on_gutter = partial(self.source.toggle_breakpoint, self._shell)
        failure = run.tracer.failure if self._is_current else None
        has_mistake = self.source.draw(ui, space.rest, marks, failure)
        status = run.standing() if self._is_current else "It waits for a program with no mistake."
        watches.draw(ui, room, run, status)
        if run.has_run and not run.is_running:
            ui.announce(spoken(status, run.tracer.program, run.tracer.state))
        draw_emulator_controls(ui, Space(bar), commands, run.is_running, has_tips=not has_mistake)

    @property
    def _is_current(self) -> bool:
        return self._loaded == self.source.editor.text

    @property
    def _current_line(self) -> int | None:
        instruction = self.run.tracer.instruction if self._is_current else None
        return instruction.line if instruction else None

    def _follow_edit(self) -> None:
        if self._is_current:
            return
        self.run.pause()
        if (program := self.source.program) and program.numbers == self.run.tracer.program.numbers:
            self._loaded = self.source.editor.text
            self.run.use_names_of(program)
        elif program:
            self.restart()
