"""Circuits that remember: a latch made of a loop, and counters made of semi-Snarks."""

from itertools import count

import numpy as np

from lifeedu.circuits import parts
from lifeedu.circuits.circuit import BEAT, Circuit, Probe, Wire
from lifeedu.circuits.crossbar import COLUMN_GAP, GATE_PHASE, Crossbar
from lifeedu.circuits.logic import Network, Node, Signal
from lifeedu.circuits.streams import BACK_COLUMN, BACK_ROW, COLUMN, ROW, Stream
from lifeedu.simulation import sparse

_STAGE_GAP = 56  # Lanes from one semi-Snark to the next.
# The differences of phase at which a column and a row both vanish, by the parity of their lanes.
_VANISHING = ((3, 5, 6, 7, 8), (1, 4))


def latch() -> Circuit:
    """Two NOR gates, each feeding the other. Three Snarks bring Q back round, as a column."""
    network = Network(("set", "reset"), {"q": Signal(3)})
    network.nodes += [Node("and", (~Signal(0), ~Signal(3))), Node("and", (~Signal(2), ~Signal(1)))]
    bar = Crossbar(circuit := Circuit(network, memory="latch"))
    setting, not_q = bar.input("set", 1), bar.gate(2)
    bar.tap(setting, True, not_q)
    bar.finish(setting)
    bar.column += COLUMN_GAP
    feedback_lane, first_gate = bar.column, not_q.stream
    not_q = bar.rephase(not_q, 1)
    resetting, q = bar.input("reset", 1), bar.gate(3)
    for row in (not_q, resetting):
        bar.tap(row, True, q)
        bar.finish(row)
    corner = circuit.add_output("q", q.stream, bar.column) + 40
    # The way back is stretched until its gliders arrive in step with the first gate's.
    for stretch in count():
        mirrors, wires = _way_back(q.stream, corner + 2 * stretch, first_gate.lane - 70, feedback_lane)
        column = wires[-1].stream
        lead = (column.phase - GATE_PHASE + BEAT // 2) % BEAT - BEAT // 2
        if abs(lead) in _VANISHING[(column.lane - first_gate.lane) % 2]:
            break
    for mirror in mirrors:
        circuit.add_target("reflector", mirror)
    circuit.add_collision(first_gate, column, 2)
    last = wires.pop()._replace(end=circuit.add_eater(column, first_gate.lane))
    circuit.wires += [Wire(q.stream, q.start, wires[0].stream.lane, 3), *wires, last]
    circuit.lag["q"] = 2 * BEAT + 4 * (corner - feedback_lane + q.stream.lane - first_gate.lane + 100)
    return circuit


def _way_back(stream: Stream, *corners: int) -> tuple[list[parts.Target], list[Wire]]:
    mirrors, streams = [], [stream]
    for along, heading in zip(corners, (BACK_COLUMN, BACK_ROW, COLUMN), strict=True):
        mirrors.append(parts.target("snark", streams[-1], along, heading))
        streams += filter(None, [mirrors[-1].outflow])
    lanes = [*(each.lane for each in streams), 0]
    return mirrors, [Wire(streams[n], lanes[n - 1], lanes[n + 1], 3) for n in (1, 2, 3)]


def counter(bits: int) -> Circuit:
    """A semi-Snark passes on every second glider, and remembers the odd one by moving a block."""
    names = ["q"] if bits == 1 else [f"q{bit}" for bit in range(bits)]
    network = Network(("clock",), {name: Signal(bit + 1) for bit, name in enumerate(names)})
    network.nodes += [Node("toggle", (Signal(bit),)) for bit in range(bits)]
    circuit, stream = Circuit(network, memory="counter"), Stream(ROW, 0, 0)
    start, along = circuit.add_input("clock", stream, 0), 16
    for bit, name in enumerate(names):
        part = parts.target("semi-snark", stream, along, COLUMN if stream.heading == ROW else ROW)
        assert part.outflow is not None
        # As the library has it, it is about to pass a glider on, which is a carry: it holds a 1.
        moved_block = np.setdiff1d(sparse.to_keys(part.cells), sparse.to_keys(part.after))
        circuit.probes[name] = Probe(sparse.to_cells(moved_block), stream.passes(along) + 30)
        circuit.add_target("memory", part._replace(cells=part.after), bit + 1)
        circuit.wires.append(Wire(stream, start, part.outflow.lane, bit))
        stream, start, along = part.outflow, stream.lane, stream.lane + _STAGE_GAP
    circuit.wires.append(Wire(stream, start, circuit.add_eater(stream, start + 20), bits))
    circuit.numbers = {"count": tuple(reversed(names))} if bits > 1 else {}
    return circuit
