"""A grid of 0s and 1s, saved or copied from a spreadsheet. An empty cell is dead."""

import re

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.formats.notes import Notes
from lifeedu.formats.plaintext import picture_cells

_VALUES = dict.fromkeys(["", "0", "0.0", "0.00", "0,0", "0,00", "false"], ".") | dict.fromkeys(
    ["1", "1.0", "1.00", "1,0", "1,00", "true", "x"], "O"
)


def read(lines: list[str]) -> Pattern | None:
    """None if no line is a row of 0s and 1s. A title or headings may come first, and prose after."""
    lines = [line for line in lines if not line.startswith(("#", "sep="))]
    digits = "\n".join(
        line for line in lines if not re.search(r"[^\W\d]{2}", re.sub("(?i)true|false", "", line))
    )
    separator = next((mark for mark in "\t;, " if mark in digits), "")
    rows = [_fields(line, separator) for line in lines]
    pictures = ["".join([_VALUES.get(value, "?") for value in row]) for row in rows]
    drawn = [index for index, picture in enumerate(pictures) if "?" not in picture and any(rows[index])]
    if not drawn or (len(drawn) == 1 and any("?" in picture for picture in pictures)):
        return None
    for index, picture in enumerate(pictures):
        if "?" in picture and (drawn[0] < index < drawn[-1] or _is_nearly_a_row(rows[index])):
            column = picture.index("?")
            raise LifeError(
                f"row {index + 1}, column {column + 1} holds {quoted(rows[index][column])}, not 0 or 1"
            )
    return Notes().pattern(picture_cells(pictures[drawn[0] : drawn[-1] + 1]))


def _is_nearly_a_row(row: list[str]) -> bool:
    """A row with a slip in it, rather than a title."""
    filled = [value for value in row if value]
    return sum(value in _VALUES for value in filled) * 2 >= len(filled)


def _fields(line: str, separator: str) -> list[str]:
    fields = line.split() if separator == " " else line.split(separator) if separator else list(line)
    return [value.strip(' "').lower() for value in fields]
