"""Life inside Life: from its gliders, the view pulls back until they are seen to be one great glider."""

from dataclasses import replace
from typing import Literal

from lifeedu.core.box import Box
from lifeedu.core.work import Work
from lifeedu.labs.circuits.lapping import BUDGET, SLOW, URGENT_BUDGET, Lapping
from lifeedu.labs.computer.life_in_life import POWER
from lifeedu.labs.computer.settled import LIFE_IN_LIFE
from lifeedu.life.simulation.player import Player
from lifeedu.school.scenes.computer import LifeInLifeScene
from lifeedu.screens.circuits.computer.loading import Loading
from lifeedu.screens.circuits.computer.machine_map import draw_caption
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.stage import Stage
from lifeedu.screens.panels.transport import zoom_commands
from lifeedu.ui.area import Area, Space
from lifeedu.ui.display.board_view import BoardView
from lifeedu.ui.display.camera import Camera
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import button, segments

Distance = Literal["gliders", "display", "machine"]

_DISTANCES: dict[Distance, str] = {"gliders": "Gliders", "display": "Cells", "machine": "Machine"}
_CLOSE_UP = 70  # Cells from the middle of the first view to its edge.
_FIRST_FLIGHT, _FLIGHT = 8, 3  # Seconds.
_LAPS_TO_WATCH = 3
_TINT = 130  # The opacity, out of 255, of the tint over a cell that holds gliders.
_TINTED_WITHIN = 400  # Layout units. The tint fades on a cell that is drawn wider than this.


def _build() -> Work[Lapping]:
    """Build the machine and run its first lap, which puts the glider on its display."""
    machine = Lapping(LIFE_IN_LIFE.circuit, LIFE_IN_LIFE.pattern)
    machine.board.paint(machine.circuit.switches[POWER].cells, state=0)
    while machine.laps == 0:
        machine.run_towards(machine.end_of_lap, URGENT_BUDGET)
        yield None
    return machine


def _middle_of(pixel: Box) -> Box:
    return pixel.grown(_CLOSE_UP - pixel.width // 2)


def _holds_gliders(machine: Lapping, pixel: Box) -> bool:
    return machine.board.engine.read(_middle_of(pixel)).population() > 0


class LifeInLifeStage(Stage):
    """The stage for a machine, built in Life, that itself runs Life.

    The machine is built while the window goes on drawing, and a run that is asked for meanwhile waits for it.
    A run flies out from the gliders to the display, and then watches a few laps.
    """

    run_label = "Zoom out"

    def __init__(self, scene: LifeInLifeScene, task_view: AnyView) -> None:
        self._shell = task_view.shell
        self._loading = Loading(self._shell, _build(), self._take)
        self._shown: tuple[Lapping, Player, BoardView] | None = None
        self._distance: Distance = "gliders"
        self._is_asked_to_run = False
        self._last_lap = 0  # The lap at which the run ends.

    def commands(self) -> Commands:
        if self._shown is None or self.is_locked:
            return {}
        _, player, view = self._shown
        return {actions.PLAY: player.pause if player.playing else player.play, **zoom_commands(view.camera)}

    def tick(self, seconds: float) -> bool:
        changed = self._loading.tick(seconds)
        if self._shown is None:
            return changed
        machine, player, view = self._shown
        if self._is_asked_to_run:
            self._is_asked_to_run = False
            self._go_to("display", _FIRST_FLIGHT)
            self._last_lap = machine.laps + _LAPS_TO_WATCH
        is_far = self._distance != "gliders" and not view.camera.is_flying
        player.speed = machine.circuit.lap if is_far else SLOW
        if not view.camera.is_flying:  # Small steps are slow, and the flight should be smooth.
            player.tick(seconds, URGENT_BUDGET if is_far else BUDGET)
        return view.tick(seconds, self._shell.settings.motion) or changed

    def draw(self, ui: Ui, area: Area) -> None:
        if self._shown is None:
            self._loading.draw(ui, area)
            return
        machine, player, view = self._shown
        space = Space(area)
        bar = Space(space.bottom(ROW))
        with view.showing(
            ui, space.rest, replace(self._shell.look, palette="plain", grid=False), explains=False
        ):
            for box in machine.circuit.pixels.values():
                cell = view.area_of(box)
                ui.canvas.outline(cell, ui.theme.line, 1, 0)
                nearness = max(cell.width / _TINTED_WITHIN, 1)
                if cell.meets(space.rest) and _holds_gliders(machine, box):
                    ui.canvas.box(cell, (*ui.theme.accent[:3], int(_TINT / nearness**2)), radius=0)
            if self._last_lap:
                draw_caption(ui, space.rest, f"Generation {machine.generation:,}")
        if self._last_lap and not self.is_locked:
            play = self.commands()[actions.PLAY]
            button(
                ui,
                bar.left,
                "",
                play,
                icon="pause" if player.playing else "play",
                tip=actions.PLAY.tip,
                id="Play",
            )
            segments(ui, bar.right, _DISTANCES, self._distance, self._go_to, id="distance")

    def run(self) -> None:
        self._is_asked_to_run = True

    @property
    def running(self) -> bool:
        if self._shown is None:
            return self._is_asked_to_run and self.is_loading
        machine, player, _ = self._shown
        is_watched = player.playing and self._distance != "gliders"
        return self._is_asked_to_run or (is_watched and machine.laps < self._last_lap)

    @property
    def is_loading(self) -> bool:
        return self._shown is None and self._loading.job.running

    def hurry(self) -> bool:
        """Jump to the end of the camera's flight, and end the run when this lap ends."""
        if self._shown is None or not self.running:
            return False
        machine, _, view = self._shown
        view.camera.frame(self._framing(machine), ease=False)
        self._last_lap = min(self._last_lap, machine.laps + 1)
        return True

    def close(self) -> None:
        self._loading.job.cancel()
        if self._shown:
            machine, _, view = self._shown
            view.close()
            machine.close()

    def _take(self, machine: Lapping) -> None:
        view = BoardView(self._shell.window, "Board", machine.board, Camera(self._framing(machine)))
        player = Player(machine, SLOW)
        self._shown = machine, player, view
        player.play()

    def _go_to(self, distance: Distance, seconds: float = _FLIGHT) -> None:
        if self._shown:
            machine, player, view = self._shown
            self._distance = distance
            view.camera.fly_to(self._framing(machine), seconds)
            player.play()

    def _framing(self, machine: Lapping) -> Box:
        pixels = machine.circuit.pixels
        if self._distance == "machine":
            return machine.circuit.box
        if self._distance == "display":
            return Box.around_all(pixels.values())
        return _middle_of(next(box for box in pixels.values() if _holds_gliders(machine, box)))
