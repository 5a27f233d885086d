"""The stepping kernel: copy a tile into the fastest cache, and run up to 32 generations on it there.

A tile is one vector wide. Its first and last words and its outer rows are margin: they go stale at
one cell a generation, and are thrown away.
"""

import numpy as np

from lifeedu.core.arrays import Words
from lifeedu.engines.compiled import compiled, inlined
from lifeedu.engines.cpu.adders import life, look_up, row_sum
from lifeedu.engines.cpu.lanes import LANES, Lanes, load, store
from lifeedu.engines.packing import MARGIN

TILE_WORDS = LANES - 2
TILE_ROWS = 384  # With its margin, 28 KB: it fits a 32 KB level-1 cache.


@inlined
def _next_generation(tile: Words, first: int, last: int, habitat: Lanes, masks: Words, is_life: bool) -> None:
    """Step some rows in place. Each row's sum is worked out once, and used three times."""
    above = row_sum(tile, (first - 1) * LANES)
    here = row_sum(tile, first * LANES)
    for at in range(first * LANES, last * LANES, LANES):
        below = row_sum(tile, at + LANES)
        alive = load(tile, at)
        following = life(alive, above, here, below) if is_life else look_up(masks, alive, above, here, below)
        store(tile, at, following & habitat)
        above, here = here, below


@compiled
def step_rows(
    board: Words,
    following: Words,
    top: int,
    bottom: int,
    generations: int,
    habitat_columns: Words,
    habitat_rows: tuple[int, int],
    masks: Words,
    is_life: bool,
) -> None:
    """Write rows `top` up to `bottom` of `following`, as they will be after some generations."""
    memory = np.empty((TILE_ROWS + 2 * MARGIN + 3) * LANES, np.uint32)
    tile = memory[LANES + (-memory.ctypes.data // 4) % LANES :]  # Begin on a cache line.
    stride = board.shape[1]
    bands = -(-(bottom - top) // TILE_ROWS)
    for band in range(bands):
        y = top + (bottom - top) * band // bands - generations
        rows = top + (bottom - top) * (band + 1) // bands + generations - y
        for x in range(0, stride - 2, TILE_WORDS):
            for row in range(rows):
                store(tile, row * LANES, load(board, (y + row) * stride + x))
            habitat = load(habitat_columns, x)
            for stale in range(1, generations + 1):
                first, last = max(stale, habitat_rows[0] - y), min(rows - stale, habitat_rows[1] - y)
                # Two calls with constants, so that each gets a loop of its own with no branch in it.
                if is_life:
                    _next_generation(tile, first, last, habitat, masks, True)
                else:
                    _next_generation(tile, first, last, habitat, masks, False)
            for row in range(generations, rows - generations):
                _keep_inside(following, (y + row) * stride + x, load(tile, row * LANES))


@inlined
def _keep_inside(board: Words, at: int, row: Lanes) -> None:
    """Store all but the first word. The last is overwritten by the next tile, or lies in the margin."""
    words = board.reshape(-1)
    neighbour = words[np.uintp(at)]
    store(board, at, row)
    words[np.uintp(at)] = neighbour
