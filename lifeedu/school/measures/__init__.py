"""Facts about a step's board, found by simulation: `population:1103`, `neighbours:2,3`, `settles:acorn`.

After the measure's name come its numbers. A word names a library pattern to measure instead, or is
`plane`. Either way the board is then infinite. The word `walls` keeps the board, and unglues its edges.
"""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.fate import Fate
from lifeedu.life.library import catalogue
from lifeedu.school.judging.world import CellSet, World
from lifeedu.school.measures import boards, chaos, circuits, computer, speed, worlds, zoo

Found = TypeVar("Found")

VALUES = boards.VALUES | zoo.VALUES | chaos.VALUES | circuits.VALUES | computer.VALUES | speed.VALUES
VALUES |= worlds.VALUES
BY_FATE: dict[str, Callable[..., CellSet]] = {
    "lonely": lambda world: world.meeting(Fate.LONELY),
    "crowded": lambda world: world.meeting(Fate.CROWDED),
    "dies": lambda world: world.meeting(Fate.LONELY, Fate.CROWDED),
    "survives": lambda world: world.meeting(Fate.SURVIVES_EVEN, Fate.SURVIVES_ODD),
    "born": lambda world: world.meeting(Fate.BORN),
}
CELLS: dict[str, Callable[..., CellSet]] = {
    "around": lambda world, x, y: frozenset(world.around((x, y))),
    "alive": lambda world, generation: world.after(generation).alive,
    **BY_FATE,
}


def _named(word: str, world: World) -> World:
    if word == "plane":
        return world.on_plane()
    if word == "walls":
        return replace(world, topology=world.topology.reshaped(edges="dead"))
    if entry := catalogue.find(word):
        return replace(World.of(entry.pattern), engine=world.engine)
    raise catalogue.not_in_library(word)


def prepare(query: str, world: World, measures: Mapping[str, Callable[..., Found]]) -> Callable[[], Found]:
    """Reading the query is quick, and finds its mistakes. The simulation waits for the call."""
    name, *words = re.split(r"\s*[:,]\s*", query.strip())
    if name not in measures:
        raise LifeError(f"unknown measure {quoted(name)}", f"choose from {', '.join(measures)}")
    numbers = [int(word) for word in words if re.fullmatch("[0-9]{1,18}", word)]
    for word in (word for word in words if not re.fullmatch("[0-9]{1,18}", word)):
        world = _named(word, world)
    signature = inspect.signature(measures[name])
    try:
        signature.bind(world, *numbers)
    except TypeError as error:
        form = ":".join([name, ",".join(list(signature.parameters)[1:])]).rstrip(":")
        raise LifeError(f"write the measure {quoted(query)} as {form}") from error
    return lambda: measures[name](world, *numbers)


def value(query: str, world: World) -> int | str:
    return prepare(query, world, VALUES)()
