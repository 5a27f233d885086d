"""The kinds of block that can be wired. Each that is not free is earned in the level of the same id."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import product

from lifeedu.labs.workshop.block_kind import BlockKind
from lifeedu.labs.workshop.number_blocks import NUMBER_BLOCKS

BLOCKS = {
    "not": BlockKind("NOT", "1 when its input is 0", ("a",), "not a"),
    "and": BlockKind("AND", "1 when both inputs are 1", ("a", "b"), "a and b"),
    "or": BlockKind("OR", "1 when either input is 1, or both", ("a", "b"), "a or b"),
    "and-not": BlockKind("AND-NOT", "1 when the top input is 1 and the other 0", ("a", "b"), "a and not b"),
    "nand": BlockKind("NAND", "0 only when both inputs are 1", ("a", "b"), "a nand b"),
    "xor": BlockKind("XOR", "1 when its inputs differ", ("a", "b"), "a xor b"),
    "multiplexer": BlockKind(
        "MUX", "gives a when sel is 0, and b when it is 1", ("a", "b", "sel"), "a and not sel or b and sel"
    ),
    "majority": BlockKind(
        "Majority", "1 when two or three inputs are 1", ("a", "b", "c"), "a and b or c and (a or b)"
    ),
    "half-adder": BlockKind(
        "Half adder", "adds two bits: s is worth 1, and c is worth 2", ("a", "b"), "s = a xor b; c = a and b"
    ),
    "full-adder": BlockKind(
        "Full adder",
        "adds three bits: s is worth 1, and c is worth 2",
        ("a", "b", "cin"),
        "_x = a xor b; s = _x xor cin; c = a and b or _x and cin",
    ),
    "2-bit-adder": BlockKind(
        "2-bit adder",
        "adds two numbers, each up to 3",
        ("a1", "a0", "b1", "b0"),
        "_c = a0 and b0; _x = a1 xor b1; s2 = a1 and b1 or _x and _c; s1 = _x xor _c; s0 = a0 xor b0",
    ),
    "register": BlockKind("Register", "q is what d was one tick ago", ("d",), "q = r; next_r = d", ("r",)),
    "toggle": BlockKind(
        "Toggle", "q flips after each tick in which t is 1", ("t",), "q = r; next_r = r xor t", ("r",)
    ),
    "counter": BlockKind(
        "Counter",
        "counts the ticks in which go is 1, from 0 to 3",
        ("go",),
        "q1 = high; q0 = low; next_low = low xor go; next_high = high xor (low and go)",
        ("low", "high"),
    ),
    **NUMBER_BLOCKS,
}

_TWO_INPUT_TABLES = {"not": "1100", "and": "0001", "or": "0111", "xor": "0110", "nand": "1110"}


def can_make(kinds: Collection[str], tables: Iterable[str]) -> bool:
    """Say whether blocks of these kinds can be wired to give each of some truth tables of two inputs."""
    return _tables_from(frozenset(kinds)).issuperset(tables)


def can_replace(kinds: Collection[str], kind: str) -> bool:
    """Say whether blocks of these kinds can be wired to do the job of each gate in a block of another.

    A block for numbers stands for dozens of gates, so nothing replaces it.
    """
    if BLOCKS[kind].wide:
        return False
    inside = BLOCKS[kind].inside
    has_memory = "register" in kinds or not BLOCKS[kind].registers
    return has_memory and can_make(
        kinds, (_TWO_INPUT_TABLES[inside.nodes[gate].kind] for gate in inside.gates())
    )


@cache
def _tables_from(kinds: frozenset[str]) -> frozenset[str]:
    """Find every truth table of two inputs that these blocks can give. Larger blocks are left out."""
    blocks = [
        kind.inside
        for kind in map(BLOCKS.__getitem__, kinds)
        if len(kind.inputs) <= 2 and not (kind.registers or kind.wide)
    ]
    found = {"0011", "0101"}
    while True:
        made = {
            "".join(
                str(inside.table(output) >> int("".join(bits), 2) & 1) for bits in zip(*inputs, strict=True)
            )
            for inside in blocks
            for output in inside.outputs.values()
            for inputs in product(found, repeat=len(inside.inputs))
        }
        if made <= found:
            return frozenset(found)
        found |= made
