"""The computer, running a program. All that it reports is read from cells.

Every 60 generations start a separate computation, or *beat*. Only one beat of a lap is given the program,
and the others stay at rest. So each bit that is 1 is a single glider, and most of the board never changes.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.labs.assembly.operations import Operation
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.circuits.lapping import Lapping
from lifeedu.labs.circuits.numbers import bit_names
from lifeedu.labs.computer.design import INPUT, REGISTERS, START, VARIABLES, Tap, design
from lifeedu.labs.computer.language import VALUE_BITS, Instruction, MachineState, Output, Program, signed
from lifeedu.labs.computer.mistakes import failure_of
from lifeedu.labs.computer.settled import COMPUTER
from lifeedu.labs.computer.tracing import MOST_STEPS_BACK
from lifeedu.life.formats.writing import text_format


def _ones(number: int, count: int) -> Iterator[int]:
    """The places of a number's bits that are 1, among its lowest `count`, in two's complement."""
    return (place for place in range(count) if number >> place & 1)


def _eaters(taps: list[Tap], number: int) -> list[Cells]:
    return [COMPUTER.circuit.cuts[taps[place]].eater for place in _ones(number, len(taps))]


def eaters_by_line(program: Program) -> dict[int, list[Cells]]:
    """For each line of a program, its eaters: one for each 1 in its instruction, or in its DAT."""
    words = zip(program.instructions, design().words, strict=False)
    data = zip(program.variables, design().data, strict=False)
    return {
        **{instruction.line: _eaters(taps, instruction.word) for instruction, taps in words},
        **{variable.line: _eaters(taps, variable.value) for variable, taps in data if variable.line},
    }


def cells_of(register: str) -> list[Cells]:
    """For each bit of a register, lowest first, the glider that stands for a 1 after a whole lap."""
    return [COMPUTER.circuit.starting_line[bit] for bit in bit_names(register, REGISTERS[register])]


def _gliders_of(state: MachineState) -> Iterator[Cells]:
    """The gliders that stand for a state, after a whole lap."""
    values = state._asdict() | dict(zip(VARIABLES, state.memory, strict=True))
    for register, bits in REGISTERS.items():
        gliders = cells_of(register)
        yield from (gliders[place] for place in _ones(values[register], bits))


def check_can_export(program: Program, path: Path) -> None:
    if program.reads_input:
        raise LifeError(
            "a program with INP cannot be saved as a pattern, since Golly could not ask for a number"
        )
    if text_format(path) not in (".mc", ".rle"):
        raise LifeError("the computer is too large for other formats", f"end {path.name} with .mc")


class _Checkpoint(NamedTuple):
    """The computer as it was between two instructions."""

    generation: int
    state: MachineState
    state_before: MachineState
    typed: int | None
    instructions_done: int
    inputs_taken: int
    outputs: int  # How many there were.


class Computer(Lapping):
    """The computer made of gliders, with a program in it. `state` and `output` follow each whole lap."""

    def __init__(self, program: Program) -> None:
        super().__init__(COMPUTER.circuit, COMPUTER.pattern)
        self.load(program)

    def load(self, program: Program) -> None:
        """Set a program's eaters down in the machine at rest, and one glider to start it."""
        self.program = program
        self.state = MachineState()  # After the last whole lap.
        self.state_before = self.state  # After the lap before that.
        self.typed: int | None = None  # The number that INP was last given.
        self.output: list[Output] = []
        self.instructions_done = 0
        self.inputs_taken = 0
        self.is_repeating = False  # It has been in this state before, so it will never halt.
        self._has_input = False
        self._seen: set[MachineState] = set()
        self._checkpoints: deque[_Checkpoint] = deque(maxlen=MOST_STEPS_BACK + 1)
        self._set_up(0, [self.circuit.starting_line[START]])

    @property
    def is_halted(self) -> bool:
        """Whether the program has come to its end, or has failed."""
        return self.laps > 0 and not self.state.running

    @property
    def failure(self) -> ProgramError | None:
        """What stopped the program early, such as a result that is out of range."""
        return failure_of(self.program, self.state)

    @property
    def instruction(self) -> Instruction | None:
        """The instruction that this lap carries out. The first lap has none: it fills the memory."""
        return self.program.at(self.state.counter) if self.state.running else None

    @property
    def wants_input(self) -> bool:
        """Whether the program is at an INP, and cannot go on until it is given a number."""
        return (
            self.instruction is not None
            and self.instruction.operation is Operation.INP
            and not self._has_input
        )

    def give(self, number: int) -> None:
        """Answer an INP, by setting down a glider for each bit of the number that is 1."""
        assert self.wants_input
        self._place(self.circuit.starting_line[INPUT[place]] for place in _ones(number, len(INPUT)))
        self.typed = number
        self.inputs_taken += 1
        self._has_input = True
        self._seen.clear()

    def run_towards(self, goal: int, seconds: float = math.inf) -> None:
        """Run on, unless input is wanted, and read the registers if a lap ends.

        Once the program has halted, the gliders go on round, and change nothing.
        """
        if self.wants_input:
            return
        laps = self.laps
        super().run_towards(goal, seconds)
        if self.laps > laps:
            if self.state.running:
                self.instructions_done += 1
            self.state_before, self.state = self.state, self._read()
            self._has_input = False
            self.is_repeating = self.state in self._seen and not self.is_halted
            self._seen.add(self.state)
            if self.state.printed:
                self.output.append(self.state.shown)
            if laps == 0 or self.state_before.running:
                counts = self.instructions_done, self.inputs_taken, len(self.output)
                self._checkpoints.append(
                    _Checkpoint(self.generation, self.state, self.state_before, self.typed, *counts)
                )

    @property
    def can_go_back(self) -> bool:
        return len(self._checkpoints) > 1 or self._is_part_way

    def go_back(self) -> None:
        """Undo the instruction that is under way, or else the last one, with its input and its output.

        Between two instructions, all that the machine holds is its registers' gliders. So those are set down
        again as they were, and the registers are read from the cells.
        """
        assert self.can_go_back
        if not self._is_part_way:
            self._checkpoints.pop()
        then = self._checkpoints[-1]
        self._set_up(then.generation, _gliders_of(then.state))
        self.state, self.state_before, self.typed = self._read(), then.state_before, then.typed
        self.instructions_done, self.inputs_taken = then.instructions_done, then.inputs_taken
        del self.output[then.outputs :]
        self.is_repeating = self._has_input = False
        self._seen = {self.state}

    def finish_lap(self) -> None:
        self.run_towards(self.end_of_lap)

    def pattern(self) -> Pattern:
        """The board as a pattern for Golly, with comments that say how to read the output."""
        places = ", ".join(f"({x}, {y})" for (x, y), *_ in cells_of("output"))
        comments = (
            f"One instruction takes {self.circuit.lap} generations, after a first lap that fills the memory.",
            f"After each, a glider at these places is a 1 of the latest output, lowest bit first: {places}.",
            "The last of them counts as -2048. The machine stops at a result that is past 999 or past -999.",
        )
        return replace(self.board.pattern(), name="A computer made of gliders", comments=comments)

    @property
    def _is_part_way(self) -> bool:
        """Whether an instruction has been started, and not finished."""
        return bool(self.state.running) and self.generation % self.lap != 0

    def _set_up(self, generation: int, gliders: Iterable[Cells]) -> None:
        """Start from the machine at rest, with the program's eaters and some gliders on the starting line."""
        self.board.open(replace(COMPUTER.pattern, generation=generation), COMPUTER.pattern.tree)
        self._place(eater for line in eaters_by_line(self.program).values() for eater in line)
        self._place(gliders)

    def _place(self, objects: Iterable[Cells]) -> None:
        for cells in objects:
            self.board.paint(cells, state=1)

    def _read(self) -> MachineState:
        numbers = {}
        for register in REGISTERS:
            gliders = np.array(cells_of(register))
            bits = self.cells.are_alive(gliders).all(axis=1)
            number = sum(1 << place for place in np.flatnonzero(bits).tolist())
            numbers[register] = signed(number) if REGISTERS[register] == VALUE_BITS else number
        return MachineState(tuple(numbers.pop(name) for name in VARIABLES), **numbers)
