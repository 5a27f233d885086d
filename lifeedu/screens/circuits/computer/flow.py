"""What the instruction that is under way has done so far: the parts and wires that it has lit."""

from typing import NamedTuple

from lifeedu.core.words import counted
from lifeedu.labs.assembly.operations import BRANCHES, Operation
from lifeedu.labs.computer.language import Instruction, MachineState, Program
from lifeedu.labs.computer.running import Computer
from lifeedu.screens.circuits.computer.legs import MachinePart as Part
from lifeedu.screens.circuits.computer.legs import legs_done

Hop = tuple[Part, Part]  # A wire of the diagram, from one part to another.

FETCH: Hop = Part.COUNTER, Part.PROGRAM
_IN_WORDS = {
    Operation.LDA: "Load {}",
    Operation.STA: "Store in {}",
    Operation.ADD: "Add {}",
    Operation.SUB: "Subtract {}",
    Operation.INP: "Take the input",
    Operation.OUT: "Show the number",
    Operation.OTC: "Show a letter",
    Operation.HLT: "Halt",
    Operation.BRA: "Jump to {}",
    Operation.BRZ: "If 0, jump to {}",
    Operation.BRP: "If 0 or more, jump to {}",
}


class Flow(NamedTuple):
    """An instruction on its way through the machine, as the diagram shows it."""

    words: str  # What the instruction does.
    wires: dict[Hop, float]  # Each wire that it has lit, and how far along that it has got, up to 1.
    acting: Part | None = None  # The last of its parts that the wave has reached.
    sum: str = ""  # What the adder has been given.
    address: int | None = None  # Of the variable that it reads or stores.

    @property
    def lit(self) -> set[Part]:
        return {start for start, _ in self.wires} | {
            end for (_, end), share in self.wires.items() if share == 1
        }


def at_rest(program: Program) -> Flow:
    return Flow(counted(len(program.instructions), "instruction"), {})


def flow_of(computer: Computer) -> Flow:
    """Read the flow from where the wave is, and from the registers as the cells last had them.

    An instruction's result comes home as its lap ends. So it stays lit until the next reaches the program.
    """
    program, state, before = computer.program, computer.state, computer.state_before
    legs = legs_done(computer.generation)
    if computer.wants_input:
        return Flow(_IN_WORDS[Operation.INP], {}, Part.INPUT)
    if state.running and legs >= Part.PROGRAM.leg:
        return _flow(program, state, computer.typed or 0, legs)
    last = _flow(program, before, state.accumulator, len(Part)) if before.running else at_rest(program)
    if not state.running:
        return Flow("Halt" if computer.is_halted and not state.failed else last.words, {})
    wires = {hop: share for hop, share in last.wires.items() if hop != FETCH}
    return last._replace(wires=wires | ({FETCH: legs} if legs else {}))


def place_in_words(program: Program, place: int) -> str:
    """Name an instruction by its line in the editor, since the counter itself counts from 0."""
    line = program.at(place).line
    return f"line {line}" if line else "the end"


def _flow(program: Program, state: MachineState, typed: int, legs: float) -> Flow:
    """Work out the flow of the instruction that starts from a state, once the wave has done so many legs."""
    instruction = program.at(state.counter)
    operation, operand, is_number, _ = instruction
    hops = [FETCH, *_hops(instruction, state)]
    # A wire is crossed during the leg before the one of the part that it leads to.
    shares = {hop: min(legs + 1 - hop[1].leg, 1) for hop in hops}
    wires = {hop: share for hop, share in shares.items() if share > 0}
    reached = [end for (_, end), share in wires.items() if share == 1]
    address = operand if any(Part.MEMORY in hop for hop in hops) else None
    if address is not None and legs >= Part.MEMORY.leg:
        reached.append(Part.MEMORY)
    name = str(operand) if address is None else program.variables[address].name
    words = _IN_WORDS[operation].format(place_in_words(program, operand) if operation in BRANCHES else name)
    sum = ""
    if Part.ADDER in reached:
        first = state.accumulator if (Part.ACCUMULATOR, Part.ADDER) in hops else 0
        second = typed if operation is Operation.INP else operand if is_number else state.memory[operand]
        sum = f"{first} {'−' if operation is Operation.SUB else '+'} {second}"
    return Flow(words, wires, max(reached, key=lambda part: part.leg), sum, address)


def _hops(instruction: Instruction, state: MachineState) -> list[Hop]:
    number = Part.PROGRAM if instruction.is_number else Part.MEMORY, Part.ADDER
    result = Part.ADDER, Part.ACCUMULATOR
    jump = Part.PROGRAM, Part.COUNTER
    match instruction.operation:
        case Operation.LDA:
            return [number, result]
        case Operation.ADD | Operation.SUB:
            return [number, (Part.ACCUMULATOR, Part.ADDER), result]
        case Operation.INP:
            return [(Part.INPUT, Part.ADDER), result]
        case Operation.STA:
            return [(Part.ACCUMULATOR, Part.MEMORY)]
        case Operation.OUT | Operation.OTC:
            return [(Part.ACCUMULATOR, Part.OUTPUT)]
        case Operation.BRA:
            return [jump]
        case Operation.BRZ if state.accumulator == 0:
            return [jump]
        case Operation.BRP if state.accumulator >= 0:
            return [jump]
    return []
