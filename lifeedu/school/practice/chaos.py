"""Fresh boards for the lessons on chaos, and on pasts."""

from collections.abc import Iterator
from string import ascii_uppercase

from lifeedu.core.box import Box
from lifeedu.core.rule import LIFE
from lifeedu.core.topology import Topology
from lifeedu.core.words import cell_name, counted
from lifeedu.life.simulation.editing import Cell
from lifeedu.school import measures
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import CellSet, World, cells_in, shape_of
from lifeedu.school.practice.exercise import DealtProblem, Maker, board_of, wrong

_WITHIN_REACH = 9  # A cell and its neighbours.
_CONE_BOARD = 13  # Cells a side.
_PLOT = Box(0, 0, 6, 6)  # Each candidate parent has one, and is drawn in:
_BED = Box(1, 2, 3, 3)
_TUB = {(1, 0), (0, 1), (2, 1), (1, 2)}
_CHILDREN = {  # Each has a parent that fits the bed, other than itself.
    "block": [{(0, 0), (1, 0), (0, 1), (1, 1)}],
    "tub": [_TUB],
    "boat": [_TUB | {corner} for corner in ((0, 0), (2, 0), (0, 2), (2, 2))],
}


def _empty(width: int, height: int) -> World:
    return World(frozenset(), Topology(width, height), LIFE)


def damage(dice: Dice) -> DealtProblem:
    world = dice.board(7, 4, margin=2)
    x, y = flip = dice.one(cells_in(world.box.grown(-2)))
    measure = f"damage:1:{x},{y}"
    answer = measures.value(measure, world)
    slips = {
        1: wrong(
            "misjudges-reach", "The flip also changes the counts of its eight neighbours. Check each of them."
        ),
        _WITHIN_REACH: wrong(
            "misjudges-reach", "Nine cells could differ, but a changed count does not always change a fate."
        ),
    }
    return DealtProblem(
        "One step of damage",
        f"These twins differ only at **{cell_name(*flip)}**.\n\n"
        "How many cells will differ after **one** generation?",
        {
            "board": board_of(world, show="twins", flip=list(flip), controls=[], speed=0.7, run=1),
            "number": {
                "answer": answer,
                "measure": measure,
                "replies": {str(slip): reply for slip, reply in slips.items() if slip != answer},
                "hints": [f"Work out {cell_name(*flip)} and its eight neighbours, on both boards."],
            },
        },
        f"Only {cell_name(*flip)} and its neighbours could feel the flip.",
    )


def light_cone(dice: Dice) -> DealtProblem:
    world = _empty(_CONE_BOARD, _CONE_BOARD)
    across, down = dice.some(range(2, _CONE_BOARD - 3), 2)
    x = dice.between(0, _CONE_BOARD - 1 - across)
    y = dice.between(0, _CONE_BOARD - 1 - down)
    flip, far = dice.some(dice.one([[(x, y), (x + across, y + down)], [(x + across, y), (x, y + down)]]), 2)
    answer = max(across, down)
    slips = {
        answer + 1: wrong(
            "one-step-out", "Count the steps, not the cells. The flipped cell is generation 0."
        ),
        answer - 1: wrong("one-step-out", "That brings it next door, but not yet there."),
        min(across, down): wrong(
            "misjudges-reach", "That is far enough in one direction, but not in the other."
        ),
        across + down: wrong(
            "misses-corners", "Corners are neighbours too, so damage can travel diagonally."
        ),
    }
    cone = Box(*flip, 1, 1).grown(answer).overlap(world.box)
    return DealtProblem(
        "How soon?",
        f"Imagine a soup on this board. We flip **{cell_name(*flip)}** at generation 0.\n\n"
        f"What is the earliest generation at which **{cell_name(*far)}** could differ?",
        {
            "board": board_of(world.holding([flip]), palette="plain", highlight=[list(far)]),
            "number": {
                "answer": answer,
                "measure": f"reach:{flip[0]},{flip[1]},{far[0]},{far[1]}",
                "replies": {str(slip): reply for slip, reply in slips.items()},
                "hints": ["In each generation, damage can take one step to any of eight neighbours."],
            },
            "then": {"labels": [{"box": list(cone)}]},
        },
        f"It is {across} across and {down} up or down. A diagonal step does both at once. "
        "The box holds all that the damage can reach by then.",
    )


def _candidates(dice: Dice) -> Iterator[tuple[CellSet, CellSet]]:
    """Small shapes, each with its child. None comes twice."""
    seen = set()
    while True:
        world = _empty(_PLOT.width, _PLOT.height).holding(dice.some(cells_in(_BED), dice.between(3, 5)))
        child = world.after(1).alive
        if child and shape_of(world.alive) not in seen:
            seen.add(shape_of(world.alive))
            yield world.alive, shape_of(child)


def parent(dice: Dice) -> DealtProblem:
    name = dice.one(list(_CHILDREN))
    changing = (pair for pair in _candidates(dice) if shape_of(pair[0]) not in _CHILDREN[name])
    right = next(pair for pair in changing if pair[1] in _CHILDREN[name])
    others = (pair for pair in _candidates(dice) if pair[1] not in _CHILDREN[name])
    pairs = dice.some([right, next(others), next(others)], 3)
    alive: list[Cell] = []
    labels = []
    options = []
    for index, (cells, child) in enumerate(pairs):
        plot = _PLOT.moved(index * _PLOT.width, 0)
        letter = ascii_uppercase[index]
        alive += [(plot.x + x, y) for x, y in cells]
        labels.append({"text": letter, "at": [plot.x + _BED.x + 1, 0]})
        option: dict[str, object] = {"id": letter, "text": letter, "box": list(plot)}
        if child in _CHILDREN[name]:
            option["right"] = True
        else:
            option |= wrong(
                "judges-by-looks", f"The child of {letter} has {counted(len(child))}, and is no {name}."
            )
        options.append(option)
    world = _empty(len(pairs) * _PLOT.width - 1, _PLOT.height).holding(alive)
    return DealtProblem(
        "Which came before?",
        f"Which of these is a **parent** of a {name}, with nothing else left alive?",
        {
            "board": board_of(world, palette="plain", labels=labels, speed=0.7, run=1),
            "choose": {
                "options": options,
                "goal": {
                    "require": [{"measure": "objects:1", "value": name, "otherwise": f"It makes no {name}."}]
                },
                "hints": ["You cannot run the rules backwards. Run each shape forwards."],
            },
        },
        f"One generation later, it is a {name}.",
    )


TOPICS: dict[str, Maker] = {"damage": damage, "light-cone": light_cone, "parent": parent}
