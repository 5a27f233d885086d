"""A pattern on the infinite plane, as a sorted list of live cells. Its cost follows the population alone."""

import numpy as np

from lifeedu.core.arrays import Cells, Grid, Integers
from lifeedu.core.rule import LifeLike, Rule

REACH = 2**30  # Cells must stay this near the origin, so that a cell fits one number.
_ROW = 2**32
_BLOCK = np.array([dy * _ROW + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)], np.int64)


def to_keys(cells: Cells) -> Integers:
    """Turn each cell into one number, its *key*. Keys sort in reading order."""
    return np.asarray(cells[:, 1].astype(np.int64) * _ROW + cells[:, 0])  # A browser's numpy prefers 32 bits.


def to_cells(keys: Integers) -> Cells:
    ys, xs = np.divmod(keys + _ROW // 2, _ROW)
    return np.column_stack([xs - _ROW // 2, ys])


def next_generation(keys: Integers, rule: Rule) -> Integers:
    """Return the next generation's keys. The rule must keep empty space empty.

    Each live cell casts a vote for all nine cells of its 3×3 block, and the votes give the neighbour counts.
    """
    if not isinstance(rule, LifeLike):
        return next_with_states(keys, np.ones(len(keys), np.uint8), rule)[0]
    places, votes = np.unique((keys + _BLOCK[:, None]).ravel(), return_counts=True)
    alive = np.zeros(len(places), np.intp)
    alive[np.searchsorted(places, keys)] = 1
    return np.asarray(places[rule.table[alive, votes - alive] == 1])


def next_with_states(keys: Integers, states: Grid, rule: Rule) -> tuple[Integers, Grid]:
    """Return the next generation's keys and states, under any rule with no chance in it.

    The 3×3 blocks of all the cells that may change are laid side by side, and stepped as one grid.
    """
    if len(keys) == 0:
        return keys, states
    places = np.unique(keys + _BLOCK[:, None])
    around = places[:, None] + _BLOCK.reshape(3, 1, 3)
    found = np.minimum(np.searchsorted(keys, around), len(keys) - 1)
    blocks = np.where(keys[found] == around, states[found], np.uint8(0))
    following = rule.next_states(blocks.reshape(3, -1))[0, ::3]
    return places[following > 0], following[following > 0]


def islands(keys: Integers, reach: int) -> list[Integers]:
    """Split sorted keys into groups, linking any two cells that are within `reach` of each other."""
    if len(keys) == 0:
        return []
    links = []
    for step in (dy * _ROW + dx for dy in range(reach + 1) for dx in range(-reach, reach + 1)):
        found = np.minimum(np.searchsorted(keys, keys + step), len(keys) - 1)
        linked = np.flatnonzero(keys[found] == keys + step)
        links.append(np.stack([linked, found[linked]]))
    first, second = np.concatenate(links, axis=1)
    leader = np.arange(len(keys))
    while (apart := leader[first] != leader[second]).any():
        ends = leader[first[apart]], leader[second[apart]]
        leader[np.maximum(*ends)] = np.minimum(*ends)
        while (leader != leader[leader]).any():
            leader = leader[leader]
    order = np.argsort(leader, kind="stable")
    return np.split(keys[order], np.flatnonzero(np.diff(leader[order])) + 1)
