"""The speed lab's screen, and the switch between it and the lockstep."""

from functools import partial

from lifeedu.core.work import finish
from lifeedu.screens.actions import Commands
from lifeedu.screens.race.surveys import LadderStage, SweepStage
from lifeedu.screens.race.track import RaceStage
from lifeedu.screens.race.trial import Trial
from lifeedu.screens.shell import Shell
from lifeedu.simulation.ladder import RUNGS
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import segments

_VIEWS = {"lockstep": "Lockstep", "race": "Race", "ladder": "Ladder", "sweep": "Sweep"}


def compare_switch(shell: Shell, row: Space, showing: str) -> None:
    segments(shell.ui, row.left(480), _VIEWS, showing, partial(_go, shell))


def _go(shell: Shell, view: str) -> None:
    if view == "lockstep":
        shell.go("compare")
    else:
        shell.go("race").showing = view


class SpeedLab:
    def __init__(self, shell: Shell) -> None:
        self._shell, self.showing = shell, "race"
        self._stages: dict[str, Trial] = {
            "race": RaceStage(shell),
            "ladder": LadderStage(shell, labels=list(RUNGS)),
            "sweep": SweepStage(shell),
        }

    @property
    def stage(self) -> Trial:
        return self._stages[self.showing]

    def commands(self) -> Commands:
        return self.stage.commands()

    def tick(self, seconds: float) -> bool:
        return self.stage.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=12)
        compare_switch(self._shell, Space(space.top(ROW)), self.showing)
        self.stage.draw(ui, space.rest)

    def pose(self) -> None:
        finish(self.stage.start_measuring())

    def close(self) -> None:
        for stage in self._stages.values():
            stage.close()
