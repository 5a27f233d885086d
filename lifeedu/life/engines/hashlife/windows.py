"""Reading and writing a box of the tree, by opening all the nodes over it, a level at a time."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lifeedu.core.arrays import Cells
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.tree import LEAF_LEVEL, LEAF_SIDE, ORIGIN, corner_of
from lifeedu.life.engines.hashlife.nodes import Numbers
from lifeedu.life.engines.hashlife.store import NodeStore, Root


def box_of(level: int) -> Box:
    return Box(*corner_of(level), 1 << level, 1 << level)


def blocks_over(box: Box, level: int) -> Box:
    """Return the blocks, 2^level cells a side, that a box touches. Block (0, 0) starts at cell (0, 1)."""
    left, top = box.x - ORIGIN[0], box.y - ORIGIN[1]
    last_column = (left + box.width - 1) >> level
    last_row = (top + box.height - 1) >> level
    return Box.between(left >> level, top >> level, last_column + 1, last_row + 1)


def _layers(store: NodeStore, root: Root, box: Box, lowest: int) -> Iterator[tuple[Box, Numbers]]:
    """Yield some blocks that cover the box, and their nodes, at each level from the root's quarters down."""
    blocks = Box(-1, -1, 2, 2)
    grid = store.pool[root.node, :4].reshape(2, 2).copy()
    yield blocks, grid
    for level in range(root.level - 1, lowest, -1):
        wanted = blocks_over(box, level)
        opened = store.pool[grid[wanted.slices_in(blocks)], :4].reshape(wanted.height, wanted.width, 2, 2)
        blocks = Box(*(2 * number for number in wanted))
        grid = opened.transpose(0, 2, 1, 3).reshape(blocks.height, blocks.width)
        yield blocks, grid


def nodes_over(store: NodeStore, root: Root, box: Box, level: int) -> Numbers:
    """Return a grid of the nodes of one level over a box. The root must be higher, and cover the box."""
    blocks, grid = deque(_layers(store, root, box, level), maxlen=1).pop()  # Only the last layer is kept.
    return grid[blocks_over(box, level).slices_in(blocks)]


def _bitmap(store: NodeStore, blocks: Box, leaves: Numbers) -> Bitmap:
    bitmap = Bitmap.empty(Box(*(LEAF_SIDE * number for number in blocks)).moved(*ORIGIN))
    rows = store.pictures(leaves).view(np.uint8).reshape(blocks.height, blocks.width, LEAF_SIDE)
    bitmap.words.view(np.uint8)[:, : blocks.width] = rows.transpose(0, 2, 1).reshape(-1, blocks.width)
    return bitmap


def read(store: NodeStore, root: Root, box: Box) -> Bitmap:
    if (shared := box.overlap(box_of(root.level))).area == 0:
        return Bitmap.empty(box)
    leaves = nodes_over(store, root, shared, LEAF_LEVEL)
    return _bitmap(store, blocks_over(shared, LEAF_LEVEL), leaves).crop(box)


def are_alive(store: NodeStore, root: Root, cells: Cells) -> NDArray[np.bool_]:
    """Say whether each cell is alive, by following its own way down the tree."""
    xs, ys = np.moveaxis(cells - corner_of(root.level), -1, 0)
    nodes = np.where((xs | ys) >> root.level == 0, root.node, 0)
    for level in reversed(range(LEAF_LEVEL, root.level)):
        nodes = store.pool[nodes, 2 * (ys >> level & 1) + (xs >> level & 1)]
    bits = LEAF_SIDE * (ys % LEAF_SIDE) + xs % LEAF_SIDE
    return np.asarray(store.pictures(nodes) >> bits.astype(np.uint64) & np.uint64(1), bool)


def written(store: NodeStore, root: Root, cells: Bitmap) -> Root:
    """Return a root with the bitmap's cells written in. The old root must cover the bitmap."""
    layers = list(_layers(store, root, cells.box, LEAF_LEVEL))
    blocks, grid = layers[-1]
    patch = _bitmap(store, blocks, grid)
    patch.paste(cells)
    rows = patch.words.view(np.uint8)[:, : blocks.width].reshape(blocks.height, LEAF_SIDE, blocks.width)
    grid = store.leaves(np.ascontiguousarray(rows.transpose(0, 2, 1)).view(np.uint64)[..., 0])
    for outer, outer_grid in reversed(layers[:-1]):
        parents = Box(*(number // 2 for number in blocks))
        quarters = grid.reshape(parents.height, 2, parents.width, 2).transpose(0, 2, 1, 3)
        outer_grid[parents.slices_in(outer)] = store.join(quarters.reshape(parents.height, parents.width, 4))
        blocks, grid = outer, outer_grid
    return Root(int(store.join(grid.ravel())), root.level)
