"""Fresh boards for the lessons on gates and computers."""

from collections.abc import Mapping

from lifeedu.labs.circuits.expression import parse
from lifeedu.school.judging.dice import Dice
from lifeedu.school.practice.exercise import DealtProblem, Maker, wrong

_GATE_RULES = {"and": "**and** needs a 1 on both sides", "or": "**or** needs a 1 on at least one side"}
_COUNTER_SPEED = 150


def _term(name: str, value: int) -> str:
    """What is 1 when the switch has this value."""
    return name if value else f"not {name}"


def _column(expression: str) -> str:
    """Its truth table, from the row of all 0 down."""
    network = parse(expression)
    table = network.table(network.outputs["out"])
    return "".join(str(table >> row & 1) for row in range(network.rows))


def gate_output(dice: Dice) -> DealtProblem:
    inner, outer = dice.some(list(_GATE_RULES), 2)
    bracket = f"a {inner} {_term('b', dice.between(0, 1))}"
    expression = f"({bracket}) {outer} {_term('c', dice.between(0, 1))}"
    row = dice.between(0, 7)
    setting = parse(expression).setting(row)
    lamp = _column(expression)[row]
    in_bracket = _column(bracket)[row // 2]
    reply = f"Do the bracket first. Remember that {_GATE_RULES[inner]}, and {_GATE_RULES[outer]}."
    options = [
        {"id": bit, "text": bit, **({"right": True} if bit == lamp else wrong("misreads-gates", reply))}
        for bit in "01"
    ]
    return DealtProblem(
        "Work out the lamp",
        f"This machine works out `{expression}`.\n\n"
        "Now **a** is {a}, **b** is {b} and **c** is {c}. What will the lamp show?".format_map(setting),
        {
            "board": {"circuit": expression, "inputs": setting},
            "choose": {"measure": "output", "options": options},
            "then": {"controls": ["play"]},
        },
        f"The bracket is {in_bracket}, and the whole is {lamp}.",
    )


def program(dice: Dice) -> DealtProblem:
    given, more = dice.between(5, 20), dice.between(2, 9)
    lines = ["INP", "STA x", f"ADD #{more}", "ADD x", "OUT", "HLT"]
    answer = 2 * given + more
    return DealtProblem(
        "Follow the program",
        f"We give this program {given}. What does it show?",
        {
            "board": {"program": "".join(f"  {line}\n" for line in lines) + "x DAT 0", "given": [[given]]},
            "number": {
                "answer": answer,
                "measure": "prints",
                "hints": ["Write down the accumulator after each line. `STA` leaves it as it was."],
                "replies": {
                    str(given + more): wrong(
                        "does-not-trace", "`ADD x` adds the stored number, to what is there already."
                    )
                },
            },
        },
        f"{given} + {more} + {given} = {answer}.",
    )


def lock(dice: Dice) -> DealtProblem:
    """The bracket offers two ways in, and the term before it shuts one."""
    combination = dict(zip("abc", (int(bit) for bit in f"{dice.between(1, 7):03b}"), strict=True))
    first, second, third = (_term(name, combination[name]) for name in "abc")
    expression = f"{first} and {second} and ({third} or {_term('b', 1 - combination['b'])})"
    hints = ["Every part joined by **and** must be 1. That fixes a and b. Then see what c must be."]
    return DealtProblem(
        "Another lock",
        f"This lock opens when `{expression}`.\n\nFind the combination.",
        {
            "board": {"circuit": f"open = {expression}"},
            "switches": {"want": {"open": 1}, "solution": combination, "hints": hints, "passing": 1},
        },
        "It is the only one of the eight combinations that opens it.",
    )


def _counter(gliders: int) -> dict[str, object]:
    return {"circuit": "4-bit-counter", "press": ["clock"] * gliders, "speed": _COUNTER_SPEED}


def halving(dice: Dice) -> DealtProblem:
    gliders = dice.between(7, 15)
    second, third = gliders // 2, gliders // 4
    replies = {
        third + 1: wrong("misreads-binary", "An odd glider is not passed on. Its part only remembers it."),
        second: wrong("misreads-binary", "That many reach the second part, which halves them again."),
        gliders: wrong(
            "misreads-binary", "That many reach the first part. It passes on only every second one."
        ),
    }
    return DealtProblem(
        "How many get through?",
        "Each of these four parts passes on every **second** glider.\n\n"
        f"We will send in {gliders} gliders. How many will reach the third part, q2?",
        {
            "board": _counter(gliders),
            "number": {
                "answer": third,
                "measure": "reaching:3",
                "replies": replies,
                "hints": ["Halve twice, and drop any remainder."],
            },
        },
        f"Of {gliders} gliders, {second} reach the second part and {third} the third.",
    )


def binary(dice: Dice) -> DealtProblem:
    gliders = dice.between(3, 14)
    others = dice.some([number for number in range(1, 16) if number != gliders], 2)
    verdicts: dict[int, Mapping[str, object]] = {gliders: {"right": True}}
    verdicts |= {number: wrong("misreads-binary", f"That is {_in_lamps(number)}.") for number in others}
    options = [
        {"id": str(number), "text": f"{number:04b}", "value": number, **verdict}
        for number, verdict in verdicts.items()
    ]
    return DealtProblem(
        "Read the lamps",
        "This counter’s lamps, q3 to q0, are worth 8, 4, 2 and 1.\n\n"
        f"We will send in {gliders} gliders. What will the lamps show?",
        {"board": _counter(gliders), "choose": {"measure": "output", "options": dice.some(options, 3)}},
        f"`{gliders:04b}` is {_in_lamps(gliders)}.",
    )


def _in_lamps(number: int) -> str:
    """Such as `4 + 1 = 5`."""
    worths = [str(worth) for worth in (8, 4, 2, 1) if number & worth]
    return f"{' + '.join(worths)} = {number}" if len(worths) > 1 else str(number)


TOPICS: dict[str, Maker] = {
    "gate-output": gate_output,
    "lock": lock,
    "program": program,
    "halving": halving,
    "binary": binary,
}
