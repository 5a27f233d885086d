"""What the rules with more than two states share. A cell's situation is simply its state."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.fate import Fate
from lifeedu.core.rule.interface import Legend, Rule

_MOST_SITUATIONS = 32  # Each has a sprite. Later states share the last.


class CellState(NamedTuple):
    fate: Fate
    name: str  # One word, which also heads its column in a table.
    what_next: str


class StateLegend(Legend):
    """The legend of a rule whose cells are coloured by their state, and not by what happens next."""

    def __init__(self, described: Mapping[int, CellState], states: int) -> None:
        """`described` is keyed by state. Any later states are like its last one, but ever fainter."""
        self.described = described
        self.situations = range(min(states, _MOST_SITUATIONS))
        self.fates = tuple(state.fate for state in described.values() if state.fate is not Fate.STAYS_DEAD)
        self._by_fate = {state.fate: state for state in described.values()}

    def fate_of(self, situation: int) -> Fate:
        return self.described[min(situation, max(self.described))].fate

    def name_of(self, state: int) -> str:
        last = max(self.described)
        return (
            self.described[state].name if state <= last else f"{self.described[last].name} {state - last + 1}"
        )

    def count(self, cells: Bitmap) -> list[int]:
        """Count the cells in each described state. The last count includes all later states."""
        counts = [cells.box.area - cells.population()]
        counts += [cells.holding(state).population() for state in range(1, max(self.described))]
        return [*counts, cells.box.area - sum(counts)]

    def neighbours(self, situation: int) -> int:
        return 0

    def faintness(self, situation: int) -> float:
        last = max(self.described)
        return max(situation - last, 0) / max(len(self.situations) - last, 1)

    def outcome(self, fate: Fate) -> str:
        return self._by_fate[fate].name

    def condition(self, fate: Fate) -> str:
        return self._by_fate[fate].what_next

    def explain(self, situation: int) -> str:
        fate = self.fate_of(situation)
        return f"{self.outcome(fate).capitalize()}: {self.condition(fate)}"


class ManyStates(Rule):
    """A rule with more than two states, in which a cell heeds only its neighbours in the `active` state."""

    keeps_space_empty = True

    def situations(self, bordered: Grid) -> Grid:
        return np.minimum(bordered[1:-1, 1:-1], _MOST_SITUATIONS - 1)

    def active_neighbours(self, bordered: Grid) -> Grid:
        active = (bordered == self.active).view(np.uint8)
        across = active[:, :-2] + active[:, 1:-1] + active[:, 2:]
        return np.asarray(across[:-2] + across[1:-1] + across[2:] - active[1:-1, 1:-1])
