"""Choosing a lively board for a class of any size, and dealing its cells."""

from collections.abc import Collection, Sequence
from itertools import cycle, pairwise
from math import ceil, sqrt
from random import Random

import numpy as np

from lifeedu.core.arrays import Grid
from lifeedu.core.box import Box
from lifeedu.core.soup import soup
from lifeedu.school.classroom.activities.cells.game import LAST_GENERATION, bordered, run_of

_LARGEST_HAND = 4
_FEWEST_DEALT = 24  # A small class is dealt about this many cells, if its hands can hold them.
_SMALLEST_SIDE = 10  # On less, damage has no room to spread.
_CELLS_A_PUPIL = 3  # Something happens in only a third of a board, or a little more.
_DENSITY = 0.35
_SOUPS_TRIED = 20
_NEARLY_BORN = 2, 4  # Live neighbours.


def lively_board(pupils: int, random: Random) -> Grid:
    """Make a board with cells enough for a class. Of a few soups, it is the one that stays busiest."""
    side = max(_SMALLEST_SIDE, ceil(sqrt(pupils * _CELLS_A_PUPIL)))

    def fewest_changes(board: Grid) -> int:
        return min(int(np.count_nonzero(a != b)) for a, b in pairwise(run_of(board, LAST_GENERATION)))

    soups = (soup(Box(0, 0, side, side), _DENSITY, random.getrandbits(32)) for _ in range(_SOUPS_TRIED))
    return max((each.grid() for each in soups), key=fewest_changes)


def hand_size(pupils: int) -> int:
    """Say how many cells each pupil is dealt.

    >>> [hand_size(pupils) for pupils in (1, 8, 12, 30)]
    [4, 3, 2, 1]
    """
    return min(max(_FEWEST_DEALT // max(pupils, 1), 1), _LARGEST_HAND)


def deal(
    board: Grid, seats: Sequence[str], size: int, have_played: Collection[str], random: Random
) -> dict[str, tuple[int, ...]]:
    """Deal each seat a hand, at random, so that nobody can tell whose a cell is.

    Until a pupil has played, their first cell is one that is alive or is born. Other cells may also be
    near misses, or else every dead cell would be born. A cell is shared only if there are too few.
    """
    happening, near_misses = _cells_worth_asking(board)
    random.shuffle(happening)
    newcomers = [seat for seat in seats if seat not in have_played]
    hands: dict[str, list[int]] = {seat: [] for seat in seats}
    for seat, cell in zip(newcomers, cycle(happening)):
        hands[seat].append(cell)
    # There are few enough near misses for most cells to do something.
    random.shuffle(near_misses)
    needed = size * len(seats) - len(happening)
    others = happening[len(newcomers) :] + near_misses[: max(len(happening) // 3, needed)]
    random.shuffle(others)
    pile = cycle(others + happening[: len(newcomers)])
    for hand in hands.values():
        hand += (next(pile) for _ in range(size - len(hand)))
    return {seat: tuple(dict.fromkeys(hand)) for seat, hand in hands.items()}


def _cells_worth_asking(board: Grid) -> tuple[list[int], list[int]]:
    """List the cells that are alive or are born, and then the dead ones that are nearly born."""
    around = np.lib.stride_tricks.sliding_window_view(bordered(board), (3, 3)).sum(axis=(2, 3))
    is_happening = (board | run_of(board, 1)[-1]).astype(bool)
    happening = np.flatnonzero(is_happening).tolist() or list(range(board.size))  # Slips may kill a board.
    return happening, np.flatnonzero(~is_happening & np.isin(around, _NEARLY_BORN)).tolist()
