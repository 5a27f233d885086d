"""The assembler takes all that fits in the computer, and nothing more."""

import pytest

from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.computer import emulator
from lifeedu.labs.computer.assembler import assemble


def storing(variables, store="STA"):
    return "".join(f"{store} {90 + number}\n" for number in range(variables))


@pytest.mark.parametrize(
    ("fits", "too_much"),
    [
        (storing(8), storing(9)),
        (storing(8, "STO"), storing(9, "STO")),
        ("OUT\n" * 64, "OUT\n" * 65),
        ("OUT\n" * 62 + "BRA 99", "OUT\n" * 63 + "BRA 99"),
        ("LDA #999", "LDA #1000"),
        ("LDA x\nx DAT -999", "LDA x\nx DAT -1000"),
    ],
    ids=[
        "variables",
        "variables stored by STO",
        "instructions",
        "a halt",
        "largest number",
        "smallest number",
    ],
)
def test_each_limit_is_exact(fits, too_much):
    assemble(fits)
    with pytest.raises(ProgramError):
        assemble(too_much)


def test_a_ninth_value_that_never_changes_shares_no_place_with_the_other_eight():
    program = assemble(f"LDA #1\n{storing(8)}LDA ninth\nOUT\nLDA 90\nOUT\nninth DAT 99")
    assert len(program.variables) == 8
    assert emulator.run(program).output == (99, 1)
