"""Questions about small boards. Every answer is found by simulation."""

from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.topology import Topology
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import World, cells_in
from lifeedu.school.printing.puzzles import Figure, PaperPuzzle
from lifeedu.school.scenes.layout import PlacedPattern

_EDGES = {
    "torus": "This board is a torus: left joins right, and top joins bottom.",
    "mobius": "This board is a Möbius strip: left joins right, upside down.",
}
_LETTERS = "ABCD"
_STILL_LIFES = ("block", "beehive", "loaf", "boat", "tub", "ship")


def _lettered(dice: Dice, cells: list[Cell]) -> dict[Cell, str]:
    chosen = dice.some(cells, len(_LETTERS))
    in_reading_order = sorted(chosen, key=lambda cell: cell[::-1])
    return dict(zip(in_reading_order, _LETTERS, strict=False))


def _toggled(world: World, cell: Cell) -> World:
    return world.holding(world.alive ^ {cell})


def _turned(dice: Dice, name: str, side: int) -> World:
    part = PlacedPattern.model_validate(
        {"pattern": name, "turn": dice.between(0, 3), "mirror": dice.one((True, False))}
    )
    empty = World(frozenset(), Topology(side, side), LIFE)
    return empty.holding(part.cells(empty.box))


def _draw(words: str, world: World, *generations: int) -> PaperPuzzle:
    later = (Figure.to_draw(world.after(number), f"Generation {number}") for number in generations)
    return PaperPuzzle(words, [Figure.of(world, "Generation 0"), *later])


def neighbours(dice: Dice, edges: str = "dead") -> PaperPuzzle:
    world = dice.board(side=6, count=14, margin=0, edges=edges)
    cells = cells_in(world.box)
    if edges != "dead":  # Only the cells at the edge have neighbours across it.
        inner = world.box.grown(-1)
        cells = [cell for cell in cells if not inner.has(*cell)]
    letters = _lettered(dice, cells)
    return PaperPuzzle(
        f"{_EDGES.get(edges, '')} How many live neighbours does each lettered cell have?",
        [Figure.of(world, letters=letters)],
        {letter: world.neighbours(cell) for cell, letter in letters.items()},
    )


def fates(dice: Dice) -> PaperPuzzle:
    world = dice.board(side=6, count=8)
    shuffled = dice.some(cells_in(world.box), world.box.area)
    by_fate = {world.fate(cell): cell for cell in shuffled}
    letters = _lettered(dice, list(by_fate.values()))
    return PaperPuzzle(
        "What happens next to each lettered cell? If it dies, say why.",
        [Figure.of(world, letters=letters)],
        {letter: world.rule.legend.outcome(world.fate(cell)) for cell, letter in letters.items()},
    )


def next_generation(dice: Dice) -> PaperPuzzle:
    world = dice.board(side=6, count=6)
    return _draw("Shade the cells that are alive in the next generation.", world, 1)


def two_generations(dice: Dice) -> PaperPuzzle:
    world = dice.board(side=7, count=5, margin=2)
    return _draw("Shade the next two generations. Count only on the board before.", world, 1, 2)


def across_edges(dice: Dice, edges: str) -> PaperPuzzle:
    world = dice.board(side=5, count=6, margin=0, edges=edges)
    return _draw(f"{_EDGES[edges]} Shade the next generation.", world, 1)


def other_rule(dice: Dice) -> PaperPuzzle:
    rule = Rule.parse(dice.one(("B2/S", "B2/S23", "B34/S34", "B3/S12", "B23/S3")))
    world = dice.board(side=6, count=5, rule=rule)
    return _draw(f"The rule is {rule}, and not Life’s. Shade the next generation.", world, 1)


def still_lifes(dice: Dice) -> PaperPuzzle:
    shapes = [_turned(dice, name, side=6) for name in dice.some(_STILL_LIFES, len(_LETTERS))]
    spoilt = dice.some(range(len(shapes)), dice.between(1, len(shapes) - 1))
    for index in spoilt:
        shapes[index] = _toggled(shapes[index], dice.one(cells_in(shapes[index].bounds)))
    named = dict(zip(_LETTERS, shapes, strict=True))
    return PaperPuzzle(
        "Is each of these a still life? Write yes or no.",
        [Figure.of(world, letter) for letter, world in named.items()],
        {letter: "yes" if world.after(1) == world else "no" for letter, world in named.items()},
    )


def oscillator(dice: Dice) -> PaperPuzzle:
    world = _turned(dice, dice.one(("toad", "beacon", "clock")), side=6).after(dice.between(0, 1))
    return _draw("This is an oscillator. Shade these generations of it.", world, 1, dice.between(10, 999))


def glider(dice: Dice) -> PaperPuzzle:
    world = _turned(dice, "glider", side=7).after(dice.between(0, 1))
    return _draw("This is a glider. Shade these generations of it.", world, 1, 2, 4)


def twins(dice: Dice) -> PaperPuzzle:
    first = dice.board(side=6, count=6)
    second = _toggled(first, dice.one(cells_in(first.box.grown(-1))))
    figures = []
    for name, world in (("A", first), ("B", second)):
        figures.append(Figure.of(world, name))
        figures.append(Figure.to_draw(world.after(1), f"After {name}"))
    damage = len(first.after(1).alive ^ second.after(1).alive)
    return PaperPuzzle(
        "A and B differ in one cell. Shade the next generation of each.",
        figures,
        {"Cells that differ": damage},
    )


def parents(dice: Dice) -> PaperPuzzle:
    parent = dice.board(side=6, count=5)
    others = (_toggled(parent, cell) for cell in dice.some(cells_in(parent.box.grown(-1)), 2))
    named = dict(zip("ABC", dice.some([parent, *others], 3), strict=True))
    child = parent.after(1)
    return PaperPuzzle(
        "Could each board have come just before the last one? Write yes or no.",
        [*(Figure.of(world, letter) for letter, world in named.items()), Figure.of(child, "Afterwards")],
        {letter: "yes" if world.after(1) == child else "no" for letter, world in named.items()},
    )
