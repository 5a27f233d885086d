"""A *scene* is what a step shows, as its `[board]` table describes it. A *stage* puts a scene on the screen.

A scene's *world* is what the step's task and its checked numbers are about. A step's `[then]` table says how
the scene changes once the answer is out.

Each kind of scene is one model here, listed in `SCENES`, and one stage in `screens/learn/stages/`.
Read `base.py` first, and then `boards.py`.
"""

from collections.abc import Mapping
from typing import Any

from lifeedu.core.errors import LifeError, quoted
from lifeedu.school.scenes.base import Scene
from lifeedu.school.scenes.boards import (
    BoardScene,
    InPlaceScene,
    PlaneScene,
    ShaderScene,
    SurfaceScene,
    TapeScene,
)
from lifeedu.school.scenes.chaos import ParentsScene, SensitivityScene, SoupsScene, TwinsScene
from lifeedu.school.scenes.circuit import CircuitScene
from lifeedu.school.scenes.code import GlslScene, PythonScene
from lifeedu.school.scenes.computer import ComputerScene, LifeInLifeScene
from lifeedu.school.scenes.experiment import ExperimentScene
from lifeedu.school.scenes.ideas import AdderScene, MemoryScene, SquaresScene
from lifeedu.school.scenes.speed import LadderScene, RaceScene, SweepScene

SCENES: tuple[type[Scene], ...] = (
    CircuitScene,
    ComputerScene,
    PythonScene,
    GlslScene,
    LifeInLifeScene,
    TapeScene,
    PlaneScene,
    SurfaceScene,
    BoardScene,
    InPlaceScene,
    ShaderScene,
    TwinsScene,
    SensitivityScene,
    SoupsScene,
    ExperimentScene,
    ParentsScene,
    RaceScene,
    LadderScene,
    SweepScene,
    SquaresScene,
    MemoryScene,
    AdderScene,
)
SCENE_FIELDS = frozenset({"show"}.union(*(kind.model_fields for kind in SCENES)))


def kind_of_scene(board: Mapping[str, Any]) -> type[Scene]:
    """Choose the kind of scene for a `[board]`.

    A field such as `circuit` asks for its own kind. Otherwise `show` names the kind, or it is a plain board.

    >>> [kind_of_scene(board).__name__ for board in ({"circuit": "A and B"}, {"show": "twins"}, {})]
    ['CircuitScene', 'TwinsScene', 'BoardScene']
    """
    for kind in SCENES:
        if kind.SHOW in kind.model_fields and board.get(kind.SHOW):
            return kind
    shown = {kind.SHOW: kind for kind in SCENES if kind.SHOW not in kind.model_fields}
    name = str(board.get("show", BoardScene.SHOW))
    if name not in shown:
        raise LifeError(f"it should be one of {', '.join(shown)}, not {quoted(name)}", place="board.show")
    return shown[name]
