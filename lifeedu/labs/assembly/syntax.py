"""How a program is written: each line is a label, a keyword, an operand and a comment, or some of those."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lifeedu.core.errors import LifeError, quoted
from lifeedu.labs.assembly.operations import LARGEST, TAKE_AN_OPERAND, Operation
from lifeedu.labs.assembly.program_error import ProgramError, probably_meant

DATA = "DAT"
OPERATIONS = {
    **Operation.__members__,
    # The exam boards accept these too.
    "STO": Operation.STA,
    "LOAD": Operation.LDA,
    "BR": Operation.BRA,
    "BZ": Operation.BRZ,
    "BP": Operation.BRP,
    "IN": Operation.INP,
    "INPUT": Operation.INP,
    "COB": Operation.HLT,
    "END": Operation.HLT,
}
NAME = re.compile(r"[^\W\d]\w*")
MAILBOX = re.compile(r"[0-9]{1,30}")

_KEYWORDS = [*OPERATIONS, DATA]
_USUAL_KEYWORDS = [*Operation.__members__, DATA]
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
_COMMENT = re.compile(r"//|;|#|$")
_NUMBER_AFTER_HASH = re.compile(r"#\s*[-+−–]?\d[^\s;/#]*")
_WORD = re.compile(r"[^\s:]+\s*:|\S+")
_AFTER_A_LABEL = re.compile(r"\s*:$|(?<=^\d)\.$|(?<=^\d\d)\.$")  # As in `again:` and `12.`
_WHICH_KEYWORDS = f"use {', '.join(Operation.__members__)} or {DATA}"
_HOW_TO_COMMENT = "a comment starts with // or #"

Role = Literal["label", "keyword", "operand", "comment"]


class Token(NamedTuple):
    start: int
    text: str
    role: Role


class Statement(NamedTuple):
    """A statement is a line that has a label or a keyword."""

    line: int
    labels: tuple[str, ...]  # A mailbox's number, a name, both or neither.
    keyword: str  # In capitals. There is none after a label that stands alone.
    operand: str

    @property
    def operation(self) -> Operation | None:
        return OPERATIONS.get(self.keyword)


def is_keyword(word: str) -> bool:
    return word.upper() in _KEYWORDS


def typed_value(text: str) -> int:
    """Read a whole number that the computer can hold.

    >>> typed_value("-007")
    -7
    """
    plain = text.replace("−", "-").replace("\N{EN DASH}", "-")
    if not _NUMBER.fullmatch(plain) or abs(int(plain)) > LARGEST:
        raise LifeError(f"{quoted(text)} is not a whole number from -{LARGEST} to {LARGEST}")
    return int(plain)


def tokens(lines: list[str]) -> list[list[Token]]:
    """Split each line of a program into tokens, even if it has mistakes.

    A label may be spelt like a keyword, so it takes the whole program to tell which is which.

    >>> for line in tokens(["BRZ end # If it is zero", "end", "ADD #1", "END"]):
    ...     print(*(f"{token.role}({token.text})" for token in line))
    keyword(BRZ) operand(end) comment(# If it is zero)
    label(end)
    keyword(ADD) operand(#1)
    keyword(END)
    """
    words = [[word[0].upper() for word in _words_of(line)] for line in lines]
    numbered = [int(bool(each and MAILBOX.fullmatch(each[0].rstrip(".: ")))) for each in words]
    named = _find_labels([each[count:] for each, count in zip(words, numbered, strict=True)])
    return [list(_tokens_of(line, a + b)) for line, a, b in zip(lines, numbered, named, strict=True)]


def _words_of(line: str) -> list[re.Match[str]]:
    """List the words of a line that come before any //, ; or #."""
    comment = _COMMENT.search(line)
    assert comment is not None
    return list(_WORD.finditer(line, 0, comment.start()))


def _tokens_of(line: str, keyword_at: int) -> Iterator[Token]:
    words = _words_of(line)
    for place, word in enumerate(words):
        role: Role = "label" if place < keyword_at else "keyword" if place == keyword_at else "operand"
        yield Token(word.start(), word[0], role)
    rest = line[words[-1].end() if words else 0 :].lstrip()
    if len(words) == keyword_at + 1 and (number := _operand_after(words[-1][0].upper(), rest)):
        yield Token(len(line) - len(rest), number, "operand")
        after = len(line) - len(rest) + len(number)
        rest = line[after:]
        for word in _words_of(rest):
            yield Token(after + word.start(), word[0], "operand")
            rest = line[after + word.end() :]
    if rest := rest.lstrip():
        yield Token(len(line) - len(rest), rest, "comment")


def _operand_after(keyword: str, rest: str) -> str:
    """Give the start of the rest of a line, if that is a number such as #7. Any other # starts a comment."""
    number = _NUMBER_AFTER_HASH.match(rest)
    if number is None:
        return ""
    if keyword == DATA:  # It needs no operand, so `x DAT # 5 apples` and `x DAT #1st` have comments.
        return number[0] if _NUMBER.fullmatch(number[0][1:]) else ""
    return number[0] if OPERATIONS.get(keyword) in TAKE_AN_OPERAND else ""


def _find_labels(lines: list[list[str]]) -> list[bool]:
    """Decide, for the words of each line, whether the first is a label."""
    has_label = list(map(_starts_with_a_label, lines))
    defined = {words[0].rstrip(": ") for words, label in zip(lines, has_label, strict=True) if label}
    used = {words[-1] for words, label in zip(lines, has_label, strict=True) if len(words) > 1 + label}
    # An exam board's spelling is a label if that is used and no other line gives it: `end`, `load OUT`.
    for place, words in enumerate(lines):
        can_be_label = words and not has_label[place] and (len(words) == 1 or words[1] in _KEYWORDS)
        if can_be_label and words[0] in used - defined and words[0] not in _USUAL_KEYWORDS:
            has_label[place] = True
            defined.add(words[0])
    return has_label


def _starts_with_a_label(words: list[str]) -> bool:
    """Decide from one line alone whether its first word is a label.

    A label may be spelt like a keyword, as in `out OUT`. But in `LAD x`, a keyword is misspelt.
    """
    first, second, *rest = *words, "", ""
    if first.endswith(":") or second == DATA:
        return True
    if second in _KEYWORDS:
        return any(rest) or OPERATIONS.get(first) not in TAKE_AN_OPERAND
    if first in _KEYWORDS or not first:
        return False
    return not second or any(rest) or sorted(second) in map(sorted, _USUAL_KEYWORDS)


def statements(text: str) -> list[Statement]:
    """Read a program's statements, and check how each is written. Its operand is not looked up yet."""
    lines = tokens(text.splitlines())
    read = (_statement(number, line) for number, line in enumerate(lines, 1))
    found = [statement for statement in read if statement.labels or statement.keyword]
    used = {statement.operand.lower() for statement in found}
    for line, labels, keyword, _ in found:
        has_colon = not keyword and lines[line - 1][len(labels) - 1].text.endswith(":")
        if not (keyword or has_colon or labels[-1].lower() in used):
            raise _unknown_keyword(line, labels[-1])  # It was meant as an instruction.
    return found


def check_one_instruction_a_line(code: list[Statement], lines: list[str]) -> None:
    """Refuse a line such as `OUT HLT`, whose first instruction would be taken for a label and never run."""
    used = {statement.operand.upper() for statement in code}
    for statement in code:
        for label in statement.labels:
            operation = Operation.__members__.get(label.upper(), statement.operation)
            line = lines[statement.line - 1]
            is_written_alike = f"{label}:" not in line and label.isupper() == (statement.keyword in line)
            if operation is not statement.operation and is_written_alike and label.upper() not in used:
                cause = f"{label.upper()} and {statement.keyword} are two instructions"
                raise ProgramError(statement.line, cause, "give each a line of its own")


def _statement(number: int, line: list[Token]) -> Statement:
    labels, keyword, operands = (
        [token.text for token in line if token.role == role] for role in ("label", "keyword", "operand")
    )
    if (labels or keyword) and line[0].text.startswith("/"):
        raise ProgramError(number, _HOW_TO_COMMENT)
    names = tuple(_AFTER_A_LABEL.sub("", label) for label in labels)
    for name in names:
        if not (NAME.fullmatch(name) or MAILBOX.fullmatch(name)):
            if not keyword:
                raise _unknown_keyword(number, name)
            raise ProgramError(number, f"{quoted(name)} cannot be a label: use letters, and then digits or _")
    if keyword and not is_keyword(keyword[0]):
        if operands and names and NAME.fullmatch(names[-1]) and not _keyword_meant_by(keyword[0]):
            cause = f"there is no instruction {quoted(names[-1])}, and no instruction {quoted(keyword[0])}"
            raise ProgramError(number, cause, _WHICH_KEYWORDS)
        raise _unknown_keyword(number, keyword[0])
    if len(operands) > 1:
        raise ProgramError(number, f"{quoted(operands[1])} is one word too many", _HOW_TO_COMMENT)
    statement = Statement(number, names, "".join(keyword).upper(), "".join(operands))
    if operands and statement.keyword != DATA and statement.operation not in TAKE_AN_OPERAND:
        raise ProgramError(number, f"{statement.keyword} takes nothing after it", _HOW_TO_COMMENT)
    return statement


def _unknown_keyword(line: int, word: str) -> ProgramError:
    if MAILBOX.fullmatch(word):
        return ProgramError(
            line, f"{quoted(word)} is only a number", "write each instruction as a word: INP, for 901"
        )
    guess = _keyword_meant_by(word)
    advice = f"did you mean {guess}?" if guess else _WHICH_KEYWORDS
    return ProgramError(line, f"there is no instruction {quoted(word)}", advice)


def _keyword_meant_by(word: str) -> str:
    guess = probably_meant(word, _USUAL_KEYWORDS) or probably_meant(word, _KEYWORDS)
    return OPERATIONS[guess].name if guess in OPERATIONS else guess
