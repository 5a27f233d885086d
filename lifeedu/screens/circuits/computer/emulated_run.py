"""Running a program in the emulator, as the buttons do. No glider has any part in it."""

from collections.abc import Collection, Sequence
from time import perf_counter

from lifeedu.core.words import counted
from lifeedu.labs.circuits.lapping import BUDGET
from lifeedu.labs.computer.language import MachineState, Output, Program
from lifeedu.labs.computer.showing import pieces
from lifeedu.labs.computer.tracing import MOST_STEPS_BACK, Tracer
from lifeedu.screens.circuits.computer.debugging import READY, at_breakpoint


class EmulatedRun:
    """A `Debuggable` run of one case, as fast as it will go.

    Besides breakpoints, it stops at the first output that is not the `wanted` one, on seeing that it will
    never halt, and before it has gone further than Back could undo.
    """

    def __init__(self, program: Program, given: Sequence[int], wanted: Sequence[Output] | None) -> None:
        self.load(program, given, wanted)

    def load(self, program: Program, given: Sequence[int], wanted: Sequence[Output] | None) -> None:
        self.tracer = Tracer(program, given)
        self.wanted = wanted
        self.is_running = False
        self.has_run = False
        self._why_stopped = ""
        self._seen: set[tuple[MachineState, int]] = set()  # Since Run was pressed, with the inputs taken.

    def use_names_of(self, program: Program) -> None:
        """Take a program that differs only in its names, comments or layout, and keep the run's place."""
        self.tracer.program = program
        self._why_stopped = ""  # It may name a line that has moved.

    @property
    def can_go_back(self) -> bool:
        return self.tracer.can_go_back

    @property
    def first_wrong(self) -> int | None:
        """The place of the first output that is not the wanted one, if there is such an output."""
        places = range(0 if self.wanted is None else len(self.tracer.output))
        return next(filter(self._is_wrong, places), None)

    def run(self) -> None:
        self._start_again_if_over()
        self.is_running = True
        self._seen.clear()

    def pause(self) -> None:
        self.is_running = False

    def step(self) -> None:
        self._start_again_if_over()
        self.pause()
        self.has_run = True
        if self.tracer.can_step:
            self.tracer.step()

    def back(self) -> None:
        self.pause()
        self._why_stopped = ""
        self.tracer.back()

    def tick(self, breakpoints: Collection[int]) -> None:
        """Run on for one frame's share of time."""
        tracer = self.tracer
        deadline = perf_counter() + BUDGET
        while self.is_running and perf_counter() < deadline:
            if self.has_run and tracer.can_step:  # A breakpoint on the first line stops it before any step.
                tracer.step()
            self.has_run = True
            self._why_stopped = self._reason_to_stop(breakpoints)
            self.is_running = tracer.can_step and not (self._why_stopped or self._has_just_gone_wrong)

    def standing(self) -> str:
        """Say how the run stands."""
        tracer = self.tracer
        done = counted(tracer.instructions_done, "instruction")
        if not self.has_run:
            return READY
        if tracer.failure:
            return f"Stopped at line {tracer.failure.line}."
        if self._has_just_gone_wrong:
            return self._wrong_output()
        if not tracer.state.running:
            missing = len(self.wanted or ()) - len(tracer.output)
            return f"Halted after {done}" + (f", {counted(missing, 'output')} short." if missing > 0 else ".")
        if tracer.lacks_input:
            return f"INP has no number left to take, after {done}."
        return self._why_stopped or f"{done} done."

    @property
    def _has_just_gone_wrong(self) -> bool:
        last = len(self.tracer.output) - 1
        return bool(self.tracer.state.printed) and self._is_wrong(last) and self.first_wrong == last

    def _is_wrong(self, place: int) -> bool:
        if self.wanted is None:
            return False
        return place >= len(self.wanted) or self.tracer.output[place] != self.wanted[place]

    def _wrong_output(self) -> str:
        count = len(self.tracer.output)
        shown, wanted = pieces(self.tracer.output[-1:]), pieces((self.wanted or ())[count - 1 : count])
        ending = f"it should be {wanted[0]}" if wanted else "no more is wanted"
        return f"Output {count} is {shown[0]}, but {ending}."

    def _reason_to_stop(self, breakpoints: Collection[int]) -> str:
        tracer = self.tracer
        if (instruction := tracer.instruction) and instruction.line in breakpoints:
            return at_breakpoint(instruction.line, tracer.instructions_done)
        if (situation := (tracer.state, tracer.inputs_taken)) in self._seen:
            return "It repeats, so it will never halt."
        self._seen.add(situation)
        if len(self._seen) >= MOST_STEPS_BACK:
            return f"Paused after {counted(tracer.instructions_done, 'instruction')}."
        return ""

    def _start_again_if_over(self) -> None:
        self._why_stopped = ""
        if self.has_run and not self.tracer.can_step:
            self.load(self.tracer.program, self.tracer.given, self.wanted)
