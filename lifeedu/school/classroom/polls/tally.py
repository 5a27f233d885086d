"""A tally is what a class answered in a poll, with no names. Numbers in it are sorted into bins."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

MOST_BINS = 6
_OUTLYING = 10  # Up to one number in this many, at each end, may go in an open bin.
_LARGEST = 10**15  # No bin's name has a number beyond this.


class PollTally(NamedTuple):
    """The answers that counted in a poll, one for each pupil, and those in the poll that it asked again."""

    answers: tuple[Any, ...]
    earlier: tuple[Any, ...] | None = None


class Bin(NamedTuple):
    """A bin of a histogram holds the whole numbers from `low` to `high`. None leaves that end open."""

    low: int | None
    high: int | None

    @property
    def name(self) -> str:
        if self.low is None:
            return f"{self.high:,} or less"
        if self.high is None:
            return f"{self.low:,} or more"
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,} to {self.high:,}"

    def has(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (self.high is None or number <= self.high)

    def count_in(self, numbers: Iterable[int]) -> int:
        return sum(map(self.has, numbers))


def bins_for(numbers: Sequence[int]) -> list[Bin]:
    """Choose a few bins that hold all the numbers. The right answer has no say, so they cannot hint at it.

    A few different numbers get a bin each. Otherwise the bins are equal, and wild guesses go at the ends.

    >>> [bin.name for bin in bins_for([8, 4, 8, 9])]
    ['4', '8', '9']
    >>> [bin.name for bin in bins_for([*range(50, 70), 1000])]
    ['50 to 54', '55 to 59', '60 to 64', '65 to 69', '70 or more']
    """
    ordered = sorted(min(max(number, -_LARGEST), _LARGEST) for number in numbers)
    if len(set(ordered)) <= MOST_BINS:
        return [
            Bin(None if number == -_LARGEST else number, None if number == _LARGEST else number)
            for number in sorted(set(ordered))
        ]
    outlying = max(1, len(ordered) // _OUTLYING)
    low, high = ordered[outlying], ordered[-1 - outlying]
    for width in _round_widths():
        starts = range(low - low % width, high + 1, width)
        below = [Bin(None, starts[0] - 1)] if min(numbers) < starts[0] else []
        above = [Bin(starts[-1] + width, None)] if max(numbers) >= starts[-1] + width else []
        if len(below) + len(starts) + len(above) <= MOST_BINS:
            break
    return [*below, *(Bin(start, start + width - 1) for start in starts), *above]


def set_apart(right: Bin, bins: Sequence[Bin]) -> list[Bin]:
    """Put the right answers in a bin of their own, and cut them out of the others.

    >>> [bin.name for bin in set_apart(Bin(7, 7), [Bin(0, 4), Bin(5, 9)])]
    ['0 to 4', '5 to 6', '7', '8 to 9']
    """
    assert right.low is not None and right.high is not None
    below, above = right.low - 1, right.high + 1
    lower = (bin for bin in bins if bin.low is None or bin.low <= below)
    higher = (bin for bin in bins if bin.high is None or bin.high >= above)
    return [
        *(Bin(low, below if high is None else min(high, below)) for low, high in lower),
        right,
        *(Bin(above if low is None else max(low, above), high) for low, high in higher),
    ]


def _round_widths() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))
