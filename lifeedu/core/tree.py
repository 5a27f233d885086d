"""Cells as a quadtree in which equal squares are stored once, so that a vast pattern can be small."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lifeedu.core import limits
from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box

LEAF_LEVEL = 3
TOP_LEVEL = limits.COORDINATE.bit_length()
ORIGIN = 0, 1  # Nodes of every level have a corner here, as in Golly.
_QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


def corner_of(level: int) -> tuple[int, int]:
    """Where Golly puts a root's top-left cell."""
    return -(1 << level - 1), 1 - (1 << level - 1)


@dataclass(frozen=True, eq=False)
class Tree:
    """A node of level k is 2^k cells a side. Node 0 is empty at every level, and no other is.

    A branch comes after its four quarters, and the last node is the root. A leaf has no quarters, but a
    picture, in which cell (x, y) is bit 8y + x.
    """

    quarters: NDArray[np.int32]  # (nodes, 4): north-west, north-east, south-west, south-east
    pictures: NDArray[np.uint64]
    level: int

    @staticmethod
    def from_cells(cells: Cells) -> Tree:
        """From the leaves up, a level at a time."""
        if len(cells) == 0:
            return Tree(np.zeros((1, 4), np.int32), np.zeros(1, np.uint64), LEAF_LEVEL + 1)
        cells = cells - ORIGIN
        top = max(int(max(cells.max(), ~cells.min())).bit_length() + 1, LEAF_LEVEL + 1)
        cells = cells + (1 << top - 1)
        places, leaf = _distinct(cells >> 3)
        pictures = np.zeros(len(places), np.uint64)
        np.bitwise_or.at(pictures, leaf, np.uint64(1) << ((cells & 7) @ (1, 8)).astype(np.uint64))
        leaves, numbers = np.unique(pictures, return_inverse=True)
        layers, numbers = [np.zeros((1 + len(leaves), 4), np.int64)], numbers + 1
        for _ in range(LEAF_LEVEL, top):
            quarter = (places & 1) @ (1, 2)
            places, parent = _distinct(places >> 1)
            quarters = np.zeros((len(places), 4), np.int64)
            quarters[parent, quarter] = numbers
            branches, numbers = _distinct(quarters)
            numbers += sum(map(len, layers))
            layers.append(branches)
        nodes = np.concatenate(layers).astype(np.int32)
        return Tree(nodes, np.pad(leaves, (1, len(nodes) - 1 - len(leaves))), top)

    @property
    def nbytes(self) -> int:
        return self.quarters.nbytes + self.pictures.nbytes

    def population(self) -> int:
        return self._population

    @cached_property
    def _population(self) -> int:
        """In Python's own integers, which have no limit."""
        counts: list[int] = np.bitwise_count(self.pictures).tolist()
        for node, (nw, ne, sw, se) in enumerate(self.quarters.tolist()):
            counts[node] += counts[nw] + counts[ne] + counts[sw] + counts[se]
        return counts[-1]

    @cached_property
    def box(self) -> Box:
        if len(self.quarters) == 1:
            return Box(0, 0, 0, 0)
        (x, y), side = corner_of(self.level), 1 << self.level
        left, right, top, bottom = (self._margin(axis, end) for axis in (0, 1) for end in (0, 1))
        return Box.between(x + left, y + top, x + side - right, y + side - bottom)

    def cells(self) -> Cells:
        """Open every node of one level at once, down to the leaves."""
        limits.check_listed_cells(self.population())
        nodes, corners = np.array([len(self.quarters) - 1]), np.array([corner_of(self.level)])
        for level in reversed(range(LEAF_LEVEL, self.level)):
            parent, quarter = np.nonzero(self.quarters[nodes])
            nodes, corners = (
                self.quarters[nodes[parent], quarter],
                corners[parent] + (_QUARTERS[quarter] << level),
            )
        bits = np.unpackbits(self.pictures[nodes].view(np.uint8), bitorder="little")
        leaf, bit = np.divmod(np.flatnonzero(bits), 64)
        return np.asarray(corners[leaf] + np.column_stack([bit % 8, bit // 8]))

    def levels(self) -> list[int]:
        """Of each node."""
        levels = [0]
        for quarters in self.quarters[1:].tolist():
            levels.append(levels[max(quarters)] + 1 if any(quarters) else LEAF_LEVEL)
        return levels

    def has_same_cells(self, other: Tree) -> bool:
        builder, level = TreeBuilder(), max(self.level, other.level)
        return builder.include(self, level) == builder.include(other, level)

    def _margin(self, axis: int, end: int) -> int:
        """The empty rows or columns at one side: follow the nodes that are nearest to it."""
        nodes, margin, is_near = np.array([len(self.quarters) - 1]), 0, _QUARTERS[:, axis] == end
        for level in reversed(range(LEAF_LEVEL, self.level)):
            near, far = self.quarters[nodes][:, is_near], self.quarters[nodes][:, ~is_near]
            nodes, margin = (
                (np.unique(near), margin) if near.any() else (np.unique(far), margin + (1 << level))
            )
        merged = np.bitwise_or.reduce(self.pictures[nodes], keepdims=True)
        lines = np.unpackbits(merged.view(np.uint8), bitorder="little").reshape(8, 8).max(axis=axis)
        return margin + int(np.argmax(lines[::-1] if end else lines))


def _distinct(rows: Cells) -> tuple[Cells, NDArray[np.intp]]:
    """As `np.unique` along an axis, which is several times slower."""
    order = np.lexsort(rows.T)
    is_new = np.concatenate([[True], np.diff(rows[order], axis=0).any(axis=1)])
    numbers = np.empty(len(rows), np.intp)
    numbers[order] = np.cumsum(is_new) - 1
    return rows[order][is_new], numbers


class TreeBuilder:
    """Makes nodes one at a time. Equal ones get the same number."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, ...], int] = {(0, 0, 0, 0, 0): 0}

    def leaf(self, picture: int) -> int:
        return self._numbers.setdefault((0, 0, 0, 0, picture), len(self._numbers))

    def branch(self, *quarters: int) -> int:
        return self._numbers.setdefault((*quarters, 0), len(self._numbers))

    def include(self, tree: Tree, level: int) -> int:
        """The number of a node of that level with the tree in its middle."""
        numbers = [0]
        for quarters, picture in zip(tree.quarters[1:].tolist(), tree.pictures[1:].tolist(), strict=True):
            numbers.append(
                self.leaf(picture) if picture else self.branch(*(numbers[node] for node in quarters))
            )
        parts = [numbers[node] for node in tree.quarters[-1]]
        for _ in range(tree.level, level):
            parts = [
                self.branch(*(part * (place == 3 - quarter) for place in range(4)))
                for quarter, part in enumerate(parts)
            ]
        return self.branch(*parts)

    def tree(self, root: int, level: int) -> Tree:
        """Only the nodes under the root."""
        nodes, needed = list(self._numbers), {0, root}
        for node in range(root, 0, -1):
            if node in needed:
                needed.update(nodes[node][:4])
        kept = sorted(needed)
        fields = np.array([nodes[node] for node in kept], np.uint64)
        quarters = np.searchsorted(kept, fields[:, :4].astype(np.int64))
        return Tree(quarters.astype(np.int32), fields[:, 4].copy(), level)
