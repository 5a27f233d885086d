"""Chance that can be repeated: a cell's roll comes from the seed, the generation and its place alone.

So a run can be replayed, and every engine gets the same one. Each binary digit of a roll is one bit of a
hash, whose other bits serve the 31 cells beside it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lifeedu.core.arrays import Grid
from lifeedu.core.bitmap import words_for
from lifeedu.core.rule.logic import Word

DIGITS = 16
FACES = 2**DIGITS  # A roll is below this.
_LOW_32 = 0xFFFFFFFF
_GOLDEN = 0x9E3779B9  # 2^32 over the golden ratio. Its multiples are well spread.


def stirred(word: Word) -> Word:
    """A 32-bit hash, with the constants of Chris Wellons's lowbias32."""
    word = (word ^ (word >> 16)) * 0x7FEB352D
    word = (word ^ (word >> 15)) * 0x846CA68B
    return word ^ (word >> 16)


def seed_key(seed: int) -> int:
    return int(np.random.SeedSequence(seed).generate_state(1)[0])


def luck_of(key: Word, generation: Word, row: Word, word: Word) -> Word:
    """Hash the seed's key, the generation and a place into the luck of one word of 32 cells.

    The row and the word share 32 bits, since a board is at most 2^16 rows high.
    """
    return stirred(stirred(stirred(generation) ^ key) ^ (word << 16) ^ row)


def digits_of(luck: Word) -> list[Word]:
    """Work out the binary digits of each cell's roll, the lowest first."""
    return [stirred(luck + (_GOLDEN * (place + 1) & _LOW_32)) for place in range(DIGITS)]


def is_below(digits: Sequence[Word], limit: int) -> Word:
    """Set the bit of each cell whose roll is below the limit. A higher digit overrules all lower ones."""
    below = digits[0] ^ digits[0]
    if limit >= FACES:
        return ~below
    for place, digit in enumerate(digits):
        below = ~digit | below if limit >> place & 1 else ~digit & below
    return below


def rolls_below(limits: Sequence[int], which: Grid, key: int, generation: int) -> NDArray[np.bool_]:
    """Whether each cell's roll is below the limit that `which` chooses. The first limit is 0.

    Few cells are at risk at once, and only those roll.
    """
    ys, xs = np.divmod(np.flatnonzero(which).astype(np.uint32), np.uint32(which.shape[1]))
    luck = luck_of(key, np.array([generation & _LOW_32], np.uint32), ys, xs // 32)
    places = np.arange(DIGITS, dtype=np.uint32)[:, None]
    digits = stirred(luck + (places + 1) * _GOLDEN) >> xs % 32 & 1
    below = np.zeros(which.shape, bool)
    below[ys, xs] = (digits << places).sum(axis=0) < np.array(limits)[which[ys, xs]]
    return below


def rolls(key: int, generation: int, height: int, width: int) -> NDArray[np.uint16]:
    """Roll the dice for every cell of a board."""
    rows, words = np.ogrid[:height, : words_for(width)]
    time = np.array([generation & _LOW_32], np.uint32)
    luck = luck_of(key, time, rows.astype(np.uint32), words.astype(np.uint32))
    total = np.zeros((height, width), np.uint16)
    for place, digit in enumerate(digits_of(luck)):
        total |= (
            np.unpackbits(digit.view(np.uint8), axis=1, count=width, bitorder="little").astype(np.uint16)
            << place
        )
    return total
