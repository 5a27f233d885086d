"""An answer's cells, as something that a pencil can draw on."""

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.school.judging.world import as_set
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.ui.display.tools import Pencil


def answer_pencil(attempt: Attempt, area: Box) -> Pencil:
    """Make a pencil that draws on an attempt's answer, inside an area."""
    return Pencil(_Sheet(attempt, area), lambda: None)


class _Sheet:
    def __init__(self, attempt: Attempt, area: Box) -> None:
        self._attempt = attempt
        self._area = area
        self._before: CellsAnswer = attempt.answer

    def state_at(self, x: int, y: int) -> int:
        self._before = self._attempt.answer  # A stroke asks this first.
        return 1 if self._attempt.world.own_cell((x, y)) in self._before.cells else 0

    def paint(self, cells: Cells, state: int) -> None:
        cells = cells - self._attempt.world.corner
        old = self._attempt.answer.cells
        inside = as_set(cells[self._area.has_each(cells)]) - self._attempt.world.fixed_cells
        self._attempt.change(CellsAnswer(cells=old | inside if state else old - inside), saves=False)

    def commit(self) -> None:
        self._attempt.save_draft()

    def undo(self) -> None:
        self._attempt.change(self._before)
