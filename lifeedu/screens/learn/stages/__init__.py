"""One stage for each kind of scene."""

from collections.abc import Callable
from typing import Any

from lifeedu.course.scenes.base import TextScene
from lifeedu.course.scenes.boards import (
    BoardScene,
    InPlaceScene,
    PlaneScene,
    ShaderScene,
    SurfaceScene,
    TapeScene,
)
from lifeedu.course.scenes.chaos import ParentsScene, SensitivityScene, SoupsScene, TwinsScene
from lifeedu.course.scenes.circuit import CircuitScene, LevelScene
from lifeedu.course.scenes.code import GlslScene, PythonScene
from lifeedu.course.scenes.computer import ComputerScene, LifeInLifeScene
from lifeedu.course.scenes.experiment import ExperimentScene
from lifeedu.course.scenes.ideas import AdderScene, MemoryScene, SquaresScene
from lifeedu.course.scenes.speed import LadderScene, RaceScene, SweepScene
from lifeedu.screens.learn.stages import chaos, speed
from lifeedu.screens.learn.stages.adder import AdderStage
from lifeedu.screens.learn.stages.board import BoardStage
from lifeedu.screens.learn.stages.circuit import LessonCircuit
from lifeedu.screens.learn.stages.code import LessonCode
from lifeedu.screens.learn.stages.computer import LessonComputer
from lifeedu.screens.learn.stages.experiment import LessonBench
from lifeedu.screens.learn.stages.in_place import InPlaceStage
from lifeedu.screens.learn.stages.level import LevelStage
from lifeedu.screens.learn.stages.life_in_life import LifeInLifeStage
from lifeedu.screens.learn.stages.parents import ParentsStage
from lifeedu.screens.learn.stages.plane import plane_stage
from lifeedu.screens.learn.stages.shader import ShaderStage
from lifeedu.screens.learn.stages.squares import MemoryStage, SquaresStage
from lifeedu.screens.learn.stages.surface import SurfaceStage
from lifeedu.screens.learn.stages.tape import TapeStage
from lifeedu.screens.learn.stages.text import EmptyStage
from lifeedu.screens.learn.stages.twins import LessonTwins
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.stage import Stage

STAGES: dict[type, Callable[[Any, AnyView], Stage]] = {
    TextScene: EmptyStage,
    BoardScene: BoardStage,
    PlaneScene: plane_stage,
    SurfaceScene: SurfaceStage,
    TapeScene: TapeStage,
    InPlaceScene: InPlaceStage,
    ShaderScene: ShaderStage,
    CircuitScene: LessonCircuit,
    LevelScene: LevelStage,
    ComputerScene: LessonComputer,
    PythonScene: LessonCode,
    GlslScene: LessonCode,
    LifeInLifeScene: LifeInLifeStage,
    TwinsScene: LessonTwins,
    ParentsScene: ParentsStage,
    SensitivityScene: chaos.sensitivity,
    SoupsScene: chaos.soups,
    ExperimentScene: LessonBench,
    RaceScene: speed.race,
    LadderScene: speed.ladder,
    SweepScene: speed.sweep,
    SquaresScene: SquaresStage,
    MemoryScene: MemoryStage,
    AdderScene: AdderStage,
}


def stage_for(task_view: AnyView) -> Stage:
    scene = task_view.attempt.step.scene
    return STAGES[type(scene)](scene, task_view)
