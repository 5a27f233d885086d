"""Catagolue's codes, such as `xq4_153`: strips five cells tall, with a character for each column."""

import re

import numpy as np

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.life.formats.notes import Notes

CODE = re.compile(r"\bx([spq])(\d{1,9})_([0-9a-z]{1,100000})\b(?:/(b[\w-]*))?", re.ASCII | re.IGNORECASE)
_NO_CELLS = re.compile(r"\b(?:yl\d+|ov|zz)_\w+")
_STRIP_HEIGHT = 5
_COLUMN_BASE = 2**_STRIP_HEIGHT  # A column is one digit, with a bit for each cell.
_NEXT_STRIP = "z"
_SHORT_GAPS = {"w": 2, "x": 3}
_LONG_GAP = 4  # Columns that a "y" skips, besides those that the digit after it counts.
_GAP_BASE = 36


def read(lines: list[str]) -> Pattern | None:
    """Read the first apgcode in the text, or return None. A Catagolue address gives the rule too."""
    text = "\n".join(lines)
    match = CODE.search(text)
    if match is None:
        if other := _NO_CELLS.fullmatch(text.strip()):
            raise LifeError(
                f"the apgcode {quoted(other[0])} names a behaviour and holds no cells", "use its RLE"
            )
        return None
    kind, number, strips, rule = match.groups()
    notes = Notes(name=f"x{kind}{number}_{strips}".lower())
    if rule:
        notes.set_rule(rule)
    cells = _cells_of(strips.lower())
    if kind in "sS" and len(cells) != int(number):
        raise LifeError(f"the apgcode {quoted(match[0])} promises {number} cells and holds {len(cells)}")
    return notes.pattern(np.array(cells, np.int64))


def _cells_of(strips: str) -> list[tuple[int, int]]:
    cells = []
    x = top = 0
    for item in re.findall("y?.", strips):
        if item == _NEXT_STRIP:
            x = 0
            top += _STRIP_HEIGHT
        elif item in _SHORT_GAPS:
            x += _SHORT_GAPS[item]
        elif item.startswith("y"):
            x += _LONG_GAP + int(item[-1], _GAP_BASE)
        else:
            column = int(item, _COLUMN_BASE)
            cells += [(x, top + row) for row in range(_STRIP_HEIGHT) if column >> row & 1]
            x += 1
    return cells
