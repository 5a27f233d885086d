"""The layout that the `cpu` and `gpu` engines share: a bit for each cell, inside a margin.

The margin holds copies of whatever lies beyond the edges. A cell's influence spreads one cell a
generation, so a margin 32 deep lets an engine run 32 generations with no thought of edges at all.
"""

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


def answer_masks(table: Grid) -> Words:
    """A (2, 9) yes/no table as 20 words of all ones or all zeros.

    Word `10 * alive + total` answers for a 3×3 block that holds `total` live cells, its centre included.
    """
    masks = np.zeros((2, 10), np.uint32)
    masks[0, :9], masks[1, 1:] = table
    return (masks * np.uint32(0xFFFFFFFF)).ravel()


def fate_masks(rule: Rule) -> Words:
    """(4, 20): the `answer_masks` that pick out each tallied fate."""
    return np.stack([answer_masks(fate_table(rule) == fate) for fate in TALLIED])


def fate_counts(tally: Integers, population: int) -> FateCounts:
    counts = dict(zip(TALLIED, map(int, tally), strict=True))
    return counts | {Fate.CROWDED: population - (sum(counts.values()) - counts[Fate.BORN])}
