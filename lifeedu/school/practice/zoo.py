"""Fresh boards for the lessons on still lifes, oscillators, spaceships, methuselahs and guns."""

from math import lcm
from typing import Any

from lifeedu.core.box import Box
from lifeedu.core.words import counted
from lifeedu.life.simulation.verdict import Verdict
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import World, cells_in
from lifeedu.school.practice.exercise import DealtProblem, Maker, board_of, wrong
from lifeedu.school.scenes.layout import BoardLayout, PlacedPattern

_STILL_LIFES = "tub", "boat", "beehive", "ship", "barge", "loaf", "long-boat", "eater", "pond"
_OSCILLATORS = "beacon", "clock", "mold", "octagon", "fumarole", "unix", "figure-eight"
_SHIPS = "glider", "lwss", "mwss", "hwss", "loafer", "copperhead", "weekender"
_SPEEDS = "c/2", "2c/7", "c/4", "c/7", "c/10"  # Of those ships, from the fastest.
_PEN = 7  # The side of the square that each of four shapes stands in.
_ROOM = 3  # Round a pattern, so that it never feels the board's edge.
_LONGEST_LIFE = 9  # Generations, for a seed that is stepped by hand.


def _in_any_pose(dice: Dice, pattern: str) -> dict[str, Any]:
    return {"pattern": pattern, "turn": dice.between(0, 3), "mirror": dice.one([False, True])}


def _with_room(part: dict[str, Any], room: int = _ROOM) -> dict[str, Any]:
    shape = PlacedPattern(**part).clipping
    return {**part, "size": [shape.width + 2 * room, shape.height + 2 * room]}


def _verdict(part: dict[str, Any]) -> Verdict:
    return BoardLayout(**part).laid_out().on_plane().verdict()


def _not_still(letter: str, world: World) -> dict[str, str]:
    following = world.after(1).alive
    deaths, births = len(world.alive - following), len(following - world.alive)
    missed = "judges-by-looks" if deaths and births else "forgets-deaths" if deaths else "forgets-births"
    changes = f"{counted(deaths, 'death')} and {counted(births, 'birth')}"
    return wrong(missed, f"Look again: {letter} is about to have {changes}.")


def _spoilt(dice: Dice, world: World) -> World:
    """With one cell flipped, so that it is no longer still."""
    flipped = (world.holding(world.alive ^ {cell}) for cell in cells_in(world.bounds))
    return dice.one([other for other in flipped if other.after(1) != other])


def still_life(dice: Dice) -> DealtProblem:
    right = dice.one("ABCD")
    corners = (0, 0), (_PEN, 0), (0, _PEN), (_PEN, _PEN)
    parts, labels, options = [], [], []
    for letter, name, (x, y) in zip("ABCD", dice.some(_STILL_LIFES, 4), corners, strict=True):
        shape = BoardLayout(**_in_any_pose(dice, name), size=(_PEN, _PEN)).laid_out()
        option: dict[str, Any] = {
            "id": letter,
            "text": letter,
            "box": Box(x, y, _PEN, _PEN),
            "right": letter == right,
        }
        if letter != right:
            shape = _spoilt(dice, shape)
            option |= _not_still(letter, shape)
        options.append(option)
        parts.append({"pattern": board_of(shape)["pattern"], "at": [x, y]})
        labels.append({"text": letter, "at": [x, y]})
    board = {"size": [2 * _PEN, 2 * _PEN], "parts": parts, "labels": labels}
    return DealtProblem(
        "Which one stays?",
        "Only one of these is a **still life**. Which?",
        {
            "board": {**board, "palette": "plain", "speed": 1, "run": 1, "ghost": True},
            "choose": {
                "goal": {"is": "still life"},
                "options": options,
                "hints": ["Look for a lonely or crowded cell. Then look for a birth."],
            },
        },
        f"In {right}, no cell dies and none is born.",
    )


def _period_question(part: dict[str, Any], text: str) -> DealtProblem:
    answer = _verdict(part).period
    return DealtProblem(
        "Find the period",
        text,
        {
            "board": {**_with_room(part), "controls": ["step"], "ghost": True, "speed": 2, "run": answer},
            "number": {
                "answer": answer,
                "measure": "period:plane",
                "hints": ["The faint cells show the first shape. A mirror image does not count."],
                "replies": {
                    answer + 1: wrong(
                        "one-step-out", "You may have counted the start as well. Count steps, not pictures."
                    ),
                    2 * answer: wrong("misjudges-repeats", "It is back by then, but it is back sooner too."),
                },
            },
        },
        f"Its shape is first back after {answer} generations.",
    )


def period(dice: Dice) -> DealtProblem:
    part = _in_any_pose(dice, dice.one(_OSCILLATORS))
    return _period_question(part, "Step this oscillator. What is its **period**?")


def ship_period(dice: Dice) -> DealtProblem:
    part = _in_any_pose(dice, dice.one(_SHIPS))
    text = "Step this spaceship. After how many generations is its shape first back, facing the same way?"
    return _period_question(part, text)


def two_clocks(dice: Dice) -> DealtProblem:
    left = dice.one(["beacon", "mold", "unix"])
    right = dice.one(["octagon", "figure-eight", "pulsar"])
    first = _verdict({"pattern": left}).period
    second = _verdict({"pattern": right}).period
    answer = lcm(first, second)
    slips = {
        first + second: wrong(
            "misjudges-repeats", "Adding does not work. Both must be back at the same moment."
        ),
        2 * answer: wrong("misjudges-repeats", "Both are back by then, but for the second time."),
        first * second: wrong(
            "misjudges-repeats", "Both are back by then, but they are back together sooner too."
        ),
        first: wrong("misjudges-repeats", "The left one is back then, but the right one is not."),
        second: wrong("misjudges-repeats", "The right one is back then, but the left one is not."),
    }
    slips.pop(answer, None)
    parts = [{"pattern": left, "at": [2, 5]}, {"pattern": right, "at": [13, 2]}]
    return DealtProblem(
        "Two clocks",
        f"The left oscillator has period {first}, and the right one has period {second}.\n\n"
        "After how many generations is the **whole board** first back at its start?",
        {
            "board": {"size": [28, 17], "parts": parts, "ghost": True, "speed": 5, "run": answer},
            "number": {
                "answer": answer,
                "measure": "period",
                "hints": ["List the generations at which each one is back."],
                "replies": slips,
            },
        },
        f"The lowest common multiple of {first} and {second} is {answer}.",
    )


def glider_ahead(dice: Dice) -> DealtProblem:
    part = _in_any_pose(dice, "glider")
    across, down = _verdict(part).shift
    periods = dice.between(2, 4)
    generations = 4 * periods
    way = f"one cell {'right' if across > 0 else 'left'} and one {'down' if down > 0 else 'up'}"
    at = [1 if across > 0 else 6, 1 if down > 0 else 6]
    return DealtProblem(
        "Where will it be?",
        f"This glider goes {way} every 4 generations.\n\n"
        f"Click the five cells that it will cover at generation **{generations}**.",
        {
            "board": {
                **part,
                "size": [10, 10],
                "at": at,
                "palette": "plain",
                "ghost": True,
                "run": generations,
            },
            "click": {
                "cells": f"alive:{generations}",
                "hints": [f"How many times does 4 go into {generations}?"],
            },
        },
        f"The same shape, {periods} cells along the diagonal.",
    )


def distance(dice: Dice) -> DealtProblem:
    part = {"pattern": dice.one(["lwss", "mwss", "hwss"]), "mirror": True}
    periods = dice.between(3, 9)
    generations, cells = 4 * periods, 2 * periods
    return DealtProblem(
        "How far?",
        "This ship goes 2 cells every 4 generations.\n\n"
        f"How many cells does it go in {generations} generations?",
        {
            "board": {**part, "size": [30, 15], "at": [2, 5], "ghost": True, "speed": 8, "run": generations},
            "number": {
                "answer": cells,
                "measure": f"travels:{generations}",
                "hints": [f"How many periods fit into {generations} generations?"],
                "replies": {
                    periods: wrong(
                        "muddles-rates", "That is the number of periods. How far does it go in each?"
                    ),
                    generations: wrong(
                        "muddles-rates", "That would be a cell in every generation. It is slower than that."
                    ),
                    2 * generations: wrong(
                        "muddles-rates", "It goes two cells each period, not each generation."
                    ),
                },
            },
        },
        f"{periods} periods, and 2 cells in each: {cells} cells.",
    )


def ship_speed(dice: Dice) -> DealtProblem:
    part = _in_any_pose(dice, dice.one(_SHIPS))
    ship = _verdict(part)
    place = _SPEEDS.index(ship.speed)
    options = [
        *(
            {"id": speed, "text": speed, **wrong("muddles-rates", "It is slower than that.")}
            for speed in _SPEEDS[:place]
        ),
        {"id": ship.speed, "text": ship.speed, "right": True},
        *(
            {"id": speed, "text": speed, **wrong("muddles-rates", "It is faster than that.")}
            for speed in _SPEEDS[place + 1 :]
        ),
    ]
    return DealtProblem(
        "Clock the ship",
        "One cell in 5 generations is c/5, and two cells in 5 is 2c/5.\n\n"
        "Step this ship until its shape is back. What is its speed?",
        {
            "board": {
                **_with_room(part),
                "controls": ["step"],
                "ghost": True,
                "speed": 2,
                "run": ship.period,
            },
            "choose": {
                "measure": "ship-speed:plane",
                "ordered": True,
                "options": options,
                "hints": ["The faint cells show where it began. How far has it gone, and in how long?"],
            },
        },
        f"It goes {counted(max(map(abs, ship.shift)))} in {ship.period} generations, which is {ship.speed}.",
    )


def settling(dice: Dice) -> DealtProblem:
    while True:
        seed = dice.board(11, 5, margin=4)
        end = seed.verdict(_LONGEST_LIFE + 1)
        if end.kind == "settles" and end.period == 1 and end.generation > 1:
            break
    return DealtProblem(
        "When is it over?",
        "Step this seed until it stops changing.\n\nAt which generation does its last shape first appear?",
        {
            "board": board_of(seed, controls=["step"], speed=1.5, run=end.generation),
            "number": {
                "answer": end.generation,
                "measure": "settles",
                "hints": ["Step until nothing changes. Then step back, to find where that began."],
                "replies": {
                    end.generation + 1: wrong(
                        "one-step-out", "It is still by then. Step back: was it already there?"
                    )
                },
            },
        },
        f"From generation {end.generation} on, nothing changes.",
    )


def gun_count(dice: Dice) -> DealtProblem:
    gliders = dice.between(2, 8)
    generations, fired = 30 * gliders, 5 * gliders
    size = [42 + 6 * gliders, 16 + 8 * gliders]  # Room for the first glider to fly.
    return DealtProblem(
        "Count ahead",
        "This gun has 36 cells, and adds a glider of 5 cells every 30 generations.\n\n"
        f"What is the population at generation **{generations}**?",
        {
            "board": {
                "pattern": "gosper-glider-gun",
                "size": size,
                "at": [2, 2],
                "speed": 40,
                "run": generations,
            },
            "number": {
                "answer": 36 + fired,
                "measure": f"population:{generations}",
                "hints": ["How many gliders are there by then?"],
                "replies": {
                    gliders: wrong("muddles-rates", "That is the number of gliders. Now count cells."),
                    fired: wrong("muddles-rates", "Those are the gliders’ cells. Add the gun itself."),
                    36 + gliders: wrong(
                        "muddles-rates", "You added one cell for each glider. Each has five."
                    ),
                },
            },
        },
        f"{gliders} gliders have {fired} cells. With the gun, that makes {36 + fired}.",
    )


TOPICS: dict[str, Maker] = {
    "still-life": still_life,
    "period": period,
    "two-clocks": two_clocks,
    "ship-period": ship_period,
    "glider-ahead": glider_ahead,
    "distance": distance,
    "ship-speed": ship_speed,
    "settling": settling,
    "gun-count": gun_count,
}
