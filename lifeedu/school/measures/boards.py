"""Measures of a board's cells: counts, fates, objects, edges and mazes."""

from collections.abc import Callable, Sized

from lifeedu.life.library import census
from lifeedu.life.simulation import running
from lifeedu.life.speed.fastest import engine_for_run
from lifeedu.school.judging.diagnosis import in_place
from lifeedu.school.judging.world import CellSet, World, cells_in

_LONGEST_WAIT = 2000  # Generations.
_SIDES = (1, 0), (0, 1), (-1, 0), (0, -1)
_CORNERS = (1, 1), (1, -1), (-1, 1), (-1, -1)


def _population(world: World, generation: int = 0) -> int:
    """Count the live cells at a generation. They are never listed, so there may be any number."""
    engine = engine_for_run(world.engine, world.pattern, generation)
    return running.run(world.pattern, generation, engine).population


def _mirrored(world: World) -> int | str:
    """Find the first generation that is the starting board upside down."""
    image = frozenset((x, world.box.height - 1 - y) for x, y in world.alive)
    later = world
    for generation in range(1, _LONGEST_WAIT):
        if (later := later.after(1)).alive == image:
            return generation
    return "never"


def _names(world: World) -> str:
    sightings = census.census(world.pattern.cells, world.rule, world.topology)
    counts = ((name.lower(), count) for name, count in census.tally(sightings))
    return ", ".join(f"{count} {name}s" if count > 1 else name for name, count in counts) or "nothing"


def _swept(world: World, sweeps: int) -> str:
    for _ in range(sweeps):
        world = world.holding(in_place(world))
    return _names(world)


def _in_thin_lines(cells: CellSet, world: World) -> int:
    """Give the percentage of the board that these cells cover with lines one cell thick.

    A line leads on through two or more of a cell's sides, and is nowhere a square of four. It may run off one
    edge and on at the other, as on a torus.
    """
    _, _, width, height = world.box

    def is_in_a_line(x: int, y: int) -> bool:
        def has(dx: int, dy: int) -> bool:
            return ((x + dx) % width, (y + dy) % height) in cells

        ways_on = [side for side in _SIDES if has(*side)]
        is_thick = any(has(dx, 0) and has(0, dy) and has(dx, dy) for dx, dy in _CORNERS)
        return len(ways_on) > 1 and not is_thick

    return _percentage([cell for cell in cells if is_in_a_line(*cell)], world)


def _walls(world: World, generation: int) -> int:
    return _in_thin_lines(world.after(generation).alive, world)


def _corridors(world: World, generation: int) -> int:
    return _in_thin_lines(frozenset(cells_in(world.box)) - world.after(generation).alive, world)


def _changing(world: World, generation: int) -> int:
    """Give the percentage of the board that is different a generation later."""
    then = world.after(generation)
    return _percentage(then.alive ^ then.after(1).alive, world)


def _percentage(cells: Sized, world: World) -> int:
    return round(100 * len(cells) / world.box.area)


VALUES: dict[str, Callable[..., int | str]] = {
    "population": _population,
    "neighbours": lambda world, x, y: world.neighbours((x, y)),
    "fate": lambda world, x, y: world.rule.legend.outcome(world.fate((x, y))),
    "objects": lambda world, generation=0: _names(world.after(generation)),
    "in-place": _swept,
    "mirrored": _mirrored,
    "maze-walls": _walls,
    "maze-corridors": _corridors,
    "changing": _changing,
}
