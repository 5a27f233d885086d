"""The language of the workshop's 4-bit processor, and a model of it in plain Python.

An instruction is two numbers, `op` and `n`. Ops 0 to 3 are those of `DECODED`. In any other, each bit works
one part: 8 loads the accumulator, 4 reads the memory, 2 subtracts and 1 adds. HLT jumps to its own line.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lifeedu.core.errors import quoted
from lifeedu.labs.assembly.mailboxes import Mailbox, Mailboxes, for_the_number, value_on
from lifeedu.labs.assembly.operations import BRANCHES, TAKE_A_NUMBER, Operation
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.assembly.syntax import (
    DATA,
    MAILBOX,
    Statement,
    check_one_instruction_a_line,
    statements,
    tokens,
)
from lifeedu.labs.workshop.widths import WIDE

NUMBERS = 2**WIDE  # There are this many numbers, and so this many places for an instruction.
MEMORY_WORDS = 2
LONGEST_TEXT = 4000  # Characters.
DECODED = Operation.BRA, Operation.BRZ, Operation.STA, Operation.OUT
FIRST_PROGRAM = "LDA #3\nADD #4\nOUT\nHLT"

_OPS = {each: op for op, each in enumerate(DECODED)} | {
    Operation.HLT: 0,
    Operation.LDA: 8,
    Operation.ADD: 9,
    Operation.SUB: 10,
}
_READS_MEMORY = 4


class ProcessorWord(NamedTuple):
    """One instruction, as the processor holds it."""

    operation: Operation
    n: int  # A number, an address in the memory, or the place to jump to.
    reads_memory: bool = False
    text: str = "HLT"  # As it was written, with no label.
    line: int = 0  # Of the source, from 1. The HLT that is put after a program has none.

    @property
    def op(self) -> int:
        return _OPS[self.operation] + _READS_MEMORY * self.reads_memory


class ProcessorTick(NamedTuple):
    """One tick of a run: the instruction that it carries out, and the lamps as it starts."""

    word: ProcessorWord
    line: int  # The instruction's place, from 0.
    acc: int
    show: int  # It is 1 during an OUT.


def places_of_lines(text: str) -> dict[int, int]:
    """Map each line of the text that holds an instruction, from 1, to the machine's number for it, from 0.

    >>> places_of_lines("x DAT\\nLDA #3\\n\\nOUT")
    {2: 0, 4: 1}
    """
    lines = (
        number
        for number, line in enumerate(tokens(text.removeprefix("\ufeff").splitlines()), 1)
        if any(token.role == "keyword" and token.text.upper() != DATA for token in line)
    )
    return {number: place for place, number in enumerate(lines)}


def assemble(text: str) -> tuple[ProcessorWord, ...]:
    """Turn a program's text into words, or raise a `ProgramError` that numbers lines as the machine does.

    >>> [(word.op, word.n) for word in assemble("again ADD #3\\nSTA x\\nBRZ again\\nx DAT")]
    [(9, 3), (2, 0), (1, 0), (0, 3)]
    """
    if len(text) > LONGEST_TEXT:
        cause = f"the program is longer than the limit of {LONGEST_TEXT:,} characters"
        raise ProgramError(1, cause, place="line 0")
    text = text.removeprefix("\ufeff")
    try:
        return _words_of(text)
    except ProgramError as error:
        cause = re.sub(r"\bline (\d+)", lambda found: _name_of_line(text, int(found[1])), error.cause)
        raise ProgramError(error.line, cause, error.advice, _name_of_line(text, error.line)) from error


def _name_of_line(text: str, line: int) -> str:
    """Name a line of the text by the machine's number for it, or by its words if it has none."""
    places = places_of_lines(text)
    words = " ".join("".join(text.splitlines()[line - 1 : line]).split())
    return f"line {places.get(line, 0)}" if line in places or not words else f"the line {quoted(words, 20)}"


def _words_of(text: str) -> tuple[ProcessorWord, ...]:
    written = statements(text)
    code = [statement for statement in written if statement.operation is not None]
    if not code:
        raise ProgramError(1, "there are no instructions yet", "start with one such as LDA #5")
    check_one_instruction_a_line(code, text.splitlines())
    mailboxes = Mailboxes(written)
    memory = _variables(code, mailboxes)
    words = [_word(statement, place, mailboxes, memory, len(code)) for place, statement in enumerate(code)]
    jumps_to_the_end = any(word.operation in BRANCHES and word.n == len(code) for word in words)
    if jumps_to_the_end or words[-1].operation not in (Operation.HLT, Operation.BRA):
        words.append(ProcessorWord(Operation.HLT, len(code)))
    if len(words) > NUMBERS:
        cause = f"there is room for only {NUMBERS} instructions, with the HLT"
        raise ProgramError(code[: NUMBERS + 1][-1].line, cause)
    return tuple(words)


def run(words: tuple[ProcessorWord, ...], most_ticks: int) -> Iterator[ProcessorTick]:
    """Carry out a program. It ends with two ticks of its HLT, which show that the processor stays there."""
    line = acc = halted = 0
    memory = [0] * MEMORY_WORDS
    for _ in range(most_ticks):
        word = words[line]
        yield ProcessorTick(word, line, acc, int(word.operation is Operation.OUT))
        value = memory[word.n] if word.reads_memory else word.n
        line += 1
        match word.operation:
            case Operation.LDA:
                acc = value
            case Operation.ADD:
                acc = (acc + value) % NUMBERS
            case Operation.SUB:
                acc = (acc - value) % NUMBERS
            case Operation.STA:
                memory[word.n] = acc
            case Operation.BRA:
                line = word.n
            case Operation.BRZ if acc == 0:
                line = word.n
            case Operation.HLT:
                if halted:
                    return
                line, halted = word.n, 1


def _variables(code: list[Statement], mailboxes: Mailboxes) -> list[Mailbox]:
    """List the mailboxes that STA changes, by address. Any other DAT is a number in its instructions."""
    memory: list[Mailbox] = []
    for statement in (each for each in code if each.operation is Operation.STA):
        mailbox = _data_of(statement, mailboxes)
        if mailbox.value:
            raise ProgramError(
                mailbox.line, "this memory always starts at 0", "write DAT 0, and fill it with STA"
            )
        if mailbox not in memory:
            memory.append(mailbox)
        if len(memory) > MEMORY_WORDS:
            raise ProgramError(statement.line, f"this memory has room for only {MEMORY_WORDS} numbers")
    return memory


def _data_of(statement: Statement, mailboxes: Mailboxes) -> Mailbox:
    mailbox = mailboxes.used_by(statement)
    if mailbox.place is not None:
        cause = f"{statement.operand} names the instruction on line {mailbox.line}, and not a DAT"
        raise ProgramError(statement.line, cause, for_the_number(statement))
    return mailbox


def _word(
    statement: Statement, place: int, mailboxes: Mailboxes, memory: list[Mailbox], end: int
) -> ProcessorWord:
    line, _, keyword, operand = statement
    operation = statement.operation
    if operation is None or operation not in _OPS:
        names = ", ".join(sorted(each.name for each in _OPS))
        raise ProgramError(line, f"this processor has no {keyword}", f"it has {names}")
    word = ProcessorWord(operation, 0, text=f"{keyword} {operand}".strip(), line=line)
    if operation is Operation.OUT:
        return word
    if operation is Operation.HLT:
        return word._replace(n=place)
    if operation in BRANCHES:
        if MAILBOX.fullmatch(operand) and not mailboxes.has_label(operand):  # A place counts no DAT.
            if int(operand) > end:
                raise ProgramError(line, f"{word.text} goes past the end", f"the last line is {end - 1}")
            return word._replace(n=int(operand))
        target = mailboxes.used_by(statement)
        if target.place is None and target.line:
            raise ProgramError(line, f"{word.text} goes to a DAT, which is not an instruction")
        return word._replace(n=end if target.place is None else target.place)
    if operand.startswith("#"):
        return word._replace(n=_small(line, value_on(line, operand)))
    mailbox = _data_of(statement, mailboxes)
    if mailbox in memory:
        return word._replace(n=memory.index(mailbox), reads_memory=operation in TAKE_A_NUMBER)
    if not mailbox.line:
        raise ProgramError(line, f"nothing is ever put in {mailbox.name}", for_the_number(statement))
    return word._replace(n=_small(mailbox.line, mailbox.value))


def _small(line: int, value: int) -> int:
    if value not in range(NUMBERS):
        raise ProgramError(
            line, f"{value} does not fit in four bits", f"use a number from 0 to {NUMBERS - 1}"
        )
    return value
