"""The smallest case, worked out with logic gates: 16×16 cells, as four words of four rows each."""

import numpy as np
from numpy.typing import NDArray

from lifeedu.engines.compiled import compiled, inlined

_U = np.uint64
Word = np.uint64
Square = tuple[Word, Word, Word, Word]
Terms = NDArray[np.uint64]  # A rule's `packing.rule_terms`, or none for Life.


@inlined
def _spread(four_bytes: Word) -> Word:
    """Each into the low half of a 16-cell row."""
    word = (four_bytes & _U(0xFFFFFFFF) | four_bytes << _U(16) & _U(0xFFFF00000000)) & _U(0xFFFF0000FFFF)
    return (word | word << _U(8)) & _U(0x00FF00FF00FF00FF)


@inlined
def _gathered(word: Word) -> Word:
    """The middle eight cells of each of four rows."""
    word = word >> _U(4) & _U(0x00FF00FF00FF00FF)
    word = (word | word >> _U(8)) & _U(0xFFFF0000FFFF)
    return (word | word >> _U(16)) & _U(0xFFFFFFFF)


@inlined
def _beside(west: Word, east: Word, first_row: int) -> Word:
    return _spread(west >> _U(8 * first_row)) | _spread(east >> _U(8 * first_row)) << _U(8)


@inlined
def square_of(nw: Word, ne: Word, sw: Word, se: Word) -> Square:
    return _beside(nw, ne, 0), _beside(nw, ne, 4), _beside(sw, se, 0), _beside(sw, se, 4)


@inlined
def middle(square: Square) -> Word:
    return _gathered(square[1]) | _gathered(square[2]) << _U(32)


@inlined
def _add(a: Word, b: Word, c: Word) -> tuple[Word, Word]:
    return a ^ b ^ c, a & b | (a ^ b) & c


@inlined
def _next_rows(before: Word, alive: Word, after: Word, terms: Terms) -> Word:
    """Rows run into each other at their ends. That spoils only the outer cells, which are never used."""
    above, below = alive << _U(16) | before >> _U(48), alive >> _U(16) | after << _U(48)
    ones, twos = _add(above, alive, below)
    one, two = _add(ones << _U(1), above ^ below, ones >> _U(1))
    other_two, four = _add(twos << _U(1), above & below, twos >> _U(1))
    if len(terms) == 0:
        return (two ^ other_two) & ~four & (one | alive)
    digits = alive, one, two ^ other_two, four ^ two & other_two, four & two & other_two
    answer = _U(0)
    for number in range(len(terms)):
        product = terms[number]
        for place in range(5):
            product &= digits[place] if number >> place & 1 else product
        answer ^= product
    return answer


@compiled
def middle_after(square: Square, generations: int, terms: Terms) -> Word:
    """Up to four generations on."""
    a, b, c, d = square
    for _ in range(generations):
        a, b, c, d = (
            _next_rows(a, a, b, terms),
            _next_rows(a, b, c, terms),
            _next_rows(b, c, d, terms),
            _next_rows(c, d, d, terms),
        )
    return middle((a, b, c, d))
