"""A network of gates: as it was typed, or with no two nodes that compute the same thing."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Literal, NamedTuple

Kind = Literal["input", "register", "not", "and", "or", "xor", "nand", "nor", "xnor", "toggle"]

# Each of these is another gate with a NOT after it. An AND of one input is that input.
NEGATED: dict[Kind, Kind] = {"not": "and", "nand": "and", "nor": "or", "xnor": "xor"}
_OPERATORS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class Signal(NamedTuple):
    """The value of one node of a network, or its opposite. `~signal` turns one into the other."""

    node: int
    negated: bool = False

    def __invert__(self) -> Signal:
        return Signal(self.node, not self.negated)


class Node(NamedTuple):
    kind: Kind
    inputs: tuple[Signal, ...] = ()  # An `and` of nothing is the constant 1, and an `or` of nothing 0.

    @property
    def name(self) -> str:
        if self.kind == "toggle":
            return "÷2"
        if not self.inputs and self.kind in ("and", "or"):
            return "1" if self.kind == "and" else "0"
        return self.kind.upper()


@dataclass(eq=False)
class Network:
    """Inputs, registers and gates, as a list of nodes. It is logic alone, and knows nothing of gliders.

    The first nodes are the inputs, then come the registers, and each gate follows those that feed it.

    A truth table is one integer with a bit for each row. In row n, the inputs spell n in binary.
    None is worked out until it is asked for, so a network that does not merge may be of any size.
    """

    inputs: tuple[str, ...]
    outputs: dict[str, Signal] = field(default_factory=dict)
    merges: bool = False  # Whether a gate that computes nothing new is left out.
    registers: tuple[str, ...] = ()  # Each starts at 0, and after a tick holds its `next_state`.
    next_state: dict[str, Signal] = field(default_factory=dict)
    regions: dict[str, range] = field(default_factory=dict)  # The nodes of each. See `region`.
    pixels: dict[tuple[int, int], Signal] = field(default_factory=dict)  # A display: by column and row.

    def __post_init__(self) -> None:
        self.rows: int = 2 ** len(self.inputs)
        self.sources = (*self.inputs, *self.registers)
        self.nodes = [Node("input") for _ in self.inputs] + [Node("register") for _ in self.registers]

    def source(self, name: str) -> Signal:
        return Signal(self.sources.index(name))

    def gate(self, kind: Kind, *inputs: Signal) -> Signal:
        """Add a gate, and return its signal. A network that `merges` reuses any signal that is the same.

        Comparing whole truth tables finds every repeated term and every law of logic at once.
        """
        node = Node(kind, inputs)
        if not self.merges:
            return self._add(node)
        table = _result(kind, map(self.table, inputs), self._always)
        if table in self._known:
            return self._known[table]
        if table == 0:
            return ~self.gate("and")
        signal = self._add(Node("and") if table == self._always else node)
        self._known |= {table: signal, table ^ self._always: ~signal}
        return signal

    @contextmanager
    def region(self, name: str) -> Iterator[None]:
        """Name the gates that are made inside the `with`. A network with regions is laid out as written.

        It then has no hidden reset, so its registers must stay 0 while its inputs do. Each next state and
        pixel must be a gate that nothing else reads, not negated. Next states come in the registers' order.
        """
        first = len(self.nodes)
        yield
        self.regions[name] = range(first, len(self.nodes))

    def table(self, signal: Signal) -> int:
        _extend(self._tables, self.nodes[: signal.node + 1], self._always)
        return value_of(signal, self._tables, self._always)

    def values(self, sources: Mapping[str, int], always: int = 1) -> list[int]:
        """Work out the value of every node in one tick. An input or a register that is left out is 0.

        Many cases can be worked out at once, one in each bit of the values. `always` has a 1 for each.
        """
        values = [sources.get(name, 0) for name in self.sources]
        _extend(values, self.nodes, always)
        return values

    def run(self, settings: Iterable[Mapping[str, int]], always: int = 1) -> list[dict[str, int]]:
        """Work out the outputs for one setting in each tick, by logic alone."""
        state: dict[str, int] = {}
        outputs = []
        for setting in settings:
            values = self.values({**setting, **state}, always)
            outputs.append({name: value_of(signal, values, always) for name, signal in self.outputs.items()})
            state = {name: value_of(signal, values, always) for name, signal in self.next_state.items()}
        return outputs

    def setting(self, row: int) -> dict[str, int]:
        shifts = reversed(range(len(self.inputs)))  # The first input is the highest bit.
        return {name: row >> shift & 1 for name, shift in zip(self.inputs, shifts, strict=True)}

    def gates(self) -> list[int]:
        """The nodes that some output or register needs, in order."""
        ends = *self.outputs.values(), *self.next_state.values(), *self.pixels.values()
        needed = {signal.node for signal in ends}
        for node in reversed(range(len(self.nodes))):
            if node in needed:
                needed.update(signal.node for signal in self.nodes[node].inputs)
        return sorted(node for node in needed if node >= len(self.sources))

    def cone(self, node: int) -> set[int]:
        """Find a node, and every node that it depends on."""
        found = {node}
        waiting = [node]
        while waiting:
            new = {signal.node for signal in self.nodes[waiting.pop()].inputs} - found
            found |= new
            waiting += new
        return found

    @cached_property
    def _always(self) -> int:
        """The table with a 1 in every row."""
        return (1 << self.rows) - 1

    @cached_property
    def _tables(self) -> list[int]:
        assert not self.registers, "a circuit that remembers has no truth table"
        shifts = reversed(range(len(self.inputs)))
        return [sum((row >> shift & 1) << row for row in range(self.rows)) for shift in shifts]

    @cached_property
    def _known(self) -> dict[int, Signal]:
        inputs = [Signal(node, negated) for node in range(len(self.inputs)) for negated in (False, True)]
        return {self.table(signal): signal for signal in inputs}

    def _add(self, node: Node) -> Signal:
        self.nodes.append(node)
        return Signal(len(self.nodes) - 1)


def value_of(signal: Signal, values: list[int], always: int = 1) -> int:
    value = values[signal.node]
    return value ^ always if signal.negated else value


def _extend(values: list[int], nodes: list[Node], always: int) -> None:
    """Work out the nodes that have no value yet. A value is one bit, or a whole table."""
    for node in nodes[len(values) :]:
        values.append(_result(node.kind, (value_of(each, values, always) for each in node.inputs), always))


def _result(kind: Kind, inputs: Iterable[int], always: int) -> int:
    if kind in NEGATED:
        return _result(NEGATED[kind], inputs, always) ^ always
    return reduce(_OPERATORS[kind], inputs, always if kind == "and" else 0)
