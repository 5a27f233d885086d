"""A Life-like rule: the neighbour counts at which a cell is born, and at which it survives."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.errors import LifeError, quoted

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Maze": "B3/S12345",
    "Life without Death": "B3/S012345678",
    "Replicator": "B1357/S1357",
    "2x2": "B36/S125",
    "Diamoeba": "B35678/S5678",
    "Morley": "B368/S245",
    "Coral": "B3/S45678",
    "Anneal": "B4678/S35678",
}

_SPELLINGS = (
    r"b(?P<birth>\d*)[/_,]?s(?P<survival>\d*)",
    r"s(?P<survival>\d*)[/_,]?b(?P<birth>\d*)",
    r"b(?P<birth>\d*)/(?P<survival>\d*)",
    r"s?(?P<survival>\d*)/b?(?P<birth>\d*)",
    r"b(?P<birth>\d+)(?P<survival>)",
)

_OTHER_FAMILIES = {
    r"[bs]?\d*/[bs]?\d*/[cg]?\d+|g\d+b\d*s\d*": "a Generations rule, with more than two states",
    r"[bs\d/]+h": "a rule for the hexagonal neighbourhood",
    r"[bs\d/]+v": "a rule for the von Neumann neighbourhood",
    r"[bs\d][-\d/bscekainyqjrtwz]*|map.{20,}": "a non-totalistic rule",
    r"r\d+,c\d+,.*": "a Larger than Life rule",
    r"w\d+": "a one-dimensional Wolfram rule",
}


def _squeezed(name: str) -> str:
    return re.sub(r"[\s'’]", "", name.lower()).replace("&", "and")


_ALIASES = {_squeezed(name): text for name, text in NAMED_RULES.items()} | dict.fromkeys(
    ["lifehistory", "conway", "conwayslife", "gameoflife", "conwaysgameoflife"], "B3/S23"
)


@dataclass(frozen=True)
class Rule:
    birth: frozenset[int]
    survival: frozenset[int]

    @staticmethod
    def parse(text: str) -> Rule:
        """Read any usual spelling: B3/S23, b3s23, S23/B3, 23/3 or a name."""
        squeezed = _squeezed(text[:200])
        spelling = _ALIASES.get(squeezed, squeezed).lower()
        for form in _SPELLINGS:
            if match := re.fullmatch(form, spelling, re.ASCII):
                if "9" in spelling:
                    raise LifeError(f"rule {quoted(text)} counts 9 neighbours, but a cell has only 8")
                return Rule(frozenset(map(int, match["birth"])), frozenset(map(int, match["survival"])))
        for form, family in _OTHER_FAMILIES.items():
            if re.fullmatch(form, spelling) and re.search(r"\d.*\D|\D.*\d", spelling):
                raise LifeError(f"{quoted(text)} is {family}; lifeedu runs only rules such as B3/S23")
        raise LifeError(f"unsupported rule {quoted(text)}; lifeedu runs only rules such as B3/S23")

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        return f"B{birth}/S{survival}"

    @property
    def name(self) -> str:
        """The rule's name if it has one, or else its B/S form."""
        return next((name for name, text in NAMED_RULES.items() if text == str(self)), str(self))

    @cached_property
    def table(self) -> Grid:
        """(2, 9): `table[alive, neighbours]` is 1 if the cell is alive next."""
        return np.array([[n in counts for n in range(9)] for counts in (self.birth, self.survival)], np.uint8)


LIFE = Rule.parse("B3/S23")
