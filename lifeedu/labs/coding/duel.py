"""A pupil's engine and the reference, stepping one start side by side."""

from typing import NamedTuple

from lifeedu.core.arrays import Cells
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LifeLike
from lifeedu.core.work import Work
from lifeedu.labs.coding.boards import Rows, as_grid, as_rows, following
from lifeedu.labs.coding.mistakes import Way, as_lists
from lifeedu.labs.coding.runner import Runner
from lifeedu.labs.coding.stepping import explain_fate, first_difference
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.life.simulation.board import Board


class Difference(NamedTuple):
    generation: int
    cell: tuple[int, int]  # In Golly's coordinates.
    words: str


class Duel:
    """Two boards with one start: the pupil's code steps `own`, and the rule steps `reference`.

    It is played like a board, but `step` only asks for a step. `stepping` then waits for the pupil's code.
    """

    def __init__(self, start: Pattern) -> None:
        self.own, self.reference = (Board(start, engine_for(Role.STAND_IN)) for _ in range(2))
        self.open(start)

    def open(self, start: Pattern) -> None:
        for board in (self.own, self.reference):
            board.open(start)
        self._start = _rows_of(self.own)
        self.restart()

    def restart(self) -> None:
        for board in (self.own, self.reference):
            _fill(board, self._start)
        self.generation = 0
        self.first_difference: Difference | None = None
        self.wants_a_step = False

    def step(self, generations: int) -> None:
        self.wants_a_step = True

    def stepping(self, runner: Runner) -> Work[None]:
        self.wants_a_step = False
        given = _rows_of(self.own)
        version = self.own.version
        rule = LifeLike.of(self.own.rule)
        (got,) = yield from runner.ask("step", [given], False)
        if self.own.version != version:  # It was drawn on, or started again, meanwhile.
            return
        expected = following(_rows_of(self.reference), rule)
        self.generation += 1
        _fill(self.own, got)
        _fill(self.reference, expected)
        if got != expected and self.first_difference is None:
            row, column = first_difference(expected, got)
            box = self.own.topology.box
            neighbours = Way().neighbours(as_lists(given), row, column)
            words = f"The ringed cell {explain_fate(int(given[row][column]), neighbours, rule)}"
            self.first_difference = Difference(self.generation, (box.x + column, box.y + row), words)

    # For a pencil. What is drawn becomes the start of both boards.

    def state_at(self, x: int, y: int) -> int:
        return self.own.state_at(x, y)

    def paint(self, cells: Cells, state: int) -> None:
        self.own.paint(cells, state)
        self._start = _rows_of(self.own)
        self.restart()

    def commit(self) -> None: ...

    def undo(self) -> None: ...

    def close(self) -> None:
        self.own.close()
        self.reference.close()


def _rows_of(board: Board) -> Rows:
    return as_rows(board.engine.read(board.topology.box).grid())


def _fill(board: Board, rows: Rows) -> None:
    board.start_from(Bitmap.from_grid(as_grid(rows), *board.topology.box[:2]))
