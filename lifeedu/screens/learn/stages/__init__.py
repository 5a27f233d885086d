"""One stage for each kind of scene."""

from collections.abc import Callable
from typing import Any

from lifeedu.core.later import on_first_use
from lifeedu.school.scenes.base import TextScene
from lifeedu.school.scenes.boards import (
    BoardScene,
    InPlaceScene,
    PlaneScene,
    ShaderScene,
    SurfaceScene,
    TapeScene,
)
from lifeedu.school.scenes.chaos import ParentsScene, SensitivityScene, SoupsScene, TwinsScene
from lifeedu.school.scenes.circuit import CircuitScene, LevelScene
from lifeedu.school.scenes.code import GlslScene, PythonScene
from lifeedu.school.scenes.computer import ComputerScene, LifeInLifeScene
from lifeedu.school.scenes.experiment import ExperimentScene
from lifeedu.school.scenes.ideas import AdderScene, MemoryScene, SquaresScene
from lifeedu.school.scenes.speed import LadderScene, RaceScene, SweepScene
from lifeedu.screens.learn.stages import chaos
from lifeedu.screens.learn.stages.adder import AdderStage
from lifeedu.screens.learn.stages.board import BoardStage
from lifeedu.screens.learn.stages.circuit import LessonCircuit
from lifeedu.screens.learn.stages.experiment import LessonBench
from lifeedu.screens.learn.stages.in_place import InPlaceStage
from lifeedu.screens.learn.stages.level import LevelStage
from lifeedu.screens.learn.stages.parents import ParentsStage
from lifeedu.screens.learn.stages.plane import plane_stage
from lifeedu.screens.learn.stages.squares import MemoryStage, SquaresStage
from lifeedu.screens.learn.stages.surface import SurfaceStage
from lifeedu.screens.learn.stages.tape import TapeStage
from lifeedu.screens.learn.stages.text import EmptyStage
from lifeedu.screens.learn.stages.twins import LessonTwins
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.stage import Stage

# Those that need the desktop, or are slow to load, are not loaded until they are shown.
STAGES: dict[type, Callable[[Any, AnyView], Stage]] = {
    TextScene: EmptyStage,
    BoardScene: BoardStage,
    PlaneScene: plane_stage,
    SurfaceScene: SurfaceStage,
    TapeScene: TapeStage,
    InPlaceScene: InPlaceStage,
    ShaderScene: on_first_use("screens.learn.stages.shader:ShaderStage"),
    CircuitScene: LessonCircuit,
    LevelScene: LevelStage,
    ComputerScene: on_first_use("screens.learn.stages.computer:LessonComputer"),
    PythonScene: on_first_use("screens.learn.stages.code:LessonCode"),
    GlslScene: on_first_use("screens.learn.stages.code:LessonCode"),
    LifeInLifeScene: on_first_use("screens.learn.stages.life_in_life:LifeInLifeStage"),
    TwinsScene: LessonTwins,
    ParentsScene: ParentsStage,
    SensitivityScene: chaos.sensitivity,
    SoupsScene: chaos.soups,
    ExperimentScene: LessonBench,
    RaceScene: on_first_use("screens.learn.stages.speed:race"),
    LadderScene: on_first_use("screens.learn.stages.speed:ladder"),
    SweepScene: on_first_use("screens.learn.stages.speed:sweep"),
    SquaresScene: SquaresStage,
    MemoryScene: MemoryStage,
    AdderScene: AdderStage,
}


def stage_for(task_view: AnyView) -> Stage:
    scene = task_view.attempt.step.scene
    return STAGES[type(scene)](scene, task_view)
