"""Life as logic gates. Each bit is a cell, so every gate here works on 512 cells at once."""

from lifeedu.core.arrays import Words
from lifeedu.engines.compiled import inlined
from lifeedu.engines.cpu.lanes import Lanes, load

Sum = tuple[Lanes, Lanes]  # A count from 0 to 3, as its ones digit and its twos digit.


@inlined
def choose(condition: Lanes, yes: Lanes, no: Lanes) -> Lanes:
    return (condition & (yes ^ no)) ^ no


@inlined
def add(a: Lanes, b: Lanes, c: Lanes) -> Sum:
    """A full adder. If a and b disagree, c decides the carry."""
    return a ^ b ^ c, choose(a ^ b, c, a)


@inlined
def row_sum(words: Words, at: int) -> Sum:
    """Each cell, plus its left and right neighbours."""
    centre = load(words, at)
    left = (centre << 1) | (load(words, at - 1) >> 31)
    right = (centre >> 1) | (load(words, at + 1) << 31)
    return add(left, right, centre)


@inlined
def life(alive: Lanes, above: Sum, here: Sum, below: Sum) -> Lanes:
    """B3/S23: a cell lives if its 3×3 block holds 3, or holds 4 and the cell is one of them."""
    odd, carry = add(above[0], here[0], below[0])
    two, four = add(above[1], here[1], below[1])
    one_pair = (carry ^ two) & ~four
    two_pairs = (carry ^ four) & (two ^ four)
    return choose(odd, one_pair, two_pairs & alive)


@inlined
def look_up(masks: Words, alive: Lanes, above: Sum, here: Sum, below: Sum) -> Lanes:
    """Any rule: the digits of the block's total pick one of the `packing.answer_masks`."""
    odd, carry = add(above[0], here[0], below[0])
    two, four = add(above[1], here[1], below[1])
    twos, fours, eights = carry ^ two, (carry & two) ^ four, carry & two & four
    under_four = choose(twos, _answer(masks, 2, alive, odd), _answer(masks, 0, alive, odd))
    under_eight = choose(twos, _answer(masks, 6, alive, odd), _answer(masks, 4, alive, odd))
    return choose(eights, _answer(masks, 8, alive, odd), choose(fours, under_eight, under_four))


@inlined
def _answer(masks: Words, even_total: int, alive: Lanes, odd: Lanes) -> Lanes:
    if_even = choose(alive, masks[10 + even_total], masks[even_total])
    if_odd = choose(alive, masks[11 + even_total], masks[1 + even_total])
    return choose(odd, if_odd, if_even)
