"""Name the mistake in a painted generation, by making each common mistake on purpose."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from lifeedu.core.rule import LifeLike, Wolfram
from lifeedu.core.rule.life_like import counts_in_words
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.world import CellSet, World, cells_in


def _lives(world: World, cell: Cell, neighbours: int) -> bool:
    rule = LifeLike.of(world.rule)
    return neighbours in (rule.survival if cell in world.alive else rule.birth)


def update_one(world: World, cell: Cell) -> World:
    lives = _lives(world, cell, world.neighbours(cell))
    return world.holding(world.alive | {cell} if lives else world.alive - {cell})


def in_place(world: World) -> CellSet:
    """Step a board wrongly: update each cell in reading order, so that it sees the changes before it."""
    for cell in cells_in(world.box):
        world = update_one(world, cell)
    return world.alive


def _miscounting(world: World, counts: Callable[[Cell, Cell], bool]) -> CellSet:
    def lives(cell: Cell) -> bool:
        seen = [
            other for other in (cell, *world.around(cell)) if other in world.alive and counts(cell, other)
        ]
        return _lives(world, cell, len(seen))

    return frozenset(filter(lives, cells_in(world.box)))


def _with_births(world: World, births: frozenset[int]) -> CellSet:
    return replace(world, rule=replace(LifeLike.of(world.rule), birth=births)).after(1).alive


class PaintingMistake(NamedTuple):
    """A common way to get the next generation wrong. `make` gives the cells that it leads to."""

    name: str
    advice: str
    make: Callable[[World], CellSet]
    misconception: str = ""


MISTAKES = (
    PaintingMistake(
        "copied the board",
        "That is the same board again. Take each cell in turn, and count its neighbours.",
        lambda world: world.alive,
    ),
    PaintingMistake(
        "forgot births",
        "You forgot the births. Your survivors are right; now count round the dead cells too.",
        lambda world: _with_births(world, frozenset()),
        "forgets-births",
    ),
    PaintingMistake(
        "updated in place",
        "You counted cells that you had already changed. Always count on the old board.",
        in_place,
        "updates-in-place",
    ),
    PaintingMistake(
        "missed the diagonals",
        "You missed the diagonals. Cells that touch at a corner are neighbours too.",
        lambda world: _miscounting(world, lambda cell, other: (cell[0] == other[0]) != (cell[1] == other[1])),
        "misses-corners",
    ),
    PaintingMistake(
        "counted the cell itself",
        "You counted each cell as its own neighbour. Count only the eight around it.",
        lambda world: _miscounting(world, lambda cell, other: True),
        "counts-itself",
    ),
    PaintingMistake(
        "birth on two",
        "You let cells be born with two neighbours. Two keep a cell alive, but cannot start one.",
        lambda world: _with_births(world, LifeLike.of(world.rule).birth | {2}),
        "mixes-up-counts",
    ),
    PaintingMistake(
        "forgot deaths",
        "You forgot the deaths. Your births are right; now see which old cells cannot survive.",
        lambda world: world.alive | world.after(1).alive,
        "forgets-deaths",
    ),
)


def diagnose(world: World, painted: CellSet) -> PaintingMistake | None:
    """Find the first common mistake that gives exactly the painted cells. It needs a Life-like rule."""
    if not isinstance(world.rule, LifeLike):
        return None
    return next((mistake for mistake in MISTAKES if mistake.make(world) == painted), None)


def why(world: World, cell: Cell) -> str:
    """Explain a cell's fate, in words such as "is dead with 3 neighbours, so it is born"."""
    if isinstance(world.rule, Wolfram):
        x, y = cell
        above = ", ".join("alive" if (x + dx, y - 1) in world.alive else "dead" for dx in (-1, 0, 1))
        return f"has {above} above it, and it {world.rule.legend.outcome(world.fate(cell))}"
    count = counts_in_words([world.neighbours(cell)])
    outcome = world.rule.legend.outcome(world.fate(cell))
    return f"is {'alive' if cell in world.alive else 'dead'} with {count}, so it {outcome}"
