"""Questions about growth, logic, bits and speed."""

from lifeedu.circuits.expression import parse
from lifeedu.homework.puzzles import Dice, Figure, Puzzle


def gun(dice: Dice) -> Puzzle:
    turns, more = dice.between(4, 99), dice.between(100, 999)
    return Puzzle(
        "A glider gun starts with 36 live cells. Every 30 generations it is back as it was, and has made one "
        "more glider of 5 cells. How many cells are alive in these generations?",
        blanks={f"Generation {30 * count:,}": 36 + 5 * count for count in (turns, more)},
    )


def truth_table(dice: Dice) -> Puzzle:
    a, b, c = (dice.one((name, name, f"(not {name})")) for name in dice.some("abc", 3))
    first, second = dice.some(("and", "or", "xor"), 2)
    text = f"({a} {first} {b}) {second} {c}"
    network = parse(text, tuple("abc"))
    table = network.table(next(iter(network.outputs.values())))
    rows = {
        ", ".join(f"{name} = {bit}" for name, bit in network.setting(row).items()): table >> row & 1
        for row in range(8)
    }
    return Puzzle(f"A circuit of gliders works out: {text}. Write its output, 0 or 1.", blanks=rows)


def binary_sums(dice: Dice) -> Puzzle:
    pairs = zip(dice.some(range(3, 16), 3), dice.some(range(3, 16), 3), strict=True)
    return Puzzle(
        "The 4-bit adder is given these binary numbers. What do its five lamps show?",
        blanks={f"{a:04b} + {b:04b}": f"{a + b:05b}" for a, b in pairs},
    )


def speed(dice: Dice) -> Puzzle:
    side, slow, times = 1000 * dice.between(2, 9), dice.one((1, 2, 4, 5)), dice.one((10, 20, 50))
    generations = 1000 * slow * times * dice.between(1, 3)
    seconds = side**2 * generations // (slow * 10**9)
    return Puzzle(
        f"A board is {side:,} cells a side. A CPU updates {slow} billion cells a second, and a GPU "
        f"{slow * times} billion. How many seconds does each need for {generations:,} generations?",
        blanks={"CPU": f"{seconds:,}", "GPU": f"{seconds // times:,}"},
    )


def leaps(dice: Dice) -> Puzzle:
    generations = sum(2**power for power in dice.some(range(1, 12), 4))
    lengths = [str(1 << power) for power in reversed(range(12)) if generations >> power & 1]
    return Puzzle(
        "HashLife leaps 1, 2, 4, 8, 16… generations at once. Which four different leaps add up to "
        f"generation {generations:,}?",
        blanks={"Leaps": " + ".join(lengths)},
    )


def tape(dice: Dice) -> Puzzle:
    word = dice.one(
        ("CELL", "LIFE", "GRID", "LOOP", "COPY", "BORN", "RULE", "SHIP", "GENE", "TOAD", "LOAF", "BOAT")
    )
    alive = frozenset((x, y) for y, letter in enumerate(word) for x in range(5) if ord(letter) >> 4 - x & 1)
    return Puzzle(
        "Each row is a letter on a tape, in binary. Black is 1. The number 1 is A, 2 is B, and so on.",
        [Figure((5, len(word)), alive)],
        {"The word": word},
    )
