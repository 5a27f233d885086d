"""A gate level: its drawing is compiled to gliders as it is drawn. A small one is tested in them."""

from dataclasses import dataclass

from lifeedu.core import limits
from lifeedu.core.errors import sentence
from lifeedu.core.work import Work
from lifeedu.labs.circuits.and_gates import and_gates
from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.compiler import compile_network
from lifeedu.labs.circuits.feed import Feed
from lifeedu.labs.circuits.logic import Network
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing, Logic, Pin
from lifeedu.labs.workshop.hidden_cases import first_difference
from lifeedu.labs.workshop.puzzle import Bits, Fault, LevelGoal, LevelTrial, Puzzle, Slot, Trouble
from lifeedu.labs.workshop.widths import as_bits, as_numbers, bits_of

LONGEST_LABEL = 24
# A test in gliders takes about a second at these sizes, in AND gates. A larger drawing is tested by logic.
_GATES_IN_A_TEST = 20
_GATES_WITH_REGISTERS = 48  # HashLife runs these, and it is quicker.
_REGISTERS_IN_A_TEST = 4
_LOOP_BREAKERS = {"wide-register": "Put a Delay in the loop.", "register": "Put a register in the loop."}
_LOOP = "The wire into the ringed dot makes a loop: a gate’s output comes back to its input."


@dataclass(frozen=True)
class WiringPuzzle(Puzzle[Drawing]):
    # Where the table shows only some cases, a design must agree with this one in the others too.
    reference: Drawing | None = None

    def goal_for(self, design: Drawing) -> LevelGoal:
        """Give the table that a design is tested against. A processor's depends on its program."""
        return self.goal

    @property
    def slots(self) -> list[Slot]:
        return [(x, y) for x in range(self.size[0]) for y in range(self.size[1])]

    def sources(self, design: Drawing) -> list[Pin]:
        return [*self.goal.inputs, *(pin for block in design.pieces for pin in block.outputs)]

    def sinks(self, design: Drawing) -> list[Pin]:
        return [*(pin for block in design.pieces for pin in block.inputs), *self.goal.outputs]

    def logic(self, design: Drawing) -> Logic:
        return Logic(design, self.goal.inputs, self.goal.outputs, self.goal.wide)

    def is_wide(self, design: Drawing, pin: Pin) -> bool:
        return pin in self.goal.wide or pin in design.wide_pins

    def can_join(self, design: Drawing, source: Pin, sink: Pin) -> bool:
        return self.is_wide(design, source) == self.is_wide(design, sink)

    def fits(self, design: Drawing) -> bool:
        blocks = design.pieces
        return (
            len(blocks) == len({block.id for block in blocks}) == len({block.at for block in blocks})
            and all(block.kind in self.tray and block.at in self.slots for block in blocks)
            and design.wires.keys() <= set(self.sinks(design))
            and set(design.wires.values()) <= set(self.sources(design))
            and all(self.can_join(design, source, sink) for sink, source in design.wires.items())
            and all(len(block.label) <= LONGEST_LABEL for block in blocks)
        )

    def mistake(self, design: Drawing) -> Fault | None:
        if design == Drawing():
            return _unfinished("First drag a block on to the sheet, and wire it up.")
        for block in design.pieces:
            if error := block.error:
                words = sentence(f"in the {BLOCKS[block.kind].label} block, {error}")
                return Fault(Trouble.UNFINISHED, words, at=block.at)
        logic = self.logic(design)
        if logic.in_a_loop:
            remedies = (words for kind, words in _LOOP_BREAKERS.items() if kind in self.tray)
            advice = next(remedies, "Change that wire.")
            return _unfinished(f"{_LOOP} {advice}", pin=_closing_wire(design, logic.in_a_loop))
        for block in design.pieces:
            for pin in (pin for pin in block.inputs if pin not in design.wires):
                label = BLOCKS[block.kind].label
                return _unfinished(
                    f"This {label} has an input with no wire. Wire it, or remove the block.", pin=pin
                )
        if dark := self._lamps_to_wire(design):
            return _unfinished(f"Nothing is wired to lamp {dark[0]}.", pin=dark[0])
        return _too_large(logic.network)

    def circuit(self, design: Drawing) -> Circuit | None:
        """Compile a drawing, if some lamp is wired, and all that feeds the wired lamps is finished.

        A block that no lamp depends on may still be loose.
        """
        network = self._to_build(design)
        wired = {
            bit for name in self.goal.outputs if name in design.wires for bit in bits_of(name, self.goal.wide)
        }
        if wired and wired <= network.outputs.keys() and not _too_large(network):
            return compile_network(network)
        return None

    def test(self, design: Drawing, trial: LevelTrial) -> Work[None]:
        """Send the rows, one after another, through one running machine. Then try the hidden cases."""
        goal, network = self.goal_for(design), self.logic(design).network
        settings = [as_bits(setting, goal.wide) for setting in goal.settings]

        def note(answers: list[Bits]) -> None:
            for row in range(len(trial.seen), len(answers)):
                seen = answers[row] | self._lamps_in(answers[row])
                trial.note(row, seen, self._fault_in(design, goal, row, seen))

        trial.is_by_logic = self.is_tested_by_logic(design)
        if trial.is_by_logic:
            note(network.run(settings))
        else:
            feed = Feed(trial.start(compile_network(network)), dict(enumerate(settings)).get)
            for _ in feed.run():
                note(feed.answers)
                yield len(trial.seen) / len(settings)
        trial.hidden_fault = self._hidden_fault(design)

    def is_tested_by_logic(self, design: Drawing) -> bool:
        """Say whether a test in gliders would take too long."""
        network = self._to_build(design)
        most = _GATES_WITH_REGISTERS if network.registers else _GATES_IN_A_TEST
        gates = and_gates(network, merges=False).gates
        return len(gates) > most or len(network.registers) > _REGISTERS_IN_A_TEST

    def judge(self, design: Drawing) -> Fault | None:
        """Judge a drawing by logic alone, since marking a class's circuits in cells would take minutes."""
        if mistake := self.mistake(design):
            return mistake
        goal = self.goal_for(design)
        settings = (as_bits(setting, goal.wide) for setting in goal.settings)
        answers = map(self._lamps_in, self.logic(design).network.run(settings))
        faults = (self._fault_in(design, goal, row, seen) for row, seen in enumerate(answers))
        return next(filter(None, faults), None) or self._hidden_fault(design)

    def _to_build(self, design: Drawing) -> Network:
        """Give a drawing's network, in which a loose register stays 0."""
        network = self.logic(design).network
        for name in network.registers:
            network.next_state.setdefault(name, network.source(name))
        return network

    def _fault_in(self, design: Drawing, goal: LevelGoal, row: int, seen: Bits) -> Fault | None:
        return goal.fault_in(row, seen)

    def _hidden_fault(self, design: Drawing) -> Fault | None:
        if self.reference is None or self.mistake(self.reference):
            return None
        return first_difference(self.goal, self.logic(design).network, self.logic(self.reference).network)

    def _lamps_in(self, bits: Bits) -> Bits:
        return as_numbers(bits, self.goal.outputs, self.goal.wide)

    def _lamps_to_wire(self, design: Drawing) -> list[str]:
        """List the lamps that still need a wire. In a sandbox, one wired lamp is enough."""
        loose = [name for name in self.goal.outputs if name not in design.wires]
        return loose if self.goal.wanted or len(loose) == len(self.goal.outputs) else []


def _too_large(network: Network) -> Fault | None:
    for count, limit, what in (
        (len(network.gates()), limits.DRAWING_GATES, "gates"),
        (len(network.registers), limits.DRAWING_REGISTERS, "bits of memory"),
    ):
        if count > limit:
            return _unfinished(f"These blocks hold {count} {what}, and the limit is {limit}.")
    return None


def _closing_wire(design: Drawing, loop: list[Block]) -> Pin:
    """Find the wire of a loop that runs back towards the switches, and give the input that it feeds.

    Among equals it is the one that runs furthest to the left, and then the newest.
    """
    owners = {pin: block for block in design.pieces for pin in (*block.inputs, *block.outputs)}
    depths = dict.fromkeys(design.pieces, len(design.pieces))  # In blocks, from the nearest switch.
    for _ in design.pieces:
        for sink, source in design.wires.items():
            if sink in owners:
                depth = depths[owners[source]] + 1 if source in owners else 0
                depths[owners[sink]] = min(depths[owners[sink]], depth)

    def backwardness(sink: Pin) -> tuple[int, int]:
        start, end = owners[design.wires[sink]], owners[sink]
        return len(design.pieces) if start == end else depths[start] - depths[end], start.at[0] - end.at[0]

    wires = reversed(design.wires.items())
    in_loop = (sink for sink, source in wires if owners.get(sink) in loop and owners.get(source) in loop)
    return max(in_loop, key=backwardness)


def _unfinished(words: str, pin: Pin = "") -> Fault:
    return Fault(Trouble.UNFINISHED, words, pin=pin)
