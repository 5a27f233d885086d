"""What a maker of fresh boards returns."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import World


class DealtProblem(NamedTuple):
    """A step, as a lesson's file would give it. `lessons check` holds it against simulation too."""

    title: str
    text: str
    tables: dict[str, Any]  # Its TOML: the board, the task, and any `then`.
    explanation: str


Maker = Callable[[Dice], DealtProblem]


def wrong(misconception: str, reply: str) -> dict[str, str]:
    """The fields of a wrong option, or of a wrong number."""
    return {"reply": reply, "misconception": misconception}


def board_of(world: World, **fields: object) -> dict[str, Any]:
    """The `[board]` that shows a small world."""
    box = world.box
    rows = (
        "".join("O" if (x, y) in world.alive else "." for x in range(box.width)) for y in range(box.height)
    )
    return {"pattern": " ".join(rows), "edges": world.topology.edges, "rule": str(world.rule), **fields}
