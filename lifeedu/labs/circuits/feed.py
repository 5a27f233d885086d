"""Send one setting after another through a compiled circuit, and read each answer from the cells.

Gates have no lag, so the settings can follow one another a beat apart. With registers they are a lap apart.
"""

from bisect import insort
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from operator import itemgetter

from lifeedu.core.work import Work
from lifeedu.labs.circuits.circuit import BEAT, Circuit
from lifeedu.labs.circuits.machine import Machine, settled
from lifeedu.life.engines.catalogue import check_available
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.system.background import in_thread

Bits = Mapping[str, int]


class Feed:
    """Flips a machine's switches tick by tick, and gathers each tick's outputs in `answers`.

    `setting_for` is asked about each tick just before it starts. It returns None to end the feed.
    """

    def __init__(self, machine: Machine, setting_for: Callable[[int], Bits | None]) -> None:
        self.machine = machine
        self.answers: list[dict[str, int]] = []  # One for each tick that has reached every output.
        self._setting_for = setting_for
        self._circuit = circuit = machine.circuit
        self._sent = dict(machine.setting)
        self._partial: dict[int, dict[str, int]] = {}
        self._events: list[tuple[int, Callable[[], object]]] = []  # In order of their generations.
        switches = [*circuit.switches.values(), *filter(None, [circuit.run_switch])]
        arrivals = [probe.arrival for probe in circuit.probes.values()]
        self._earliest = min([*(switch.quiet for switch in switches), *arrivals])
        if circuit.run_switch:
            self._at(0, circuit.run_switch.quiet, partial(machine.work, circuit.run_switch, on=True))
        self._at(0, self._earliest, partial(self._begin, 0))

    @property
    def generation(self) -> int:
        return self.machine.generation

    @property
    def is_over(self) -> bool:
        return not self._events

    def step(self, generations: int) -> None:
        goal = self.generation + generations
        board = self.machine.board
        while self._events and self._events[0][0] <= goal:
            when, happen = self._events.pop(0)
            board.step(when - self.generation)
            happen()
        board.step(goal - self.generation)

    def run(self) -> Work[None]:
        """Run until the feed has ended, and its last answer has been read."""
        while self._events:
            self.step(min(self.machine.batch, self._events[0][0] - self.generation))
            yield None

    def _begin(self, tick: int) -> None:
        setting = self._setting_for(tick)
        if setting is None:
            return
        for name, switch in self._circuit.switches.items():
            if setting[name] != self._sent[name]:
                self._at(tick, switch.quiet, partial(self.machine.set, name, setting[name]))
        self._sent = dict(setting)
        for name, probe in self._circuit.probes.items():
            self._at(tick, probe.arrival, partial(self._read, tick, name))
        self._at(tick + 1, self._earliest, partial(self._begin, tick + 1))

    def _read(self, tick: int, name: str) -> None:
        probes = self._circuit.probes
        values = self._partial.setdefault(tick, {})
        values[name] = self.machine.all_alive(probes[name].cells)
        if len(values) == len(probes):
            del self._partial[tick]
            self.answers.append({name: values[name] for name in probes})

    def _at(self, tick: int, for_beat_0: int, happen: Callable[[], object]) -> None:
        start = self._circuit.first_beat * BEAT + tick * (self._circuit.lap or BEAT)
        insort(self._events, (start + for_beat_0, happen), key=itemgetter(0))


def truth_table(circuit: Circuit) -> Work[list[dict[str, int]]]:
    """Find each row's inputs and outputs by running the cells.

    A compiled circuit takes the rows a beat apart. One that was made by hand takes one row at a time.
    """
    settings = list(map(circuit.network.setting, range(circuit.network.rows)))
    if not circuit.stretches:
        return [setting | settled(circuit, tuple(setting.items())) for setting in settings]
    plane = engine_for(Role.PLANE)
    yield from in_thread(partial(check_available, plane))  # It may have to be compiled.
    with closing(Machine(circuit, plane)) as machine:
        feed = Feed(machine, dict(enumerate(settings)).get)
        for _ in feed.run():
            yield len(feed.answers) / len(settings)
    return [setting | answer for setting, answer in zip(settings, feed.answers, strict=True)]
