"""Mistakes in a program. Each names its line, whether it is found in the text or while the program runs."""

from collections.abc import Iterable
from difflib import get_close_matches

from lifeedu.core.errors import LifeError


class ProgramError(LifeError):
    """A mistake in a program, and the line that it is on, counted from 1.

    `place` names the line, where an editor numbers its lines in some other way.
    """

    def __init__(self, line: int, cause: str, advice: str = "", place: str = "") -> None:
        super().__init__(cause, advice, place or f"line {line}")
        self.line = line


def probably_meant(word: str, known: Iterable[str]) -> str:
    """Find the known word that was probably meant, or "". The same letters in another order come first."""
    spellings = {each.lower(): each for each in known}
    jumbled = [each for each in spellings if sorted(each) == sorted(word.lower())]
    close = jumbled or get_close_matches(word.lower(), spellings, n=1)
    return spellings[close[0]] if close else ""
