"""Three rows of cells as three whole numbers, added up by the fast engines' full adder."""

import operator
from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.school.judging.world import World

ROWS = "top", "middle", "bottom"
_OPERATIONS = {"AND": operator.and_, "OR": operator.or_, "XOR": operator.xor}


class RowOperation(NamedTuple):
    """A row operation makes a new row from two others, in every column at once."""

    output: str
    first: str
    operation: str
    second: str


# The same five as `add` in engines/cpu/adders.py.
ADDER = (
    RowOperation("differ", "top", "XOR", "middle"),
    RowOperation("both", "top", "AND", "middle"),
    RowOperation("carry", "differ", "AND", "bottom"),
    RowOperation("twos", "both", "OR", "carry"),
    RowOperation("ones", "differ", "XOR", "bottom"),
)


def require_three_rows(world: World) -> None:
    if world.box.height != len(ROWS):
        raise LifeError("an adder needs a board of exactly three rows")


def added(world: World) -> dict[str, str]:
    """Add up a board's three rows. Give every row that goes in or is made, by name, as binary digits.

    >>> from lifeedu.core.rule import LIFE
    >>> from lifeedu.core.topology import Topology
    >>> stairs = frozenset((x, y) for x in range(4) for y in range(x))  # Its columns hold 0, 1, 2 and 3.
    >>> rows = added(World(stairs, Topology(4, 3), LIFE))
    >>> rows["twos"], rows["ones"]
    ('0011', '0101')
    """
    require_three_rows(world)
    width = world.box.width
    rows = dict.fromkeys(ROWS, 0)
    for x, y in world.alive:
        rows[ROWS[y]] |= 1 << (width - 1 - x)
    for gate in ADDER:
        rows[gate.output] = _OPERATIONS[gate.operation](rows[gate.first], rows[gate.second])
    return {name: f"{bits:0{width}b}" for name, bits in rows.items()}
