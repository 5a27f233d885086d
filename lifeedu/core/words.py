"""Numbers of things, and cells, as they are written in a sentence."""

from string import ascii_uppercase

LETTERED_COLUMNS = len(ascii_uppercase)


def plural(number: int, thing: str) -> str:
    """The word for that many of a thing: "cell" or "cells"."""
    return thing if number == 1 else thing + "s"


def counted(number: int, thing: str = "cell") -> str:
    """The number with its word: "1 cell" or "1,103 cells"."""
    return f"{number:,} {plural(number, thing)}"


def cell_name(x: int, y: int) -> str:
    """Name a cell as the labels round a small board do: (2, 1) is "C2"."""
    return f"{ascii_uppercase[x]}{y + 1}"
