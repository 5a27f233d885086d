"""Life 1.06 files: a line of `x y` for each live cell."""

import re

import numpy as np

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.formats import grids
from lifeedu.formats.notes import Notes, labelled_lines

_PAIR = re.compile(r"\s*[-+]?\d{1,30}\s+[-+]?\d{1,30}\s*", re.ASCII)


def read(lines: list[str]) -> Pattern | None:
    """None unless the text says that it is Life 1.06, or is all pairs that are not just 0s and 1s."""
    start = next((index for index, line in enumerate(lines) if line.lower().startswith("#life 1.06")), None)
    if start is None and not (
        all(not line or line[0] == "#" or _PAIR.fullmatch(line) for line in lines)
        and any(re.search(r"[-2-9]|\d\d", line) for line in lines if not line.startswith("#"))
    ):
        return None
    notes, pairs, prose = Notes(), [], None
    for number, line in enumerate(lines[start or 0 :], (start or 0) + 1):
        if line.startswith("#"):
            notes.read_line(line)
        elif (is_pair := _PAIR.fullmatch(line)) and not prose:
            pairs.append(line)
        elif line.strip():
            prose = prose or (number, line)
            if is_pair or re.match(r"\s*[-+]?\d", line):
                raise LifeError(
                    f"line {prose[0]} is {quoted(prose[1])}, but Life 1.06 needs two whole numbers"
                )
    limits.check_listed_cells(len(pairs))
    numbers = list(map(int, " ".join(pairs).split()))
    limits.check_coordinate(max(map(abs, numbers), default=0))
    return notes.pattern(np.array(numbers, np.int64))


def write(pattern: Pattern) -> str:
    notes = labelled_lines(pattern) + [f"lifeedu place: Gen={pattern.generation}"] * bool(pattern.generation)
    rule = grids.rule_text(pattern.rule, pattern.topology)
    lines = ["#Life 1.06", *(f"#D {note}" for note in notes), *([f"#R {rule}"] if rule != "B3/S23" else [])]
    return "\n".join([*lines, *(f"{x} {y}" for x, y in pattern.cells.tolist())]) + "\n"
