"""Where the beat that runs the program has got to, and which of its gliders are there."""

from typing import NamedTuple

import numpy as np

from lifeedu.core.arrays import Cells, Integers
from lifeedu.labs.circuits.circuit import BEAT, CLEARANCE, Circuit, Wire
from lifeedu.labs.circuits.streams import GLIDER_PERIOD, HEADINGS, ROW, shapes
from lifeedu.life.engines.protocol import Leaps


class LoneGlider(NamedTuple):
    """A glider with none just before or behind it. It is a 1 where the machine at rest has a 0."""

    wire: Wire
    x: int
    y: int


class Collision(NamedTuple):
    x: int
    y: int
    generation: int


class Wavefront:
    """Follows the gliders that carry the computation through a large machine."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._wires = [wire for wire in circuit.wires if wire.signal is not None]
        streams = [wire.stream for wire in self._wires]
        self._headings = np.array([HEADINGS.index(stream.heading) for stream in streams])
        self._phases = np.array([stream.phase for stream in streams])
        self._lanes = np.array([stream.lane for stream in streams])
        self._starts = np.array([wire.stream.passes(wire.start) for wire in self._wires])  # Generations.
        self._ends = np.array([wire.stream.passes(wire.end) for wire in self._wires])

    def x_at(self, generation: int) -> int:
        """How far east the wavefront is in a generation.

        Among the gates, it is one upright line. Past them, it goes home round the loops.
        """
        return generation % self._circuit.lap // GLIDER_PERIOD

    def lone_gliders(self, cells: Leaps, generation: int) -> list[LoneGlider]:
        found = []
        lap = self._circuit.lap
        for time in (
            generation % lap,
            generation % lap + lap,
        ):  # A loop's last side reaches into the next lap.
            wires = np.flatnonzero((self._starts <= time) & (time < self._ends))
            gliders = self._gliders(wires, time)
            is_there = cells.are_alive(gliders).all(axis=1)
            is_followed = cells.are_alive(self._gliders(wires, time - BEAT)).all(axis=1)
            is_led = cells.are_alive(self._gliders(wires, time + BEAT)).all(axis=1)
            for number in np.flatnonzero(is_there & ~is_followed & ~is_led):
                found.append(LoneGlider(self._wires[wires[number]], *gliders[number].min(axis=0).tolist()))
        return found

    def next_collision(self, cells: Leaps, generation: int, lead: int) -> Collision | None:
        """Find where a lone glider next meets a column, at least `lead` generations from now.

        On the way home there is no such collision, and the result is None.
        """
        start_of_lap = generation - generation % self._circuit.lap
        found = []
        for wire, _, _ in self.lone_gliders(cells, generation):
            if wire.stream.heading == ROW and wire not in self._circuit.loops:
                crossing = wire.end - CLEARANCE
                found.append(
                    Collision(*wire.stream.place(crossing), start_of_lap + wire.stream.passes(crossing))
                )
        ahead = (collision for collision in found if collision.generation >= generation + lead)
        return min(ahead, key=lambda collision: collision.generation, default=None)

    def _gliders(self, wires: Integers, time: int) -> Cells:
        """The cells of one glider on each of many wires. It is `Stream.gliders`, for all at once."""
        headings = self._headings[wires]
        dx, dy = np.array(HEADINGS)[headings].T
        travelled, ages = np.divmod(time - self._phases[wires], GLIDER_PERIOD)
        corners = np.column_stack([travelled * dx, (travelled * dx - self._lanes[wires]) * dx * dy])
        return np.asarray(np.array(list(map(shapes, HEADINGS)))[headings, ages] + corners[:, None])
