"""What the computer can be told to do. It is a Little Man Computer, whose program and data are kept apart."""

from typing import NamedTuple

from lifeedu.labs.assembly.operations import Operation

VALUE_BITS = 12  # In two's complement. They hold any sum of two values, so one that is too large can be read.
ADDRESS_BITS = 3  # Of a variable in the memory.
COUNTER_BITS = 6  # Of an instruction's place in the program.
OPERATION_BITS = 4
WORD_BITS = OPERATION_BITS + 1 + VALUE_BITS

MOST_VARIABLES = 2**ADDRESS_BITS
PROGRAM_WORDS = 2**COUNTER_BITS

Output = int | str  # OUT shows a number, and OTC a letter.


def unsigned(value: int) -> int:
    """Give the number that a value's twelve bits spell, if the highest is not taken for a sign.

    >>> unsigned(5), unsigned(-1)
    (5, 4095)
    """
    return value % (1 << VALUE_BITS)


def signed(bits: int) -> int:
    """Give the value that twelve bits stand for. The highest bit counts as -2048.

    >>> signed(5), signed(4095)
    (5, -1)
    """
    return bits - 2**VALUE_BITS if bits >> (VALUE_BITS - 1) else bits


class Instruction(NamedTuple):
    operation: Operation
    operand: int = 0  # A variable's address, an instruction's place, or the number itself.
    is_number: bool = False
    line: int = 0  # Of the source, from 1.

    @property
    def word(self) -> int:
        """The instruction as the machine holds it.

        From the highest bit down, that is the operation, whether the operand is a number, and the operand.
        """
        return self.operation << (VALUE_BITS + 1) | int(self.is_number) << VALUE_BITS | unsigned(self.operand)


class Variable(NamedTuple):
    name: str
    value: int  # At the start.
    line: int  # Of its DAT. A mailbox that has only a number has none, and this is 0.


class Program(NamedTuple):
    instructions: tuple[Instruction, ...] = ()
    variables: tuple[Variable, ...] = ()  # By address.

    def at(self, place: int) -> Instruction:
        return self.instructions[place] if place < len(self.instructions) else Instruction(Operation.HLT)

    def bits_of(self, line: int) -> str:
        """Spell the instruction or the DAT on a line in binary, with a space between its fields."""
        for operation, operand, is_number, _ in (each for each in self.instructions if each.line == line):
            return f"{operation:0{OPERATION_BITS}b} {int(is_number)} {unsigned(operand):0{VALUE_BITS}b}"
        return next(f"{unsigned(each.value):0{VALUE_BITS}b}" for each in self.variables if each.line == line)

    @property
    def numbers(self) -> tuple[list[int], list[int]]:
        """All that the machine is given of the program: its words, and its data."""
        return [each.word for each in self.instructions], [each.value for each in self.variables]

    @property
    def reads_input(self) -> bool:
        return any(instruction.operation == Operation.INP for instruction in self.instructions)


class MachineState(NamedTuple):
    """All that the computer remembers between two laps."""

    memory: tuple[int, ...] = (0,) * MOST_VARIABLES
    accumulator: int = 0
    output: int = 0
    printed: int = 0  # The last instruction was OUT or OTC.
    letter: int = 0  # The last instruction was OTC.
    counter: int = 0  # The place of the next instruction, or of the one that stopped the machine.
    running: int = 0  # From the first lap until it halts or fails.
    failed: int = 0  # A result was out of range, or OTC was given a number below zero.

    @property
    def shown(self) -> Output:
        """The number or the letter that the last instruction showed, if `printed` is 1."""
        return chr(self.output) if self.letter else self.output
