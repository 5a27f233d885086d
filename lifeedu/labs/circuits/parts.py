"""Guns, eaters and reflectors, set down to suit a stream. Each part's timing is found by running it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.labs.circuits.streams import GOSPER_PERIOD, LONG_PERIOD, Heading, Stream, evolved, objects
from lifeedu.life.formats.reading import read_text
from lifeedu.life.library import catalogue

_SYMMETRIES = [
    np.array(axes) * (across, down)
    for axes in ([(1, 0), (0, 1)], [(0, 1), (1, 0)])
    for across in (1, -1)
    for down in (1, -1)
]
# Each still part, with a glider on its way in.
_TARGETS = {
    "eater": ("bo$2bo$3o!", (-8, -8)),
    "snark": ("2bo$obo$b2o!", (-9, -6)),
    "semi-snark": ("bo$2bo$3o!", (-9, -4)),
}
_RECOVERY = 160  # By then a part has mended itself, and any glider has left it.
_FIRST_SHOTS = 3 * LONG_PERIOD  # By then a glider is clear of its gun.


def _shift(own: Stream, own_along: int, wanted: Stream, along: int) -> tuple[int, int]:
    """The move that puts one stream on another's lane, and a place on it at or just before `along`."""
    dx = (wanted.lane - own.lane + along - own_along) // 2
    return dx, (dx - wanted.lane + own.lane) * wanted.slope


def _leaving(cells: Cells, home: Box, generation: int) -> tuple[Cells, Stream | None]:
    """Tell a part's own cells from a glider that has left it."""
    own = []
    leaving = None
    for group in objects(cells):
        stream = None if home.has_each(group).any() else Stream.of(group, generation)
        if stream is None:
            own.append(group)
        else:
            leaving = stream
    return np.concatenate(own), leaving


@cache
def _gun(period: int, heading: Heading) -> tuple[list[Cells], Stream, int]:
    """Run a gun, and return its cells in each generation, its stream, and how far along that it reaches."""
    cells = catalogue.load("gosper-glider-gun" if period == GOSPER_PERIOD else "period-60-gun").cells
    if period == LONG_PERIOD and _is_lopsided(cells):
        cells = cells[:, ::-1]  # Mirrored in its own stream.
    cells = cells * heading
    home = Box.around(cells).grown(1)
    cells = evolved(cells, 2 * period)
    frames = []
    fired = None
    for generation in range(period):
        own, leaving = _leaving(cells, home, generation)
        frames.append(own)
        fired = leaving or fired
        cells = evolved(cells, 1)
    assert fired is not None
    reach = fired.along(np.concatenate(frames))
    return frames, fired, int(reach.max() if heading[0] > 0 else reach.min())


def _is_lopsided(gun: Cells) -> bool:
    """Whether most of a gun lies towards the lower lanes, where the row that it replaces goes by."""
    _, stream = _leaving(evolved(gun, _FIRST_SHOTS), Box.around(gun).grown(1), 0)
    lanes = gun @ (1, -1)
    return stream is not None and stream.lane - lanes.min() > lanes.max() - stream.lane


def gun(stream: Stream, nose: int) -> Cells:
    """A gun that fires the stream, and reaches no further along it than `nose`."""
    frames, own, own_nose = _gun(stream.period, stream.heading)
    shift = _shift(own, own_nose, stream, nose)
    generation = (own.moved(*shift).phase - stream.phase) % stream.period
    return frames[generation] + shift


class Target(NamedTuple):
    """A still part in the way of a stream."""

    cells: Cells
    after: Cells  # Once one glider has hit it.
    outflow: Stream | None


@cache
def _target(name: str, heading: Heading, turning_to: Heading | None) -> tuple[Target, Stream, int]:
    """Turn a part to face a heading. Return it, the stream that hits it, and its place along that."""
    text, corner = _TARGETS[name]
    part = catalogue.load(name).cells
    incoming = read_text(text).cells + corner
    for symmetry in _SYMMETRIES:
        cells = part @ symmetry
        inflow = Stream.of(incoming @ symmetry)
        if inflow and inflow.heading == heading:
            home = Box.around(cells).grown(1)
            both = np.concatenate([cells, incoming @ symmetry])
            after, outflow = _leaving(evolved(both, _RECOVERY), home, _RECOVERY)
            leaves_towards = outflow.heading if outflow else None
            if leaves_towards == turning_to:
                return Target(cells, after, outflow), inflow, int(inflow.along(cells).mean())
    raise AssertionError(f"no {name} turns {heading} to {turning_to}")


def target(name: str, stream: Stream, along: int, turning_to: Heading | None = None) -> Target:
    """Place an eater, a Snark or a semi-Snark, with its middle about `along` the stream."""
    (cells, after, outflow), own, middle = _target(name, stream.heading, turning_to)
    shift = _shift(own, middle, stream, along)
    if outflow:
        outflow = outflow.moved(*shift)
        outflow = outflow._replace(phase=outflow.phase + stream.phase - own.moved(*shift).phase)
    return Target(cells + shift, after + shift, outflow)


def reflector(stream: Stream, heading: Heading, lane: int) -> Target:
    """A Snark that turns the stream on to a lane, or the next one up: it moves two lanes at a time."""
    rough = target("snark", stream, lane, heading).outflow
    assert rough is not None
    error = (rough.lane - lane) // 2 * 2
    return target("snark", stream, lane - error, heading)
