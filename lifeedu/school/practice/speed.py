"""Fresh boards for the lessons on HashLife and bits."""

from itertools import cycle
from typing import NamedTuple

from lifeedu.core.box import Box
from lifeedu.core.rule import LIFE
from lifeedu.core.topology import Topology
from lifeedu.school.judging import bit_rows, squares
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import World, cells_in
from lifeedu.school.practice.exercise import DealtProblem, Maker, board_of, wrong

_SQUARE, _SQUARES_A_SIDE = 4, 3
_COLUMNS = 8


class _Fault(NamedTuple):
    """A way for a race to be unfair."""

    name: str
    unfair: str  # The words of a story that has it.
    fair: str  # Those of one that has not.
    reply: str  # To a pupil who picks it when it is not there.


_FAULTS = {
    "together": _Fault(
        "They got in each other’s way",
        "at the same moment",
        "one after the other",
        "Read again when each one ran.",
    ),
    "unequal": _Fault(
        "They had unequal work", "on boards of two sizes", "on the same board", "Read again what each ran on."
    ),
    "unchecked": _Fault(
        "Nobody checked the cells",
        "Only their times are compared.",
        "Their times and their cells are compared.",
        "Read again what was compared.",
    ),
}


def leaps(dice: Dice) -> DealtProblem:
    shown = dice.one((8, 16))
    asked = shown * 2 ** dice.between(2, 6)
    margin, answer = squares.leap(shown), squares.leap(asked)
    centre = (shown - 1) / 2
    labels = [{"box": [margin, margin, shown // 2, shown // 2]}, {"text": "middle", "at": [centre, centre]}]
    return DealtProblem(
        "How far can it leap?",
        f"This square is {shown} cells wide, and its middle is half as wide. HashLife leaps the middle "
        f"{margin} generations ahead: until then, nothing outside can reach it.\n\n"
        f"How many generations can a square **{asked:,}** wide leap?",
        {
            "board": board_of(
                dice.board(shown, shown * shown // 6), palette="plain", labels=labels, speed=1, run=margin
            ),
            "number": {
                "answer": answer,
                "measure": f"leap:{asked}",
                "hints": ["Each time the width doubles, so does the leap."],
                "replies": {
                    margin: wrong(
                        "misjudges-reach", "That is this square’s leap. A wider one has a wider border."
                    ),
                    asked // 2: wrong(
                        "misjudges-reach",
                        "That is the width of its middle. How wide is the border on one side?",
                    ),
                    asked: wrong(
                        "misjudges-reach", "That is its whole width. A change has only the border to cross."
                    ),
                },
            },
        },
        f"Its border is a quarter of its width, so it leaps {answer} generations.",
    )


def different_squares(dice: Dice) -> DealtProblem:
    side, square = _SQUARE * _SQUARES_A_SIDE, Box(0, 0, _SQUARE, _SQUARE)
    designs = [dice.some(cells_in(square), count) for count in dice.some(range(2, 7), dice.between(2, 5))]
    corners = [(x, y) for x in range(0, side, _SQUARE) for y in range(0, side, _SQUARE)]
    corners = dice.some(corners, len(corners) - dice.between(1, 2))  # The others stay empty.
    cells = ((left + x, top + y) for (left, top), design in zip(corners, cycle(designs)) for x, y in design)
    world = World(frozenset(cells), Topology(side, side), LIFE)
    answer = len(squares.alike(world, _SQUARE))
    return DealtProblem(
        "What must be stored?",
        "HashLife stores equal squares only once. How many **different** squares does this board have?",
        {
            "board": board_of(world, show="squares", palette="plain"),
            "number": {
                "answer": answer,
                "measure": f"different-squares:{_SQUARE}",
                "hints": ["Go along the rows. Count a square only if you have not met it yet."],
                "replies": {
                    answer - 1: wrong("misjudges-reuse", "Did you count the empty square? It is stored too."),
                    _SQUARES_A_SIDE**2: wrong(
                        "misjudges-reuse", "That is all the squares. Count copies only once."
                    ),
                },
            },
        },
        f"There are {answer}, counting the empty one. All the others are copies.",
    )


def bits(dice: Dice) -> DealtProblem:
    empty = World(frozenset(), Topology(_COLUMNS, len(bit_rows.ROWS)), LIFE)
    world = empty
    rows = bit_rows.added(world)
    while rows["ones"].count("1") == rows["twos"].count("1"):  # Or else counting the wrong row would do.
        world = empty.holding(dice.some(cells_in(empty.box), dice.between(9, 15)))
        rows = bit_rows.added(world)
    digit, other = dice.some(("ones", "twos"), 2)
    counts = "1 or 3" if digit == "ones" else "2 or 3"
    answer = rows[digit].count("1")
    slips = {
        len(world.alive): wrong(
            "misreads-binary", "That is all the live cells. Each column gives just one digit to this row."
        ),
        rows[other].count("1"): wrong(
            "misreads-binary", f"That is so for the {other} row. Which counts need a 1 in the {digit}?"
        ),
    }
    slips.pop(answer, None)
    return DealtProblem(
        "Be the adder",
        "The adder writes each column’s count in binary, as a twos digit and a ones digit.\n\n"
        f"How many 1s will the **{digit}** row hold?",
        {
            "board": board_of(world, show="adder", palette="plain", speed=1.5),
            "number": {
                "answer": answer,
                "measure": f"lit-{digit}",
                "hints": ["In binary, 0 to 3 are `00`, `01`, `10` and `11`. The twos digit comes first."],
                "replies": slips,
            },
        },
        f"A column has a 1 in the {digit} row when its count is {counts}.",
    )


def fair_race(dice: Dice) -> DealtProblem:
    fault = dice.one(list(_FAULTS))
    when, where, ending = (each.unfair if id == fault else each.fair for id, each in _FAULTS.items())
    options = [
        {
            "id": id,
            "text": each.name,
            **({"right": True} if id == fault else wrong("trusts-unfair-race", each.reply)),
        }
        for id, each in _FAULTS.items()
    ]
    return DealtProblem(
        "Judge the race",
        f"On one computer, two programs run {when}, {where}. {ending}\n\nWhat is wrong with this race?",
        {
            "board": board_of(dice.board(24, 200, edges="torus"), palette="plain", play=True),
            "choose": {"options": options},
        },
        "In a fair race they take turns, do the same work, and must end with the same cells.",
    )


TOPICS: dict[str, Maker] = {
    "leaps": leaps,
    "squares": different_squares,
    "bits": bits,
    "fair-race": fair_race,
}
