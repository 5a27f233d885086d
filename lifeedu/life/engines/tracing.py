"""A stand-in for a word of cells. It does no logic, but has each gate written down, in another language."""

from collections.abc import Callable
from typing import Any

# From a sign such as "&", a word, and a word or a number: the word that they make.
Writer = Callable[[str, Any, Any], Any]

_ALL_ONES = -1


class Traced:
    """A word that records the operators used on it, by calling `write` for each.

    A rule's logic is ordinary Python. Run on these, it writes itself out as GLSL, LLVM or Python source.
    """

    def __init__(self, value: Any, write: Writer) -> None:
        self.value = value
        self._write = write

    def _gate(self, sign: str, other: "Traced | int") -> "Traced":
        operand = other.value if isinstance(other, Traced) else other
        return Traced(self._write(sign, self.value, operand), self._write)

    def __and__(self, other: "Traced | int") -> "Traced":
        return self._gate("&", other)

    def __or__(self, other: "Traced | int") -> "Traced":
        return self._gate("|", other)

    def __xor__(self, other: "Traced | int") -> "Traced":
        return self._gate("^", other)

    def __invert__(self) -> "Traced":
        return self._gate("^", _ALL_ONES)

    def __lshift__(self, places: int) -> "Traced":
        return self._gate("<<", places)

    def __rshift__(self, places: int) -> "Traced":
        return self._gate(">>", places)

    def __add__(self, other: "Traced | int") -> "Traced":
        return self._gate("+", other)

    def __mul__(self, other: int) -> "Traced":
        return self._gate("*", other)
