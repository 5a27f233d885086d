"""Questions about growth, logic, bits and speed."""

from lifeedu.labs.circuits.expression import parse
from lifeedu.school.judging.dice import Dice
from lifeedu.school.printing.puzzles import Figure, PaperPuzzle

_GUN_CELLS, _GUN_PERIOD, _GLIDER_CELLS = 36, 30, 5
_BILLION = 10**9
_LEAP_POWERS = range(1, 12)
_BITS_IN_A_LETTER = 5


def gun(dice: Dice) -> PaperPuzzle:
    few = dice.between(4, 99)
    many = dice.between(100, 999)
    return PaperPuzzle(
        f"A glider gun starts with {_GUN_CELLS} live cells. Every {_GUN_PERIOD} generations it is back as it "
        f"was, and has made one more glider of {_GLIDER_CELLS} cells. How many cells are alive in these "
        "generations?",
        blanks={
            f"Generation {_GUN_PERIOD * gliders:,}": _GUN_CELLS + _GLIDER_CELLS * gliders
            for gliders in (few, many)
        },
    )


def truth_table(dice: Dice) -> PaperPuzzle:
    a, b, c = (dice.one((name, name, f"(not {name})")) for name in dice.some("abc", 3))
    first, second = dice.some(("and", "or", "xor"), 2)
    text = f"({a} {first} {b}) {second} {c}"
    network = parse(text, tuple("abc"))
    table = network.table(network.outputs["out"])
    rows = {}
    for row in range(network.rows):
        label = ", ".join(f"{name} = {bit}" for name, bit in network.setting(row).items())
        rows[label] = table >> row & 1
    return PaperPuzzle(f"A circuit of gliders works out: {text}. Write its output, 0 or 1.", blanks=rows)


def binary_sums(dice: Dice) -> PaperPuzzle:
    pairs = zip(dice.some(range(3, 16), 3), dice.some(range(3, 16), 3), strict=True)
    return PaperPuzzle(
        "The 4-bit adder is given these binary numbers. What do its five lamps show?",
        blanks={f"{a:04b} + {b:04b}": f"{a + b:05b}" for a, b in pairs},
    )


def speed(dice: Dice) -> PaperPuzzle:
    side = 1000 * dice.between(2, 9)
    cpu_speed = dice.one((1, 2, 4, 5))
    speed_up = dice.one((10, 20, 50))
    generations = 1000 * cpu_speed * speed_up * dice.between(1, 3)  # So that both answers are whole.
    seconds = side**2 * generations // (cpu_speed * _BILLION)
    return PaperPuzzle(
        f"A board is {side:,} cells a side. A CPU updates {cpu_speed} billion cells a second, and a GPU "
        f"{cpu_speed * speed_up} billion. How many seconds does each need for {generations:,} generations?",
        blanks={"CPU": f"{seconds:,}", "GPU": f"{seconds // speed_up:,}"},
    )


def leaps(dice: Dice) -> PaperPuzzle:
    lengths = sorted((2**power for power in dice.some(_LEAP_POWERS, 4)), reverse=True)
    generations = sum(lengths)
    return PaperPuzzle(
        "HashLife leaps 1, 2, 4, 8, 16… generations at once. Which four different leaps add up to "
        f"generation {generations:,}?",
        blanks={"Leaps": " + ".join(map(str, lengths))},
    )


def tape(dice: Dice) -> PaperPuzzle:
    word = dice.one(
        ("CELL", "LIFE", "GRID", "LOOP", "COPY", "BORN", "RULE", "SHIP", "GENE", "TOAD", "LOAF", "BOAT")
    )
    alive = set()
    for y, letter in enumerate(word):
        number = ord(letter) - ord("A") + 1
        bits = f"{number:0{_BITS_IN_A_LETTER}b}"
        alive |= {(x, y) for x, bit in enumerate(bits) if bit == "1"}
    return PaperPuzzle(
        "Each row is a letter on a tape, in binary. Black is 1. The number 1 is A, 2 is B, and so on.",
        [Figure((_BITS_IN_A_LETTER, len(word)), frozenset(alive))],
        {"The word": word},
    )
