"""Fresh boards for the lessons on tapes and shaders."""

from lifeedu.labs.circuits.tape import BITS, LAP
from lifeedu.school.judging.dice import Dice
from lifeedu.school.practice.exercise import DealtProblem, Maker, wrong

_OPPOSITES = str.maketrans("01", "10")
_SLIPS = 3


def _misreadings(bits: str) -> dict[str, str]:
    """The likely slips in reading a tape, each with its reply."""
    return {
        bits[::-1]: "You went the way that the gliders fly. Which slot will reach the reader first?",
        bits.translate(_OPPOSITES): "You swapped them. A glider is a `1`, and a gap is a `0`.",
        bits[-1] + bits[:-1]: "You began with the slot that has just passed the reader.",
    }


def tape_read(dice: Dice) -> DealtProblem:
    while True:
        bits = f"{dice.between(0, 2**BITS - 1):0{BITS}b}"
        slips = _misreadings(bits)
        if len(slips.keys() - {bits}) == _SLIPS:
            break
    options = [
        {"id": bits, "text": bits, "value": bits, "right": True},
        *(
            {"id": slip, "text": slip, "value": slip, **wrong("misreads-tape", reply)}
            for slip, reply in slips.items()
        ),
    ]
    return DealtProblem(
        "Read the tape",
        "A glider is a `1`, and a gap is a `0`. They fly clockwise.\n\nWhat will the reader read in one lap?",
        {
            "board": {"tape": bits, "palette": "plain", "speed": 120, "run": LAP},
            "choose": {
                "measure": "tape",
                "options": dice.some(options, len(options)),
                "hints": ["Start with the slot that is about to reach the reader. Which comes behind it?"],
            },
        },
        "The slots reach the reader one by one, like beads on a string.",
    )


TOPICS: dict[str, Maker] = {"tape-read": tape_read}
