"""What the computer can be told to do. The words are the Little Man Computer's."""

from enum import IntEnum
from typing import NamedTuple

BYTE_BITS = 8
ADDRESS_BITS = 3  # Of a byte in the memory.
COUNTER_BITS = 5  # Of an instruction's place in the program.
OPERATION_BITS = 4
WORD_BITS = OPERATION_BITS + 1 + BYTE_BITS

LARGEST = 2**BYTE_BITS - 1
MEMORY_BYTES = 2**ADDRESS_BITS
PROGRAM_WORDS = 2**COUNTER_BITS


class Operation(IntEnum):
    """What an instruction does. HLT is 0, so a program that runs on into empty words stops."""

    HLT = 0
    ADD = 1
    SUB = 2
    STA = 3
    INP = 4
    LDA = 5
    BRA = 6
    BRZ = 7
    BRP = 8
    OUT = 9


TAKE_A_NUMBER = Operation.LDA, Operation.ADD, Operation.SUB
BRANCHES = Operation.BRA, Operation.BRZ, Operation.BRP


class Instruction(NamedTuple):
    operation: Operation
    operand: int = 0  # A byte's address, an instruction's place, or the number itself.
    is_number: bool = False
    line: int = 0  # Of the source, from 1.

    @property
    def word(self) -> int:
        """The instruction as the machine holds it.

        From the highest bit down, that is the operation, whether the operand is a number, and the operand.
        """
        return self.operation << (BYTE_BITS + 1) | int(self.is_number) << BYTE_BITS | self.operand


class Variable(NamedTuple):
    name: str
    value: int  # At the start.
    line: int


class Program(NamedTuple):
    instructions: tuple[Instruction, ...] = ()
    variables: tuple[Variable, ...] = ()  # By address.

    def at(self, place: int) -> Instruction:
        return self.instructions[place] if place < len(self.instructions) else Instruction(Operation.HLT)

    def bits_of(self, line: int) -> str:
        """Spell the instruction or the DAT on a line in binary, with a space between its fields."""
        for operation, operand, is_number, _ in (each for each in self.instructions if each.line == line):
            return f"{operation:0{OPERATION_BITS}b} {int(is_number)} {operand:0{BYTE_BITS}b}"
        return next(f"{each.value:0{BYTE_BITS}b}" for each in self.variables if each.line == line)

    @property
    def numbers(self) -> tuple[list[int], list[int]]:
        """All that the machine is given of the program: its words, and its data."""
        return [each.word for each in self.instructions], [each.value for each in self.variables]

    @property
    def reads_input(self) -> bool:
        return any(instruction.operation == Operation.INP for instruction in self.instructions)


class MachineState(NamedTuple):
    """All that the computer remembers between two laps."""

    memory: tuple[int, ...] = (0,) * MEMORY_BYTES
    accumulator: int = 0
    negative: int = 0  # The last SUB went below zero, and no LDA or ADD has come since.
    output: int = 0
    printed: int = 0  # The last instruction was OUT.
    counter: int = 0  # The place of the next instruction.
    running: int = 0  # From the first lap until HLT.
