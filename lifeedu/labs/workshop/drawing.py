"""A schematic as a pupil draws it, and the logic that it stands for."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from lifeedu.labs.circuits.logic import Network, Signal, value_of
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.puzzle import Slot
from lifeedu.labs.workshop.widths import as_bits, as_numbers, bits_of

Pin = str  # A block's id and one of its pins, such as "2.out"; or the name of a switch or a lamp.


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
        self._made: dict[tuple[Block, int], Signal | None] = {}
        self._being_made: list[tuple[Block, int]] = []
        self.signals = {bit: signal for bit in (*switches, *self._outputs) if (signal := self._from(bit))}
        lamps = (bit for name in outputs for bit in bits_of(name, wide))
        network.outputs = {bit: signal for bit in lamps if (signal := self._into(bit))}
        for (block, bit), register in self._registers.items():
            network.outputs[register] = network.source(register)
            if signal := self._read(block, block.inside.outputs[f"next_{bit}"]):
                network.next_state[register] = signal

    def carried(self, setting: Mapping[str, int], state: Mapping[str, int]) -> dict[Pin, int]:
        """Work out the bit or number at each source that is finished, from the switches and the registers."""
        values = self.network.values({**as_bits(setting, self.wide), **state})
        bits = {bit: value_of(signal, values) for bit, signal in self.signals.items()}
        return as_numbers(bits, self._sources, self.wide)

    @property
    def owners(self) -> dict[int, Block]:
        """The block that each gate of the network is in. It is the first whose insides led to it."""
        return {signal.node: block for (block, _), signal in reversed(self._made.items()) if signal}

    def _into(self, sink: Pin) -> Signal | None:
        return self._from(self._wires[sink]) if sink in self._wires else None

    def _from(self, source: Pin) -> Signal | None:
        if source not in self._outputs:
            return self.network.source(source)
        block, bit = self._outputs[source]
        return self._read(block, block.inside.outputs[bit])

    def _read(self, block: Block, inner: Signal) -> Signal | None:
        signal = self._inside(block, inner.node)
        return ~signal if signal and inner.negated else signal

    def _inside(self, block: Block, node: int) -> Signal | None:
        """The signal of one node inside a block. It is None if it depends on a loose input, or on itself."""
        place = block, node
        if place in self._being_made:
            loop = self._being_made[self._being_made.index(place) :]
            self.in_a_loop += [block for block, _ in loop]
            return None
        if place not in self._made:
            self._being_made.append(place)
            self._made[place] = self._make(block, node)
            self._being_made.pop()
        return self._made[place]

    def _make(self, block: Block, node: int) -> Signal | None:
        inside = block.inside
        kind, sources = inside.nodes[node]
        if kind == "input":
            name = inside.inputs[node]
            register = self._registers.get((block, name))
            return self.network.source(register) if register else self._into(block.pin(name))
        inputs = [signal for source in sources if (signal := self._read(block, source))]
        if len(inputs) < len(sources):
            return None
        if kind == "not" and block.kind != "not":
            return ~inputs[0]  # Inside a larger block, the tap that reads it can negate it.
        return self.network.gate(kind, *inputs)
