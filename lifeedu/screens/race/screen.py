"""A screen of the speed lab: the race, the ladder or the sweep."""

from lifeedu.core.work import finish
from lifeedu.life.speed.ladder import ladder
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.panels.place_switch import compare_switch
from lifeedu.screens.race.surveys import LadderStage, SweepStage
from lifeedu.screens.race.track import RaceStage
from lifeedu.screens.race.trial import ContestStage
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW


class SpeedLab(Screen):
    """The screen that shows one contest, under the switch that leads to the others."""

    def __init__(self, shell: Shell, stage: ContestStage) -> None:
        self._shell = shell
        self.stage = stage

    def commands(self) -> Commands:
        commands = self.stage.commands()
        return {**commands, actions.NEXT: None if self.stage.running else commands.get(actions.RUN)}

    def tick(self, seconds: float) -> bool:
        return self.stage.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=12)
        compare_switch(self._shell, Space(space.top(ROW)))
        self.stage.draw(ui, space.rest)

    def pose(self) -> None:
        finish(self.stage.measure())

    def close(self) -> None:
        self.stage.close()


def speed_lab(shell: Shell, place: Place) -> SpeedLab:
    if place is Place.LADDER:
        return SpeedLab(shell, LadderStage(shell, labels=list(ladder())))
    return SpeedLab(shell, RaceStage(shell) if place is Place.RACE else SweepStage(shell))
