"""Fresh boards for the unit on the rules."""

from lifeedu.core.fate import Fate
from lifeedu.core.words import counted
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import World, cells_in
from lifeedu.school.practice.exercise import DealtProblem, Maker, board_of, wrong

_MIDDLE = 2, 2  # Of a board five cells a side.
_SIDES = {(1, 2), (3, 2), (2, 1), (2, 3)}
_ONE_STEP = {"run": 1, "speed": 0.7}


def _board_with(dice: Dice, side: int, count: int, *fates: Fate) -> World:
    """One that has cells of all these fates."""
    while True:
        world = dice.board(side, count)
        if all(world.meeting(fate) for fate in fates):
            return world


def neighbours(dice: Dice) -> DealtProblem:
    scattered = dice.board(5, dice.between(6, 12), margin=0)
    world = scattered.holding(scattered.alive | {_MIDDLE})
    count = world.neighbours(_MIDDLE)
    slips = {
        len(world.alive): wrong(
            "counts-wrong-cells", "That is every live cell. Count only those that touch it."
        ),
        count + 1: wrong("counts-itself", "One too many. Did you count the cell itself?"),
        len(world.alive & _SIDES): wrong(
            "misses-corners", "Did you miss the corners? They are neighbours too."
        ),
    }
    slips.pop(count, None)
    return DealtProblem(
        "Count round the cell",
        "How many live neighbours does the outlined cell have?",
        {
            "board": board_of(world, palette="plain", highlight=[_MIDDLE]),
            "number": {"answer": count, "measure": "neighbours:2,2", "replies": slips},
            "then": {"labels": [{"box": [1, 1, 3, 3]}]},
        },
        "Only the eight cells around it count.",
    )


def around(dice: Dice) -> DealtProblem:
    world = dice.board(6, 7, margin=0)
    x, y = dice.one(cells_in(world.box.grown(-1)))
    return DealtProblem(
        "All round the cell",
        "Click every neighbour of the outlined cell, alive or dead.",
        {
            "board": board_of(world, palette="plain", highlight=[(x, y)]),
            "click": {"cells": f"around:{x},{y}", "hints": ["Touching at a corner counts too."]},
        },
        "Four are at its sides, and four at its corners.",
    )


def fate(dice: Dice) -> DealtProblem:
    wanted = dice.one((Fate.LONELY, Fate.SURVIVES_EVEN, Fate.SURVIVES_ODD, Fate.CROWDED))
    world = _board_with(dice, 6, 8, wanted)
    x, y = dice.one(sorted(world.meeting(wanted)))
    outcome = world.rule.legend.outcome(wanted)
    choices = {
        "lonely": ("dies of loneliness", "That happens with 0 or 1 neighbours. Count again."),
        "survives": ("survives", "That takes 2 or 3 neighbours. Count again."),
        "crowded": ("dies of overcrowding", "That takes 4 or more neighbours. Count again."),
    }
    options = [
        {
            "id": id,
            "text": f"It {words}",
            "value": words,
            **({"right": True} if words == outcome else wrong("mixes-up-counts", reply)),
        }
        for id, (words, reply) in choices.items()
    ]
    return DealtProblem(
        "What happens next?",
        "What happens to the outlined cell?",
        {
            "board": board_of(world, palette="plain", highlight=[(x, y)], **_ONE_STEP),
            "choose": {"measure": f"fate:{x},{y}", "options": options, "ordered": True},
        },
        f"It had {counted(world.neighbours((x, y)), 'live neighbour')}.",
    )


def births(dice: Dice) -> DealtProblem:
    return DealtProblem(
        "New cells",
        "Click every dead cell that is about to be **born**.",
        {
            "board": board_of(dice.board(6, 5), palette="plain", **_ONE_STEP),
            "click": {"cells": "born", "hints": ["Look for dead cells that touch exactly three live ones."]},
        },
        "A birth takes exactly three live neighbours.",
    )


def deaths(dice: Dice) -> DealtProblem:
    world = _board_with(dice, 7, 10, Fate.LONELY, Fate.CROWDED, Fate.SURVIVES_EVEN)
    return DealtProblem(
        "Who dies?",
        "Use the colours alone. Click every cell that is about to **die**.",
        {
            "board": board_of(world, palette="fates", controls=["legend"], **_ONE_STEP),
            "click": {
                "cells": "dies",
                "misconception": "misreads-colours",
                "hints": ["There are two ways to die. Both are in the legend."],
            },
        },
        "**White** and **red** die. **Orange** and **blue** survive.",
    )


def colours(dice: Dice) -> DealtProblem:
    return DealtProblem(
        "Colour them in",
        "Colour each live cell by its count: **white** for 0 or 1, **orange** for 2, **blue** for 3, "
        "and **red** for more.\n\nClick a cell until it is right.",
        {
            "board": board_of(dice.board(6, 6), palette="plain"),
            "colour": {"hints": ["Each click gives the next colour."]},
            "then": {"palette": "fates"},
        },
        "The **green** signs mark births.",
    )


def next_population(dice: Dice) -> DealtProblem:
    while True:
        world = _board_with(dice, 7, 7, Fate.SURVIVES_EVEN)
        total, born = len(world.after(1).alive), len(world.meeting(Fate.BORN))
        if total != len(world.alive):  # Or else it could be copied from the readout.
            break
    slips = {
        born: wrong("misreads-colours", "That many are born. Add the cells that survive."),
        total - born: wrong("forgets-births", "That many survive. Add the **green** births."),
        len(world.alive) + born: wrong("forgets-deaths", "You kept the cells that die."),
    }
    return DealtProblem(
        "Count ahead",
        "How many cells will be alive in the next generation?",
        {
            "board": board_of(world, palette="fates", **_ONE_STEP),
            "then": {"palette": "plain"},
            "number": {
                "answer": total,
                "measure": "population:1",
                "replies": slips,
                "hints": ["Add the survivors to the births."],
            },
        },
        f"That was {counted(total - born, 'survivor')} and {counted(born, 'birth')}.",
    )


def paint(dice: Dice) -> DealtProblem:
    return DealtProblem(
        "Paint what comes next",
        "Paint the **next generation** on the empty board.",
        {
            "board": board_of(dice.board(5, 4), palette="plain", **_ONE_STEP),
            "paint": {"hints": ["A live cell survives with 2 or 3. A dead cell is born with exactly 3."]},
        },
        "Count on the old board, and write on the new one.",
    )


TOPICS: dict[str, Maker] = {
    "neighbours": neighbours,
    "around": around,
    "fate": fate,
    "births": births,
    "deaths": deaths,
    "colours": colours,
    "next-population": next_population,
    "paint": paint,
}
