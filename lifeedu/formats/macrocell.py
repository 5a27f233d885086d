"""Golly's macrocell files: a quadtree in which equal squares are written once.

Each line is a node, numbered from 1. A leaf is an 8×8 picture; a branch is its level and the numbers of
its four quarters, with 0 for empty. A node of level k is 2^k cells a side, and the last is the root.
"""

import re
from dataclasses import dataclass, field

import numpy as np

from lifeedu.core import limits
from lifeedu.core.arrays import Cells
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern
from lifeedu.formats import grids
from lifeedu.formats.notes import Notes, hash_lines

_LEAF_LEVEL = 3
_QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"\d{1,4}(?:\s+\d{1,12}){4}", re.ASCII)
_LIVE = str.maketrans(".*", "01")


@dataclass
class Tree:
    """Lists with an entry for each node. Node 0 is empty, at every level."""

    levels: list[int] = field(default_factory=lambda: [0])
    quarters: list[tuple[int, ...]] = field(default_factory=lambda: [(0, 0, 0, 0)])
    pictures: list[int] = field(default_factory=lambda: [0])  # A leaf's cell (x, y) is bit 8y + x.
    populations: list[int] = field(default_factory=lambda: [0])

    def add(self, level: int, quarters: tuple[int, ...] = (0, 0, 0, 0), picture: int = 0) -> None:
        self.levels.append(level)
        self.quarters.append(quarters)
        self.pictures.append(picture)
        self.populations.append(picture.bit_count() + sum(self.populations[node] for node in quarters))


def read(lines: list[str]) -> Pattern | None:
    """None unless a line starts with [M2]."""
    start = next((index for index, line in enumerate(lines) if line.startswith("[M2]")), None)
    if start is None:
        return None
    notes, tree, prose = Notes(), Tree(), None
    for number, line in enumerate(map(str.strip, lines[start + 1 :]), start + 2):
        if line.startswith("#"):
            notes.read_line(line)
        elif not line:
            continue
        elif prose or not (_BRANCH.fullmatch(line) or _LEAF.fullmatch(line)):
            prose = prose or f"line {number} is {quoted(line)}, which is not a macrocell node"
            if re.match(r"[\d.*$]", line):
                raise LifeError(prose)
        elif line[0].isdigit():
            _add_branch(tree, number, notes, *map(int, line.split()))
        else:
            rows = (int("0" + row.translate(_LIVE)[::-1], 2) for row in line.split("$"))
            tree.add(_LEAF_LEVEL, picture=sum(row << 8 * y for y, row in enumerate(rows)))
    unused = set(range(1, len(tree.levels) - 1)).difference(*tree.quarters)
    if unused and not any(line.startswith("#FRAME") for line in lines):
        raise LifeError("the macrocell file is cut short: its last node does not hold the others")
    return notes.pattern(_cells(tree))


def _add_branch(tree: Tree, number: int, notes: Notes, level: int, *quarters: int) -> None:
    if level == 1:  # With more than two states, the smallest nodes list four states.
        if max(quarters) > 1 and not notes.has_history:
            raise LifeError(
                f"line {number} has cells of more than two states, which {notes.rule} does not allow"
            )
        tree.add(
            1, picture=sum((state & 1) << bit for state, bit in zip(quarters, (0, 1, 8, 9), strict=True))
        )
        return
    for node in quarters:
        if node >= len(tree.levels):
            raise LifeError(f"line {number} refers to node {node}, which does not exist")
        if node and tree.levels[node] != level - 1:
            raise LifeError(f"line {number} refers to node {node}, which has the wrong size")
    tree.add(level, quarters)


def _cells(tree: Tree) -> Cells:
    """Open every node of one level at once, down to the leaves."""
    limits.check_listed_cells(tree.populations[-1])
    found = [np.empty((0, 2), np.int64)]
    if tree.populations[-1] == 0:
        return found[0]
    level = tree.levels[-1]
    limits.check_coordinate(2 ** (level - 2))
    quarters, pictures = np.array(tree.quarters), np.array(tree.pictures, "<u8")
    occupied = np.array([population > 0 for population in tree.populations])
    nodes, corners = np.array([len(quarters) - 1]), np.array([[0, 1]]) - 2 ** (level - 1)
    while len(nodes):
        leaves = pictures[nodes] > 0
        bits = np.unpackbits(pictures[nodes[leaves]].view(np.uint8), bitorder="little")
        leaf, bit = np.divmod(np.flatnonzero(bits), 64)
        found.append(corners[leaves][leaf] + np.column_stack([bit % 8, bit // 8]))
        level -= 1
        parent, quarter = np.nonzero(occupied[quarters[nodes]])
        nodes, corners = (
            quarters[nodes[parent], quarter],
            corners[parent] + (_QUARTERS[quarter] << max(level, 0)),
        )
    return np.concatenate(found)


def write(pattern: Pattern) -> str:
    lines = ["[M2] (lifeedu)", f"#R {grids.rule_text(pattern.rule, pattern.topology)}"]
    lines += [f"#G {pattern.generation}"] * bool(pattern.generation) + hash_lines(pattern)
    return "\n".join(lines + (_nodes(pattern.cells - (0, 1)) if pattern.population else [])) + "\n"


def _nodes(cells: Cells) -> list[str]:
    """Build the tree from the leaves up, about a root centred on (0, 0)."""
    root_level = max(int(max(cells.max(), ~cells.min())).bit_length() + 1, _LEAF_LEVEL + 1)
    cells = cells + 2 ** (root_level - 1)
    places, leaf = np.unique(cells >> 3, axis=0, return_inverse=True)
    pictures = np.zeros(len(places), np.uint64)
    np.bitwise_or.at(pictures, leaf, np.uint64(1) << ((cells & 7) @ (1, 8)).astype(np.uint64))
    distinct, numbers = np.unique(pictures, return_inverse=True)
    lines, numbers = [_leaf_text(picture) for picture in distinct.tolist()], numbers + 1
    for level in range(_LEAF_LEVEL + 1, root_level + 1):
        quarter = (places & 1) @ (1, 2)
        places, parent = np.unique(places >> 1, axis=0, return_inverse=True)
        quarters = np.zeros((len(places), 4), np.int64)
        quarters[parent, quarter] = numbers
        branches, numbers = np.unique(quarters, axis=0, return_inverse=True)
        numbers += len(lines) + 1
        lines += [f"{level} {a} {b} {c} {d}" for a, b, c, d in branches.tolist()]
    return lines


def _leaf_text(picture: int) -> str:
    cells = f"{picture:064b}"[::-1].replace("0", ".").replace("1", "*")
    return "$".join(cells[start : start + 8].rstrip(".") for start in range(0, 64, 8)).rstrip("$") + "$"
