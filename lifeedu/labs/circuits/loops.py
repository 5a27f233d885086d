"""A register is a loop of Snarks, which takes its next state back to where the crossbar starts.

Every loop takes the same time, one *lap*, so there is no clock and no latch. The loops are nested, so that
none crosses another, and an S-bend in the way back makes each inner one as long as the outermost.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from lifeedu.labs.circuits import parts
from lifeedu.labs.circuits.circuit import BEAT, CLEARANCE, Circuit, Wire
from lifeedu.labs.circuits.crossbar import CrossbarRow
from lifeedu.labs.circuits.streams import BACK_COLUMN, BACK_ROW, COLUMN, GLIDER_PERIOD, ROW, Stream

_STRIDES_A_LAP = 512  # At most.
# In lanes.
_GAP = 64  # Between two streams that run side by side, with room for a Snark on either.
_BAND = 3 * _GAP  # One way back, with its bend.
_CLEAR_OF_GATES = 128


class _Frame(NamedTuple):
    """The lanes that the sides of one loop keep to."""

    east: int
    south: int
    west: int


def close_loops(
    circuit: Circuit, exits: Sequence[CrossbarRow], entries: Sequence[Stream], last_column: int
) -> None:
    """Lead each register's exit back round to its entry, and set the circuit's `lap`.

    Both lists go from the innermost loop outwards.
    """
    east = last_column - 1 + _CLEAR_OF_GATES
    # The innermost bend must fit in its way back, and has to make up for all that the outermost goes further.
    further = exits[-1].stream.lane - exits[0].stream.lane + (len(exits) - 1) * (_BAND + 2 * _GAP)
    # Every loop must also be back on its row by x = 0.
    wests = (n * _GAP - entry.lane - 2 * _CLEAR_OF_GATES for n, entry in enumerate(entries))
    west = min(*wests, east - further - _BAND - _GAP)
    frames = [
        _Frame(east + n * _GAP, -_CLEAR_OF_GATES - n * _BAND, west - n * _GAP) for n in range(len(exits))
    ]
    loops = list(zip(exits, entries, frames, strict=True))
    shortest = [_lap(_snarks(row.stream, entry, frame, bend=0), row.stream) for row, entry, frame in loops]
    circuit.lap = _round_lap(max(shortest))
    for (row, entry, frame), lap in zip(loops, shortest, strict=True):
        snarks = _snarks(row.stream, entry, frame, bend=(circuit.lap - lap) // GLIDER_PERIOD)
        assert _lap(snarks, row.stream) == circuit.lap and row.stream.phase == entry.phase
        circuit.add_stretch(row.stream, row.start + CLEARANCE, east, row.is_lit)
        stream = row.stream
        start = row.start
        for snark in snarks:
            assert snark.outflow is not None
            circuit.add_part("reflector", snark.cells)
            circuit.loops.append(Wire(stream, start, snark.outflow.lane, row.signal))
            stream, start = snark.outflow, stream.lane
        circuit.loops.append(Wire(stream, start, 1, row.signal))
    circuit.wires += circuit.loops


def stride_of(lap: int) -> int:
    """Pick a power of two that divides the lap. In such strides, each lap meets HashLife's squares alike."""
    return max(2 * GLIDER_PERIOD, 1 << (lap // _STRIDES_A_LAP).bit_length())


def _round_lap(shortest: int) -> int:
    return shortest + -shortest % math.lcm(BEAT, stride_of(shortest))


def _snarks(stream: Stream, entry: Stream, frame: _Frame, bend: int) -> list[parts.Target]:
    """Place the eight Snarks of one loop. Its S-bend reaches `bend` lanes further back than it must."""
    bend_starts = frame.west + _GAP
    turns = (
        (BACK_COLUMN, frame.east),
        (BACK_ROW, frame.south),
        (BACK_COLUMN, bend_starts),
        (ROW, frame.south - _GAP),
        (BACK_COLUMN, bend_starts + _GAP + bend),
        (BACK_ROW, frame.south - 2 * _GAP),
        (COLUMN, frame.west),
        (ROW, entry.lane),
    )
    snarks = []
    for heading, lane in turns:
        snarks.append(parts.reflector(stream, heading, lane))
        stream = snarks[-1].outflow or stream
    return snarks


def _lap(snarks: list[parts.Target], start: Stream) -> int:
    back = snarks[-1].outflow
    assert back is not None
    return back.phase - start.phase
