"""What the left button does on a board. With no tool, it pans."""

from collections.abc import Callable
from typing import Protocol

from lifeedu.core.arrays import Cells
from lifeedu.life.simulation.editing import Cell, line


class Tool:
    """What a press, a drag and a release do to a board's cells. This base class does nothing."""

    explains = True  # Whether pointing at a cell says what will happen to it.

    def press(self, cell: Cell) -> None: ...

    def drag(self, cell: Cell) -> None: ...

    def release(self) -> None: ...

    def cancel(self) -> None:
        """Take back the press, which turned out to be the start of a pinch."""


class Editable(Protocol):
    def state_at(self, x: int, y: int) -> int: ...

    def paint(self, cells: Cells, state: int) -> None: ...

    def commit(self) -> None: ...

    def undo(self) -> None: ...


class Pencil(Tool):
    """A tool that draws cells in the state of its `brush`.

    A stroke that starts on a cell which is in that state already rubs cells out instead.
    """

    def __init__(self, board: Editable, on_edit: Callable[[], object]) -> None:
        self._board = board
        self._on_edit = on_edit
        self._last: Cell = (0, 0)
        self._state = self.brush = 1

    def press(self, cell: Cell) -> None:
        self._last = cell
        self._state = 0 if self._board.state_at(*cell) == self.brush else self.brush
        self._stroke_to(cell)

    def drag(self, cell: Cell) -> None:
        if cell != self._last:
            self._stroke_to(cell)

    def release(self) -> None:
        self._board.commit()

    def cancel(self) -> None:
        self._board.undo()

    def _stroke_to(self, cell: Cell) -> None:
        self._board.paint(line(self._last, cell), self._state)
        self._last = cell
        self._on_edit()


class Picker(Tool):
    """Reports the cell that was clicked."""

    def __init__(self, on_pick: Callable[[Cell], object]) -> None:
        self._on_pick = on_pick
        self._cell: Cell = (0, 0)

    def press(self, cell: Cell) -> None:
        self._cell = cell

    def release(self) -> None:
        self._on_pick(self._cell)
