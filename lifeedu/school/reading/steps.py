"""Read one step's TOML into its scene and its task."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from lifeedu.core.errors import LifeError
from lifeedu.school.course.lesson import TOUR_SECONDS, Interlude, Step
from lifeedu.school.judging.world import World
from lifeedu.school.reading.sections import Section, validated
from lifeedu.school.scenes import SCENE_FIELDS, kind_of_scene
from lifeedu.school.scenes.base import Annotations, Scene, TextScene, Then
from lifeedu.school.scenes.circuit import LevelScene
from lifeedu.school.tasks import TASKS
from lifeedu.school.tasks.base import Task
from lifeedu.school.tasks.levels import Gliders, Wiring
from lifeedu.school.tasks.making import ChangeRule, Draw, PlacePart
from lifeedu.school.writing import cell_names
from lifeedu.school.writing.fields import Id, Table, within_table
from lifeedu.school.writing.mistakes import SeveralError, noting

_BUILD = "build"  # Release 1's one table for drawing, placing and changing the rule.
_BUILD_FIELDS = {"edits", "area", "stamp", "flips", "rule"}


class _Settings(Table):
    """A step's TOML, apart from its task."""

    id: Id = ""
    board: dict[str, Any] | None = None
    then: Then = Then()
    seconds: Annotated[float, Field(ge=1, le=600)] = TOUR_SECONDS
    activity: Interlude | None = None


def read_step(section: Section, toml: dict[str, Any]) -> Step:
    """Read a step from its section and its TOML. Its id is the one that its author gave, or its title."""
    asked = [name for name in toml if name in TASKS or name == _BUILD]
    if len(asked) > 1:
        raise LifeError(f"a step asks one thing, and this one has [{asked[0]}] too", place=asked[1])
    others = {name: value for name, value in toml.items() if name not in asked}
    is_level = any(name in (Gliders.NAME, Wiring.NAME) for name in asked)
    if is_level and others.get("board"):
        raise LifeError(f"a step with [{asked[0]}] has no [board]", place="board")
    troubles: list[LifeError] = []
    named: list[str] = []
    settings = scene = task = None
    with noting(troubles):
        settings = validated(_Settings, others, also_known=TASKS, named_cells=named)
    if isinstance(board := others.get("board"), dict) and not is_level:
        with noting(troubles):
            scene = _scene(board)
    elif settings:
        scene = LevelScene() if is_level else TextScene()
    if asked:
        with noting(troubles):
            task = _task(asked[0], toml[asked[0]], scene)
    if troubles or settings is None or scene is None:
        raise SeveralError(troubles)
    _require_on_board(named, "then", others.get("then"), scene.world)
    _validate_annotations("then", settings.then, scene.world)
    return Step(
        id=settings.id or section.title,
        title=section.title,
        text=section.before,
        explanation=section.after,
        notes=section.notes,
        scene=scene,
        then=settings.then,
        task=task,
        seconds=settings.seconds,
        activity=settings.activity,
        ignored=tuple(_ignored(type(scene), settings)),
    )


def _scene(board: dict[str, Any]) -> Scene:
    """Read a step's `[board]` as a scene.

    A field of another kind of scene is ignored, since release 1 allowed it. The checker names it.
    """
    kind = kind_of_scene(board)
    own = {
        name: value for name, value in board.items() if name in kind.model_fields or name not in SCENE_FIELDS
    }
    named: list[str] = []
    scene = validated(kind, own, "board", also_known=SCENE_FIELDS, named_cells=named)
    if named:
        _require_on_board(named, "board", own, scene.world)
    if isinstance(scene, Annotations):
        _validate_annotations("board", scene, scene.world)
    scene.validate_fields()
    return scene


def _ignored(kind: type[Scene], settings: _Settings) -> Iterator[str]:
    board = dict(settings.board or {})
    if board.get("show") in (kind.SHOW, "board"):
        del board["show"]
    for table, fields in (("board", board), ("then", settings.then.model_dump(exclude_unset=True))):
        for name, value in fields.items():
            if value and name not in kind.model_fields:
                yield f"{table}.{name}"
            elif name == "controls":
                yield from (f'{table}.controls "{each}"' for each in value if each not in kind.CONTROLS)


def _require_on_board(names: list[str], table: str, fields: Any, world: World) -> None:
    """Refuse the name of a cell that the board lacks, at the field of this table that holds it."""
    for name in names if world.topology.bounded else ():
        try:
            cell_names.require_on_board(name, world.box)
        except LifeError as error:
            holds = re.compile(rf"['\s,:]{re.escape(name.strip())}['\s,:]")
            field = next((f".{key}" for key, value in fields.items() if holds.search(repr(value))), "")
            raise error.inside(table + field) from error


def _validate_annotations(table: str, annotations: Annotations, world: World) -> None:
    if off := [cell for cell in annotations.highlight if not world.box.has(*cell)]:
        raise LifeError(
            f"{list(min(off))} is off the board, whose top-left cell is [0, 0]", place=f"{table}.highlight"
        )
    if not all(label.at or label.box for label in annotations.labels):
        raise LifeError("each label needs an `at` or a `box`", place=f"{table}.labels")


def _task(name: str, fields: Any, scene: Scene | None) -> Task[Any]:
    """Read a step's task, and check that it fits the scene, unless a mistake has left it with no scene."""
    kind, fields = _from_build(fields) if name == _BUILD else (TASKS[name], fields)
    named: list[str] = []
    task = validated(kind, fields, name, named_cells=named)
    if isinstance(scene, TextScene) and task.needs_a_board:
        raise LifeError(
            "this is missing", f'above [{name}], write [board] and then pattern = "glider"', place="board"
        )
    if scene:
        _require_on_board(named, name, fields, scene.world)
        with within_table(name):
            task.validate_on(scene.world)
    return task


def _from_build(fields: Any) -> tuple[type[Task[Any]], Any]:
    if not isinstance(fields, dict):
        return Draw, fields
    kind: type[Task[Any]] = Draw
    if fields.get("edits") == "rule":
        kind = ChangeRule
    elif "stamp" in fields:
        kind = PlacePart
    unused = _BUILD_FIELDS - kind.model_fields.keys()
    return kind, {name: value for name, value in fields.items() if name not in unused}
