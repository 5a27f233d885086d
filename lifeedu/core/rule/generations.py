"""Generations rules, such as 345/2/4. A cell that dies fades through more states, in nobody's count."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.fate import Fate
from lifeedu.core.rule.hensel import TERMS, Hensel, rule_from, spelt
from lifeedu.core.rule.interface import Legend, Rule
from lifeedu.core.rule.life_like import LifeLike, counts_in_words
from lifeedu.core.rule.logic import Around, Planes, is_in
from lifeedu.core.rule.many_states import CellState, ManyStates, StateLegend
from lifeedu.core.rule.names import spelled_out

MOST_STATES = 256
_BIRTH, _SURVIVAL, _STATES = f"(?P<birth>{TERMS})", f"(?P<survival>{TERMS})", r"(?P<states>\d{1,9})"
_SPELLINGS = (
    f"s?{_SURVIVAL}[/_]b?{_BIRTH}[/_][cg]?{_STATES}",
    f"b{_BIRTH}[/_]?s{_SURVIVAL}[/_][cg]?{_STATES}",
    f"g{_STATES}[/_]?b{_BIRTH}[/_]?s{_SURVIVAL}",
)


@dataclass(frozen=True)
class Generations(ManyStates):
    core: LifeLike | Hensel  # It decides which cells are born, and which survive.
    states: int

    @classmethod
    def read(cls, text: str) -> Rule | None:
        for form in _SPELLINGS:
            if match := re.fullmatch(form, spelled_out(text), re.ASCII):
                return cls.having(rule_from(match["birth"], match["survival"], text), int(match["states"]))
        return None

    @classmethod
    def having(cls, core: LifeLike | Hensel, states: int) -> Rule:
        """Make the rule with this core and so many states. With two states, that is the core itself."""
        if states == 2:
            return core
        rule = cls(core, states)
        if not 2 < states <= MOST_STATES:
            raise LifeError(f"rule {quoted(str(rule))} needs from 2 to {MOST_STATES} states")
        if not core.keeps_space_empty:
            raise LifeError(f"rule {quoted(str(rule))} has births with 0 neighbours, which need two states")
        return rule

    def __str__(self) -> str:
        shapes = Hensel.of(self.core)
        return f"{spelt(shapes.survival)}/{spelt(shapes.birth)}/{self.states}"

    def next_states(self, bordered: Grid, generation: int = 0) -> Grid:
        now = bordered[1:-1, 1:-1]
        lives = self.core.next_states((bordered == 1).view(np.uint8))
        older = np.where(now == self.states - 1, 0, now + np.uint8(1))
        return np.asarray(np.where(now == 0, lives, np.where((now == 1) & (lives == 1), 1, older)), np.uint8)

    def next_planes(self, around: Around) -> Planes:
        """Step packed cells. Their digits are a counter, which goes up by one in each fading cell."""
        occupied, *digits = around.planes
        (lives,) = self.core.next_planes(around)
        has_faded = is_in(self.states - 1, around.planes)
        carry = occupied & ~(lives & around.here.centre)
        counted = []
        for digit in digits:
            counted.append((digit ^ carry) & ~has_faded)
            carry = carry & digit
        return [(occupied | lives) & ~has_faded, *counted]

    @cached_property
    def legend(self) -> Legend:
        empty, alive = "is born with", "survives with"
        if isinstance(self.core, Hensel):
            empty, alive = f"{empty} {spelt(self.core.birth)}", f"{alive} {spelt(self.core.survival)}"
        else:
            empty = (
                f"{empty} {counts_in_words(sorted(self.core.birth))}" if self.core.birth else "stays empty"
            )
            alive = (
                f"{alive} {counts_in_words(sorted(self.core.survival))}"
                if self.core.survival
                else "fades at once"
            )
        fading = "is gone next" if self.states == 3 else f"is gone after {self.states - 2} steps"
        states = CellState(Fate.STAYS_DEAD, "empty", empty), CellState(Fate.ALIVE, "alive", alive)
        return StateLegend(dict(enumerate((*states, CellState(Fate.FADING, "fading", fading)))), self.states)
