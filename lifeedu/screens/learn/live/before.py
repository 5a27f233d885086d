"""The board as it was, beside the board as it is, once a short run is over."""

from collections.abc import Callable

from lifeedu.core.rule import Wolfram
from lifeedu.core.words import counted
from lifeedu.school.scenes.boards import BoardScene, LiveScene
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.live.live_board import LiveBoard
from lifeedu.screens.learn.live.marks import BoardMarks
from lifeedu.screens.learn.live.second_board import SecondBoard
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui

_SHORT_RUN = 4  # Generations. After more, nobody can trace the change cell by cell.


def is_worth_comparing(scene: LiveScene) -> bool:
    """Say whether a scene's run is short, and leaves no trace of its start, as a ghost or a top row does."""
    shows_start = scene.ghost or isinstance(scene.world.rule, Wolfram)
    return type(scene) is BoardScene and 0 < scene.run <= _SHORT_RUN and not shows_start


class Before:
    """A second board that holds a step's start, with the colours and the marks that its question had."""

    def __init__(self, shell: Shell, live: LiveBoard, scene: LiveScene) -> None:
        self._live = live
        self._scene = scene
        self.second = SecondBoard(shell, live, "Board before")

    def draw_beside(self, ui: Ui, area: Area, overlay: Callable[[Ui, BoardMarks], object]) -> Area:
        """Draw the start in one half of an area, and return the other half for the lesson's own board."""
        live, second = self._live, self.second
        generation = live.board.generation
        second.open(live.start)
        title = f"After {counted(generation, 'generation')}" if generation else "Now"
        before, after = second.halves(ui, area, ("Before", title))
        look = live.look(ui, self._scene.palette)
        with second.showing(ui, before, look) as marks:
            overlay(ui, marks)
            marks.annotate(self._scene, live.names.staying(self._scene.labels, has_changed=False))
        return after

    def close(self) -> None:
        self.second.close()
