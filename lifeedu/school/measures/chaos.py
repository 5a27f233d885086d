"""Measures of flips and parents. A flip changes one cell, and a parent is a board one generation earlier."""

from collections.abc import Callable
from functools import cache

import numpy as np

from lifeedu.core.arrays import Integers
from lifeedu.core.errors import LifeError
from lifeedu.core.rule import LifeLike
from lifeedu.core.work import finish
from lifeedu.life.engines.catalogue import quick_engine
from lifeedu.life.simulation.chaos import Experiment
from lifeedu.school.judging.world import World, cells_in

_MOST_FILLED = 20  # Cells of a board that is filled in every possible way.
_MOST_DOUBLINGS = 1000  # So that the number can still be written out.


def _flips_alive(world: World, generations: int) -> int:
    flips = (world.holding(world.alive ^ {cell}) for cell in cells_in(world.bounds))
    return len([flipped for flipped in flips if flipped.after(generations).alive])


def _reach(world: World, x: int, y: int, far_x: int, far_y: int) -> int | str:
    """Find the first generation at which a flip of one cell could change another."""
    cone = rim = {(x, y)}
    generation = 0
    while (far_x, far_y) not in cone:
        rim = {near for cell in rim for near in world.around(cell) if world.box.has(*near)} - cone
        if not rim:
            return "never"
        cone = cone | rim
        generation += 1
    return generation


@cache
def _many_soups() -> Experiment:
    experiment = Experiment()
    finish(experiment.measure(quick_engine(experiment.topology)))
    return experiment


def require_few_cells(world: World) -> None:
    if world.box.area > _MOST_FILLED:
        raise LifeError(f"parents can be counted only on a board of up to {_MOST_FILLED} cells")


def _children(world: World) -> Integers:
    """Step every possible board once. Each board is a number, with a bit for each cell."""
    require_few_cells(world)
    boards = np.arange(2**world.box.area)
    cells = cells_in(world.box)
    bits = {cell: boards >> index & 1 for index, cell in enumerate(cells)}
    table = LifeLike.of(world.rule).table
    lives = (table[bits[cell], sum(bits[other] for other in world.around(cell))] for cell in cells)
    return np.asarray(sum(alive.astype(np.int64) << index for index, alive in enumerate(lives)))


def parents(world: World) -> Integers:
    """List the boards that turn into this one, in rising order. Each is a number with a bit for each cell."""
    board = sum(1 << y * world.box.width + x for x, y in world.alive)
    return np.flatnonzero(_children(world) == board)


VALUES: dict[str, Callable[..., int | str]] = {
    "damage": lambda world, generation, x, y: len(
        world.after(generation).alive ^ world.holding(world.alive ^ {(x, y)}).after(generation).alive
    ),
    "flips": lambda world: world.bounds.area,
    "flips-alive": _flips_alive,
    "reach": _reach,
    "soups": lambda world: Experiment().soups,
    "soups-healed": lambda world: _many_soups().healed,
    "parents": lambda world: len(parents(world)),
    "boards": lambda world: 2 ** min(world.box.area, _MOST_DOUBLINGS),
    "orphans": lambda world: len(children := _children(world)) - len(np.unique(children)),
}
