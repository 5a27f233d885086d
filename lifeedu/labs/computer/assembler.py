"""From a program's text to its instructions. A mistake names its line."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Literal, NamedTuple

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.labs.computer.language import (
    BRANCHES,
    LARGEST,
    MEMORY_BYTES,
    PROGRAM_WORDS,
    TAKE_A_NUMBER,
    Instruction,
    Operation,
    Program,
    Variable,
)

_DATA = "DAT"
_OPERATIONS = {**Operation.__members__, "STO": Operation.STA, "COB": Operation.HLT}  # Some books use these.
_WITH_OPERAND = *TAKE_A_NUMBER, Operation.STA, *BRANCHES
_KEYWORDS = [*_OPERATIONS, _DATA]
_COMMENT = re.compile(r"//.*|;.*")
_WORD = re.compile(r"#\s*\S+|[^\s:]+\s*:|\S+")
_NAME = re.compile(r"[^\W\d]\w*")
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")

Role = Literal["label", "keyword", "operand", "comment"]


class ProgramError(LifeError):
    """A mistake in a program, and the line that it is on, counted from 1."""

    def __init__(self, line: int, cause: str, advice: str = "") -> None:
        super().__init__(cause, advice, f"line {line}")
        self.line = line


class Token(NamedTuple):
    start: int
    text: str
    role: Role


class _Statement(NamedTuple):
    line: int
    label: str
    keyword: str  # In capitals. There is none after a label that stands alone.
    operand: str


def tokens(line: str) -> Iterator[Token]:
    """Split a line of assembly into tokens, even if it has mistakes.

    >>> [(token.text, token.role) for token in tokens("again LDA n")]
    [('again', 'label'), ('LDA', 'keyword'), ('n', 'operand')]
    """
    comment = _COMMENT.search(line)
    words = list(_WORD.finditer(line[: comment.start()] if comment else line))
    keyword_at = 1 if _starts_with_a_label([word[0].upper() for word in words]) else 0
    for place, word in enumerate(words):
        role: Role = "label" if place < keyword_at else "keyword" if place == keyword_at else "operand"
        yield Token(word.start(), word[0], role)
    if comment:
        yield Token(comment.start(), comment[0], "comment")


def is_keyword(word: str) -> bool:
    return word.upper() in _KEYWORDS


def _starts_with_a_label(words: list[str]) -> bool:
    """Decide whether the first of a line's words is a label.

    A label may be spelt like a keyword, as in `out OUT`. But in `LAD x`, a keyword is misspelt.
    """
    first, second, *rest = *words, "", ""
    if first.endswith(":") or second == _DATA:
        return True
    if second in _KEYWORDS:
        return any(rest) or _OPERATIONS.get(first) not in _WITH_OPERAND
    if first in _KEYWORDS:
        return False
    return not second or any(rest) or sorted(second) in map(sorted, _KEYWORDS)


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
    read = (_statement(number, line) for number, line in enumerate(text.splitlines(), 1))
    statements = [statement for statement in read if statement.label or statement.keyword]
    _check_labels(statements, text.splitlines())
    code = [statement for statement in statements if statement.keyword in _OPERATIONS]
    if not code:
        raise ProgramError(1, "there are no instructions yet", "start with one such as LDA #5")
    if (extra := len(code) - PROGRAM_WORDS) > 0:
        problem = (
            f"there are {len(code)} instructions, which is {extra} more than the machine’s {PROGRAM_WORDS}"
        )
        raise ProgramError(code[PROGRAM_WORDS].line, problem)
    names = _Names(statements)
    return Program(tuple(map(names.instruction, code)), names.variables)


def _statement(number: int, line: str) -> _Statement:
    found = list(tokens(line))
    label, keyword, operands = (
        [token.text for token in found if token.role == role] for role in ("label", "keyword", "operand")
    )
    if line.lstrip().startswith(("#", "/")) and (label or keyword):
        raise ProgramError(number, "a comment starts with //")
    name = label[0].removesuffix(":").rstrip() if label else ""
    if label and not _NAME.fullmatch(name):
        if not keyword:
            raise _unknown_keyword(number, name)
        raise ProgramError(number, f"{quoted(label[0])} cannot be a label: use letters, and then digits or _")
    if keyword and not is_keyword(keyword[0]):
        raise _unknown_keyword(number, keyword[0])
    if len(operands) > 1:
        raise ProgramError(number, f"{quoted(operands[1])} is one word too many", "a comment starts with //")
    return _Statement(number, name, "".join(keyword).upper(), "".join(operands))


def _check_labels(statements: list[_Statement], lines: list[str]) -> None:
    used = {statement.operand.lower() for statement in statements}
    seen: dict[str, int] = {}
    for line, label, keyword, _ in statements:
        has_colon = next(tokens(lines[line - 1])).text.endswith(":")
        if not (keyword or has_colon or label.lower() in used):  # It was meant as an instruction.
            raise _unknown_keyword(line, label)
        if not keyword and not any(other.line > line and other.keyword for other in statements):
            raise ProgramError(line, f"the label {quoted(label)} needs an instruction after it, such as HLT")
        if label and seen.setdefault(label.lower(), line) != line:
            raise ProgramError(line, f"{quoted(label)} is already the name of line {seen[label.lower()]}")


def _unknown_keyword(line: int, word: str) -> ProgramError:
    if word.upper() == "OTC":
        return ProgramError(line, "this machine has no OTC, since it shows only numbers")
    guess = _guess(word, [*Operation.__members__, _DATA])
    advice = f"did you mean {guess}?" if guess else f"use {', '.join(Operation.__members__)} or {_DATA}"
    return ProgramError(line, f"there is no instruction {quoted(word)}", f"{advice}")


def _guess(word: str, known: Iterable[str]) -> str:
    """Find the known word that was probably meant, or "". The same letters in another order come first."""
    spellings = {each.lower(): each for each in known}
    jumbled = [each for each in spellings if sorted(each) == sorted(word.lower())]
    close = jumbled or get_close_matches(word.lower(), spellings, n=1)
    return spellings[close[0]] if close else ""


def typed_byte(text: str) -> int:
    if not _NUMBER.fullmatch(text) or not 0 <= int(text) <= LARGEST:
        raise LifeError(f"{quoted(text)} is not a whole number from 0 to {LARGEST}")
    return int(text)


def _byte(text: str, line: int) -> int:
    try:
        return typed_byte(text)
    except LifeError as error:
        raise ProgramError(line, error.cause, error.advice) from error


class _Names:
    """What each label stands for: a place in the program, a byte of the memory, or just its number."""

    def __init__(self, statements: list[_Statement]) -> None:
        self._places: dict[str, int] = {}
        self._data: dict[str, Variable] = {}
        waiting: list[str] = []  # A label that stands alone belongs to the next line.
        place = 0
        for line, label, keyword, operand in statements:
            waiting += filter(None, [label])
            if keyword == _DATA and len(waiting) != 1:
                raise ProgramError(line, "a DAT needs one name before it, as in: total DAT 0")
            if keyword == _DATA:
                value = _byte(operand.removeprefix("#") or "0", line)
                name = waiting.pop()
                self._data[name.lower()] = Variable(name, value, line)
            elif keyword:
                self._places |= dict.fromkeys(map(str.lower, waiting), place)
                waiting = []
                place += 1
        self.variables = self._in_memory(statements)

    def _in_memory(self, statements: list[_Statement]) -> tuple[Variable, ...]:
        """Choose the variables that get a byte of memory.

        If they do not all fit, each that never changes becomes a number in its instructions.
        """
        if len(self._data) <= MEMORY_BYTES:
            return tuple(self._data.values())
        stored = {
            each.operand.lower() for each in statements if _OPERATIONS.get(each.keyword) is Operation.STA
        }
        changing = tuple(variable for name, variable in self._data.items() if name in stored)
        if (extra := len(changing) - MEMORY_BYTES) > 0:
            problem = f"{len(changing)} DATs are changed by STA, which is {extra} more than the memory’s"
            raise ProgramError(changing[MEMORY_BYTES].line, f"{problem} {MEMORY_BYTES} bytes")
        return changing

    def instruction(self, statement: _Statement) -> Instruction:
        line, _, keyword, operand = statement
        operation = _OPERATIONS[keyword]
        if operation not in _WITH_OPERAND:
            if operand:
                raise ProgramError(line, f"{keyword} takes nothing after it", "a comment starts with //")
            return Instruction(operation, line=line)
        if operation in BRANCHES:
            return Instruction(operation, self._place(statement), line=line)
        if operation in TAKE_A_NUMBER and operand.startswith("#"):
            return Instruction(operation, _byte(operand[1:].strip(), line), is_number=True, line=line)
        variable = self._variable(statement)
        if variable in self.variables:
            return Instruction(operation, self.variables.index(variable), line=line)
        return Instruction(operation, variable.value, is_number=True, line=line)

    def _place(self, statement: _Statement) -> int:
        line, _, keyword, operand = statement
        if operand.lower() in self._places:
            return self._places[operand.lower()]
        if operand.lower() in self._data:
            raise ProgramError(
                line, f"{quoted(operand)} is a DAT, and {keyword} can go only to an instruction"
            )
        if not _NAME.fullmatch(operand):
            raise ProgramError(
                line, f"{keyword} needs the label of the line to go to, as in: {keyword} again"
            )
        guess = _guess(operand, self._places)
        advice = f"did you mean {guess}?" if guess else "write it before the instruction to go to"
        raise ProgramError(line, f"no line has the label {quoted(operand)}", f"{advice}")

    def _variable(self, statement: _Statement) -> Variable:
        line, _, keyword, operand = statement
        if operand.lower() in self._data:
            return self._data[operand.lower()]
        if operand.lower() in self._places:
            raise ProgramError(line, f"{quoted(operand)} is an instruction, and {keyword} can use only a DAT")
        if not _NAME.fullmatch(operand):
            number = operand if _NUMBER.fullmatch(operand) else "1"
            no_mailboxes = (
                "; mailboxes have no numbers here, so add a line such as: x DAT 0"
                if operand.isdigit()
                else ""
            )
            other_way = (
                f", or #{number} for the number itself" if _OPERATIONS[keyword] in TAKE_A_NUMBER else ""
            )
            raise ProgramError(line, f"{keyword} needs the name of a DAT{other_way}{no_mailboxes}")
        guess = _guess(operand, self._data)
        advice = f"did you mean {guess}?" if guess else f"add the line: {operand[:20]} DAT 0"
        raise ProgramError(line, f"there is no DAT called {quoted(operand)}", f"{advice}")
