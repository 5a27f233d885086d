"""David Bell's format: plaintext that starts with `!`, where `3O` stands for `OOO`."""

import re

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.life.formats import runs
from lifeedu.life.formats.notes import Notes

_ROW = re.compile(r"(?:(?:[1-9]\d*+)?[.O])*+")
_COUNT = re.compile(r"[1-9]")


def read(lines: list[str]) -> Pattern | None:
    """Read David Bell's format, or return None.

    Unless a row has a count in it, the text is just plaintext.
    """
    if not lines[0].startswith("!"):
        return None
    rows = {number: line for number, line in enumerate(lines, 1) if not line.startswith(("!", '"'))}
    if not any(_COUNT.search(row) and _ROW.fullmatch(row) for row in rows.values()):
        return None
    for number, row in rows.items():
        if not _ROW.fullmatch(row):
            raise LifeError(f"line {number} is {quoted(row)}, but a row may hold only counts, . and O")
    notes = Notes()
    for line in lines:
        if line.startswith(("!", '"')):
            notes.read_line(line)
    cells, _ = runs.decode("$".join(rows.values()).encode(), alive=b"O")
    return notes.pattern(cells)
