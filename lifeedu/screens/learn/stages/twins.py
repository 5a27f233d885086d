"""A lesson's board, beside a twin in which one cell is flipped."""

from dataclasses import replace

from lifeedu.core.topology import Topology
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.life.simulation.board import Board
from lifeedu.life.simulation.chaos import Twins
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.scenes.chaos import TwinsScene
from lifeedu.screens.chaos.comparison import Comparison, arrange
from lifeedu.screens.frame import actions
from lifeedu.screens.learn.live.coordinates import draw_coordinates
from lifeedu.screens.learn.stages.board import BoardStage
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.transport import BAR, transport
from lifeedu.ui.area import Area, Space
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.display.tools import Picker, Tool
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW

_BUTTONS = 176  # The width of their column.
_BARE_MARGIN = 2  # Round a board that has no arrows or letters.


class LessonTwins(BoardStage):
    """The stage for two boards that differ at first in one cell, with the differences marked.

    The lesson's own board is not drawn: it keeps the time, and the twins follow it. What is drawn is a copy
    of each twin, so that the arrows on joined edges can be left off.
    """

    def __init__(self, scene: TwinsScene, task_view: AnyView) -> None:
        super().__init__(scene.model_copy(update={"palette": scene.palette or "plain"}), task_view)
        world = scene.world
        engine = self.shell.engines.quick(world.topology)
        self._scene = scene
        self._flip: Cell | None = None
        if scene.flip:
            self._flip = scene.flip[0] + world.corner[0], scene.flip[1] + world.corner[1]
        self._picker = Picker(self._move_flip)
        self.twins = Twins(world.pattern, engine)
        self._comparison = Comparison(self.twins)
        self._followed: int | None = None

        shown = world.topology if scene.edge_arrows else Topology(world.box.width, world.box.height)
        self._copies = [
            Board(replace(world, topology=shown).pattern, engine, history_bytes=0) for _ in self.twins.boards
        ]
        view = self.live.view
        view.board = self._copies[0]
        if not (any(shown.sides) or self.live.has_coordinates):
            view.margin = _BARE_MARGIN
        self.twin_view = BoardView(self.shell.window, "Twin", self._copies[1], view.camera)
        self.twin_view.margin = view.margin
        self._follow()

    def tick(self, seconds: float) -> bool:
        return super().tick(seconds) | self._follow()

    def draw(self, ui: Ui, area: Area) -> None:
        self.live.follow_attempt()
        self._follow()
        places = arrange(area)
        self._draw_twins(ui, *places.boards)
        rest = Space(places.rest)
        if self._bar_width(ui):
            if places.is_column or places.is_low_strip:
                self._draw_buttons(ui, rest if places.is_column else Space(rest.right(_BUTTONS)))
            else:
                self.draw_bar(ui, Space(rest.bottom(BAR)))
        self._comparison.draw_readings(ui, rest.rest, self.live.look(ui), self._scene.run)
        self._draw_fit(ui)

    @property
    def shape(self) -> float:
        return self._cells_shape

    def tool(self) -> Tool | None:
        """Give the tool that clicks go to. The flip can be moved only in a step that has no task.

        Another flip would make a question's words untrue, even once it is answered.
        """
        if self.attempt.task:
            return self.task_view.tool(self.live) if self.attempt.is_open else None
        return self._picker if "draw" in self.controls else None

    def run(self) -> None:
        self.live.rewind()
        super().run()

    def arrangement(self) -> Arrangement:
        return replace(super().arrangement(), pattern=self.twins.boards[1].pattern())

    def close(self) -> None:
        super().close()
        self.twin_view.close()
        self.twins.close()
        for board in self._copies:
            board.close()

    def _move_flip(self, cell: Cell) -> None:
        """Flip this cell in place of the last, and rewind, since the flip is made at generation 0."""
        self._flip = cell
        self.live.rewind()

    def _follow(self) -> bool:
        """Bring the twins to the generation of the lesson's board. Return whether they had to change."""
        board = self.live.board
        twins = self.twins
        if self._followed == board.version:
            return False
        self._followed = board.version
        if board.generation <= twins.generation or not twins.generation:
            twins.open(self.attempt.built.pattern)
            if self._flip:
                twins.tamper(*self._flip)
        twins.step(board.generation - twins.generation)
        for copy, twin in zip(self._copies, twins.boards, strict=True):
            copy.draw(twin.engine.read(twin.topology.box))
        return True

    def _draw_twins(self, ui: Ui, left: Area, right: Area) -> None:
        live = self.live
        left = self._comparison.draw_heading(ui, left, 0)
        with live.showing(ui, left, self.tool()) as marks:
            self._mark(ui, live.view, 0)
            self.task_view.overlay(ui, marks, live)
            self.task_view.draw_tally(ui, marks)
            live.annotate(marks)
        right = self._comparison.draw_heading(ui, right, 1)
        with self.twin_view.showing(ui, right, self.live.look(ui), self.tool(), explains=False):
            if self.live.has_coordinates:
                draw_coordinates(ui, self.twin_view)
            self._mark(ui, self.twin_view, 1)

    def _mark(self, ui: Ui, view: BoardView, side: int) -> None:
        self._comparison.draw_damage(ui, view, side, self.live.look(ui))
        if self._scene.cone:
            self._comparison.draw_cones(ui, view)

    def _draw_buttons(self, ui: Ui, column: Space) -> None:
        commands = self.commands()
        self.task_view.draw_button(ui, lambda width: column.bottom(ROW), self.live)
        for group in ((actions.RESET, actions.STEP), (actions.PLAY,)):
            if shown := {action: commands[action] for action in group if action in commands}:
                transport(ui, Space(column.bottom(ROW)), self.live.player, shown)
