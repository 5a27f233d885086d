"""Every screen, and what each is given. One is made on its first visit, and keeps its state from then on."""

import math
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from lifeedu.core.arrays import Pixels
from lifeedu.core.rule import LIFE, Rule
from lifeedu.library.catalogue import Arrangement
from lifeedu.screens.chaos.screen import Chaos
from lifeedu.screens.circuits.computer.screen import ComputerScreen
from lifeedu.screens.circuits.screen import Circuits
from lifeedu.screens.circuits.workshop.screen import Workshop
from lifeedu.screens.code.screen import CodeScreen
from lifeedu.screens.compare.screen import Compare
from lifeedu.screens.experiment.screen import ExperimentScreen
from lifeedu.screens.experiment.two_rules import TwoRules
from lifeedu.screens.explore.screen import Explore
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.home.screen import Home
from lifeedu.screens.learn.attaching import Attaching
from lifeedu.screens.learn.course_map import CourseMap
from lifeedu.screens.learn.player import LessonPlayer
from lifeedu.screens.learn.presenter import Presenter
from lifeedu.screens.learn.tour import Tour
from lifeedu.screens.race.screen import SpeedLab
from lifeedu.screens.race.surveys import LadderStage, SweepStage
from lifeedu.screens.race.track import RaceStage
from lifeedu.screens.surfaces.screen import Surfaces
from lifeedu.screens.teach.editor import LessonEditor
from lifeedu.screens.teach.menu import Teachers
from lifeedu.simulation.ladder import ladder
from lifeedu.ui.events import Command

AnyScreen = TypeVar("AnyScreen", bound=Screen)

_WITH_NO_WORK = Place.HOME, Place.LEARN, Place.EDITOR, Place.DEMO


class Screens:
    def __init__(self, shell: Shell, photograph: Callable[[], Pixels]) -> None:
        self._shell, self._photograph = shell, photograph
        shell.work_commands = self._work_commands
        self.presenter = Presenter(shell)
        self._made: list[Screen] = []
        self._by_place: dict[Place, Screen] = {}
        self._makers: dict[Place, Callable[[], Screen]] = {
            Place.HOME: lambda: self._kept(Home(shell)),
            Place.LEARN: lambda: self.course_map,
            Place.LESSON: lambda: self.lesson,
            Place.EDITOR: lambda: self.editor,
            Place.DEMO: lambda: self.demo,
            Place.EXPLORE: lambda: self.explore,
            Place.COMPARE: lambda: self.compare,
            Place.RACE: lambda: self._kept(SpeedLab(shell, RaceStage(shell))),
            Place.LADDER: lambda: self._kept(SpeedLab(shell, LadderStage(shell, labels=list(ladder())))),
            Place.SWEEP: lambda: self._kept(SpeedLab(shell, SweepStage(shell))),
            Place.CHAOS: lambda: self.chaos,
            Place.EXPERIMENT: lambda: self._kept(
                ExperimentScreen(shell, self._own_rule, self._visit_explore)
            ),
            Place.TWO_RULES: lambda: self._kept(TwoRules(shell, self._own_rule)),
            Place.CIRCUITS: lambda: self._kept(Circuits(shell)),
            Place.WORKSHOP: lambda: self._kept(Workshop(shell)),
            Place.COMPUTER: lambda: self._kept(ComputerScreen(shell)),
            Place.CODE: lambda: self.code,
            Place.SURFACES: lambda: self._kept(Surfaces(shell, self._own_board)),
        }

    def at(self, place: Place) -> Screen:
        if place not in self._by_place:
            self._by_place[place] = self._makers[place]()
        return self._by_place[place]

    @cached_property
    def explore(self) -> Explore:
        return self._kept(Explore(self._shell))

    @cached_property
    def compare(self) -> Compare:
        return self._kept(Compare(self._shell, self._own_board))

    @cached_property
    def chaos(self) -> Chaos:
        return self._kept(Chaos(self._shell, self._own_board))

    @cached_property
    def code(self) -> CodeScreen:
        return self._kept(CodeScreen(self._shell))

    @cached_property
    def lesson(self) -> LessonPlayer:
        return self._kept(LessonPlayer(self._shell, self.presenter, self._visit_explore))

    @cached_property
    def course_map(self) -> CourseMap:
        return self._kept(
            CourseMap(
                self._shell,
                self.lesson,
                lambda work: self.code.start_from(work),
                lambda: self.teachers.show_menu(),
                self._edit,
            )
        )

    @cached_property
    def teachers(self) -> Teachers:
        return Teachers(self._shell, self.course_map)

    @cached_property
    def editor(self) -> LessonEditor:
        return self._kept(
            LessonEditor(
                self._shell,
                explores_board=lambda: self.explore.shown_work(),
                try_out=self.course_map.open_file,
                set_as_work=lambda lesson: self.teachers.setting.show([lesson.id]),
            )
        )

    @cached_property
    def demo(self) -> Tour:
        return self._kept(Tour(self._shell, self.lesson))

    def keep(self, seconds: float) -> None:
        """Work is kept whichever screen is up. What was typed is kept at once when its screen is left."""
        for screen in list(self._made):
            if isinstance(screen, ComputerScreen | CodeScreen):
                screen.keep(seconds if screen is self._shell.screen else math.inf)
            elif isinstance(screen, LessonPlayer) and screen is not self._shell.screen:
                screen.turn.attempt.settle()
            elif isinstance(screen, LessonEditor) and (
                screen is not self._shell.screen or self._shell.dialog
            ):
                screen.keep()
        if self._has_explore:
            self.explore.workbench.keeper.tick(seconds)

    def save_board(self) -> bool | None:
        """Whether Explore's board could be saved, now. None if there is none yet."""
        if not self._has_explore:
            return None
        self.explore.workbench.keeper.keep()
        return self._shell.store.flush()

    def close(self) -> None:
        self.presenter.close()
        while self._made:
            self._made.pop().close()

    @property
    def _has_explore(self) -> bool:
        return any(isinstance(screen, Explore) for screen in self._made)

    def _edit(self, path: Path) -> None:
        self.editor.open(path)
        self._shell.go(Place.EDITOR)

    def _work_commands(self) -> Commands:
        shell = self._shell
        if shell.showing in _WITH_NO_WORK:
            return {}
        commands: dict[Action, Command] = {actions.ATTACH: self._attach}
        if any(isinstance(screen, LessonEditor) and screen.draft for screen in self._made):
            commands[actions.ADD_STEP] = lambda: self.editor.add_work(shell.screen.shown_work())
        return commands

    def _attach(self) -> None:
        shell = self._shell
        shell.show_dialog(None)
        shell.notices.toasts.clear()  # Neither these nor a tip belong in the picture.
        shell.ui.point(None)
        shell.show_dialog(Attaching(shell, self._photograph()))

    def _kept(self, screen: AnyScreen) -> AnyScreen:
        self._made.append(screen)
        return screen

    def _own_board(self, most_cells: int) -> Arrangement:
        return self.explore.workbench.arrangement(most_cells)

    def _own_rule(self) -> Rule:
        return self.explore.workbench.board.rule if self._has_explore else LIFE

    def _visit_explore(self, board: Arrangement, plays: bool) -> None:
        self.explore.receive(board, self._shell.showing, plays)
        self._shell.go(Place.EXPLORE)
