"""Find the misconception behind picked or coloured cells, by answering with each one on purpose."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace

from lifeedu.core.fate import Fate
from lifeedu.core.rule import LIFE, LifeLike
from lifeedu.core.rule.life_like import COUNTS
from lifeedu.life.simulation.editing import Cell
from lifeedu.school import measures
from lifeedu.school.judging.diagnosis import diagnose
from lifeedu.school.judging.world import CellSet, World, shape_of
from lifeedu.school.writing import prose

_UNTWISTED = {"mobius": "cylinder", "klein": "torus"}
_SWAPS = (
    {Fate.SURVIVES_EVEN: Fate.SURVIVES_ODD, Fate.SURVIVES_ODD: Fate.SURVIVES_EVEN},
    {Fate.LONELY: Fate.CROWDED, Fate.CROWDED: Fate.LONELY},
)


class _WithoutCorners(World):
    def around(self, cell: Cell) -> list[Cell]:
        return [other for other in super().around(cell) if other[0] == cell[0] or other[1] == cell[1]]


class _CountingItself(World):
    def around(self, cell: Cell) -> list[Cell]:
        return [cell, *super().around(cell)]

    def neighbours(self, cell: Cell) -> int:
        """No rule has a fate for nine."""
        return min(super().neighbours(cell), max(COUNTS))


def behind_picks(query: str, world: World, picked: CellSet) -> str:
    """Name the misconception that gives these wrong cells for a [click] of `query`, if one does."""
    if not picked:
        return ""
    if query.strip().startswith("alive"):
        generation = max(prose.numerals(query.replace(",", " ")), default=0)
        return behind_next(world, picked) if generation == 1 else _behind_future(world, generation, picked)

    def picks(seen: World) -> CellSet:
        return measures.prepare(query, seen, measures.CELLS)()

    found = _sole_cause(world, lambda seen: picks(seen) == picked)
    if found or not query.strip().startswith("around"):
        return found
    wanted = picks(world)
    beside = picks(_with_edges(world, "dead"))
    if picked == wanted & world.alive:
        return "counts-wrong-cells"
    # A pupil who finds all that lie beside the cell, and not those across the glue, is lost only at the edge.
    return "misreads-edges" if beside <= picked and not wanted <= picked else ""


def behind_next(world: World, cells: CellSet) -> str:
    """Name the misconception that gives this wrong next generation, if one does."""
    if mistake := diagnose(world, cells):
        return mistake.misconception
    return _sole_cause(world, lambda seen: seen.after(1).alive == cells)


def behind_colours(world: World, given: Mapping[Cell, Fate]) -> str:
    """Name the misconception that gives these wrong colours, if one does."""

    def fates(seen: World) -> dict[Cell, Fate]:
        return {cell: seen.fate(cell) for cell in world.alive}

    right = fates(world)
    for swap in _SWAPS:
        is_both_ways = swap.keys() <= set(right.values())  # Or else one stray click could look like a swap.
        if is_both_ways and given == {cell: swap.get(fate, fate) for cell, fate in right.items()}:
            return "misreads-colours"
    return _sole_cause(world, lambda seen: fates(seen) == given)


def _behind_future(world: World, generation: int, picked: CellSet) -> str:
    if generation == 0:
        return ""
    before = world.after(generation - 1)
    wanted = before.after(1)
    if picked in (before.alive, wanted.after(1).alive):
        return "one-step-out"
    if not (wanted.alive and shape_of(picked) == shape_of(wanted.alive) == shape_of(world.alive)):
        return ""
    (across, down), (right, lower) = (_shift(world.alive, cells) for cells in (wanted.alive, picked))
    is_on_its_path = across * lower == down * right and across * right + down * lower > 0
    return "muddles-rates" if is_on_its_path else ""


def _shift(start: CellSet, end: CellSet) -> Cell:
    (x0, y0) = min(start)
    (x1, y1) = min(end)
    return x1 - x0, y1 - y0


def _sole_cause(world: World, gives_the_answer: Callable[[World], bool]) -> str:
    """Name the only misconception that gives an answer. If two give it, it is evidence for neither."""
    causes = {id for id, seen in _misread(world) if gives_the_answer(seen)}
    return causes.pop() if len(causes) == 1 else ""


def _misread(world: World) -> Iterator[tuple[str, World]]:
    """List each misconception's id, with the board as a pupil who holds it sees it."""
    if not isinstance(world.rule, LifeLike):
        return
    same = {field.name: getattr(world, field.name) for field in fields(world)}
    yield "misses-corners", _WithoutCorners(**same)
    yield "counts-itself", _CountingItself(**same)
    if world.topology.edges != "dead":
        yield "misreads-edges", _with_edges(world, "dead")
    if world.topology.edges in _UNTWISTED:
        yield "misreads-twist", _with_edges(world, _UNTWISTED[world.topology.edges])
    yield from ((id, replace(world, rule=rule)) for id, rule in _misremembered(world.rule))


def _misremembered(rule: LifeLike) -> Iterator[tuple[str, LifeLike]]:
    if rule != LIFE:
        yield "misreads-rule", LifeLike.of(LIFE)
        yield "misreads-rule", LifeLike(birth=rule.survival, survival=rule.birth)
        return
    for survival in (range(4), range(2, 9)):  # With no loneliness, and with no overcrowding.
        yield "forgets-deaths", replace(rule, survival=frozenset(survival))
    for counts in ((2,), (3,), (2, 3, 4)):
        yield "mixes-up-counts", replace(rule, survival=frozenset(counts))
    for birth in ((2,), (2, 3), range(3, 9)):
        yield "mixes-up-counts", replace(rule, birth=frozenset(birth))


def _with_edges(world: World, edges: str) -> World:
    return replace(world, topology=world.topology.reshaped(edges=edges))
