"""A wire carries one bit. A *wide* one carries four, which spell a number from 0 to 15."""

from collections.abc import Collection, Iterable, Mapping

from lifeedu.labs.circuits.numbers import bit_names

WIDE = 4


def bits_of(name: str, wide: Collection[str]) -> list[str]:
    """Name the bits of a pin, the lowest first, as a network knows them.

    >>> bits_of("a", {"a"}), bits_of("go", {"a"})
    (['a/0', 'a/1', 'a/2', 'a/3'], ['go'])
    """
    return bit_names(name, WIDE) if name in wide else [name]


def as_bits(numbers: Mapping[str, int], wide: Collection[str]) -> dict[str, int]:
    return {
        bit: value >> place & 1
        for name, value in numbers.items()
        for place, bit in enumerate(bits_of(name, wide))
    }


def as_numbers(bits: Mapping[str, int], names: Iterable[str], wide: Collection[str]) -> dict[str, int]:
    """Read each of these pins whose bits are there.

    >>> as_numbers(as_bits({"a": 13, "go": 1}, {"a"}), ["a", "go", "loose"], {"a"})
    {'a': 13, 'go': 1}
    """
    known = (name for name in names if all(bit in bits for bit in bits_of(name, wide)))
    return {name: sum(bits[bit] << place for place, bit in enumerate(bits_of(name, wide))) for name in known}
