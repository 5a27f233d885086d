"""The future of a node's middle, from the remembered futures of smaller nodes.

Cut the node into nine overlapping squares of half its side, and advance each. Their middles make four more
squares; advance those, and their middles are the answer. Each half takes an eighth of the side in
generations. For a shorter step, the first half stands still.
"""

import numpy as np
from numpy.typing import NDArray

from lifeedu.engines.compiled import compiled, inlined
from lifeedu.engines.hashlife.nodes import (
    FUTURE,
    NE,
    NEAR_FUTURE,
    NEAR_POWER,
    NW,
    SE,
    SW,
    UNKNOWN,
    Pool,
    Table,
    count,
    join,
    leaf,
    picture_of,
)
from lifeedu.engines.hashlife.squares import Square, Terms, middle, middle_after, square_of

Quarters = tuple[int, int, int, int]
OUT_OF_ROOM, OUT_OF_TIME = -1, -2
_SMALLEST = 4  # The level of 16×16 cells.
_PARTS = 13  # Nine squares, then four.
_NODE, _DONE = 13, 14


@inlined
def _grandchild(pool: Pool, node: int, x: int, y: int) -> int:
    return np.int64(pool[np.uint64(pool[np.uint64(node), (y & 2) + (x >> 1)]), (y & 1) * 2 + (x & 1)])  # type: ignore[return-value]


@inlined
def _one_of_nine(pool: Pool, node: int, part: int) -> Quarters:
    y = (part > 2) + (part > 5)
    x = part - 3 * y
    return (
        _grandchild(pool, node, x, y),
        _grandchild(pool, node, x + 1, y),
        _grandchild(pool, node, x, y + 1),
        _grandchild(pool, node, x + 1, y + 1),
    )


@inlined
def _square(pool: Pool, leaves: Quarters) -> Square:
    nw, ne, sw, se = leaves
    return square_of(picture_of(pool, nw), picture_of(pool, ne), picture_of(pool, sw), picture_of(pool, se))


@compiled
def _middle_now(pool: Pool, table: Table, quarters: Quarters, level: int) -> int:
    if level == _SMALLEST:
        return leaf(pool, table, middle(_square(pool, quarters)))
    nw, ne, sw, se = quarters
    return join(pool, table, pool[nw, SE], pool[ne, SW], pool[sw, NE], pool[se, NW])


@inlined
def _recall(pool: Pool, node: int, level: int, power: int) -> int:
    if node == 0 or power >= level - 2:
        return pool[np.uint64(node), FUTURE]  # type: ignore[no-any-return]
    return pool[node, NEAR_FUTURE] if pool[node, NEAR_POWER] == power else UNKNOWN


@inlined
def _remember(pool: Pool, node: int, level: int, power: int, future: int) -> None:
    if power >= level - 2:
        pool[node, FUTURE] = future
    else:
        pool[node, NEAR_FUTURE], pool[node, NEAR_POWER] = future, power


@compiled
def advance(
    pool: Pool, table: Table, root: int, top: int, power: int, terms: Terms, effort: int
) -> tuple[int, float]:
    """The middle of a root of level `top`, 2^`power` generations on; or why not, and how far it got.

    It keeps its own stack, with a row for each level, so that it can stop at any time. What it has learnt
    stays in the pool, so calling it again carries on from there.
    """
    stack = np.zeros((top + 1, 16), np.int64)
    level, stack[top, _NODE] = top, root
    while True:
        node, part = stack[level, _NODE], stack[level, _DONE]
        if count(pool) + 4 >= len(pool) or effort < 0:
            return OUT_OF_TIME if effort < 0 else OUT_OF_ROOM, _share_done(stack, level)
        if part == _PARTS:
            future = join(pool, table, stack[level, 9], stack[level, 10], stack[level, 11], stack[level, 12])
            _remember(pool, node, level, power, future)
            if level == top:
                return future, 1.0
            level += 1
            part, effort = stack[level, _DONE], effort - 1
        else:
            if part < 9:
                quarters = _one_of_nine(pool, node, part)
            else:
                first = part - 9 + (part > 10)
                quarters = (
                    stack[level, first],
                    stack[level, first + 1],
                    stack[level, first + 3],
                    stack[level, first + 4],
                )
            if part < 9 and power < level - 2:
                future = _middle_now(pool, table, quarters, level - 1)
            else:
                is_child = part < 9 and part % 2 == 0 and part != 4
                inner = (
                    pool[node, (part > 4) * 2 + (part % 6 > 0)]
                    if is_child
                    else join(pool, table, quarters[0], quarters[1], quarters[2], quarters[3])
                )
                future = _recall(pool, inner, level - 1, power)
                if future == UNKNOWN and level - 1 > _SMALLEST:
                    level -= 1
                    stack[level, _NODE], stack[level, _DONE] = inner, 0
                    continue
                if future == UNKNOWN:
                    future = leaf(
                        pool, table, middle_after(_square(pool, quarters), 1 << min(power, 2), terms)
                    )
                    _remember(pool, inner, _SMALLEST, power, future)
        stack[level, part], stack[level, _DONE] = future, part + 1


@inlined
def _share_done(stack: NDArray[np.int64], deepest: int) -> float:
    share = 0.0
    for level in range(deepest, len(stack)):
        share = (stack[level, _DONE] + share) / _PARTS
    return share


@compiled
def tally(
    pool: Pool, table: Table, root: int, top: int, questions: NDArray[np.uint64]
) -> NDArray[np.float64]:
    """For each row of rule terms, how many cells of the root's middle it picks. Empty if out of room."""
    rows, totals, used = np.zeros(len(pool), np.int32), np.zeros((len(pool), len(questions)), np.float64), 1
    stack = np.zeros(
        (top + 1, 3), np.int64
    )  # A node, its row of totals, and how many of its quarters are in.
    level, stack[top, 0], stack[top, 1] = top, root, used
    while level <= top:
        node, row, part = stack[level, 0], stack[level, 1], stack[level, 2]
        if count(pool) + 8 >= len(pool):
            return np.zeros(0)
        if level == _SMALLEST:
            square = _square(pool, (pool[node, NW], pool[node, NE], pool[node, SW], pool[node, SE]))
            for question in range(len(questions)):
                answers = middle_after(square, 1, questions[question])
                while answers:
                    answers, totals[row, question] = (
                        answers & (answers - np.uint64(1)),
                        totals[row, question] + 1,
                    )
        if level == _SMALLEST or part == 4:
            rows[node], level = row, level + 1
            continue
        first = part + (part > 1)
        inner = join(
            pool,
            table,
            _middle_now(pool, table, _one_of_nine(pool, node, first), level - 1),
            _middle_now(pool, table, _one_of_nine(pool, node, first + 1), level - 1),
            _middle_now(pool, table, _one_of_nine(pool, node, first + 3), level - 1),
            _middle_now(pool, table, _one_of_nine(pool, node, first + 4), level - 1),
        )
        if inner and rows[inner] == 0:
            level, used = level - 1, used + 1
            stack[level, 0], stack[level, 1], stack[level, 2] = inner, used, 0
            continue
        for question in range(len(questions)):
            totals[row, question] += totals[rows[inner], question]
        stack[level, 2] += 1
    return totals[1].copy()  # type: ignore[no-any-return]
