"""The cases that a level's table has no room for. All are tried at once, one in each bit of an integer."""

import random

from lifeedu.labs.circuits.logic import Network
from lifeedu.labs.workshop.puzzle import Bits, Fault, LevelGoal, Trouble, spelt
from lifeedu.labs.workshop.widths import as_numbers, bits_of

_RUNS = 2048
_TICKS = 40


def first_difference(goal: LevelGoal, design: Network, reference: Network) -> Fault | None:
    """Find a case in which a design's lamps are not the reference's, and put it into words.

    Every setting of the switches is tried. Where the rows are ticks, many seeded runs are tried instead.
    """
    cases, ticks = _seeded_runs(design.inputs) if goal.is_timed else _every_setting(design.inputs)
    if design.registers and not goal.is_timed:
        ticks *= 2  # What it remembers must not change its answer.
    always = (1 << cases) - 1
    answers = zip(design.run(ticks, always), reference.run(ticks, always), strict=True)
    for count, (seen, wanted) in enumerate(answers, 1):
        for lamp in goal.outputs:
            if wrong := max(seen[bit] ^ wanted[bit] for bit in bits_of(lamp, goal.wide)):
                case = (wrong & -wrong).bit_length() - 1
                settings = [_case_of(tick, case, goal.inputs, goal) for tick in ticks[:count]]
                got, should = (_case_of(bits, case, (lamp,), goal)[lamp] for bits in (seen, wanted))
                words = f"{_story(settings, goal)}lamp “{lamp}” is {got}, and should be {should}."
                return Fault(Trouble.WRONG_OUTPUT, f"The table is right. But {words}", pin=lamp)
    return None


def _every_setting(switches: tuple[str, ...]) -> tuple[int, list[Bits]]:
    columns: Bits = {}
    cases = 1
    for name in switches:  # Each switch doubles the cases: those so far with it off, and then with it on.
        columns = {other: column << cases | column for other, column in columns.items()}
        columns[name] = ((1 << cases) - 1) << cases
        cases *= 2
    return cases, [columns]


def _seeded_runs(switches: tuple[str, ...]) -> tuple[int, list[Bits]]:
    """Make runs in which each switch is on for half of the ticks. In the later half, it is seldom on."""
    dice = random.Random(0)

    def column() -> int:
        seldom = dice.getrandbits(_RUNS) & dice.getrandbits(_RUNS) & dice.getrandbits(_RUNS)
        return dice.getrandbits(_RUNS) & (seldom | (1 << _RUNS // 2) - 1)

    return _RUNS, [{name: column() for name in switches} for _ in range(_TICKS)]


def _case_of(columns: Bits, case: int, names: tuple[str, ...], goal: LevelGoal) -> Bits:
    return as_numbers({bit: column >> case & 1 for bit, column in columns.items()}, names, goal.wide)


def _story(settings: list[Bits], goal: LevelGoal) -> str:
    if not goal.is_timed or len(settings) == 1:
        return f"with {spelt(settings[-1])}, "
    columns = (f"“{name}” was {', then '.join(str(each[name]) for each in settings)}" for name in goal.inputs)
    return f"in another run, {'; '.join(columns)}. At tick {len(settings)}, "
