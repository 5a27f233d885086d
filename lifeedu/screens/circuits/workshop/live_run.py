"""A design's gliders, running while it is being edited."""

from collections.abc import Collection, Mapping, Sequence

from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.feed import Feed
from lifeedu.labs.circuits.machine import Machine
from lifeedu.labs.circuits.streams import GLIDER_PERIOD
from lifeedu.labs.workshop.puzzle import Bits
from lifeedu.labs.workshop.widths import as_bits, as_numbers

_PEGBOARD_SPEED = 150  # Generations a second.
_SECONDS_TO_SETTLE = 3
_SECONDS_A_TICK = 1.5


class LiveRun:
    """A design's machine, running while the user edits the design and flips its switches.

    A circuit with registers runs tick after tick, and a flipped switch counts from the next tick. If `replay`
    gives the switches for each tick, it uses those, and then stops.
    """

    def __init__(
        self,
        circuit: Circuit,
        engine: str,
        setting: Bits,
        replay: Sequence[Bits] = (),
        flight: int = 0,
        wide: Collection[str] = (),
    ) -> None:
        self._wide = wide
        self._flight = flight  # Generations. Reflectors can make a stream longer than its pegboard.
        self.machine = Machine(circuit, engine, None if circuit.lap else as_bits(setting, wide))
        self.setting = dict(replay[0] if replay else setting)
        self._replay = replay
        self._feed = Feed(self.machine, self._setting_for) if circuit.lap else None

    @property
    def generation(self) -> int:
        return self.machine.generation

    @property
    def tick(self) -> int | None:
        """The last tick whose answer has reached the lamps, counting from 0, or None if none has."""
        return len(self._feed.answers) - 1 if self._feed and self._feed.answers else None

    @property
    def replayed_tick(self) -> int | None:
        return self.tick if self._replay else None

    @property
    def last_tick(self) -> int | None:
        """The tick at which a replay will stop."""
        return len(self._replay) - 1 if self._replay else None

    @property
    def is_over(self) -> bool:
        return self._feed is not None and self._feed.is_over

    @property
    def speed(self) -> float:
        circuit = self.machine.circuit
        if circuit.room:
            return _PEGBOARD_SPEED
        return circuit.lap / _SECONDS_A_TICK or max(circuit.generations / _SECONDS_TO_SETTLE, _PEGBOARD_SPEED)

    @property
    def settled_at(self) -> int:
        """The generation by which the streams have crossed a pegboard, or reached a drawing's lamps."""
        room = self.machine.circuit.room
        return max(room.height * GLIDER_PERIOD, self._flight) if room else self.machine.ready_at

    @property
    def lamps(self) -> Mapping[str, int | None]:
        """What each lamp and register shows. A wide lamp has its number once all its bits have settled."""
        bits = self._bits
        settled = {name: bit for name, bit in bits.items() if bit is not None}
        return {**bits, **as_numbers(settled, self._wide, self._wide)}

    @property
    def _bits(self) -> Mapping[str, int | None]:
        if self._feed:
            return (
                self._feed.answers[-1] if self._feed.answers else dict.fromkeys(self.machine.circuit.probes)
            )
        if not self.machine.circuit.room:
            return self.machine.outputs()
        is_early = self.generation < self.settled_at  # A dark lamp may only be waiting for its gliders.
        return {name: None if is_early and not lit else lit for name, lit in self.machine.lamps().items()}

    def step(self, generations: int) -> None:
        (self._feed or self.machine).step(generations)
        if self._replay and self.tick is not None:
            self.setting = dict(self._replay[self.tick])

    def take(self, setting: Bits) -> bool:
        """Set the switches without starting again. Return False if that cannot be done.

        A pegboard may be a wreck by now, and a replay sets its own switches.
        """
        if self.machine.circuit.room or self._replay:
            return False
        self.setting = dict(setting)
        if not self._feed:
            for name, value in as_bits(setting, self._wide).items():
                self.machine.set(name, value)
        return True

    def _setting_for(self, tick: int) -> Bits | None:
        if self._replay:
            return as_bits(self._replay[tick], self._wide) if tick < len(self._replay) else None
        return as_bits(self.setting, self._wide)
