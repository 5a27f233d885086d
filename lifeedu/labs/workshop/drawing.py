"""A schematic as a pupil draws it, and the logic that it stands for."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from lifeedu.core.errors import LifeError
from lifeedu.labs.circuits.logic import Network, Signal, value_of
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.puzzle import Slot
from lifeedu.labs.workshop.widths import as_bits, as_numbers, bits_of

Pin = str  # A block's id and one of its pins, such as "2.out"; or the name of a switch or a lamp.
_Place = tuple[str, int]  # A block's id, and a node inside it.


@dataclass(frozen=True)
class Block:
    id: str
    kind: str
    at: Slot
    setting: str = ""  # For a kind that can be set. With none, it has its kind's usual one.
    label: str = ""  # The pupil's own name for it.

    @property
    def inside(self) -> Network:
        return BLOCKS[self.kind].inside_for(self.setting)

    @property
    def text(self) -> str:
        """The setting that it works by."""
        return self.setting or BLOCKS[self.kind].usual_setting

    @property
    def error(self) -> LifeError | None:
        """What is wrong with its setting. Such a block has no `inside`."""
        try:
            BLOCKS[self.kind].inside_for(self.setting)
        except LifeError as error:
            return error
        return None

    def pin(self, name: str) -> Pin:
        return f"{self.id}.{name}"

    @property
    def inputs(self) -> list[Pin]:
        return list(map(self.pin, BLOCKS[self.kind].inputs))

    @property
    def outputs(self) -> list[Pin]:
        return list(map(self.pin, BLOCKS[self.kind].outputs))


@dataclass(frozen=True)
class Drawing:
    pieces: tuple[Block, ...] = ()
    wires: dict[Pin, Pin] = field(default_factory=dict)  # For each input or lamp, the pin that feeds it.

    @property
    def wide_pins(self) -> set[Pin]:
        return {block.pin(name) for block in self.pieces for name in BLOCKS[block.kind].wide}

    @property
    def spare_id(self) -> str:
        taken = {block.id for block in self.pieces}
        return next(str(number) for number in count(1) if str(number) not in taken)

    def wired(self, source: Pin, sink: Pin) -> Drawing:
        return replace(self, wires=self.wires | {sink: source})

    def unwired(self, sink: Pin) -> Drawing:
        return replace(self, wires={other: source for other, source in self.wires.items() if other != sink})

    def with_pieces(self, pieces: tuple[Block, ...]) -> Drawing:
        """Return the drawing with these blocks. A block that has gone takes its wires with it."""
        kept = {block.id for block in pieces}
        gone = {pin for old in self.pieces if old.id not in kept for pin in (*old.inputs, *old.outputs)}
        wires = {sink: source for sink, source in self.wires.items() if gone.isdisjoint((sink, source))}
        return Drawing(pieces, wires)


class Logic:
    """The network of as much of a drawing as is finished. Its registers are outputs too, to be read.

    A network knows only single bits, so here a wide pin is four pins, named as `bits_of` names them. `wide`
    lists the wide switches and lamps.
    """

    def __init__(
        self, drawing: Drawing, inputs: tuple[str, ...], outputs: tuple[str, ...], wide: Collection[str] = ()
    ) -> None:
        self.wide = wide = {*wide, *drawing.wide_pins}
        kinds = [(block, BLOCKS[block.kind]) for block in drawing.pieces]
        owned = [
            (block, bit)
            for block, kind in kinds
            for name in kind.registers
            for bit in bits_of(name, kind.wide)
        ]
        self._registers = {each: f"reg {number}" for number, each in enumerate(owned, 1)}
        switches = tuple(bit for name in inputs for bit in bits_of(name, wide))
        self.network = network = Network(switches, registers=tuple(self._registers.values()))
        self.in_a_loop: list[Block] = []  # One with no register in it.
        self._wires = {
            sink_bit: source_bit
            for sink, source in drawing.wires.items()
            for sink_bit, source_bit in zip(bits_of(sink, wide), bits_of(source, wide), strict=True)
        }
        self._outputs = {
            block.pin(bit): (block, bit)
            for block, kind in kinds
            for name in kind.outputs
            for bit in bits_of(name, kind.wide)
        }
        self._sources = [*inputs, *(pin for block in drawing.pieces for pin in block.outputs)]
        self._blocks = {block.id: block for block in drawing.pieces}
        self._insides = {block.id: block.inside for block in drawing.pieces if not block.error}
        self._made: dict[_Place, Signal | None] = {}
        self.signals = {bit: signal for bit in (*switches, *self._outputs) if (signal := self._from(bit))}
        lamps = (bit for name in outputs for bit in bits_of(name, wide))
        network.outputs = {bit: signal for bit in lamps if (signal := self._into(bit))}
        for (block, bit), register in self._registers.items():
            network.outputs[register] = network.source(register)
            if signal := self._output(block, f"next_{bit}"):
                network.next_state[register] = signal

    def carried(self, setting: Mapping[str, int], state: Mapping[str, int]) -> dict[Pin, int]:
        """Work out the bit or number at each source that is finished, from the switches and the registers."""
        values = self.network.values({**as_bits(setting, self.wide), **state})
        bits = {bit: value_of(signal, values) for bit, signal in self.signals.items()}
        return as_numbers(bits, self._sources, self.wide)

    @property
    def owners(self) -> dict[int, Block]:
        """The block that each gate of the network is in. It is the first whose insides led to it."""
        return {signal.node: self._blocks[id] for (id, _), signal in reversed(self._made.items()) if signal}

    def _into(self, sink: Pin) -> Signal | None:
        return self._from(self._wires[sink]) if sink in self._wires else None

    def _from(self, source: Pin) -> Signal | None:
        if source not in self._outputs:
            return self.network.source(source)
        return self._output(*self._outputs[source])

    def _output(self, block: Block, bit: str) -> Signal | None:
        if block.id not in self._insides:
            return None
        inner = self._insides[block.id].outputs[bit]
        self._make_from((block.id, inner.node))
        return self._read(block.id, inner)

    def _read(self, id: str, inner: Signal) -> Signal | None:
        """A signal inside a block. It is None if it depends on a loose input, a bad setting or itself."""
        signal = self._made.get((id, inner.node))
        return ~signal if signal and inner.negated else signal

    def _make_from(self, end: _Place) -> None:
        """Make a node, after all that feed it. A chain of blocks is too deep for recursion."""
        path = {} if end in self._made else {end: iter(self._feeders(end))}
        while path:
            place = next(reversed(path))
            if (feeder := next(path[place], None)) is None:
                del path[place]
                self._made[place] = self._make(place)
                continue
            earlier = feeder[0], feeder[1].node
            if earlier in path and not self.in_a_loop:
                loop = list(path)[list(path).index(earlier) :]
                self.in_a_loop = [self._blocks[id] for id in dict(loop)]
            elif earlier not in path and earlier not in self._made:
                path[earlier] = iter(self._feeders(earlier))

    def _feeders(self, place: _Place) -> list[tuple[str, Signal]]:
        """List what a node reads, in its own block or along a wire: each block's id, and a signal in it."""
        id, node = place
        inside = self._insides[id]
        if inside.nodes[node].kind != "input":
            return [(id, source) for source in inside.nodes[node].inputs]
        source = self._wires.get(self._blocks[id].pin(inside.inputs[node]), "")
        if source not in self._outputs:
            return []
        other, bit = self._outputs[source]
        return [(other.id, self._insides[other.id].outputs[bit])] if other.id in self._insides else []

    def _make(self, place: _Place) -> Signal | None:
        id, node = place
        block, inside = self._blocks[id], self._insides[id]
        kind = inside.nodes[node].kind
        read = [self._read(*feeder) for feeder in self._feeders(place)]
        inputs = [signal for signal in read if signal]
        if len(inputs) < len(read):
            return None
        if kind == "input":
            name = inside.inputs[node]
            if register := self._registers.get((block, name)):
                return self.network.source(register)
            return inputs[0] if inputs else self._into(block.pin(name))
        if kind == "not" and block.kind != "not":
            return ~inputs[0]  # Inside a larger block, the tap that reads it can negate it.
        return self.network.gate(kind, *inputs)
