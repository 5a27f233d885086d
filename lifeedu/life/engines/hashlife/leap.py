"""A step of HashLife that is under way. It goes in strides, each a power of two generations long."""

import math
from dataclasses import dataclass

TOO_FAR = "the pattern would reach further than 2^61 cells; the board is as it was"


@dataclass
class Leap:
    generations: int
    left: int
    _highest_power: float = math.inf
    _has_run_out: bool = False  # Of memory, since the last stride.

    @property
    def next_power(self) -> int:
        lowest_bit = self.left & -self.left
        return int(min(lowest_bit.bit_length() - 1, self._highest_power))

    def take(self, power: int) -> None:
        self.left -= 2**power
        self._has_run_out = False

    def shorten(self) -> bool:
        """The memory has run out. Twice in one stride makes the strides shorter. False if none can be."""
        power = self.next_power
        if self._has_run_out:
            if power == 0:
                return False
            self._highest_power = power - 1
        self._has_run_out = True
        return True
