"""A finished circuit: its cells, its switches and outputs, and what to label on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.box import Box
from lifeedu.core.pattern import Pattern
from lifeedu.core.topology import Topology
from lifeedu.labs.circuits import parts
from lifeedu.labs.circuits.logic import Network
from lifeedu.labs.circuits.streams import GLIDER_PERIOD, Stream

# Every circuit at rest repeats after this many generations. A *beat* is also one glider from each stream:
# those that travel east together. Beat n is at x = 0 in about generation 60n.
BEAT = 60
CLEARANCE = 14  # Lanes between a crossing and a gun's nose, or an eater.
_MARGIN = 12
_GUN_MOUTH = 6  # Lanes from a gun's nose back to where its wire starts.
_EATER_REACH = 6  # Lanes from where a wire ends to the middle of its eater.
_SWITCH_GAP = 4  # Extra lanes between a gun and its switch.
_INTO_THE_EATER = 2  # Lanes before the middle of a switch: no glider gets so far whole while it is off.
_BEFORE_A_CRASH = 6  # Lanes. A glider is still whole here.
_COLLISION_RADIUS = 4
_SPARE_BEATS = 2  # One rounds a time of flight up, and one is for the wait for a glider.

LandmarkKind = Literal["gun", "eater", "collision", "reflector", "memory", "rock"]


class Wire(NamedTuple):
    stream: Stream
    start: int  # Along the stream.
    end: int
    signal: int | None  # The node of the network that it carries. None is a helper stream.


class Stretch(NamedTuple):
    """A part of a stream that nothing disturbs."""

    stream: Stream
    start: int
    end: int
    is_lit: bool  # At rest, with every switch off.


class Landmark(NamedTuple):
    kind: LandmarkKind
    box: Box
    gate: int | None = None  # The node whose work is done here.
    approaches: tuple["Gauge", ...] = ()  # Of a collision: its row and its column, just before they meet.


class Switch(NamedTuple):
    """An eater in front of a gun. While it is there, the input is 0."""

    cells: Cells
    quiet: int  # A generation in which no glider is near it: the last such before beat 0 comes by.


class Cut(NamedTuple):
    """Where a tap's column leaves its signal. An eater there hides that signal from the gate."""

    column: Stream
    lane: int

    @property
    def eater(self) -> Cells:
        return _eater(self.column, self.lane)


def _eater(stream: Stream, crossing: int) -> Cells:
    return parts.target("eater", stream, crossing + CLEARANCE + _EATER_REACH).cells


class Probe(NamedTuple):
    """The place where an output is read.

    Its cells are all alive, `delay` generations after each beat, exactly when the output is 1.
    """

    cells: Cells
    delay: int = 0
    arrival: int = 0  # The generation in which they show beat 0.


class Gauge(NamedTuple):
    """The place where an input or a gate is read: the first glider of a stream, from `start` on.

    Nothing disturbs the stream there, so that glider is whole in every generation, or else it is missing.
    """

    stream: Stream
    start: int
    is_opposite: bool = False  # The stream flows while the signal is 0.

    def glider(self, generation: int) -> Cells:
        return np.asarray(self.stream.gliders(self.start, self.start + self.stream.period, generation)[0])


class AdderColumn(NamedTuple):
    """The part of an adder that does one column of a sum. Each number here is a node of the network."""

    switches: tuple[str, str]
    lamp: str
    carry: int  # What it passes on to the next column.
    gates: tuple[int, ...]
    name: str


@dataclass(eq=False)
class Circuit:
    """A network laid out as guns, eaters and reflectors. It does not run: a `Machine` runs it.

    A builder fills it in with the `add_` methods, and must finish before anything asks for `box`, which is
    worked out only once. The methods for a gun, an eater, an input and an output each take a place along a
    stream, and return where a wire would end.
    """

    network: Network
    title: str = ""
    is_as_typed: bool = False
    expression: str = ""
    numbers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # Bits to read together, highest first.
    memory: Literal["", "latch", "counter"] = ""
    lag: dict[str, int] = field(default_factory=dict)  # What an output needs beyond the time of flight.
    bodies: list[Cells] = field(default_factory=list)
    switches: dict[str, Switch] = field(default_factory=dict)
    probes: dict[str, Probe] = field(default_factory=dict)
    gauges: dict[int, Gauge] = field(default_factory=dict)  # By node. An output is read at its probe.
    columns: tuple[AdderColumn, ...] = ()  # If it is an adder, lowest first.
    wires: list[Wire] = field(default_factory=list)
    loops: list[Wire] = field(default_factory=list)  # Those of the wires that take a register round.
    landmarks: list[Landmark] = field(default_factory=list)
    stretches: list[Stretch] = field(default_factory=list)
    cuts: dict[tuple[int | None, int | None], Cut] = field(default_factory=dict)  # By signal and gate.
    run_switch: Switch | None = None  # While it is off, every register is reset.
    # For each input and register: the glider that is beat 0's 1, at x = 0, after any whole number of laps.
    starting_line: dict[str, Cells] = field(default_factory=dict)
    pixels: dict[tuple[int, int], Box] = field(default_factory=dict)  # Its display, by column and row.
    room: Box | None = None  # Its board, if that is more than its parts take up.
    lap: int = 0  # The generations from one tick of the registers to the next.

    def pattern(self, setting: Mapping[str, int]) -> Pattern:
        """The circuit's parts, with its switches set, and with no glider yet."""
        eaters = [switch.cells for name, switch in self.switches.items() if not setting.get(name)]
        if self.run_switch:
            eaters.append(self.run_switch.cells)
        return Pattern(np.concatenate([*self.bodies, *eaters]), name=self.title)

    @cached_property
    def box(self) -> Box:
        return self.room or Box.around(np.concatenate(self.bodies)).grown(_MARGIN)

    @cached_property
    def _first_nose(self) -> int:
        return min((wire.stream.place(wire.start)[0] for wire in self.wires), default=0)

    @property
    def topology(self) -> Topology:
        return Topology(self.box.width, self.box.height)

    def travel_time(self, output: str, switch: str | None = None) -> int:
        """The generations until an output is valid, after a switch is flipped or else from the start.

        It is a whole number of beats. Gliders go east at a cell in 4 generations.
        """
        return self.time_to_reach(self.probes[output].cells, switch, self.lag.get(output, 0))

    def time_to_reach(self, cells: Cells, switch: str | None = None, lag: int = 0) -> int:
        """The generations until a flip of a switch, or else the start, has surely reached these cells."""
        start = self._first_nose if switch is None else int(self.switches[switch].cells[:, 0].min())
        generations = GLIDER_PERIOD * max(int(cells[:, 0].max()) - start, 0) + lag
        return (generations // BEAT + _SPARE_BEATS) * BEAT

    @property
    def first_beat(self) -> int:
        """The first beat that finds every gun firing, and every switch still ahead of it."""
        if self.lap:  # It starts at rest, and its switches are close to x = 0.
            return _SPARE_BEATS
        return -GLIDER_PERIOD * self._first_nose // BEAT + _SPARE_BEATS

    @property
    def generations(self) -> int:
        """The generations from the start until every output is valid."""
        return max(map(self.travel_time, self.probes))

    def add_gun(self, stream: Stream, crossing: int) -> int:
        """Put a gun on a stream, just before a crossing, and return where its wire starts."""
        self.add_part("gun", parts.gun(stream, crossing - CLEARANCE))
        return crossing - CLEARANCE - _GUN_MOUTH

    def add_eater(self, stream: Stream, crossing: int) -> int:
        self.add_part("eater", _eater(stream, crossing))
        return crossing + CLEARANCE

    def add_input(self, name: str, stream: Stream, crossing: int) -> int:
        place = crossing - CLEARANCE - _EATER_REACH
        between_gliders = stream.passes(place) - BEAT // 2
        self.switches[name] = Switch(parts.target("eater", stream, place).cells, between_gliders)
        if name in self.network.inputs:
            self.gauges[self.network.inputs.index(name)] = Gauge(stream, place - _INTO_THE_EATER)
        return self.add_gun(stream, place - _SWITCH_GAP)

    def add_output(self, name: str, stream: Stream, crossing: int) -> int:
        start = crossing + CLEARANCE
        first_glider = stream.gliders(start, start + BEAT, generation=0)[0]
        place = int(stream.along(first_glider).max())
        self.probes[name] = Probe(first_glider, arrival=round(stream.passes(place) / BEAT) * BEAT)
        return place

    def add_starting_place(self, name: str, row: Stream) -> None:
        (self.starting_line[name],) = row.gliders(-row.lane - CLEARANCE, -row.lane + CLEARANCE, generation=0)

    def add_stretch(self, stream: Stream, crash: int, next_crash: int, is_lit: bool) -> None:
        self.stretches.append(Stretch(stream, crash + CLEARANCE, next_crash - CLEARANCE, is_lit))

    def add_collision(self, row: Stream, column: Stream, gate: int | None) -> None:
        x, y = row.place(column.lane)
        box = Box(x + 1, y + 1, 1, 1).grown(_COLLISION_RADIUS)
        approaches = tuple(
            Gauge(stream, other.lane - _BEFORE_A_CRASH - stream.period // 2)
            for stream, other in ((row, column), (column, row))
        )
        self.landmarks.append(Landmark("collision", box, gate, approaches))

    def add_part(self, kind: LandmarkKind, cells: Cells, gate: int | None = None) -> None:
        self.bodies.append(cells)
        self.landmarks.append(Landmark(kind, Box.around(cells), gate))
