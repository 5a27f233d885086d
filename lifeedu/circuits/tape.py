"""A tape: four Snarks keep gliders going round a loop. A glider is a 1, and a gap is a 0."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lifeedu.circuits.parts import target
from lifeedu.circuits.streams import BACK_COLUMN, BACK_ROW, COLUMN, ROW, Stream, evolved
from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box

BITS = 8
SPACING = 64  # Generations from one bit to the next. A Snark needs 43 to mend itself.
LAP = BITS * SPACING
_CORNERS = 62, -64, 0, 0  # Where each Snark stands along its stream, so that a lap takes just that long.
_READER = 28  # Along the first side, where the gliders on both sides of it are clear of the Snarks.
_MARGIN = 4


@dataclass(frozen=True)
class Tape:
    """Cells count from the top-left corner of a board that just holds it."""

    snarks: Cells
    gliders: tuple[Cells, ...]  # One for each slot, in the order that they reach the reader.
    reader: Box
    size: tuple[int, int]

    def holding(self, bits: str) -> Cells:
        written = (glider for glider, bit in zip(self.gliders, bits, strict=True) if bit == "1")
        return np.concatenate([self.snarks, *written])

    def slot(self, index: int) -> Box:
        return Box.around(self.gliders[index]).grown(3)

    def read(self, cells: Cells) -> str:
        """Run for a lap, and look in the reader as each bit comes by."""
        bits = ""
        for index in range(BITS):
            cells = evolved(cells, SPACING if index else SPACING // 2)
            bits += str(int(self.reader.has_each(cells).any()))
        return bits


def bits_read_by(generation: int) -> int:
    return (generation + SPACING // 2) // SPACING


@cache
def tape() -> Tape:
    """One glider is sent round, and the slots are where it is every `SPACING` generations."""
    stream = first = Stream(ROW, 0, 0, LAP)
    parts: list[Cells] = []
    for along, heading in zip(_CORNERS, (BACK_COLUMN, BACK_ROW, COLUMN, ROW), strict=True):
        cells, _, outflow = target("snark", stream, along, heading)
        assert outflow is not None
        stream, parts = outflow, [*parts, cells]
    snarks = np.concatenate(parts)
    in_reader = first.gliders(_READER, _READER, first.passes(_READER))[0]
    cells, gliders = np.concatenate([snarks, in_reader]), []
    for index in range(BITS):
        cells = evolved(cells, SPACING if index else SPACING // 2)
        gliders.append(cells[~(cells[:, None] == snarks).all(axis=2).any(axis=1)])
    left, top, width, height = Box.around(snarks).grown(_MARGIN)
    return Tape(
        snarks - (left, top),
        tuple(glider - (left, top) for glider in reversed(gliders)),
        Box.around(in_reader - (left, top)).grown(2),
        (width, height),
    )
