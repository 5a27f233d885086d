"""The layout that the `cpu` and `gpu` engines share: a bit for each cell, inside a margin.

The margin holds copies of whatever lies beyond the edges. A cell's influence spreads one cell a
generation, so a margin 32 deep lets an engine run 32 generations with no thought of edges at all.
"""

from functools import lru_cache

import numpy as np

from lifeedu.core.arrays import Grid, Integers, Words
from lifeedu.core.bitmap import WORD
from lifeedu.core.fate import Fate, FateCounts, fate_table
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Motion, Topology

MARGIN = WORD

# The fates that take bit arithmetic to count. The rest of the population is overcrowded.
TALLIED = (Fate.LONELY, Fate.SURVIVES_EVEN, Fate.SURVIVES_ODD, Fate.BORN)


def margin_depth(topology: Topology) -> int:
    """How much of the margin is filled: on a tiny board, one copy of it."""
    return MARGIN if topology.edges == "dead" else min(MARGIN, topology.width, topology.height)


def join_table(topology: Topology, depth: int, margin: int) -> Integers:
    """(joins, 10): each join's left, top, right and bottom, then its motion, counted from the margin."""
    rows = []
    for join in topology.joins(depth):
        box = join.box.moved(margin, margin)
        motion = Motion(dx=-margin, dy=-margin).then(join.motion).then(Motion(dx=margin, dy=margin))
        rows.append([box.x, box.y, box.right, box.bottom, *motion])
    return np.array(rows, np.int64).reshape(-1, 10)


def rule_terms(table: Grid) -> Words:
    """A (2, 9) yes/no table as 18 words of all ones or all zeros, for answering it with logic gates.

    Write a cell as the binary number `2 * neighbours + alive`. Its answer is the XOR of every term
    whose own number has no bit that the cell's lacks. (This is the table's algebraic normal form.)
    """
    answers = table.T.ravel()
    terms = [sum(int(answers[part]) for part in range(18) if part & ~term == 0) % 2 for term in range(18)]
    return np.array(terms, np.uint32) * np.uint32(0xFFFFFFFF)


@lru_cache(maxsize=16)
def fate_terms(rule: Rule) -> Words:
    """(4, 18): the `rule_terms` that pick out each tallied fate."""
    return np.stack([rule_terms(fate_table(rule) == fate) for fate in TALLIED])


def fate_counts(tally: Integers, population: int) -> FateCounts:
    counts = dict(zip(TALLIED, map(int, tally), strict=True))
    return counts | {Fate.CROWDED: population - (sum(counts.values()) - counts[Fate.BORN])}
