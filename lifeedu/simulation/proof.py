"""Four ways to show that an engine is exact. Each returns what it covered, or raises a `Disagreement`."""

import random
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.soup import soup
from lifeedu.core.topology import EDGES, Topology
from lifeedu.engines import catalogue
from lifeedu.engines.catalogue import make_engine
from lifeedu.formats.reading import read_text
from lifeedu.simulation import golly
from lifeedu.simulation.running import run

AWKWARD_SIDES = (1, 2, 3, 5, 31, 32, 33, 63, 64, 65, 127, 128, 129, 257)
_SLOW = "python"  # It is spared the longest checks.

# Name, cells, generation and population, as published for each.
FACTS = (
    ("R-pentomino", "b2o$2o$bo!", 1103, 116),
    ("diehard", "6bo$2o$bo3b3o!", 130, 0),
    ("pi-heptomino", "3o$obo$obo!", 173, 55),
)

# For each shader engine: a file, a piece of it, and a plausible slip.
SABOTAGE = {
    "gpu": ("adders.glsl", "(n.one | alive)", "(n.one ^ alive)"),
    "gpu-compute": ("packed_step.comp", "west >> 31", "west >> 30"),
    "gpu-rgba": ("rgba_step.frag", "(dx != 0 || dy != 0)", "(dx != 0 && dy != 0)"),
}


class Disagreement(Exception):
    """An engine gave other cells than it should."""


def expect_same(got: Bitmap, expected: Bitmap, context: str) -> None:
    if count := (differing := got ^ expected).population():
        top_row = differing.bounds()._replace(height=1)
        x, y = differing.crop(top_row).cells()[0]
        raise Disagreement(f"{context}: the first differing cell is ({x}, {y}), of {count:,} in all")


def _expect_same_cells(got: Pattern, expected: Pattern, context: str) -> None:
    box = got.topology.box
    expect_same(Bitmap.from_cells(got.cells, box), Bitmap.from_cells(expected.cells, box), context)


def every_neighbourhood(engine: str) -> str:
    """All 512 neighbourhoods, in every column of a 512-cell vector and every row of a 32-row band."""
    start, following = _neighbourhood_sampler()
    topology = Topology(start.shape[1], start.shape[0] + 32)
    left, top = topology.box[:2]
    offsets = 1 if engine == _SLOW else 32
    with closing(make_engine(engine, topology, LIFE)) as stepper:
        for offset in range(offsets):
            stepper.write(Bitmap.from_grid(start, left, top + offset).crop(topology.box))
            stepper.step(1)
            got = stepper.read(Box(left, top + offset, *start.shape[::-1])).grid()
            expected = got.copy()
            expected[1::3, 1::3] = following[:, None]
            ours, theirs = (Bitmap.from_grid(grid, left, top + offset) for grid in (got, expected))
            expect_same(ours, theirs, engine)
    return f"{len(following)} neighbourhoods in {start.shape[1] // 3 * offsets:,} positions"


@cache
def _neighbourhood_sampler() -> tuple[Grid, Grid]:
    """A row of 3×3 blocks for each neighbourhood, and what the rules say of each centre."""
    blocks = (np.arange(512)[:, None] >> np.arange(9) & 1).astype(np.uint8).reshape(512, 3, 3)
    alive = blocks[:, 1, 1]
    neighbours = blocks.sum(axis=(1, 2)) - alive
    following = (neighbours == 3) | ((neighbours == 2) & (alive == 1))
    return np.tile(blocks.reshape(-1, 3), 512), following.astype(np.uint8)


def random_boards(engine: str, trials: int = 28) -> str:
    """Awkward sizes, every kind of edge, random rules, uneven batches, and edits in between."""
    dice = random.Random(1970)
    witness = "numpy" if engine == "cpu-reference" else "cpu-reference"
    for trial in range(trials):
        topology, rule = _random_topology(dice, EDGES[trial % len(EDGES)]), _random_rule(dice, trial)
        rule = Rule(rule.birth - {0}, rule.survival) if engine == "hashlife" else rule
        box, generation = topology.box, 0
        with (
            closing(make_engine(engine, topology, rule)) as ours,
            closing(make_engine(witness, topology, rule)) as theirs,
        ):
            for patch in (
                box,
                Box(dice.randrange(box.x, box.right), dice.randrange(box.y, box.bottom), 40, 9),
            ):
                cells, batch = soup(patch, 0.4, dice.getrandbits(32)), dice.randint(1, 70)
                for stepper in (ours, theirs):
                    stepper.write(cells)
                    stepper.step(batch)
                generation += batch
                context = (
                    f"{engine}, {rule}, {box.width}×{box.height} {topology.edges}, generation {generation}"
                )
                expect_same(ours.read(box), theirs.read(box), context)
                if ours.fates() != theirs.fates():
                    raise Disagreement(f"{context}: the cells agree, but the counts of their fates do not")
    return f"{trials} boards equal to {witness}"


def _random_topology(dice: random.Random, edges: str, sides: tuple[int, ...] = AWKWARD_SIDES) -> Topology:
    width, height = dice.choice(sides), dice.choice(sides)
    return Topology(width, width if edges == "sphere" else height, edges)


def _random_rule(dice: random.Random, trial: int) -> Rule:
    birth, survival = (frozenset(n for n in range(9) if dice.random() < 0.4) for _ in range(2))
    return Rule(birth, survival) if trial % 3 == 2 else LIFE


def outside_truth(engine: str) -> str:
    """Published facts, and Golly's own answers if it is installed."""
    facts = FACTS[engine == _SLOW :]
    for name, cells, generation, population in facts:
        if (got := run(read_text(cells), generation, engine).population) != population:
            raise Disagreement(
                f"{engine}: the {name} has {got} cells at {generation}, and should have {population}"
            )
    if not golly.installed():
        return f"{len(facts)} published facts (bgolly is not installed)"
    dice, shared_edges = random.Random(1103), ("dead", "torus", "klein", "cross", "sphere")
    for edges in shared_edges:
        topology = _random_topology(dice, edges, (33, 64, 65))
        start = Pattern(soup(topology.box, 0.4, 7).cells(), topology=topology)
        _expect_same_cells(run(start, 100, engine), golly.run(start, 100), f"{engine} and bgolly, {edges}")
    return f"{len(facts)} published facts; {len(shared_edges)} soups equal to bgolly"


def sabotage_is_caught(engine: str) -> str:
    """A check that cannot fail proves nothing. Break the engine on purpose, and see it caught."""
    try:
        if engine in SABOTAGE:
            with broken_shader(engine):
                every_neighbourhood(engine)
        else:
            topology = Topology(64, 64, "torus")
            start = soup(topology.box, 0.4, 1).cells()
            wrong, right = (
                run(Pattern(start, rule, 0, topology), 1, engine) for rule in (Rule.parse("B36/S23"), LIFE)
            )
            _expect_same_cells(wrong, right, engine)
    except Disagreement as caught:
        slip = "a broken shader" if engine in SABOTAGE else "a wrong rule"
        return f"{slip} was caught: {str(caught).rpartition(': ')[2]}"
    raise Disagreement(f"{engine} was broken on purpose, and the check did not notice")


@contextmanager
def broken_shader(engine: str) -> Iterator[None]:
    device, (name, right, wrong) = catalogue.device_for(engine), SABOTAGE[engine]
    genuine = device.shaders
    with TemporaryDirectory() as folder:
        for shader in genuine.iterdir():
            shutil.copyfile(shader, Path(folder, shader.name))
        Path(folder, name).write_text((genuine / name).read_text("utf-8").replace(right, wrong), "utf-8")
        device.shaders = Path(folder)
        try:
            yield
        finally:
            device.shaders = genuine


CHECKS: dict[str, Callable[[str], str]] = {
    "Every neighbourhood": every_neighbourhood,
    "Random boards": random_boards,
    "Outside truth": outside_truth,
    "The check can fail": sabotage_is_caught,
}
