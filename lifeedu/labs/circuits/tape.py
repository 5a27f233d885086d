"""A tape: four Snarks keep gliders going round a loop. A glider is a 1, and a gap is a 0."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.labs.circuits.parts import target
from lifeedu.labs.circuits.streams import BACK_COLUMN, BACK_ROW, COLUMN, ROW, Stream, evolved

BITS = 8
SPACING = 64  # Generations from one bit to the next. A Snark needs 43 to mend itself.
LAP = BITS * SPACING
_CORNERS = 62, -64, 0, 0  # Where each Snark stands along its stream, so that a lap takes just that long.
_READER = 28  # Along the first side, where the gliders on both sides of it are clear of the Snarks.
_MARGIN = 4
_SLOT_MARGIN = 3
_READER_MARGIN = 2


@dataclass(frozen=True)
class Tape:
    """The parts of a tape. Their cells count from the top-left corner of a board that just holds them."""

    snarks: Cells
    gliders: tuple[Cells, ...]  # One for each slot, in the order that they reach the reader.
    reader: Box
    size: tuple[int, int]

    def holding(self, bits: str) -> Cells:
        written = (glider for glider, bit in zip(self.gliders, bits, strict=True) if bit == "1")
        return np.concatenate([self.snarks, *written])

    def slot(self, index: int) -> Box:
        return Box.around(self.gliders[index]).grown(_SLOT_MARGIN)

    def read(self, cells: Cells) -> str:
        """Run for a lap, and look in the reader as each bit comes by."""
        bits = ""
        for moment in _round_a_lap(cells):
            bits += "1" if self.reader.has_each(moment).any() else "0"
        return bits


def _round_a_lap(cells: Cells) -> Iterator[Cells]:
    """The cells half a spacing from now, and then after each whole one."""
    cells = evolved(cells, SPACING // 2)
    yield cells
    for _ in range(BITS - 1):
        cells = evolved(cells, SPACING)
        yield cells


def bits_read_by(generation: int) -> int:
    return (generation + SPACING // 2) // SPACING


@cache
def tape() -> Tape:
    """Build the tape. One glider is sent round, and the slots are where it is every `SPACING` generations."""
    stream = first = Stream(ROW, lane=0, phase=0, period=LAP)
    parts: list[Cells] = []
    for along, heading in zip(_CORNERS, (BACK_COLUMN, BACK_ROW, COLUMN, ROW), strict=True):
        cells, _, outflow = target("snark", stream, along, heading)
        assert outflow is not None
        parts.append(cells)
        stream = outflow
    snarks = np.concatenate(parts)
    in_reader = first.gliders(_READER, _READER, first.passes(_READER))[0]
    gliders = []
    for cells in _round_a_lap(np.concatenate([snarks, in_reader])):
        is_snark = (cells[:, None] == snarks).all(axis=2).any(axis=1)
        gliders.append(cells[~is_snark])
    left, top, width, height = Box.around(snarks).grown(_MARGIN)
    return Tape(
        snarks - (left, top),
        tuple(glider - (left, top) for glider in reversed(gliders)),
        Box.around(in_reader - (left, top)).grown(_READER_MARGIN),
        (width, height),
    )
