"""This is the computer of release 2. Answers that were stored then are judged on it, and keep their marks.

Its numbers ran from 0 to 255, and wrapped. BRP jumped unless the last SUB had gone below zero, which only LDA
and ADD cleared. A DAT among the instructions was passed over.
"""

import re
from collections.abc import Iterable

from lifeedu.labs.assembly.mailboxes import Mailboxes, value_on
from lifeedu.labs.assembly.operations import BRANCHES, Operation
from lifeedu.labs.assembly.syntax import statements
from lifeedu.labs.computer.emulator import MOST_INSTRUCTIONS, Emulation

_NUMBERS = 256
_WERE_ONLY_LABELS = re.compile(r"\b(load|br|bz|bp|in|input|end|otc)\b", re.IGNORECASE)


def run(text: str, inputs: Iterable[int]) -> Emulation:
    """Run a program as release 2 did.

    >>> run("LDA #3\\nSUB #5\\nOUT", inputs=[]).output
    (254,)
    """
    written = statements(_WERE_ONLY_LABELS.sub(r"\1_label", text))
    code = [each for each in written if each.operation is not None]
    mailboxes = Mailboxes(written)
    stored: dict[int, int] = {}
    waiting = list(inputs)
    output: list[int] = []
    accumulator = counter = 0
    is_below_zero = False
    for done in range(MOST_INSTRUCTIONS):
        if counter >= len(code) or code[counter].operation is Operation.HLT:
            return Emulation(tuple(output), "halted", done + 1)
        statement = code[counter]
        operation = statement.operation
        counter += 1
        if operation is Operation.OUT:
            output.append(accumulator)
        elif operation is Operation.INP:
            if not waiting:
                return Emulation(tuple(output), "wants input", done)
            accumulator = waiting.pop(0)
        elif operation is Operation.STA:
            stored[mailboxes.used_by(statement).number] = accumulator
        elif operation in BRANCHES:
            stays = {Operation.BRZ: accumulator != 0, Operation.BRP: is_below_zero}.get(operation, False)
            counter = counter if stays else mailboxes.used_by(statement).place or 0
        else:
            if statement.operand.startswith("#"):
                number = value_on(statement.line, statement.operand)
            else:
                mailbox = mailboxes.used_by(statement)
                number = stored.get(mailbox.number, mailbox.value)
            start = 0 if operation is Operation.LDA else accumulator
            result = start - number if operation is Operation.SUB else start + number
            is_below_zero = result < 0
            accumulator = result % _NUMBERS
    return Emulation(tuple(output), "never halts", MOST_INSTRUCTIONS)
