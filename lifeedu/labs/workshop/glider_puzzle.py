"""A glider level: its pegboard as real cells, and testing it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from lifeedu.core.arrays import Cells
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.work import Work, finish
from lifeedu.labs.circuits import parts
from lifeedu.labs.circuits.circuit import BEAT, Circuit, Probe, Switch, Wire
from lifeedu.labs.circuits.logic import Network, Signal
from lifeedu.labs.circuits.machine import Machine
from lifeedu.labs.circuits.streams import GLIDER_PERIOD, ROW, Stream
from lifeedu.labs.workshop import pegboard
from lifeedu.labs.workshop.pegboard import HEADINGS, NOTCHES, PITCH, Layout, Leg, Part, Routes, along
from lifeedu.labs.workshop.puzzle import Bits, Fault, LevelTrial, Puzzle, Slot, Trouble
from lifeedu.life.engines.catalogue import quick_engine
from lifeedu.life.library import catalogue

# In lanes beyond a peg. With these, parts on neighbouring pegs never touch.
_GUN_NOSE = 24
_SWITCH_NOSE, _SWITCH_EATER = 14, 32
_LAMP_PROBE = -14
FENCE, _FENCE_PROBE = -10, -22  # Before the peg that is off the board.
_RIM = PITCH + 12  # Cells round the outer pegs.
_WORKING_ROOM = 5  # Cells round an eater or a Snark.
_CRASH_RADIUS = 8
_BEATS_A_PEG = 2
_SPARE_BEATS = 6


@dataclass(frozen=True)
class GliderPuzzle(Puzzle[Layout]):
    """A level in which a pupil sets guns, eaters and reflectors on pegs, among some `fixed` parts.

    A design passes if, in every row, the board settles with no wreckage, the lamps are right, and no stream
    leaves the board. The verdict always comes from running the cells.

    A fence of eaters catches whatever leaves the board. So gliders that slip out while the streams are still
    on their way do no harm, and only a stream that gets out for good is stray.
    """

    fixed: tuple[Part, ...] = ()
    allows_head_on: bool = True  # Gliders that meet head on often vanish, wherever they set off from.

    @property
    def slots(self) -> list[Slot]:
        pegs = ((x, y) for y in range(self.size[1]) for x in range(self.size[0]))
        taken = {part.at for part in self.fixed}
        return [peg for peg in pegs if pegboard.is_on_board(peg, self.size) and peg not in taken]

    @property
    def room(self) -> Box:
        return Box(0, 0, PITCH * (self.size[0] - 1) + 1, PITCH * (self.size[1] - 1) + 1).grown(_RIM)

    def routes(self, design: Layout) -> Routes:
        return pegboard.trace(self.fixed + design.pieces, self.size)

    def longest_flight(self, design: Layout) -> int:
        """The generations within which a glider has flown the longest stream, and a lamp has seen it."""
        flights: Counter[Part] = Counter()
        for leg in self.routes(design).legs:
            flights[leg.source] += (len(leg.pegs) - 1) * PITCH * GLIDER_PERIOD + BEAT
        return max(flights.values(), default=0) + BEAT

    def signal_of(self, part: Part) -> int | None:
        """The place of a switch or a lamp among the table's columns. Any other part has none."""
        return (*self.goal.inputs, *self.goal.outputs).index(part.name) if part.name else None

    def fits(self, design: Layout) -> bool:
        pegs = {part.at for part in design.pieces}
        return (
            len(pegs) == len(design.pieces)
            and pegs <= set(self.slots)
            and all(
                part.kind in self.tray and 0 <= part.dial < NOTCHES and not part.name
                for part in design.pieces
            )
        )

    def mistake(self, design: Layout) -> Fault | None:
        if not design.pieces:
            return Fault(Trouble.UNFINISHED, "First drag a part on to the board.")
        if not self.allows_head_on and (peg := self.routes(design).head_on):
            words = "Two streams meet head on here. In this level, streams may only cross."
            return Fault(Trouble.UNFINISHED, words, at=peg)
        return None

    def circuit(self, design: Layout) -> Circuit:
        routes = self.routes(design)
        lamps = {part.name: Signal(self.signal_of(part) or 0) for part in self.fixed if part.kind == "lamp"}
        circuit = Circuit(Network(self.goal.inputs, lamps), room=self.room)
        for part in self.fixed + design.pieces:
            if part.fires:
                _add_gun(circuit, part)
            elif part.kind == "rock":
                circuit.add_part("rock", _rock_at(part.at))
            else:  # With no stream of its own, it waits for one from the north-west.
                leg = routes.fed.get(part.at)
                _add_target(circuit, part, leg.stream if leg else pegboard.stream_through(part.at, ROW))
        for leg in routes.legs:
            start = along(leg.stream, leg.pegs[0], _GUN_NOSE if leg.pegs[0] == leg.source.at else 0)
            end = along(leg.stream, leg.pegs[-1], _LAMP_PROBE // 2)
            if leg in routes.exits:
                fence = parts.target("eater", leg.stream, along(leg.stream, leg.pegs[-1], FENCE))
                circuit.add_part("eater", fence.cells)
                end = along(leg.stream, leg.pegs[-1], _FENCE_PROBE)
            circuit.wires.append(Wire(leg.stream, start, end, self.signal_of(leg.source)))
        circuit.switches = {name: circuit.switches[name] for name in self.goal.inputs}
        return circuit

    def test(self, design: Layout, trial: LevelTrial) -> Work[None]:
        circuit = self.circuit(design)
        routes = self.routes(design)
        forbidden = ~_where_cells_belong(circuit, routes).words
        most_beats = _BEATS_A_PEG * sum(len(leg.pegs) for leg in routes.legs) + _SPARE_BEATS
        for row, setting in enumerate(self.goal.settings):
            machine = trial.start(circuit, setting)
            fault = yield from self._settle(machine, row, routes, forbidden, most_beats)
            if fault:
                trial.note(row, {}, fault)
            else:
                trial.note(row, *self._inspect(machine, row, routes))
            yield (row + 1) / len(self.goal.settings)

    def judge(self, design: Layout) -> Fault | None:
        if mistake := self.mistake(design):
            return mistake
        with closing(LevelTrial(lambda circuit: quick_engine(circuit.topology))) as trial:
            finish(self.test(design, trial))
        return trial.fault

    def _settle(
        self, machine: Machine, row: int, routes: Routes, forbidden: np.ndarray, most_beats: int
    ) -> Work[Fault | None]:
        """Run until a beat changes nothing. Return a fault if there is wreckage, or it never settles."""
        rocks = {part.at: _rock_at(part.at) for part in self.fixed if part.kind == "rock"}
        before = None
        for _ in range(most_beats):
            machine.step(BEAT)
            for peg, cells in rocks.items():
                if not machine.all_alive(cells):
                    return self.goal.fault(Trouble.WRECKAGE, row, "a glider hits this rock.", peg)
            now = machine.board.engine.read(machine.box).words
            if (debris := now & forbidden).any():
                peg = self._nearest_peg(Bitmap(self.room, debris).cells())
                words = self._misuse_at(peg, routes) or "a crash leaves a mess here."
                return self.goal.fault(Trouble.WRECKAGE, row, words, peg)
            if before is not None and np.array_equal(now, before):
                return None
            before = now
            yield None
        words = "the streams keep turning each other on and off, and never settle."
        return self.goal.fault(Trouble.NEVER_SETTLES, row, words)

    def _inspect(self, machine: Machine, row: int, routes: Routes) -> tuple[Bits, Fault | None]:
        """Watch one more beat, and return the lamps and any fault.

        A part that is sound is whole at some moment in each beat, so one that never is has been wrecked.
        """
        damaged = list(machine.circuit.bodies)
        gates = [(leg, _probe(leg.stream, leg.pegs[-1], _FENCE_PROBE)) for leg in routes.exits]
        strays: list[Leg] = []
        for _ in range(BEAT // GLIDER_PERIOD):
            machine.step(GLIDER_PERIOD)
            now = machine.generation % BEAT
            damaged = [cells for cells in damaged if not machine.all_alive(cells)]
            strays += [leg for leg, probe in gates if probe.delay == now and machine.all_alive(probe.cells)]
        seen = machine.lamps()
        fault = self.goal.fault_in(row, seen)
        if damaged:
            peg = self._nearest_peg(damaged[0])
            words = self._misuse_at(peg, routes) or "this part is broken."
            return {}, self.goal.fault(Trouble.WRECKAGE, row, words, peg)
        if strays and not fault:
            words = "gliders fly off the board here. Something must stop them."
            fault = self.goal.fault(Trouble.STRAY_GLIDERS, row, words, strays[0].pegs[-1])
        return seen, fault

    def _misuse_at(self, peg: Slot, routes: Routes) -> str:
        """Say why the part on a peg cannot take a stream that is aimed at it, or give "" if there is none."""
        if not any(leg.pegs[-1] == peg for leg in routes.hits):
            return ""
        if peg not in routes.fed:
            return "a stream runs into this part, which cannot stop gliders."
        kind = "lamp" if any(part.at == peg and part.kind == "lamp" for part in self.fixed) else "part"
        return f"gliders hit this {kind} on the wrong side. It takes only one stream, and two lead to it."

    def _nearest_peg(self, cells: Cells) -> Slot:
        pegs = [*self.slots, *(part.at for part in self.fixed)]
        return min(pegs, key=lambda peg: np.hypot(*(cells - np.multiply(peg, PITCH)).T).min())


def _rock_at(peg: Slot) -> Cells:
    return np.asarray(catalogue.load("pond").cells + np.multiply(peg, PITCH))


def _add_gun(circuit: Circuit, part: Part) -> None:
    stream = pegboard.stream_through(part.at, HEADINGS[part.facing], part.dial)
    nose = _SWITCH_NOSE if part.kind == "switch" else _GUN_NOSE
    circuit.add_part("gun", parts.gun(stream, along(stream, part.at, nose)))
    if part.kind == "switch":
        place = along(stream, part.at, _SWITCH_EATER)
        eater = parts.target("eater", stream, place)
        circuit.switches[part.name] = Switch(eater.cells, stream.passes(place) - BEAT // 2)


def _add_target(circuit: Circuit, part: Part, stream: Stream) -> None:
    if part.kind == "reflector":
        circuit.add_part("reflector", pegboard.snark_for(part, stream).cells)
    else:
        circuit.add_part("eater", parts.target("eater", stream, along(stream, part.at)).cells)
    if part.kind == "lamp":
        circuit.probes[part.name] = _probe(stream, part.at, _LAMP_PROBE)


def _probe(stream: Stream, peg: Slot, beyond: int) -> Probe:
    place = along(stream, peg, beyond)
    when = stream.passes(place)
    return Probe(stream.gliders(place, place, when)[0], when % BEAT)


def _where_cells_belong(circuit: Circuit, routes: Routes) -> Bitmap:
    """Mark every cell that may be alive at the start of a beat. Any other is wreckage."""
    return Bitmap.from_cells(np.concatenate([*_rightful_cells(circuit, routes)]), circuit.box)


def _rightful_cells(circuit: Circuit, routes: Routes) -> Iterator[Cells]:
    busy = [each.box.grown(_WORKING_ROOM) for each in circuit.landmarks if each.kind != "gun"]
    busy += [Box.around(switch.cells).grown(_WORKING_ROOM) for switch in circuit.switches.values()]
    for (x, y), outcome, _ in routes.crossings:
        if outcome == "vanish":
            busy.append(Box(PITCH * x + 1, PITCH * y + 1, 1, 1).grown(_CRASH_RADIUS))
    for box in busy:
        yield np.argwhere(np.ones((box.width, box.height))) + box[:2]
    for _, stream, pegs in routes.legs:
        yield stream.gliders(along(stream, pegs[0]), along(stream, pegs[-1]), generation=0).reshape(-1, 2)
    yield from circuit.bodies
