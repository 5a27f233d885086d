"""The controls that the gliders and the emulator share: Run, Back, Step and Reset, and their words."""

from collections.abc import Callable
from typing import Protocol

from lifeedu.core.words import counted
from lifeedu.labs.computer.language import MachineState, Program
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.ui.events import Command

RUN = Action("run", "Run", "play", "Run the program, or pause it", ("space", "ctrl+return"))
BACK = Action("step-back", "Step back", "step-back", "Undo one instruction", ("left",))
STEP = Action("step", "Step", "step", "Do one instruction", ("right",))
RESET = Action("reset", "Reset", "reset", "Start the program again", ("home",))
BREAKPOINT = Action("breakpoint", "Breakpoint", "", "Set or remove a breakpoint on this line", ("ctrl+b",))

READY = "Ready. To stop at a line, press its number."


class Debuggable(Protocol):
    """A program's run that stops at breakpoints, and goes on or back one instruction at a time."""

    @property
    def is_running(self) -> bool: ...

    @property
    def can_go_back(self) -> bool: ...

    def run(self) -> None: ...

    def pause(self) -> None: ...

    def step(self) -> None: ...

    def back(self) -> None: ...


def run_commands(run: Debuggable, is_current: bool, restart: Callable[[], bool]) -> Commands:
    """Give the four commands. Unless the run `is_current`, Run and Step first load the editor's program."""

    def with_program(act: Command) -> Command:
        return lambda: (is_current or restart()) and act()

    return {
        RUN: run.pause if is_current and run.is_running else with_program(run.run),
        BACK: run.back if is_current and run.can_go_back else None,
        STEP: with_program(run.step),
        RESET: restart,
    }


def at_breakpoint(line: int, instructions_done: int) -> str:
    return f"Stopped before line {line}, after {counted(instructions_done, 'instruction')}."


def spoken(status: str, program: Program, state: MachineState) -> str:
    """Word a machine at rest for a screen reader: how it stands, its next line, and all that it holds."""
    line = program.at(state.counter).line if state.running else 0
    named = (f"{each.name} {value}" for each, value in zip(program.variables, state.memory, strict=False))
    held = ", ".join([f"accumulator {state.accumulator}", *named])
    return f"{status} {held}." + (f" Line {line} is next." if line else "")
