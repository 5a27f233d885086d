"""A display made of gliders. Each pixel is a comb of columns, which hold gliders while its signal is 1."""

from collections.abc import Mapping

from lifeedu.core.box import Box
from lifeedu.labs.circuits.crossbar import ALIGNED, Crossbar, CrossbarRow

_BEAMS = 24  # In each pixel.
_SIDE = _BEAMS * ALIGNED.columns  # In lanes. On the board, a pixel is a diamond this many cells wide.
_BELOW_BEAMS = 384  # Each beam starts a little higher than the last, so the first starts this much too low.
_SPARE_COLUMNS = 2


def add_display(bar: Crossbar, rows: Mapping[tuple[int, int], CrossbarRow]) -> None:
    """Add a pixel for each of these rows, which are given by the pixel's x and y.

    Pixels on one diagonal share their columns. Before each diagonal come the taps that feed them.
    """
    size = 1 + max(map(max, rows))
    pitch = _SIDE + (size + _SPARE_COLUMNS) * ALIGNED.columns
    corner_lane = bar.free_lane(size * pitch)
    first_column = bar.column
    for diagonal in range(2 * size - 1):
        # The furthest comes first, since a column must not cross another pixel's gate.
        places = sorted((place for place in rows if sum(place) == diagonal), reverse=True)
        start = first_column + diagonal * pitch
        for turn, (x, y) in enumerate(places):
            lane = corner_lane + (x - y) * pitch
            bar.column = start + turn * ALIGNED.columns
            gate = bar.gate(None, lane - _BELOW_BEAMS)
            bar.tap(rows[x, y], negated=True, gate=gate)
            bar.finish(rows[x, y])
            dark = bar.rephase(gate, _BEAMS)
            bar.column = start + pitch - _SIDE - ALIGNED.columns
            for _ in range(_BEAMS):
                beam = bar.beam(dark, is_lit_by=False, to_lane=lane + _SIDE)
            bar.finish(dark)
            middle = beam._replace(lane=bar.column - _SIDE // 2).place(lane + _SIDE // 2)
            bar.circuit.pixels[x, y] = Box.centred(pitch, pitch).moved(*middle)
