"""A run in the emulator that can be taken an instruction at a time, forwards and back."""

from collections import deque
from collections.abc import Sequence

from lifeedu.labs.assembly.operations import Operation
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.computer.emulator import after_one, loaded
from lifeedu.labs.computer.language import Instruction, MachineState, Output, Program
from lifeedu.labs.computer.mistakes import failure_of

MOST_STEPS_BACK = 100_000


class Tracer:
    """A program on its way through the emulator, with the numbers that its INPs are `given`.

    >>> from lifeedu.labs.computer.assembler import assemble
    >>> tracer = Tracer(assemble("INP\\nOUT"), given=[7])
    >>> tracer.step(); tracer.step(); tracer.output, tracer.inputs_taken
    ([7], 1)
    >>> tracer.back(); tracer.back(); tracer.output, tracer.inputs_taken
    ([], 0)
    """

    def __init__(self, program: Program, given: Sequence[int] = ()) -> None:
        self.program = program
        self.given = tuple(given)
        self.state = loaded(program)
        self.output: list[Output] = []
        self.inputs_taken = 0
        self.instructions_done = 0
        self._earlier: deque[MachineState] = deque(maxlen=MOST_STEPS_BACK)

    @property
    def instruction(self) -> Instruction | None:
        """The instruction that comes next, or None once the program has halted or failed."""
        return self.program.at(self.state.counter) if self.state.running else None

    @property
    def failure(self) -> ProgramError | None:
        return failure_of(self.program, self.state)

    @property
    def lacks_input(self) -> bool:
        """Whether the program is at an INP, and has taken every number that it was given."""
        return self.inputs_taken == len(self.given) and self._is_at_input

    @property
    def can_step(self) -> bool:
        return bool(self.state.running) and not self.lacks_input

    @property
    def can_go_back(self) -> bool:
        return bool(self._earlier)

    def step(self) -> None:
        assert self.can_step
        typed = 0
        if self._is_at_input:
            typed = self.given[self.inputs_taken]
            self.inputs_taken += 1
        self._earlier.append(self.state)
        self.state = after_one(self.program, self.state, typed)
        self.instructions_done += 1
        if self.state.printed:
            self.output.append(self.state.shown)

    def back(self) -> None:
        """Undo the last instruction, with any output that it showed or input that it took."""
        if self.state.printed:
            self.output.pop()
        self.state = self._earlier.pop()
        self.instructions_done -= 1
        if self._is_at_input:
            self.inputs_taken -= 1

    @property
    def _is_at_input(self) -> bool:
        return (instruction := self.instruction) is not None and instruction.operation is Operation.INP
