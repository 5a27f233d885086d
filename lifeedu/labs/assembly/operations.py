"""The operations of a Little Man Computer."""

from enum import IntEnum

LARGEST = 999  # A value runs from -999 to this.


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
    OTC = 10


TAKE_A_NUMBER = Operation.LDA, Operation.ADD, Operation.SUB
BRANCHES = Operation.BRA, Operation.BRZ, Operation.BRP
TAKE_AN_OPERAND = *TAKE_A_NUMBER, Operation.STA, *BRANCHES
