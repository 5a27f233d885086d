"""One stage for each kind of scene.

A *scene* is what a step's author asks to be shown, such as a board or a circuit. A *stage* shows it, and can
*run* it. `STAGES` gives the stage for each kind of scene, so a new stage is listed there.

Read `Stage` in `screens/panels/stage.py` first, and then `board.py`, on which many of these are built.
"""

from collections.abc import Callable
from typing import Any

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

# These stages need Numba or OpenGL, which are slow to load, so each is imported when it is first shown.


def _shader(scene: ShaderScene, view: AnyView) -> Stage:
    from lifeedu.screens.learn.stages.shader import ShaderStage

    return ShaderStage(scene, view)


def _computer(scene: ComputerScene, view: AnyView) -> Stage:
    from lifeedu.screens.learn.stages.computer import LessonComputer

    return LessonComputer(scene, view)


def _code(scene: PythonScene | GlslScene, view: AnyView) -> Stage:
    from lifeedu.screens.learn.stages.code import LessonCode

    return LessonCode(scene, view)


def _life_in_life(scene: LifeInLifeScene, view: AnyView) -> Stage:
    from lifeedu.screens.learn.stages.life_in_life import LifeInLifeStage

    return LifeInLifeStage(scene, view)


def _race(scene: RaceScene, view: AnyView) -> Stage:
    from lifeedu.screens.learn.stages.speed import race

    return race(scene, view)


def _ladder(scene: LadderScene, view: AnyView) -> Stage:
    from lifeedu.screens.learn.stages.speed import ladder

    return ladder(scene, view)


def _sweep(scene: SweepScene, view: AnyView) -> Stage:
    from lifeedu.screens.learn.stages.speed import sweep

    return sweep(scene, view)


STAGES: dict[type, Callable[[Any, AnyView], Stage]] = {
    TextScene: EmptyStage,
    BoardScene: BoardStage,
    PlaneScene: plane_stage,
    SurfaceScene: SurfaceStage,
    TapeScene: TapeStage,
    InPlaceScene: InPlaceStage,
    ShaderScene: _shader,
    CircuitScene: LessonCircuit,
    LevelScene: LevelStage,
    ComputerScene: _computer,
    PythonScene: _code,
    GlslScene: _code,
    LifeInLifeScene: _life_in_life,
    TwinsScene: LessonTwins,
    ParentsScene: ParentsStage,
    SensitivityScene: chaos.sensitivity,
    SoupsScene: chaos.soups,
    ExperimentScene: LessonBench,
    RaceScene: _race,
    LadderScene: _ladder,
    SweepScene: _sweep,
    SquaresScene: SquaresStage,
    MemoryScene: MemoryStage,
    AdderScene: AdderStage,
}


def stage_for(task_view: AnyView) -> Stage:
    scene = task_view.attempt.step.scene
    return STAGES[type(scene)](scene, task_view)
