"""The true board, beside one that is wrongly updated in place."""

from lifeedu.core.box import Box
from lifeedu.life.simulation.board import Board
from lifeedu.school.judging.diagnosis import update_one
from lifeedu.school.judging.world import cells_in
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.scenes.boards import InPlaceScene
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.learn.live.second_board import SecondBoard
from lifeedu.screens.learn.stages.board import BoardStage
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui


class _Sweep:
    """A wrong way to run Life, which updates one cell at a time in place.

    A `Player` plays it like a board, with one cell for each generation. The true board steps once whenever
    the sweep has been over every cell.
    """

    def __init__(self, attempt: Attempt, true_board: Board) -> None:
        self._true_board = true_board
        self._order = cells_in(attempt.world.box)
        self.world = attempt.built
        self.generation = 0

    @property
    def cursor(self) -> tuple[int, int]:
        return self._order[self.generation % len(self._order)]

    def step(self, generations: int) -> None:
        for _ in range(generations):
            self.world = update_one(self.world, self.cursor)
            self.generation += 1
            if self.generation % len(self._order) == 0:
                self._true_board.step(1)


class InPlaceStage(BoardStage):
    def __init__(self, scene: InPlaceScene, task_view: AnyView) -> None:
        super().__init__(scene, task_view)
        self._second = SecondBoard(self.shell, self.live)
        self._cells = scene.world.box.area
        self.live.on_rewind = self._start_sweep
        self._start_sweep()

    def commands(self) -> Commands:
        commands = dict(super().commands())
        commands.pop(actions.STEP_BACK, None)
        if self._sweep.generation and not (self.is_locked or self.attempt.is_waiting):
            commands[actions.RESET] = self.live.rewind
        return commands

    def tick(self, seconds: float) -> bool:
        before = self._sweep.generation
        return super().tick(seconds) or self._sweep.generation != before

    def draw_boards(self, ui: Ui, area: Area) -> None:
        second, sweep = self._second, self._sweep
        true, hasty = second.halves(ui, area, ("All at once", "One cell at a time"))
        second.hold(sweep.world.alive)
        super().draw_boards(ui, true)
        tool = self.tool() if self.attempt.is_open else None
        with second.showing(ui, hasty, self.live.look(ui), tool) as marks:
            if sweep.generation % self._cells or self.live.player.playing:
                marks.outline(Box(*sweep.cursor, 1, 1), ui.theme.second, 7)

    def run(self) -> None:
        super().run()
        self.live.player.stop_at = self.live.scene.run * self._cells

    def close(self) -> None:
        super().close()
        self._second.close()

    def _start_sweep(self) -> None:
        self._sweep = _Sweep(self.attempt, self.live.board)
        self.live.player.board = self._sweep
