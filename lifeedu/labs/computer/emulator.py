"""What the computer ought to do, in plain Python. It checks the gliders in tests, and pupils' answers.

Nothing that is shown as the gliders' work comes from here. A run that does says so.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from lifeedu.labs.assembly.operations import LARGEST, Operation
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.computer.language import MOST_VARIABLES, PROGRAM_WORDS, MachineState, Output, Program
from lifeedu.labs.computer.mistakes import failure_of

MOST_INSTRUCTIONS = 5000

Ending = Literal["halted", "failed", "wants input", "never halts", "too slow"]


class Emulation(NamedTuple):
    output: tuple[Output, ...]
    ending: Ending
    instructions: int
    failure: ProgramError | None = None


def loaded(program: Program) -> MachineState:
    """The machine's state after the first lap, which fills the memory."""
    values = [variable.value for variable in program.variables]
    return MachineState(memory=(*values, *[0] * (MOST_VARIABLES - len(values))), running=1)


def after_one(program: Program, state: MachineState, typed: int = 0) -> MachineState:
    """The machine's state after one more instruction. If that is INP, it reads `typed`."""
    state = state._replace(printed=0, letter=0)
    if not state.running:
        return state
    operation, operand, is_number, _ = program.at(state.counter)
    number = operand if is_number else state.memory[operand % MOST_VARIABLES]
    following = state._replace(counter=state.counter + 1)
    match operation:
        case Operation.HLT:
            following = state._replace(running=0)
        case Operation.LDA:
            following = following._replace(accumulator=number)
        case Operation.ADD:
            following = following._replace(accumulator=state.accumulator + number)
        case Operation.SUB:
            following = following._replace(accumulator=state.accumulator - number)
        case Operation.STA:
            memory = *state.memory[:operand], state.accumulator, *state.memory[operand + 1 :]
            following = following._replace(memory=memory)
        case Operation.INP:
            following = following._replace(accumulator=typed)
        case Operation.OUT:
            following = following._replace(output=state.accumulator, printed=1)
        case Operation.OTC if state.accumulator >= 0:
            following = following._replace(output=state.accumulator, printed=1, letter=1)
        case Operation.OTC:
            following = state._replace(running=0, failed=1)
        case Operation.BRA:
            following = following._replace(counter=operand)
        case Operation.BRZ if state.accumulator == 0:
            following = following._replace(counter=operand)
        case Operation.BRP if state.accumulator >= 0:
            following = following._replace(counter=operand)
    if abs(following.accumulator) > LARGEST:
        return following._replace(counter=state.counter, running=0, failed=1)
    return following._replace(counter=0, running=0) if following.counter == PROGRAM_WORDS else following


def run(program: Program, inputs: Iterable[int] = (), most: int = MOST_INSTRUCTIONS) -> Emulation:
    """Run a program for at most `most` instructions, and say what it printed and how it ended.

    If a state comes round again it always will, so the program "never halts".

    >>> from lifeedu.labs.computer.assembler import assemble
    >>> run(assemble('''INP
    ...                 ADD #3
    ...                 OUT'''), inputs=[4])
    Emulation(output=(7,), ending='halted', instructions=4, failure=None)
    """
    state = loaded(program)
    waiting = list(inputs)
    output: list[Output] = []
    seen = set()
    for done in range(most):
        if not state.running:
            ending: Ending = "failed" if state.failed else "halted"
            return Emulation(tuple(output), ending, done, failure_of(program, state))
        if (state, len(waiting)) in seen:
            return Emulation(tuple(output), "never halts", done)
        seen.add((state, len(waiting)))
        is_asking = program.at(state.counter).operation is Operation.INP
        if is_asking and not waiting:
            return Emulation(tuple(output), "wants input", done)
        state = after_one(program, state, waiting.pop(0) if is_asking else 0)
        if state.printed:
            output.append(state.shown)
    return Emulation(tuple(output), "too slow", most)
