"""Numbers as rows of signals, lowest bit first, and the small circuits that large machines are made of."""

from collections.abc import Sequence
from itertools import groupby

from lifeedu.labs.circuits.logic import Network, Signal

Number = Sequence[Signal]


def bit_names(name: str, width: int) -> list[str]:
    return [f"{name}/{bit}" for bit in range(width)]


class Gates:
    """Adds gates to a network, and makes everything out of ANDs.

    A NOT costs nothing, since a tap can read a signal either way: write it as `~signal`.
    """

    def __init__(self, network: Network) -> None:
        self.network = network

    def number(self, name: str, width: int) -> Number:
        """The bits of the input or the register that has this name."""
        return [self.network.source(bit) for bit in bit_names(name, width)]

    def remember(self, name: str, number: Number) -> None:
        """Make a register hold this number after the lap."""
        self.network.next_state.update(zip(bit_names(name, len(number)), number, strict=True))

    def all_of(self, *signals: Signal) -> Signal:
        return self.network.gate("and", *signals)

    def none_of(self, *signals: Signal) -> Signal:
        return self.all_of(*(~signal for signal in signals))

    def any_of(self, *signals: Signal) -> Signal:
        return ~self.none_of(*signals)

    def equals(self, number: Number, value: int, *also: Signal) -> Signal:
        """A signal that is 1 when the number has this value, and every signal in `also` is 1."""
        return self.all_of(*(bit if value >> place & 1 else ~bit for place, bit in enumerate(number)), *also)

    def at_least(self, number: Number, value: int) -> Signal:
        """A signal that is 1 when the number is this value or more. The value must be 1 or more.

        From the lowest bit up, a 1 in the value needs a 1 in the number too, and a 0 is beaten by a 1.
        """
        lowest = (value & -value).bit_length() - 1
        so_far = number[lowest]
        for digit, run in groupby(range(lowest + 1, len(number)), lambda place: value >> place & 1):
            bits = [number[place] for place in run]
            so_far = self.all_of(so_far, *bits) if digit else self.any_of(so_far, *bits)
        return so_far

    def choose(self, condition: Signal, if_so: Signal, if_not: Signal) -> Signal:
        return self.none_of(self.all_of(condition, ~if_so), self.none_of(condition, if_not))

    def half_add(self, a: Signal, b: Signal) -> tuple[Signal, Signal]:
        """Add two bits, and return the sum, which is a XOR b, and the carry."""
        both = self.all_of(a, b)
        return self.none_of(both, self.none_of(a, b)), both

    def full_add(self, a: Signal, b: Signal, c: Signal) -> tuple[Signal, Signal]:
        part, first_carry = self.half_add(a, b)
        total, second_carry = self.half_add(part, c)
        return total, self.any_of(first_carry, second_carry)
