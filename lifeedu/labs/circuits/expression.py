"""Read Boolean expressions, such as `s = a xor b; c = a and b`, into a network."""

import re
from collections.abc import Sequence
from itertools import count, pairwise
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.labs.circuits.logic import Kind, Network, Signal
from lifeedu.labs.circuits.simplifying import simplified

_SPELLINGS = {
    "not": "not ! ~ ¬",
    "and": "and & && ∧ * · ⋅ × .",
    "or": "or | || ∨ +",  # noqa: RUF001
    "xor": "xor ^ ⊕ ⊻ !=",
    "nand": "nand ⊼ ↑",
    "nor": "nor ⊽ ↓",
    "xnor": "xnor == ⊙",
    "1": "1 true",
    "0": "0 false",
    "(": "( [",
    ")": ") ]",
    "'": "' ’",
    "=": "=",
    ";": "; ,",
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_KINDS["\n"] = ";"
_TOKEN = re.compile(r"\w+|&&|\|\||[!=]=|\n|[^\s\ufeff\u200b]")
# From the loosest to the tightest. Each is a gate, with or without a `not` after it.
_LEVELS: tuple[tuple[Kind, Kind], ...] = (("or", "nor"), ("xor", "xnor"), ("and", "nand"))
_RUNS_OF_LETTERS = {"ab", "abc", "abcd", "xy", "xyz", "pq", "pqr"}
_DEEPEST = 100
_LONGEST_NAME = 24


class ExpressionError(LifeError):
    """A mistake in an expression, and the characters that it lies in."""

    def __init__(self, cause: str, start: int, end: int, advice: str = "") -> None:
        super().__init__(cause, advice, f"at character {start + 1} of the expression")
        self.start, self.end = start, end


class _Token(NamedTuple):
    kind: str
    text: str
    start: int

    def error(self, problem: str) -> ExpressionError:
        return ExpressionError(problem, self.start, self.start + len(self.text))

    @property
    def shown(self) -> str:
        return quoted(self.text) if self.kind != "end" else "the end"


def parse(text: str, inputs: Sequence[str] | None = None, as_typed: bool = False) -> Network:
    """Read an expression into a network, which is simplified unless it is wanted `as_typed`.

    If `inputs` are given, they are the only inputs allowed, and the network has them all.

    >>> half_adder = parse("s = a xor b; c = a and b")
    >>> half_adder.inputs
    ('a', 'b')
    >>> half_adder.run([{"a": 1, "b": 0}, {"a": 1, "b": 1}])
    [{'s': 1, 'c': 0}, {'s': 0, 'c': 1}]
    """
    if len(text) > limits.EXPRESSION_LENGTH:
        raise LifeError(
            f"the expression has {len(text):,} characters", f"the limit is {limits.EXPRESSION_LENGTH:,}"
        )
    network = _Parser(_tokens(text), inputs).statements()
    if not as_typed:
        network = simplified(network)
    counted = [node for node in network.gates() if as_typed or network.nodes[node].kind != "not"]
    _check_size("gates as it is typed" if as_typed else "gates", len(counted), limits.CIRCUIT_GATES)
    _check_size("outputs", len(network.outputs), limits.CIRCUIT_OUTPUTS)
    return network


def doubtful_name(inputs: Sequence[str]) -> str:
    """Give a hint if a name looks like letters that were meant to be joined by `and`, as in algebra."""
    letters = {name.lower() for name in inputs if len(name) == 1}
    for name in (name for name in inputs if len(name) > 1 and name.isalpha()):
        is_two_capitals = len(name) == 2 and name.isupper()
        if set(name.lower()) <= letters or is_two_capitals or name.lower() in _RUNS_OF_LETTERS:
            return f"{name} was read as one input. For an AND, write {' and '.join(name)}."
    return ""


def _check_size(things: str, number: int, most: int) -> None:
    if number > most:
        raise LifeError(f"the circuit has {number} {things}", f"the limit is {most}")


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        token = _Token(_KINDS.get(match[0].lower(), "name"), match[0], match.start())
        if token.kind == "name" and not token.text.isidentifier():
            raise token.error(f"{token.shown} is not a name, 0, 1, or one of and, or, not, xor, nand, nor")
        if len(token.text) > _LONGEST_NAME:
            raise token.error(f"a name has at most {_LONGEST_NAME} characters")
        tokens.append(token)
    return [*tokens, _Token("end", "", len(text))]


def _in_natural_order(name: str) -> list[str]:
    return [
        part.zfill(_LONGEST_NAME) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())
    ]


class _Parser:
    """Reads tokens by recursive descent, and adds a gate to its network for each operator.

    From the loosest to the tightest, the operators are or, xor, and, not. Names ignore case. The first
    mistake raises an `ExpressionError` that points at a token.
    """

    def __init__(self, tokens: list[_Token], inputs: Sequence[str] | None) -> None:
        self._tokens = tokens
        self._at = 0
        self._depth = 0
        self._assigned = {name.text.lower() for name, sign in pairwise(tokens) if sign.kind == "="}
        if inputs is None:
            spellings = {token.text.lower(): token.text for token in reversed(tokens) if token.kind == "name"}
            inputs = sorted(
                (name for key, name in spellings.items() if key not in self._assigned), key=_in_natural_order
            )
        _check_size("inputs", len(inputs), limits.CIRCUIT_INPUTS)
        self._network = Network(tuple(inputs))
        self._names = {name.lower(): Signal(node) for node, name in enumerate(inputs)}

    def statements(self) -> Network:
        while self._next.kind != "end":
            if not self._take(";"):
                self._statement()
        if not self._network.outputs:
            raise self._next.error("there is nothing to build; try a and not b")
        return self._network

    @property
    def _next(self) -> _Token:
        return self._tokens[self._at]

    def _take(self, *kinds: str) -> _Token | None:
        """Move past the next token and return it, if it is of one of these kinds."""
        token = self._next
        if token.kind not in kinds:
            return None
        self._at += 1
        return token

    def _statement(self) -> None:
        """Read one expression, and its name if it has one. It is an output unless that starts with _."""
        first = self._next
        is_named = first.kind == "name" and self._tokens[self._at + 1].kind == "="
        if is_named:
            if first.text.lower() in map(str.lower, self._network.inputs):
                raise first.error(f"= gives something a name; to ask if {first.text} is the same, write ==")
            if first.text.lower() in self._names:
                raise first.error(f"{first.shown} has a value already")
            self._at += 2
        signal = self._operation(0)
        if self._next.kind == ")":
            raise self._next.error("this bracket was never opened")
        if self._next.kind == "not":
            raise self._next.error("put not before the thing that it reverses, as in a and not b")
        if self._next.kind not in (";", "end"):
            raise self._next.error(f"expected and, or or xor before {self._next.shown}")
        name = first.text if is_named else self._spare_name()
        self._names[name.lower()] = signal
        if not name.startswith("_"):
            self._network.outputs[name] = signal

    def _spare_name(self) -> str:
        """The first of out, out2, out3… that is free."""
        name = "out"
        numbers = count(2)
        while name in self._assigned or name in self._names:
            name = f"out{next(numbers)}"
        return name

    def _operation(self, level: int) -> Signal:
        if level == len(_LEVELS):
            return self._negation()
        kind, opposite = _LEVELS[level]
        signal = self._operation(level + 1)
        while sign := self._take(kind, opposite):
            signal = self._network.gate(
                kind if sign.kind == kind else opposite, signal, self._operation(level + 1)
            )
        return signal

    def _negation(self) -> Signal:
        nots = 0
        while self._take("not"):
            nots += 1
        signal = self._operand()
        while self._take("'"):
            nots += 1
        for _ in range(nots):
            signal = self._network.gate("not", signal)
        return signal

    def _operand(self) -> Signal:
        token = self._take("name", "0", "1", "(")
        if token is None:
            raise self._next.error(f"expected a name or a bracket, but found {self._next.shown}")
        if token.kind == "(":
            return self._bracketed(token)
        if token.kind in ("0", "1"):
            return self._network.gate("and" if token.kind == "1" else "or")  # Of nothing.
        if token.text.lower() in self._names:
            return self._names[token.text.lower()]
        if token.text.lower() in self._assigned:
            raise token.error(f"{token.shown} is used before it has a value")
        raise token.error(
            f"{token.shown} means nothing here; use {', '.join(self._network.inputs)}, and, or and not"
        )

    def _bracketed(self, opening: _Token) -> Signal:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise opening.error(f"brackets go at most {_DEEPEST} deep")
        signal = self._operation(0)
        if not self._take(")"):
            if self._next.kind in (";", "end"):
                raise opening.error("this bracket is never closed")
            raise self._next.error(f"expected and, or, xor or ) before {self._next.shown}")
        self._depth -= 1
        return signal
