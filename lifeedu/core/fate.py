"""What happens to a cell next, judged from its neighbours now."""

from enum import IntEnum

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.rule import Rule

# A cell's "situation" is one number: its live neighbours, plus ALIVE if it is alive itself.
ALIVE = 9
SITUATIONS = 18


class Fate(IntEnum):
    LONELY = 0
    SURVIVES_EVEN = 1  # in Life, with two neighbours
    SURVIVES_ODD = 2  # in Life, with three
    CROWDED = 3
    BORN = 4
    STAYS_DEAD = 5


FateCounts = dict[Fate, int]
SHOWN_FATES = tuple(fate for fate in Fate if fate is not Fate.STAYS_DEAD)


def fate_of(situation: int, rule: Rule) -> Fate:
    alive, neighbours = divmod(situation, ALIVE)
    if not alive:
        return Fate.BORN if neighbours in rule.birth else Fate.STAYS_DEAD
    if neighbours in rule.survival:
        return Fate.SURVIVES_ODD if neighbours % 2 else Fate.SURVIVES_EVEN
    return Fate.LONELY if neighbours < min(rule.survival, default=2) else Fate.CROWDED


def fate_table(rule: Rule) -> Grid:
    """(2, 9): `table[alive, neighbours]` is the cell's fate."""
    return np.array([fate_of(situation, rule) for situation in range(SITUATIONS)], np.uint8).reshape(2, 9)


def situations(bordered: Grid) -> Grid:
    """The situation of each cell inside a one-cell border: (h + 2, w + 2) to (h, w)."""
    across = bordered[:, :-2] + bordered[:, 1:-1] + bordered[:, 2:]
    block = across[:-2] + across[1:-1] + across[2:]
    return np.asarray(block + bordered[1:-1, 1:-1] * np.uint8(ALIVE - 1))


def outcome(fate: Fate, rule: Rule) -> str:
    """A fate in words, such as 'dies of overcrowding'."""
    if fate in (Fate.LONELY, Fate.CROWDED) and not _survives_in_one_range(rule):
        return "dies"
    return {
        Fate.LONELY: "dies of loneliness",
        Fate.SURVIVES_EVEN: "survives",
        Fate.SURVIVES_ODD: "survives",
        Fate.CROWDED: "dies of overcrowding",
        Fate.BORN: "is born",
        Fate.STAYS_DEAD: "stays dead",
    }[fate]


def neighbour_counts(fate: Fate, rule: Rule) -> list[int]:
    """The numbers of neighbours that lead to a fate."""
    return [situation % ALIVE for situation in range(SITUATIONS) if fate_of(situation, rule) is fate]


def condition(counts: list[int]) -> str:
    """Neighbour counts in words, such as '0 or 1 neighbours'."""
    if len(counts) == 1:
        return f"{counts[0]} neighbour{'' if counts == [1] else 's'}"
    if len(counts) > 2 and counts == list(range(counts[0], counts[-1] + 1)):
        return f"{counts[0]} {'or more' if counts[-1] == 8 else f'to {counts[-1]}'} neighbours"
    return f"{', '.join(map(str, counts[:-1]))} or {counts[-1]} neighbours"


def explain(situation: int, rule: Rule) -> str:
    """Why one cell meets its fate: '4 neighbours: dies of overcrowding'."""
    return f"{condition([situation % ALIVE])}: {outcome(fate_of(situation, rule), rule)}"


def _survives_in_one_range(rule: Rule) -> bool:
    """Only then do 'loneliness' and 'overcrowding' explain a death."""
    return bool(rule.survival) and len(rule.survival) == max(rule.survival) - min(rule.survival) + 1
