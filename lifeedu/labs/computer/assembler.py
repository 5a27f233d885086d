"""The assembler turns a program's text into instructions and variables. A mistake names its line.

A Little Man Computer can read and change its own instructions, and can carry out its data. The glider
computer can do neither, so the assembler refuses such a program, where running it would give a wrong number.
"""

from itertools import pairwise

from lifeedu.core import limits
from lifeedu.labs.assembly.mailboxes import MAILBOXES, Mailbox, Mailboxes, for_the_number, value_on
from lifeedu.labs.assembly.operations import BRANCHES, TAKE_A_NUMBER, TAKE_AN_OPERAND, Operation
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.assembly.syntax import DATA, Statement, check_one_instruction_a_line, statements
from lifeedu.labs.computer.language import MOST_VARIABLES, PROGRAM_WORDS, Instruction, Program, Variable

_CANNOT = "this computer cannot run a program that reads or changes its own instructions"


def assemble(text: str) -> Program:
    """Turn a program's text into instructions and variables, or raise a `ProgramError`.

    >>> program = assemble('''LDA five
    ...                       ADD #3
    ...                  five DAT 5''')
    >>> [(each.operation.name, each.operand, each.is_number) for each in program.instructions]
    [('LDA', 0, False), ('ADD', 3, True)]
    >>> program.variables
    (Variable(name='five', value=5, line=3),)
    """
    if len(text) > limits.PROGRAM_LENGTH:
        raise ProgramError(1, f"the program is longer than the limit of {limits.PROGRAM_LENGTH:,} characters")
    written = statements(text)
    code = [statement for statement in written if statement.operation is not None]
    if not code:
        raise ProgramError(1, "there are no instructions yet", "start with one such as LDA #5")
    check_one_instruction_a_line(code, text.splitlines())
    mailboxes = Mailboxes(written)
    targets = {each: mailboxes.used_by(each) for each in code if _names_a_mailbox(each)}
    changed = {target for each, target in targets.items() if each.operation is Operation.STA}
    _check_data_is_never_carried_out(written, mailboxes, targets, changed)
    _check_instructions_are_never_data(targets)
    _check_length(code, targets)
    memory = _in_memory(mailboxes, targets, changed)
    return Program(
        tuple(_instruction(each, targets.get(each), memory, len(code)) for each in code),
        tuple(Variable(each.name, each.value, each.line) for each in memory),
    )


Targets = dict[Statement, Mailbox]  # The mailbox that each instruction names, if it names one.


def _names_a_mailbox(statement: Statement) -> bool:
    is_number = statement.operation in TAKE_A_NUMBER and statement.operand.startswith("#")
    return statement.operation in TAKE_AN_OPERAND and not is_number


def _check_instructions_are_never_data(targets: Targets) -> None:
    for statement, target in targets.items():
        if statement.operation not in BRANCHES and target.place is not None:
            verb = "changes" if statement.operation is Operation.STA else "reads"
            cause = f"{statement.keyword} {statement.operand} {verb} the instruction on line {target.line}"
            raise ProgramError(statement.line, f"{cause}, and {_CANNOT}", for_the_number(statement))


def _check_data_is_never_carried_out(
    written: list[Statement], mailboxes: Mailboxes, targets: Targets, changed: set[Mailbox]
) -> None:
    """Refuse a program that jumps to a DAT, or runs on into one, unless that is only a way to halt."""
    for statement, target in targets.items():
        if statement.operation in BRANCHES and target.place is None and not _is_a_halt(target, changed):
            cause = (
                f"{statement.keyword} {statement.operand} goes to a DAT, to carry it out as an instruction"
            )
            raise ProgramError(statement.line, f"{cause}, and {_CANNOT}" if target in changed else cause)
    on_line = {mailbox.line: mailbox for mailbox in mailboxes}
    last_line = max((each.line for each in written if each.operation not in (None, Operation.HLT)), default=0)
    for before, after in pairwise(each for each in written if each.keyword):
        if after.keyword != DATA or before.operation in (None, Operation.HLT, Operation.BRA):
            continue
        data = on_line[after.line]
        is_only_code = data not in targets.values() and not _is_a_halt(data, changed)
        if after.line < last_line or is_only_code:
            cause = "the program runs on into this DAT, as if it were an instruction"
            advice = f"if it is only data, move it below a HLT: {_CANNOT}"
            raise ProgramError(after.line, cause, advice)


def _is_a_halt(data: Mailbox, changed: set[Mailbox]) -> bool:
    """Tell whether a Little Man Computer would always halt at this mailbox: its code for HLT is 0 to 99."""
    return data not in changed and 0 <= data.value < MAILBOXES


def _check_length(code: list[Statement], targets: Targets) -> None:
    """Refuse a program that does not fit. A jump to an empty mailbox needs an empty word, to halt at."""
    needs_a_halt = any(each.operation in BRANCHES and to.place is None for each, to in targets.items())
    length = len(code) + needs_a_halt
    if (extra := length - PROGRAM_WORDS) > 0:
        cause = f"there are {length} instructions, which is {extra} more than the machine’s {PROGRAM_WORDS}"
        raise ProgramError(code[-extra].line, cause)


def _in_memory(mailboxes: Mailboxes, targets: Targets, changed: set[Mailbox]) -> list[Mailbox]:
    """Choose the mailboxes that become variables, in the order of their addresses.

    If they do not all fit, each that never changes becomes a number in its instructions.
    """
    written = (mailbox for mailbox in mailboxes if mailbox.line and mailbox.place is None)
    used = (target for each, target in targets.items() if each.operation not in BRANCHES)
    data = sorted({*written, *used})
    if len(data) <= MOST_VARIABLES:
        return data
    if (extra := len(changed) - MOST_VARIABLES) > 0:
        too_many = sorted(changed)[MOST_VARIABLES]
        line = too_many.line or next(each.line for each, target in targets.items() if target == too_many)
        cause = (
            f"STA changes {len(changed)} mailboxes, which is {extra} more than the memory’s {MOST_VARIABLES}"
        )
        raise ProgramError(line, cause)
    return sorted(changed)


def _instruction(
    statement: Statement, target: Mailbox | None, memory: list[Mailbox], end: int
) -> Instruction:
    """Assemble one statement. `end` is the place of the first empty word, which halts."""
    operation = statement.operation
    line = statement.line
    assert operation is not None
    if operation not in TAKE_AN_OPERAND:
        return Instruction(operation, line=line)
    if target is None:
        return Instruction(operation, value_on(line, statement.operand), is_number=True, line=line)
    if operation in BRANCHES:
        return Instruction(operation, end if target.place is None else target.place, line=line)
    if target in memory:
        return Instruction(operation, memory.index(target), line=line)
    return Instruction(operation, target.value, is_number=True, line=line)
