"""A step of HashLife that is under way. It goes in strides, each a power of two generations long."""

import math
from dataclasses import dataclass

TOO_FAR = "the pattern would reach further than 2^61 cells; the board is as it was"


@dataclass
class Leap:
    """A step of `generations`, of which `left` are still to go. It chooses the length of each stride."""

    generations: int
    left: int
    _highest_power: float = math.inf
    _has_run_out: bool = False  # Whether the memory has run out since the last stride.

    @property
    def next_power(self) -> int:
        lowest_bit = self.left & -self.left
        return int(min(lowest_bit.bit_length() - 1, self._highest_power))

    def take(self, power: int) -> None:
        self.left -= 2**power
        self._has_run_out = False

    def shorten(self) -> bool:
        """Note that the memory has run out, and say whether it is worth trying again.

        The second time in one stride, the strides are halved. A stride of one generation cannot be, so then
        the answer is no.
        """
        power = self.next_power
        if self._has_run_out:
            if power == 0:
                return False
            self._highest_power = power - 1
        self._has_run_out = True
        return True
