"""What two streams do where they cross. It is found by running them."""

from functools import cache
from typing import Literal

import numpy as np

from lifeedu.labs.circuits.circuit import BEAT
from lifeedu.labs.circuits.streams import Stream, evolved

Outcome = Literal["vanish", "miss", "wreck"]

_RUN_UP = 100  # Generations before the gliders meet.
_AFTERMATH = 100
_LONELY = 4000  # A period so long that a stream has only one glider.


def outcome(first: Stream, second: Stream) -> Outcome:
    """Find whether the gliders of two crossing streams vanish, miss each other, or leave wreckage."""
    x, y = first.place(second.lane)
    first, second = first.moved(-x, -y), second.moved(-x, -y)
    lead = (second.phase - first.phase + BEAT // 2) % BEAT - BEAT // 2
    return _at_the_origin(first._replace(phase=0), second._replace(phase=lead))


@cache
def _at_the_origin(*streams: Stream) -> Outcome:
    pair = np.concatenate([_one_glider(stream, -_RUN_UP) for stream in streams])
    left = evolved(pair, _RUN_UP + _AFTERMATH)
    if len(left) == 0:
        return "vanish"
    unharmed = np.concatenate([_one_glider(stream, _AFTERMATH) for stream in streams])
    return "miss" if sorted(left.tolist()) == sorted(unharmed.tolist()) else "wreck"


def _one_glider(stream: Stream, generation: int) -> np.ndarray:
    far = stream.heading[0] * (_RUN_UP + _AFTERMATH)
    return np.asarray(stream._replace(period=_LONELY).gliders(-far, far, generation)[0])
