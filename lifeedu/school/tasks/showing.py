"""The forms in which a task shows its answers to a teacher: as words, and as cells to draw."""

from typing import NamedTuple

from lifeedu.core.words import LETTERED_COLUMNS, cell_name, counted
from lifeedu.school.judging.world import CellSet, World

_MOST_NAMED = 12  # More cells than this are only counted.


class Slip(NamedTuple):
    """A usual wrong answer, and what the pupil is told about it."""

    name: str
    reply: str  # In Markdown.


class SolvedBoard(NamedTuple):
    """What to draw in a picture of a task's solution."""

    world: World
    ringed: CellSet = frozenset()  # The cells to pick or change.
    shows_fates: bool = False
    keeps_the_view: bool = True  # It shows the same part of the board as the step does.


class MarkedCells(NamedTuple):
    """What to draw in a picture of a pupil's answer."""

    alive: CellSet
    chosen: CellSet = frozenset()  # The cells that the pupil picked or painted.
    wrong: CellSet = frozenset()  # Those of them that should not be there,
    missed: CellSet = frozenset()  # and those that should have been.


def named_cells(cells: CellSet, world: World) -> str:
    """Name some cells as a pupil would call them out: “2 cells: B1, C3”."""
    has_names = world.topology.bounded and world.box.width <= LETTERED_COLUMNS
    if not (cells and has_names) or len(cells) > _MOST_NAMED:
        return counted(len(cells))
    in_reading_order = sorted(cells, key=lambda cell: cell[::-1])
    return f"{counted(len(cells))}: " + ", ".join(cell_name(x, y) for x, y in in_reading_order)
