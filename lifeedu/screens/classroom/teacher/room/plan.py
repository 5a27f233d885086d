"""How the room's grid is fitted into its area: which steps are on a page, and how large a row is."""

from collections.abc import Iterable
from itertools import product
from math import ceil
from typing import NamedTuple

from lifeedu.school.classroom.teacher.overview import LessonStep, steps_of
from lifeedu.school.course.lesson import Lesson

Columns = tuple[LessonStep, ...]  # The steps on one page of the grid.

BLOCK_GAP = 24
# Heights of a row.
COMFORTABLE = 32
LOWEST_WITH_WORDS = 24
_LOWEST_WITHOUT = 16
_HIGHEST = 44
# Widths.
_NARROWEST_NAME, _WIDEST_NAME = 170, 300
_NOTE_WIDTH = 210
_WIDEST_CELL = 64
_MOST_BLOCKS = 3


class GridPlan(NamedTuple):
    """A plan has the sizes of a grid. Its rows stand in *blocks*, side by side, if they then all fit."""

    blocks: int
    rows: int  # In each block but the last, which has all the rest.
    row_height: float
    name_width: float
    cell_width: float
    note_width: float  # It is 0 if there is no room for notes.

    def block_width(self, steps: int) -> float:
        return self.name_width + steps * self.cell_width + self.note_width


def narrowest_cell(pupils: int) -> float:
    """Give the least width of a step's column, which must hold a count of the pupils."""
    return 27 if pupils < 100 else 42


def pages_of(groups: Iterable[list[Lesson]], width: float, pupils: int) -> list[Columns]:
    """Share out the steps of some lessons among pages. Each group of lessons starts a page.

    A lesson is split only if it is too long for a page of its own.
    """
    most = max(int((width - _NARROWEST_NAME) // narrowest_cell(pupils)), 1)
    pages: list[Columns] = []
    for lessons in groups:
        first = len(pages)
        for steps in map(steps_of, lessons):
            if len(pages) > first and len(pages[-1]) + len(steps) <= most:
                pages[-1] += steps
            else:
                pages += (steps[start : start + most] for start in range(0, len(steps), most))
    return pages


def plan_for(width: float, height: float, pupils: int, steps: int, has_names: bool) -> GridPlan:
    """Fit the rows into an area, in as few blocks as will show them all. Failing that, one block scrolls."""
    least_width = _NARROWEST_NAME + steps * narrowest_cell(pupils)
    most_blocks = min(int((width + BLOCK_GAP) // (least_width + BLOCK_GAP)), _MOST_BLOCKS)
    heights = COMFORTABLE, LOWEST_WITH_WORDS, *(() if has_names else [_LOWEST_WITHOUT])
    blocks, row_height = 1, float(LOWEST_WITH_WORDS)
    for lowest, count in product(heights, range(1, max(most_blocks, 1) + 1)):
        if (fitting := height / max(ceil(pupils / count), 1)) >= lowest:
            blocks, row_height = count, min(fitting, _HIGHEST)
            break
    spare = (width - BLOCK_GAP * (blocks - 1)) / blocks - least_width
    note_width = _NOTE_WIDTH if spare >= _NOTE_WIDTH and row_height >= LOWEST_WITH_WORDS else 0
    spare -= note_width
    name_width = min(_NARROWEST_NAME + spare / 2, _WIDEST_NAME)
    spare -= name_width - _NARROWEST_NAME
    cell_width = min(narrowest_cell(pupils) + spare / max(steps, 1), _WIDEST_CELL)
    spare -= steps * (cell_width - narrowest_cell(pupils))
    rows = max(ceil(pupils / blocks), 1)
    return GridPlan(blocks, rows, row_height, name_width, cell_width, note_width + spare if note_width else 0)
