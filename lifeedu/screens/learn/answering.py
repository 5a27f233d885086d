"""Tools that turn clicks on a board into a pupil's answer."""

from collections.abc import Callable
from functools import partial

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.core.fate import Fate
from lifeedu.course.attempt import Attempt
from lifeedu.course.tasks import Answer, Build, Click, Colour, Paint
from lifeedu.course.world import CellSet, as_set
from lifeedu.display.tools import Pencil, Picker, Tool
from lifeedu.simulation.editing import Cell

_COLOURS = (Fate.LONELY, Fate.SURVIVES_EVEN, Fate.SURVIVES_ODD, Fate.CROWDED)


def answering_tool(attempt: Attempt, say: Callable[[str], object]) -> Tool | None:
    task = attempt.task
    if isinstance(task, Colour):
        return Picker(partial(_recolour, attempt))
    if isinstance(task, Build) and task.edits == "cells" and (task.stamp or task.goal.changes == 1):
        return Picker(partial(_make_the_change, attempt, say))
    if isinstance(task, Click | Paint) or (isinstance(task, Build) and task.edits == "cells"):
        return Pencil(_Sheet(attempt), lambda: None)
    return None


def open_area(attempt: Attempt) -> Box:
    task, board = attempt.task, attempt.world.box
    return task.area.overlap(board) if isinstance(task, Build) and task.area else board


def on_lesson_board(attempt: Attempt, cell: Cell) -> Cell:
    left, top = attempt.world.corner
    return cell[0] - left, cell[1] - top


def stamped(attempt: Attempt, cell: Cell) -> CellSet:
    """The cells that a click would change. A stamp near the outline slides inside it."""
    task, area, (x, y) = attempt.task, open_area(attempt), on_lesson_board(attempt, cell)
    if not (isinstance(task, Build) and task.stamp):
        return frozenset([(x, y)] * area.has(x, y))
    box = task.stamp.clipping.box_around(x, y)
    corner = (
        max(min(box.x, area.right - box.width), area.x),
        max(min(box.y, area.bottom - box.height), area.y),
    )
    return as_set(task.stamp.clipping.cells + corner) if area.grown(2).has(x, y) else frozenset()


def _make_the_change(attempt: Attempt, say: Callable[[str], object], cell: Cell) -> None:
    """There is only one, so each click takes back the last."""
    cells, alive = stamped(attempt, cell), attempt.world.alive
    if cells:
        attempt.change(Answer(cells=alive | cells if len(cells) > 1 else alive ^ cells))
    else:
        say("Click inside the outline.")


def _recolour(attempt: Attempt, cell: Cell) -> None:
    cell, given = on_lesson_board(attempt, cell), dict(attempt.answer.colours)
    if cell in attempt.world.alive:
        given[cell] = _COLOURS[(_COLOURS.index(given[cell]) + 1) % 4 if given.get(cell) in _COLOURS else 0]
        attempt.change(Answer(colours=frozenset(given.items())))


class _Sheet:
    """An answer's cells, as something that a pencil can draw on."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._before = attempt, attempt.answer

    def is_alive(self, x: int, y: int) -> bool:
        self._before = self._attempt.answer  # A stroke asks this first.
        return on_lesson_board(self._attempt, (x, y)) in self._before.cells

    def paint(self, cells: Cells, alive: bool) -> None:
        cells, old = cells - self._attempt.world.corner, self._attempt.answer.cells
        inside = as_set(cells[open_area(self._attempt).has_each(cells)])
        self._attempt.change(Answer(cells=old | inside if alive else old - inside))

    def commit(self) -> None:
        pass

    def undo(self) -> None:
        self._attempt.change(self._before)
