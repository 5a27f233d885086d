"""Any network as a large machine in which one beat of each lap does the work, as in the computer.

The other beats stay at rest. So each bit that is 1 is a single glider, most of the board never changes, and
HashLife has little to work out. Switches and lamps are registers too, so the machine runs by itself.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count

import numpy as np

from lifeedu.core.pattern import Pattern
from lifeedu.core.work import Work
from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.compiler import compile_network
from lifeedu.labs.circuits.lapping import Lapping
from lifeedu.labs.circuits.logic import Network, Signal
from lifeedu.labs.circuits.resting import coming_to_rest
from lifeedu.system.background import in_thread

_EXIT = "exit"  # The last region. Its gates hand every register's next state to its loop.

_PULSE = "(pulse)"  # A register whose one glider marks the beat that does the work.
_SHARE_OF_RESTING = 0.8  # Of the time that building takes.


def pulsed(network: Network, parts: Mapping[int, str]) -> Network:
    """Rewrite a network so that only the pulse's beat computes. `parts` names the part that has each gate."""
    lamps = {name: signal for name, signal in network.outputs.items() if name not in network.registers}
    new = Network((), registers=(_PULSE, *network.sources, *lamps))
    made = {node: new.source(name) for node, name in enumerate(network.sources)}

    def copy(signal: Signal) -> Signal:
        return ~made[signal.node] if signal.negated else made[signal.node]

    for part, gates in _part_by_part(network, parts):
        names = (f"{part}, part {number}" if number > 1 else part for number in count(1))
        with new.region(next(name for name in names if name not in (*new.regions, _EXIT))):
            for gate in gates:
                made[gate] = new.gate(network.nodes[gate].kind, *map(copy, network.nodes[gate].inputs))
    held = {name: network.next_state.get(name, network.source(name)) for name in network.sources}
    with new.region(_EXIT):
        pulse = new.source(_PULSE)
        new.next_state[_PULSE] = new.gate("and", pulse)
        for name, signal in (held | lamps).items():
            new.next_state[name] = new.gate("and", copy(signal), pulse)
    return new


def _part_by_part(network: Network, parts: Mapping[int, str]) -> Iterator[tuple[str, list[int]]]:
    """Put the gates in an order that can be laid out, and that keeps each part in one piece if it can."""
    waiting: dict[str, list[int]] = {}
    for gate in network.gates():
        waiting.setdefault(parts[gate], []).append(gate)
    laid = set(range(len(network.sources)))

    def ready(part: str) -> list[int]:
        found: list[int] = []
        for gate in waiting[part]:
            if all(signal.node in laid or signal.node in found for signal in network.nodes[gate].inputs):
                found.append(gate)
        return found

    while waiting:
        part = max(waiting, key=lambda part: len(ready(part)) / len(waiting[part]))
        gates = ready(part)
        yield part, gates
        laid.update(gates)
        waiting[part] = [gate for gate in waiting[part] if gate not in laid]
        if not waiting[part]:
            del waiting[part]


class PulsedMachine(Lapping):
    """A network running in gliders, a tick to each lap. Every answer is read from the cells.

    `setting_for` gives the switches for each tick, just before it starts. `answers` has, for each tick that
    is over, its outputs and what its switches and registers held.
    """

    def __init__(self, network: Network, circuit: Circuit, at_rest: Pattern) -> None:
        super().__init__(circuit, at_rest)
        self.network = network
        self.setting_for: Callable[[int], Mapping[str, int]] = lambda tick: {}
        self.answers: list[dict[str, int]] = []
        self.held: dict[str, int] = {}  # By the switches and the registers, in the tick that is under way.
        self._at_rest = at_rest
        self._lamps = [name for name in network.outputs if name not in network.registers]

    def start(self) -> None:
        """Go to the start: the machine at rest, with one glider for the pulse, and those of the switches."""
        if self.generation or self.held:
            self.board.open(self._at_rest)
        self.answers = []
        self.board.paint(self.circuit.starting_line[_PULSE], state=1)
        self._begin_tick()

    def run_towards(self, goal: int, seconds: float = math.inf) -> None:
        laps = self.laps
        super().run_towards(goal, seconds)
        if self.laps > laps:
            self.answers.append(self.held | self._read(self._lamps))
            self._begin_tick()

    def pattern(self) -> Pattern:
        """The board as a pattern for Golly, with comments that say how to read it."""
        comments = [f"A tick is {self.lap} generations. The machine runs by itself."]
        comments += [f"Switch {name} is {self.held[name]}." for name in self.network.inputs]
        for name in self._lamps:
            x, y = self.circuit.starting_line[name][0]
            comments.append(f"After a tick, lamp {name} was 1 in it if there is a glider at ({x}, {y}).")
        return replace(self.board.pattern(), comments=tuple(comments))

    def _begin_tick(self) -> None:
        setting = self.setting_for(self.laps)
        for name, value in self._read(list(self.network.inputs)).items():
            if value != setting.get(name, 0):
                self.board.paint(self.circuit.starting_line[name], state=1 - value)
        self.held = self._read(list(self.network.sources))

    def _read(self, names: list[str]) -> dict[str, int]:
        if not names:
            return {}
        gliders = np.array([self.circuit.starting_line[name] for name in names])
        return dict(zip(names, self.cells.are_alive(gliders).all(axis=1).astype(int).tolist(), strict=True))


def building(network: Network, parts: Mapping[int, str]) -> Work[PulsedMachine]:
    """Lay a network out, and put all its gliders in place. The machine has still to be started."""
    circuit = yield from in_thread(lambda: compile_network(pulsed(network, parts)))
    resting = coming_to_rest(circuit)
    try:
        while True:
            yield (next(resting) or 0) * _SHARE_OF_RESTING
    except StopIteration as done:
        at_rest = done.value
    return (yield from in_thread(lambda: PulsedMachine(network, circuit, at_rest)))
