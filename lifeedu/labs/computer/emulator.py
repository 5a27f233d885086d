"""What the computer ought to do, in plain Python. It checks the gliders in tests, and pupils' answers.

Nothing that the app shows of a running program comes from here.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from lifeedu.labs.computer.language import (
    LARGEST,
    MEMORY_BYTES,
    PROGRAM_WORDS,
    MachineState,
    Operation,
    Program,
)

Ending = Literal["halted", "wants input", "never halts", "too slow"]


class Emulation(NamedTuple):
    output: tuple[int, ...]
    ending: Ending
    instructions: int


def loaded(program: Program) -> MachineState:
    """The machine's state after the first lap, which fills the memory."""
    values = [variable.value for variable in program.variables]
    return MachineState(memory=(*values, *[0] * (MEMORY_BYTES - len(values))), running=1)


def after_one(program: Program, state: MachineState, typed: int = 0) -> MachineState:
    """The machine's state after one more instruction. If that is INP, it reads `typed`."""
    if not state.running:
        return state._replace(printed=0)
    operation, operand, is_number, _ = program.at(state.counter)
    number = operand if is_number else state.memory[operand % MEMORY_BYTES]
    following = state._replace(counter=state.counter + 1, printed=0)
    match operation:
        case Operation.HLT:
            following = state._replace(running=0, printed=0)
        case Operation.LDA:
            following = following._replace(accumulator=number, negative=0)
        case Operation.ADD:
            following = following._replace(accumulator=(state.accumulator + number) & LARGEST, negative=0)
        case Operation.SUB:
            difference = state.accumulator - number
            following = following._replace(accumulator=difference & LARGEST, negative=int(difference < 0))
        case Operation.STA:
            memory = *state.memory[:operand], state.accumulator, *state.memory[operand + 1 :]
            following = following._replace(memory=memory)
        case Operation.INP:
            following = following._replace(accumulator=typed)
        case Operation.OUT:
            following = following._replace(output=state.accumulator, printed=1)
        case Operation.BRA:
            following = following._replace(counter=operand)
        case Operation.BRZ if state.accumulator == 0:
            following = following._replace(counter=operand)
        case Operation.BRP if not state.negative:
            following = following._replace(counter=operand)
    return following._replace(counter=0, running=0) if following.counter == PROGRAM_WORDS else following


def run(program: Program, inputs: Iterable[int] = (), most: int = 5000) -> Emulation:
    """Run a program for at most `most` instructions, and say what it printed and how it ended.

    If a state comes round again it always will, so the program "never halts".

    >>> from lifeedu.labs.computer.assembler import assemble
    >>> run(assemble('''INP
    ...                 ADD #3
    ...                 OUT'''), inputs=[4])
    Emulation(output=(7,), ending='halted', instructions=4)
    """
    state = loaded(program)
    waiting = list(inputs)
    output: list[int] = []
    seen = set()
    for done in range(most):
        if not state.running:
            return Emulation(tuple(output), "halted", done)
        if (state, len(waiting)) in seen:
            return Emulation(tuple(output), "never halts", done)
        seen.add((state, len(waiting)))
        is_asking = program.at(state.counter).operation is Operation.INP
        if is_asking and not waiting:
            return Emulation(tuple(output), "wants input", done)
        state = after_one(program, state, waiting.pop(0) if is_asking else 0)
        if state.printed:
            output.append(state.output)
    return Emulation(tuple(output), "too slow", most)
