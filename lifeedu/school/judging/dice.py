"""Chance that can be repeated, for worksheets, fresh boards and the order of choices."""

import random
from collections.abc import Sequence
from typing import TypeVar

from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.topology import Topology
from lifeedu.school.judging.world import World, cells_in

Thing = TypeVar("Thing")


class Dice:
    """Dice make random choices, and the same seed always gives the same ones.

    They use only `random()`, the one call whose results Python keeps from version to version.

    >>> Dice("Ada").between(1, 1000) == Dice("Ada").between(1, 1000)
    True
    """

    def __init__(self, seed: str) -> None:
        self._source = random.Random(seed)

    def between(self, low: int, high: int) -> int:
        return low + int(self._source.random() * (high - low + 1))

    def some(self, things: Sequence[Thing], count: int) -> list[Thing]:
        return sorted(things, key=lambda _: self._source.random())[:count]

    def one(self, things: Sequence[Thing]) -> Thing:
        return self.some(things, 1)[0]

    def board(self, side: int, count: int, margin: int = 1, edges: str = "dead", rule: Rule = LIFE) -> World:
        """Deal `count` live cells, `margin` clear of the edges, such that some are born and some die."""
        empty = World(frozenset(), Topology(side, side, edges), rule)
        while True:
            world = empty.holding(self.some(cells_in(empty.box.grown(-margin)), count))
            following = world.after(1).alive
            born = following - world.alive
            dying = world.alive - following
            if born and dying:
                return world
