"""Pictures of a board from any distance, and a dive from the whole of a vast pattern to a few cells."""

from collections.abc import Iterator
from contextlib import closing
from math import ceil, floor, log2
from typing import NamedTuple, Self

import numpy as np

from lifeedu.core.arrays import Pixels
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.topology import Topology
from lifeedu.core.tree import ORIGIN
from lifeedu.life.engines.catalogue import make_engine, quick_engine
from lifeedu.life.engines.protocol import Engine
from lifeedu.life.pictures.look import Look, mix

_SHADES = (0, 1, 12, 64)  # The least share of live cells, out of 255, for each shade. Few make a small GIF.
_STRENGTHS = (0, 0.68, 0.95, 1)
_FAR, _NEAR = (96, 200, 255), (255, 214, 110)  # The colour of cells, from afar and where they crowd.
_ROOM_ROUND = 1.08
_CLOSEST = 1 / 8  # Cells to a pixel.
_FRAMES_A_HALVING = 4
_MOVING_FROM = 1  # Cells to a pixel. From further off, a generation changes too little to be seen.
_SHAPED_FROM = 1 / 5
_SMALL_BOARD = 1024**2


class Viewpoint(NamedTuple):
    """A viewpoint is the shot that one picture takes: its middle, its cells to a pixel, and its size."""

    x: float
    y: float
    scale: float
    width: int
    height: int

    @classmethod
    def of(cls, box: Box, width: int, height: int) -> Self:
        scale = max(_ROOM_ROUND * max(box.width / width, box.height / height), _CLOSEST)
        return cls(box.x + box.width / 2, box.y + box.height / 2, scale, width, height)


def photograph(engine: Engine, shot: Viewpoint, look: Look) -> Pixels:
    """Draw a shot. From afar, a pixel is lit if any of its cells is alive. Close up, each has its colour."""
    xs = shot.x + (np.arange(shot.width) - shot.width / 2) * shot.scale
    ys = shot.y + (np.arange(shot.height) - shot.height / 2) * shot.scale
    block = 1 if engine.topology.bounded else 1 << max(floor(log2(shot.scale)), 0)
    left, top = floor(xs[0]), floor(ys[0])
    box = Box(left, top, ceil(xs[-1]) - left + 1, ceil(ys[-1]) - top + 1).aligned(ORIGIN, block)
    shares = engine.region(box, block) if block > 1 else engine.read(box).grid().astype(np.uint8) * 255
    for axis, places in enumerate((ys - box.y, xs - box.x)):
        shares = np.maximum.reduceat(shares, (places // block).astype(int), axis)
    if shot.scale <= _SHAPED_FROM:  # A gap is left between cells.
        shares[ys % 1 < shot.scale] = 0
        shares[:, xs % 1 < shot.scale] = 0
    colours = [*(mix(look.paper, _FAR, strength) for strength in _STRENGTHS[:-1]), _NEAR]
    shades = np.searchsorted(_SHADES, np.arange(256), "right") - 1
    return np.array(colours, np.uint8)[shades][shares]


def shots_down_to(whole: Viewpoint, x: float, y: float, lingering: int) -> list[Viewpoint]:
    """List the shots of a dive to a cell, which glides to the middle. The last is held for `lingering`."""
    count = max(ceil(_FRAMES_A_HALVING * log2(whole.scale / _CLOSEST)), 1)
    shots = []
    for number in range(1, count + 1):
        scale = _CLOSEST * (whole.scale / _CLOSEST) ** (1 - number / count)
        away = scale / whole.scale * (1 - number / count) ** 2
        shots.append(whole._replace(x=x + (whole.x - x) * away, y=y + (whole.y - y) * away, scale=scale))
    return shots + shots[-1:] * lingering


def dive(engine: Engine, shots: list[Viewpoint], look: Look) -> Iterator[tuple[Pixels, int]]:
    """Draw each shot, and say how many generations have passed. The engine itself is left as it is.

    Close up, a cut-out of the board runs in its place. That has a margin of a cell for each generation, so
    nothing from its edge can reach the picture.
    """
    near = [shot for shot in shots if shot.scale <= _MOVING_FROM]
    for shot in shots[: len(shots) - len(near)]:
        yield photograph(engine, shot, look), 0
    x, y = round(near[-1].x), round(near[-1].y)
    across = max(abs(shot.x - x) + shot.scale * shot.width / 2 for shot in near)
    down = max(abs(shot.y - y) + shot.scale * shot.height / 2 for shot in near)
    margin = len(near) + 2
    small = Topology(2 * (ceil(across) + margin), 2 * (ceil(down) + margin))
    cells = engine.read(small.box.moved(x, y)).cells() - (x, y)
    with closing(make_engine(quick_engine(small, _SMALL_BOARD), small, engine.rule)) as cut_out:
        cut_out.write(Bitmap.from_cells(cells, small.box))
        for passed, shot in enumerate(near):
            yield photograph(cut_out, shot._replace(x=shot.x - x, y=shot.y - y), look), passed
            cut_out.step(1)
