"""Two boards that take every step together, and are compared after each."""

from lifeedu.core import limits
from lifeedu.core.arrays import Cells
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.pattern import Pattern
from lifeedu.life.simulation.board import Board


class Lockstep:
    """Two boards, each with its own engine, that start from one pattern and are stepped together.

    `differing` is the number of cells in which they differ, counted afresh after every generation and edit.
    An edit goes to both boards, except for `tamper` and `mend`.
    """

    def __init__(
        self, pattern: Pattern, engines: tuple[str, str], history_bytes: int = limits.HISTORY_BYTES
    ) -> None:
        self.boards = tuple(Board(pattern, engine, history_bytes) for engine in engines)
        self.identical_for = 0  # Generations in a row that were stepped, compared and found equal.
        self.differing = 0
        self.compare()

    @property
    def generation(self) -> int:
        return self.boards[0].generation

    def step(self, generations: int) -> None:
        for _ in range(generations):
            for board in self.boards:
                board.step(1)
            self.compare()
            if not self.differing:
                self.identical_for += 1

    def compare(self) -> None:
        """Count the cells that differ. If the first board is on the GPU, that is done there."""
        first, second = self.boards
        self.differing = first.engine.differences(second.engine.read(second.topology.box))
        if self.differing:
            self.identical_for = 0

    def differences(self, box: Box) -> Bitmap:
        first, second = self.boards
        return first.engine.read(box) ^ second.engine.read(box)

    def state_at(self, x: int, y: int) -> int:
        return self.boards[0].state_at(x, y)

    def paint(self, cells: Cells, state: int) -> None:
        for board in self.boards:
            board.paint(cells, state)
        self.compare()

    def commit(self) -> None:
        for board in self.boards:
            board.commit()

    def undo(self) -> None:
        for board in self.boards:
            board.undo()
            board.timeline.catch_up()
        self.compare()

    def tamper(self, x: int, y: int) -> None:
        """Flip one cell on the second board alone."""
        self.boards[1].toggle(x, y)
        self.compare()

    def mend(self) -> None:
        """Make the second board a copy of the first again."""
        first, second = self.boards
        second.edit(first.engine.read(first.topology.box))
        self.compare()

    def open(self, pattern: Pattern) -> None:
        for board in self.boards:
            board.open(pattern)
        self.identical_for = 0
        self.compare()

    def close(self) -> None:
        for board in self.boards:
            board.close()
