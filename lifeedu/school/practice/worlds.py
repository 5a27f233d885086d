"""Fresh boards for the lessons on edges and other rules."""

from dataclasses import replace

from lifeedu.core.box import Box
from lifeedu.core.fate import Fate
from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.topology import Topology
from lifeedu.core.words import cell_name, counted
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import World, cells_in
from lifeedu.school.practice.exercise import DealtProblem, Maker, board_of, wrong

_GLIDER_PACE = 4  # Generations for each cell that it moves.
_SHIP_PACE = 2  # The same, for the lightweight spaceship.
_LAP_SECONDS = 4
_RULES = "B36/S23", "B2/S12", "B34/S34", "B24/S13", "B35/S234", "B2/S34", "B4/S123", "B23/S14"
_MIDDLE = 2, 2  # Of a board of five cells a side.
_MOST_CLICKS = 6
_ONE_STEP = {"palette": "plain", "speed": 0.7, "run": 1}
_FATES = {"survives": "It survives", "dies": "It dies", "born": "It is born", "dead": "It stays dead"}
_READ_THE_RULE = "The digits after B are for dead cells. Those after S are for live ones."


def _click_around(world: World, cell: Cell, hint: str) -> dict[str, object]:
    return {
        "board": board_of(world.holding({cell}), palette="plain", highlight=[cell]),
        "click": {"cells": f"around:{cell[0]},{cell[1]}", "hints": [hint]},
    }


def _far_neighbours(world: World, cell: Cell) -> str:
    """Those that are reached across a glued edge, in words."""
    beside = Box(*cell, 1, 1).grown(1)
    *others, last = (cell_name(*other) for other in sorted(world.around(cell)) if not beside.has(*other))
    return f"{', '.join(others)} and {last}"


def torus_neighbours(dice: Dice) -> DealtProblem:
    world = World(frozenset(), Topology(dice.between(5, 7), dice.between(5, 6), "torus"), LIFE)
    inland = world.box.grown(-1)
    cell = dice.one([cell for cell in cells_in(world.box) if not inland.has(*cell)])
    return DealtProblem(
        "Neighbours on a torus",
        f"This board is a torus: edges with the same arrows are glued.\n\n"
        f"Click all eight neighbours of {cell_name(*cell)}.",
        _click_around(world, cell, "Step off an edge, and you come in at the edge opposite."),
        f"{_far_neighbours(world, cell)} touch it across the glue.",
    )


def mobius_neighbours(dice: Dice) -> DealtProblem:
    width = dice.between(6, 8)
    height = dice.between(6, 7)
    world = World(frozenset(), Topology(width, height, "mobius"), LIFE)
    # In the middle row the twist would not show.
    rows = [y for y in range(1, height - 1) if y != height - 1 - y]
    cell = dice.one((0, width - 1)), dice.one(rows)
    return DealtProblem(
        "Neighbours on a Möbius strip",
        f"This board is a Möbius strip: its ends are glued so that the arrows match.\n\n"
        f"Click all eight neighbours of {cell_name(*cell)}.",
        _click_around(world, cell, "Count its row from the top. At the other end, count from the bottom."),
        f"{_far_neighbours(world, cell)} touch it across the twisted seam.",
    )


def torus_lap(dice: Dice) -> DealtProblem:
    side = dice.between(9, 18)
    lap = side * _GLIDER_PACE
    corner = [dice.between(1, side - 5), dice.between(1, side - 5)]
    return DealtProblem(
        "Once round the world",
        f"This torus is {side} cells each way. A glider goes one cell diagonally every 4 generations.\n\n"
        "After how many generations is it first back home, exactly as it started?",
        {
            "board": {
                "pattern": "glider",
                "turn": dice.between(0, 3),
                "at": corner,
                "size": [side, side],
                "edges": "torus",
                "labels": [{"box": [*corner, 3, 3]}],
                "speed": lap / _LAP_SECONDS,
                "run": lap,
            },
            "number": {
                "answer": lap,
                "measure": "period",
                "runs": True,
                "hints": ["How many cells must it go? And how long does each take?"],
                "replies": {
                    side: wrong(
                        "muddles-rates", "That is how many cells it must go. How long does each take?"
                    ),
                    side + _GLIDER_PACE: wrong(
                        "muddles-rates", "You added. Every one of the cells takes 4 generations."
                    ),
                    lap // 2: wrong("muddles-rates", "That is only halfway round."),
                    lap - 1: wrong("one-step-out", "It is in the box, but its shape is one step short."),
                    2 * lap: wrong("misjudges-repeats", "It is home then, but for the second time."),
                },
            },
        },
        f"It goes {side} cells, and each takes 4 generations: {side} × 4 = {lap}.",
    )


def mobius_lap(dice: Dice) -> DealtProblem:
    length = 2 * dice.between(12, 20)  # An even length brings the ship home in the shape that it left in.
    lap = length * _SHIP_PACE
    corner = [dice.between(4, length - 9), 4]
    return DealtProblem(
        "Once round the strip",
        f"This ship goes one cell every 2 generations, along a Möbius strip {length} cells long.\n\n"
        "After how many generations is it first back in its box, in the same shape but upside down?",
        {
            "board": {
                "pattern": "lwss",
                "at": corner,
                "size": [length, 12],
                "edges": "mobius",
                "labels": [{"box": [*corner, 5, 4]}],
                "speed": lap / _LAP_SECONDS,
                "run": lap,
            },
            "number": {
                "answer": lap,
                "measure": "mirrored",
                "runs": True,
                "hints": ["It is turned over each time that it crosses the seam."],
                "replies": {
                    length // 2: wrong("muddles-rates", "You halved. Each cell takes 2 generations."),
                    length: wrong("muddles-rates", "That is only halfway round."),
                    lap - 1: wrong("one-step-out", "It is in the box, but its shape is one step short."),
                    2 * lap: wrong(
                        "misreads-twist", "That is twice round, and then it is the right way up again."
                    ),
                },
            },
        },
        f"One lap turns it over, and takes {length} × 2 = {lap} generations.",
    )


def _with_neighbours(dice: Dice, count: int, rule: Rule) -> World:
    """A small board whose middle cell is dead, and has this many live neighbours."""
    world = World(frozenset(), Topology(5, 5), rule)
    return world.holding(dice.some(world.around(_MIDDLE), count))


def _other_rule(dice: Dice) -> World:
    return dice.board(6, 5, rule=Rule.parse(dice.one(_RULES)))


def _is_as_in_life(world: World, *fates: Fate) -> bool:
    """Then a pupil who used Life's rule out of habit would be right."""
    return world.meeting(*fates) == replace(world, rule=LIFE).meeting(*fates)


def rule_fate(dice: Dice) -> DealtProblem:
    """Of the three choices, one is what the rule gives, one is its opposite, and one can never be."""
    count = dice.between(1, 6)
    world = _with_neighbours(dice, count, Rule.parse(dice.one(_RULES)))
    if dice.one(("dead", "alive")) == "alive":
        world = world.holding({*world.alive, _MIDDLE})
        letter = "S"
        choices = "survives", "dies", "born"
        impossible = "Only a dead cell can be born, and this one is alive."
    else:
        letter = "B"
        choices = "born", "dead", "survives"
        impossible = "Only a live cell can survive, and this one is dead."
    lives, does_not, cannot = choices
    is_listed = _MIDDLE in world.after(1).alive
    right, opposite = (lives, does_not) if is_listed else (does_not, lives)
    options = [
        {
            "id": right,
            "text": _FATES[right],
            "right": True,
            "value": world.rule.legend.outcome(world.fate(_MIDDLE)),
        },
        {
            "id": opposite,
            "text": _FATES[opposite],
            **wrong("misreads-rule", f"Count its neighbours, and look for that digit after the {letter}."),
        },
        {"id": cannot, "text": _FATES[cannot], **wrong("misreads-rule", impossible)},
    ]
    return DealtProblem(
        "Read the rule",
        f"Under `{world.rule}`, what happens to the outlined cell?",
        {
            "board": board_of(world, highlight=[_MIDDLE], **_ONE_STEP),
            "choose": {"measure": "fate:2,2", "options": options, "hints": [_READ_THE_RULE]},
        },
        f"It had {counted(count, 'neighbour')}, and there is {'a' if is_listed else 'no'} {count} "
        f"after the {letter}.",
    )


def rule_choice(dice: Dice) -> DealtProblem:
    count = dice.between(2, 6)
    right, swapped, one_short = (
        f"B{count}/S{count + 1}",
        f"B{count + 1}/S{count}",
        f"B{count - 1}/S{count + 1}",
    )
    recount = "Count the cell’s live neighbours again, corners too."
    options = [
        {"id": right, "text": f"`{right}`", "value": count, "right": True},
        {"id": swapped, "text": f"`{swapped}`", "value": count + 1, **wrong("misreads-rule", _READ_THE_RULE)},
        {
            "id": one_short,
            "text": f"`{one_short}`",
            "value": count - 1,
            **wrong("counts-wrong-cells", recount),
        },
    ]
    world = _with_neighbours(dice, count, Rule.parse(right))
    return DealtProblem(
        "Pick the rule",
        "Under which rule is the outlined cell **born**?",
        {
            "board": board_of(world, highlight=[_MIDDLE], **_ONE_STEP),
            "choose": {"measure": "neighbours:2,2", "options": options, "hints": [_READ_THE_RULE]},
        },
        f"It had {count} neighbours, so the rule needs a {count} after the B.",
    )


def rule_births(dice: Dice) -> DealtProblem:
    world = _other_rule(dice)
    while len(world.meeting(Fate.BORN)) > _MOST_CLICKS or _is_as_in_life(world, Fate.BORN):
        world = _other_rule(dice)
    return DealtProblem(
        "Births under another rule",
        f"The rule is `{world.rule}`.\n\nClick every dead cell that is about to be **born**.",
        {"board": board_of(world, **_ONE_STEP), "click": {"cells": "born", "hints": [_READ_THE_RULE]}},
        "A dead cell is born if its count is one of the digits after the B.",
    )


def rule_deaths(dice: Dice) -> DealtProblem:
    world = _other_rule(dice)
    # With no survivor, clicking them all would do.
    while not world.alive & world.after(1).alive or _is_as_in_life(world, Fate.LONELY, Fate.CROWDED):
        world = _other_rule(dice)
    return DealtProblem(
        "Deaths under another rule",
        f"The rule is `{world.rule}`.\n\nClick every live cell that is about to **die**.",
        {"board": board_of(world, **_ONE_STEP), "click": {"cells": "dies", "hints": [_READ_THE_RULE]}},
        "A live cell dies unless its count is one of the digits after the S.",
    )


TOPICS: dict[str, Maker] = {
    "torus-neighbours": torus_neighbours,
    "mobius-neighbours": mobius_neighbours,
    "torus-lap": torus_lap,
    "mobius-lap": mobius_lap,
    "rule-fate": rule_fate,
    "rule-choice": rule_choice,
    "rule-births": rule_births,
    "rule-deaths": rule_deaths,
}
