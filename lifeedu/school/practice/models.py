"""Fresh boards for the lessons on one dimension, experiments, fire and epidemics."""

from typing import Any

from lifeedu.school import measures
from lifeedu.school.judging.dice import Dice
from lifeedu.school.practice.exercise import DealtProblem, Maker
from lifeedu.school.scenes.boards import BoardScene
from lifeedu.school.scenes.experiment import ExperimentScene

_ROW_RULES = 30, 54, 60, 90, 102, 110, 150
_ROW_LENGTH = 7
_FIRE_IS_OUT = 16  # Generations.


def _board(rows: list[str], rule: str, **fields: object) -> dict[str, Any]:
    """Each row is in Golly's letters, and the first and the last cells are not empty."""
    pattern = f"x = 0, y = 0, rule = {rule}\n{'$'.join(rows)}!"
    return {"pattern": pattern, "size": [len(rows[0]), len(rows)], **fields}


def next_row(dice: Dice) -> DealtProblem:
    alive = dice.some(range(1, _ROW_LENGTH - 1), 3)
    row = "".join("O" if x in alive else "." for x in range(_ROW_LENGTH))
    pattern, rule = f"{row} {'.' * _ROW_LENGTH}", f"W{dice.one(_ROW_RULES)}"
    return DealtProblem(
        "The next row",
        "A cell finds the three above it on a tile.\n\nClick every cell that is about to be **born**.",
        {
            "board": {"pattern": pattern, "rule": rule, "palette": "plain", "controls": ["rule"], "run": 1},
            "click": {
                "cells": "born",
                "misconception": "misreads-rule",
                "hints": ["Look straight up, and one to each side of that."],
            },
        },
        "Each new cell matches a tile that has a live cell below.",
    )


def fire_reach(dice: Dice) -> DealtProblem:
    rows = ["".join(dice.one("AAA..") for _ in range(4)) for _ in range(4)]
    rows = [f"BA{rows[0]}", *(f".{row}{dice.one('A.')}" for row in rows[1:-1]), f".{rows[-1]}A"]
    board = _board(rows, "forest-fire", speed=4, run=_FIRE_IS_OUT)
    measure = f"tree:{_FIRE_IS_OUT}"
    answer = measures.value(measure, BoardScene(**board).world)
    return DealtProblem(
        "How far does it burn?",
        "Fire spreads through a tree’s four sides.\n\nHow many trees will be left standing?",
        {
            "board": board,
            "number": {"answer": answer, "measure": measure, "hints": ["It cannot cross a corner."]},
        },
        "Those trees have no unbroken path to the fire.",
    )


def at_risk(dice: Dice) -> DealtProblem:
    rows = ["".join(dice.one("...BC") for _ in range(3)) for _ in range(3)]
    rows = ["C....", f".{rows[0]}.", f".{rows[1][0]}A{rows[1][2]}.", f".{rows[2]}.", "....B"]
    board = _board(rows, "epidemic/infect=1/recover=0", controls=["legend"], speed=1, run=1)
    answer = measures.value("infected:1", BoardScene(**board).world)
    return DealtProblem(
        "Who catches it?",
        "Each susceptible neighbour catches it. Nobody recovers.\n\nHow many are infected after one step?",
        {
            "board": board,
            "number": {"answer": answer, "measure": "infected:1", "hints": ["Count the first case too."]},
        },
        "That is the first case, and each susceptible neighbour.",
    )


def read_a_chart(dice: Dice) -> DealtProblem:
    trees = 5 * dice.between(11, 16)
    board: dict[str, Any] = {"rule": "forest-fire", "vary": "soup=0.4:0.9:0.05", "size": [30, 30], "run": 100}
    board |= {"repeats": 5, "seed": dice.between(1, 999)}
    answer = measures.value(f"mean:{trees}", ExperimentScene(**board).world)
    number = {"answer": answer, "give_or_take": 2, "measure": f"mean:{trees}"}
    return DealtProblem(
        "Read the chart",
        f"Press Start. With {trees}% trees, what percentage of the ground burns, on average?",
        {
            "board": board,
            "number": number | {"hints": ["Go up from that share of trees to the line, and point."]},
        },
        "The line joins the means. The dots round it are single runs.",
    )


def mean_population(dice: Dice) -> DealtProblem:
    side = 10 * dice.between(3, 6)
    board: dict[str, Any] = {"vary": "size=20:70:10", "measure": "population", "run": 20, "repeats": 5}
    board["seed"] = dice.between(1, 999)
    answer = measures.value(f"mean:{side}", ExperimentScene(**board).world)
    number = {"answer": answer, "give_or_take": 10, "measure": f"mean:{side}"}
    return DealtProblem(
        "Read the mean",
        f"Press Start. What is the mean population on a board with a side of {side}?",
        {"board": board, "number": number | {"hints": ["Go up from that side to the line, and point."]}},
        "The line joins the means. The dots round it are single runs.",
    )


TOPICS: dict[str, Maker] = {
    "next-row": next_row,
    "fire-reach": fire_reach,
    "at-risk": at_risk,
    "mean-population": mean_population,
    "read-a-chart": read_a_chart,
}
