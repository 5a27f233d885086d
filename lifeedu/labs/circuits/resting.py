"""A circuit with all its gliders in place, without waiting for them to fly there.

From bare guns, gliders would leak into the loops, and a large circuit would take minutes to settle.
"""

from functools import lru_cache

import numpy as np

from lifeedu.core.pattern import Pattern
from lifeedu.core.work import Work, finish
from lifeedu.labs.circuits.circuit import BEAT, Circuit
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.simulation import running
from lifeedu.life.simulation.sparse import to_cells, to_keys

_BEATS = 9  # By then the gliders of each gun have reached a stretch, or an eater.
_STRETCHES_A_SLICE = 200
_NO_GLIDERS = np.empty((0, 5, 2), np.int64)


@lru_cache(maxsize=4)
def at_rest(circuit: Circuit) -> Pattern:
    """Make a circuit's pattern with its gliders in place, every switch off, and every register at 0."""
    return finish(coming_to_rest(circuit))


def coming_to_rest(circuit: Circuit) -> Work[Pattern]:
    """Make the pattern of `at_rest`, a slice at a time.

    Logic says which stretches are lit, but not what a crash looks like half way through. So the circuit
    runs for a few beats, and before each, both ends of every stretch are put right.
    """
    lit = [_NO_GLIDERS]
    lit_ends = [_NO_GLIDERS]
    dark_ends = [_NO_GLIDERS]
    for number, (stream, start, end, is_lit) in enumerate(circuit.stretches):
        gliders = stream.gliders(start, end, generation=0)
        if is_lit:
            lit.append(gliders)
            lit_ends += [gliders[:1], gliders[-1:]]
        else:
            dark_ends.append(gliders[:1])
        if number % _STRETCHES_A_SLICE == 0:
            yield 0
    everywhere, wanted, unwanted = (
        to_keys(np.concatenate(gliders).reshape(-1, 2)) for gliders in (lit, lit_ends, dark_ends)
    )
    alive = to_keys(circuit.pattern({}).cells)
    for beat in range(_BEATS):
        yield beat / _BEATS
        kept = np.setdiff1d(alive, unwanted, assume_unique=True)
        mended = Pattern(to_cells(np.sort(np.concatenate([kept, wanted]))))
        yield beat / _BEATS
        alive = to_keys(running.run(mended, BEAT, engine_for(Role.PLANE)).cells)
    return Pattern(to_cells(np.sort(np.concatenate([alive, everywhere]))), name=circuit.title)
