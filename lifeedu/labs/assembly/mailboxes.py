"""A Little Man Computer keeps each instruction and each DAT in a *mailbox*, numbered from 0 to 99.

An operand names a mailbox, by its label or by its number. The glider computer keeps its program apart from
its data, so the assembler needs to know which of the two each mailbox holds.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lifeedu.core.errors import LifeError, quoted
from lifeedu.labs.assembly.operations import BRANCHES, TAKE_A_NUMBER
from lifeedu.labs.assembly.program_error import ProgramError, probably_meant
from lifeedu.labs.assembly.syntax import DATA, MAILBOX, NAME, Statement, typed_value

MAILBOXES = 100


class Mailbox(NamedTuple):
    """A mailbox holds an instruction, if it has a `place` in the program. Any other holds a value."""

    number: int
    name: str
    line: int = 0  # Of what it holds. It is 0 if the program leaves the mailbox empty.
    place: int | None = None
    value: int = 0


def value_on(line: int, text: str) -> int:
    """Read a value in a program, which may start with #. A DAT with none starts as 0."""
    try:
        return typed_value(text.removeprefix("#").strip() or "0")
    except LifeError as error:
        raise ProgramError(line, error.cause, error.advice) from error


class Mailboxes:
    """The mailboxes that a program's statements fill, in order, and the labels that name them.

    A label that is a number, as in `07 OUT`, is that mailbox's number. The next ones count on from it.

    >>> from lifeedu.labs.assembly.syntax import statements
    >>> program = statements("LDA 2\\nHLT\\nfive DAT 5")
    >>> Mailboxes(program).used_by(program[0])
    Mailbox(number=2, name='five', line=3, place=None, value=5)
    """

    def __init__(self, statements: list[Statement]) -> None:
        self._by_number: dict[int, Mailbox] = {}
        self._by_label: dict[str, Mailbox] = {}
        _check_no_label_is_repeated(statements)
        number = place = 0
        for labels, (line, _, keyword, operand) in _with_their_labels(statements):
            number = next((int(label) for label in labels if MAILBOX.fullmatch(label)), number)
            if number in self._by_number:
                raise ProgramError(
                    line, f"mailbox {number} already holds line {self._by_number[number].line}"
                )
            name = next(filter(NAME.fullmatch, reversed(labels)), _name_of(number))
            if keyword in ("", DATA):
                mailbox = Mailbox(number, name, line if keyword else 0, value=value_on(line, operand))
            else:
                mailbox = Mailbox(number, name, line, place)
                place += 1
            self._by_number[number] = mailbox
            self._by_label |= dict.fromkeys(map(str.lower, labels), mailbox)
            number += 1

    def __iter__(self) -> Iterator[Mailbox]:
        return iter(self._by_number.values())

    def has_label(self, name: str) -> bool:
        return name.lower() in self._by_label

    def used_by(self, statement: Statement) -> Mailbox:
        """Find the mailbox that an instruction's operand names."""
        line, _, keyword, operand = statement
        if MAILBOX.fullmatch(operand):
            number = int(operand)
            if number < MAILBOXES or number in self._by_number:
                return self._by_number.get(number, Mailbox(number, _name_of(number)))
            raise ProgramError(
                line, f"the mailboxes run from 0 to {MAILBOXES - 1}", for_the_number(statement)
            )
        if operand.lower() in self._by_label:
            return self._by_label[operand.lower()]
        is_branch = statement.operation in BRANCHES
        if not NAME.fullmatch(operand):
            wanted = (
                f"the line to go to, as in: {keyword} again" if is_branch else "a DAT, or a mailbox’s number"
            )
            raise ProgramError(line, f"{keyword} needs the label of {wanted}", for_the_number(statement))
        alike = (label for label, each in self._by_label.items() if (each.place is not None) == is_branch)
        guess = probably_meant(operand, alike)
        if is_branch:
            advice = f"did you mean {guess}?" if guess else "write it before the instruction to go to"
            raise ProgramError(line, f"no line has the label {quoted(operand)}", advice)
        advice = f"did you mean {guess}?" if guess else f"add the line: {operand[:20]} DAT 0"
        raise ProgramError(line, f"there is no DAT called {quoted(operand)}", advice)


def for_the_number(statement: Statement) -> str:
    """Advise on an operand that may have been meant as the number itself, or give "" if it cannot be."""
    operand = statement.operand or "1"
    if statement.operation in TAKE_A_NUMBER and MAILBOX.fullmatch(operand.lstrip("+-")):
        return f"for the number itself, write {statement.keyword} #{operand}"
    return ""


def _name_of(number: int) -> str:
    return f"mailbox {number}"


def _check_no_label_is_repeated(statements: list[Statement]) -> None:
    seen: dict[str, int] = {}
    for line, labels, _, _ in statements:
        for label in labels:
            if seen.setdefault(label.lower(), line) != line:
                raise ProgramError(line, f"{quoted(label)} is already the name of line {seen[label.lower()]}")


def _with_their_labels(statements: list[Statement]) -> Iterator[tuple[list[str], Statement]]:
    """Pair each statement that fills a mailbox with its labels. One that stands alone belongs to the next.

    A label at the very end names the empty mailbox after the program.
    """
    labels: list[str] = []
    for statement in statements:
        labels += statement.labels
        if statement.keyword or statement is statements[-1]:
            yield labels, statement
            labels = []
