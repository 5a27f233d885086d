"""A schematic as a pupil draws it, and the logic that it stands for."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import count

from lifeedu.labs.circuits.logic import Network, Signal
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.puzzle import Slot

Pin = str  # A block's id and one of its pins, such as "2.out"; or the name of a switch or a lamp.


@dataclass(frozen=True)
class Block:
    id: str
    kind: str
    at: Slot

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
    """The network of as much of a drawing as is finished. Its registers are outputs too, to be read."""

    def __init__(self, drawing: Drawing, inputs: tuple[str, ...], outputs: tuple[str, ...]) -> None:
        owned = [(block, name) for block in drawing.pieces for name in BLOCKS[block.kind].registers]
        self._registers = {each: f"reg {number}" for number, each in enumerate(owned, 1)}
        self.network = network = Network(inputs, registers=tuple(self._registers.values()))
        self.in_a_loop: list[Block] = []  # One with no register in it.
        self._wires = drawing.wires
        self._outputs = {
            block.pin(name): (block, name) for block in drawing.pieces for name in BLOCKS[block.kind].outputs
        }
        self._made: dict[tuple[Block, int], Signal | None] = {}
        self._being_made: list[tuple[Block, int]] = []
        self.signals = {pin: signal for pin in (*inputs, *self._outputs) if (signal := self._from(pin))}
        network.outputs = {name: signal for name in outputs if (signal := self._into(name))}
        for (block, name), register in self._registers.items():
            network.outputs[register] = network.source(register)
            if signal := self._inside(block, BLOCKS[block.kind].inside.outputs[f"next_{name}"].node):
                network.next_state[register] = signal

    def _into(self, sink: Pin) -> Signal | None:
        return self._from(self._wires[sink]) if sink in self._wires else None

    def _from(self, source: Pin) -> Signal | None:
        if source not in self._outputs:
            return self.network.source(source)
        block, name = self._outputs[source]
        return self._inside(block, BLOCKS[block.kind].inside.outputs[name].node)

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
        inside = BLOCKS[block.kind].inside
        kind, sources = inside.nodes[node]
        if kind == "input":
            name = inside.inputs[node]
            register = self._registers.get((block, name))
            return self.network.source(register) if register else self._into(block.pin(name))
        inputs = [signal for source in sources if (signal := self._inside(block, source.node))]
        if len(inputs) < len(sources):
            return None
        if kind == "not" and block.kind != "not":
            return ~inputs[0]  # Inside a larger block, the tap that reads it can negate it.
        return self.network.gate(kind, *inputs)
