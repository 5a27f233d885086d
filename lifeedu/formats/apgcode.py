"""Catagolue's codes, such as `xq4_153`: strips five cells tall, with a character for each column."""

import re

import numpy as np

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.formats.notes import Notes

CODE = re.compile(r"\bx([spq])(\d{1,9})_([0-9a-z]{1,100000})\b(?:/(b[\w-]*))?", re.ASCII | re.IGNORECASE)
_NO_CELLS = re.compile(r"\b(?:yl\d+|ov|zz)_\w+")
_GAPS = {"w": 2, "x": 3}


def read(lines: list[str]) -> Pattern | None:
    """None if no line holds a code. A Catagolue address gives the rule too."""
    text = "\n".join(lines)
    match = CODE.search(text)
    if match is None:
        if other := _NO_CELLS.fullmatch(text.strip()):
            raise LifeError(
                f"the apgcode {quoted(other[0])} names a behaviour and holds no cells; use its RLE"
            )
        return None
    kind, number, strips, rule = match.groups()
    notes, cells = Notes(name=f"x{kind}{number}_{strips}".lower()), []
    if rule:
        notes.set_rule(rule)
    x = top = 0
    for item in re.findall("y?.", strips.lower()):
        if item == "z":
            x, top = 0, top + 5
        elif item[0] in "wxy":
            x += _GAPS.get(item) or 4 + int(item[-1], 36)
        else:
            cells += [(x, top + row) for row in range(5) if int(item, 32) >> row & 1]
            x += 1
    if kind in "sS" and len(cells) != int(number):
        raise LifeError(f"the apgcode {quoted(match[0])} promises {number} cells and holds {len(cells)}")
    return notes.pattern(np.array(cells, np.int64))
