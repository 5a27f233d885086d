"""What can happen to a cell next. A rule's legend says which of these it has, and in what words."""

from enum import IntEnum


class Fate(IntEnum):
    """What is about to happen to a cell, or under some rules what state it is in. It decides the colour."""

    LONELY = 0
    SURVIVES_EVEN = 1  # in Life, with two neighbours
    SURVIVES_ODD = 2  # in Life, with three
    CROWDED = 3
    BORN = 4
    STAYS_DEAD = 5
    # Under other rules, a cell may be coloured by its state.
    ALIVE = 6
    FADING = 7
    HEAD = 8
    TAIL = 9
    WIRE = 10
    TREE = 11
    BURNING = 12
    BURNT = 13
    SUSCEPTIBLE = 14
    INFECTED = 15
    RECOVERED = 16
    VACCINATED = 17

    @property
    def is_alive_now(self) -> bool:
        return self not in (Fate.BORN, Fate.STAYS_DEAD, Fate.SUSCEPTIBLE)


FateCounts = dict[Fate, int]
