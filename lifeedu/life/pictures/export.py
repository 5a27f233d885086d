"""Patterns as PNG pictures and animated GIFs."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from lifeedu import system
from lifeedu.core import limits
from lifeedu.core.arrays import Pixels
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.topology import PLANE, Topology
from lifeedu.core.tree import ORIGIN
from lifeedu.core.work import Work
from lifeedu.life.engines.catalogue import make_engine, quick_engine
from lifeedu.life.engines.protocol import Engine, ceil_div
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import can_leap, engine_for
from lifeedu.life.pictures.look import Look
from lifeedu.life.pictures.painting import tiled
from lifeedu.life.pictures.sprites import SHAPED_FROM, cell_sprites, density_sprites, is_sampled

GIF_FRAMES = 60
_LARGEST_CELL = 48  # Pixels.
_GIF_SIDE = 800
_FASTEST_GIF = 50  # Frames a second. Browsers slow down anything faster.
_LARGEST_FILMED = 4096**2  # Cells. On the plane, a larger pattern is filmed from its tree.
_SMALL_BOARD = 1024**2
_VAST = 8  # Cells to a pixel.


def picture(engine: Engine, box: Box, look: Look, longest: int) -> Pixels:
    """Draw part of a board, at most `longest` pixels a side."""
    side = min(longest // max(box.width, box.height), _LARGEST_CELL)
    if side == 0:
        scale = _power_of_two_from(ceil_div(max(box.width, box.height), longest))
        if is_sampled(engine.rule, box):
            return tiled(engine.region(box, 1)[::scale, ::scale], cell_sprites(look, engine.rule, 1))
        return tiled(engine.region(box, scale), density_sprites(look))
    pixels = tiled(engine.region(box, 1), cell_sprites(look, engine.rule, side))
    return np.pad(pixels, ((0, 1), (0, 1), (0, 0)), "wrap") if side >= SHAPED_FROM else pixels


def _power_of_two_from(least: int) -> int:
    return 1 << (least - 1).bit_length()


def engine_holding(pattern: Pattern, room: int) -> Engine:
    """Make an engine that holds the pattern: on its own board, or in the middle of one with room to spare."""
    box = pattern.box.grown(room)
    own = pattern.topology
    size = own.width or box.width, own.height or box.height
    if max(size) > limits.BOARD_SIDE:
        raise LifeError(
            f"the pattern is too wide for a picture: the limit is {limits.BOARD_SIDE:,} cells a side"
        )
    topology: Topology = own.reshaped(size)
    placed = pattern if own.bounded else pattern.centred()
    engine = make_engine(quick_engine(topology, _SMALL_BOARD), topology, pattern.rule)
    engine.write(placed.bitmap(placed.box))
    engine.generation = pattern.generation
    return engine


def png(pattern: Pattern, look: Look, longest: int = 1600) -> bytes:
    is_vast = max(pattern.box[2:]) > _VAST * longest
    if is_vast and can_leap(pattern):
        return png_of(next(_overviews(pattern, look, 1, longest)))
    with closing(engine_holding(pattern, 2)) as engine:
        return png_of(picture(engine, engine.topology.box, look, longest))


def _overviews(pattern: Pattern, look: Look, frames: int, longest: int) -> Iterator[Pixels]:
    """Draw frames straight from the pattern's tree, however vast it is.

    Aligning the picture to the tree's nodes may add a pixel on each side.
    """
    box = pattern.box.grown(frames - 1)
    scale = _power_of_two_from(max(box[2:]) // (longest - 2) + 1)
    with closing(make_engine(engine_for(Role.PLANE), PLANE, pattern.rule)) as engine:
        engine.restore(pattern.tree)
        for frame in range(frames):
            if frame:
                engine.step(1)
            yield tiled(engine.region(box.aligned(ORIGIN, scale), scale), density_sprites(look))


def thumbnail(pattern: Pattern, look: Look, side: int) -> Pixels:
    """Draw a pattern in a square of exactly `side` pixels."""
    cells = max(pattern.box[2:]) + 2
    with closing(engine_holding(pattern.centred().on(Topology(cells, cells)), 0)) as engine:
        pixels = picture(engine, engine.topology.box, replace(look, grid=False, births=False), 2 * side)
    return system.current().pictures.resized(pixels, (max(side, 1), max(side, 1)))


def png_of(pixels: Pixels) -> bytes:
    return system.current().pictures.png(pixels)


def gif(pattern: Pattern, look: Look, frames: int = GIF_FRAMES, speed: float = 10) -> Work[bytes]:
    """Film a pattern as an animated GIF.

    On the infinite plane, the picture is just large enough for all that happens.
    """
    if can_leap(pattern) and pattern.box.area > _LARGEST_FILMED:
        return (yield from gif_of(_overviews(pattern, look, frames, _GIF_SIDE), frames, speed))
    with closing(engine_holding(pattern, 2 if pattern.topology.bounded else frames + 2)) as engine:
        board = engine.topology.box
        start = engine.read(board)
        view = board
        if not pattern.topology.bounded:
            visited = Bitmap(board, start.words.copy())
            for _ in range(frames - 1):
                engine.step(1)
                visited.words[:] |= engine.read(board).words
                yield 0
            view = visited.bounds().grown(2)
            engine.write(start)
            engine.generation = pattern.generation  # A model with chance must throw the same dice again.

        def pictures() -> Iterator[Pixels]:
            for _ in range(frames):
                yield picture(engine, view, look, _GIF_SIDE)
                engine.step(1)

        return (yield from gif_of(pictures(), frames, speed))


def gif_of(pictures: Iterator[Pixels], count: int, speed: float) -> Work[bytes]:
    # A GIF counts in hundredths of a second. Rounding the times, and not the delays, keeps the pace.
    hundredths = np.round(np.arange(count + 1) * 100 / min(speed, _FASTEST_GIF))
    return system.current().pictures.gif(pictures, (np.diff(hundredths) * 10).tolist())
