"""Why a program failed while it ran."""

from lifeedu.labs.assembly.operations import LARGEST
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.computer.language import MachineState, Program


def failure_of(program: Program, state: MachineState) -> ProgramError | None:
    """Say why the machine has failed, from its registers. The result is None if it has not.

    >>> from lifeedu.labs.computer.assembler import assemble
    >>> print(failure_of(assemble("LDA #999\\nADD #1"), MachineState(accumulator=1000, counter=1, failed=1)))
    line 2: it makes 1000, which is past 999
    """
    if not state.failed:
        return None
    line = program.at(state.counter).line
    value = state.accumulator
    if abs(value) <= LARGEST:
        return ProgramError(line, f"OTC cannot show {value}, since no letter has a number below zero")
    return ProgramError(line, f"it makes {value}, which is past {LARGEST if value > 0 else -LARGEST}")
