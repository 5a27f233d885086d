"""Programs as pupils type them, and the emulator that checks them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeedu.labs.computer import emulator, programs
from lifeedu.labs.computer.assembler import ProgramError, assemble, tokens

CLEAN = "again LDA n\nOUT\nSUB #1\nSTA n\nBRP again\nHLT\nn DAT 2"


def output_of(text, *inputs):
    return list(emulator.run(assemble(text), inputs).output)


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("countdown", [5, 4, 3, 2, 1, 0]),
        ("fibonacci", [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233]),
        ("multiply", [42]),
        ("gcd", [12]),
    ],
)
def test_the_ready_made_programs(name, output):
    assert emulator.run(assemble(programs.ready_made(name)))[:2] == (tuple(output), "halted")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.lower(),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace("\n", "// a note, with LDA #3 in it\n"),
        CLEAN.replace("\n", " ; a note\n"),
        CLEAN.replace("again LDA", "AGAIN: LDA"),
        CLEAN.replace("again LDA", "again:LDA"),
        CLEAN.replace("again LDA", "again\n  LDA"),
        "unused:\n" + CLEAN,
        CLEAN.replace("again", "out"),
        CLEAN.replace("n DAT", "add DAT").replace(" n\n", " add\n"),
        CLEAN.replace("n DAT", "größe DAT").replace(" n\n", " Größe\n"),
        CLEAN.replace("#1", "# 001"),
        CLEAN.replace("#1", "one") + "\none DAT 1",
        CLEAN.replace("STA", "STO").replace("HLT", "COB"),
        CLEAN.replace("HLT\n", ""),
        "n DAT 2\n" + CLEAN.removesuffix("n DAT 2"),
    ],
)
def test_a_program_reads_the_same_however_it_is_typed(text):
    assert emulator.run(assemble(text))[:2] == ((2, 1, 0), "halted")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("// nothing", 1, "no instructions"),
        ("OUT\n\nLAD x\nx DAT", 3, "no instruction 'LAD'; did you mean LDA?"),
        ("OUT\nHTL", 2, "did you mean HLT?"),
        ("top OTU", 1, "did you mean OUT?"),
        ("top MUL x", 1, "no instruction 'MUL'"),
        ("MUL total\ntotal DAT", 1, "no instruction 'MUL'"),
        ("LDA #1\nshow\nHLT", 2, "no instruction 'show'"),
        ("0UT", 1, "did you mean OUT?"),
        ("store x", 1, "use HLT, ADD"),
        ("OTC", 1, "shows only numbers"),
        ("STA 99", 1, "mailboxes have no numbers"),
        ("PRINT 5", 1, "no instruction 'PRINT'"),
        ("LDA 5", 1, "or #5 for the number itself"),
        ("LDA", 1, "needs the name of a DAT"),
        ("STA #5", 1, "STA needs the name of a DAT"),
        ("ADD #256", 1, "from 0 to 255"),
        ("ADD #-1", 1, "from 0 to 255"),
        ("ADD #1.5", 1, "from 0 to 255"),
        ("OUT\nx DAT 999", 2, "from 0 to 255"),
        ("OUT\nDAT 5", 2, "needs one name"),
        ("LDA totl\ntotal DAT", 1, "did you mean total?"),
        ("STA x", 1, "add the line: x DAT 0"),
        ("BRA end", 1, "no line has the label 'end'"),
        ("BRA 0", 1, "needs the label"),
        ("BRA end\nend", 2, "needs an instruction after it"),
        ("BRA x\nx DAT", 1, "is a DAT"),
        ("x LDA x", 1, "is an instruction"),
        ("x OUT\nX HLT", 2, "already the name of line 1"),
        ("OUT x", 1, "takes nothing"),
        ("LDA #1 the start", 1, "a comment starts with //"),
        ("# a note", 1, "a comment starts with //"),
        ("01 OUT", 1, "cannot be a label"),
        ("OUT\n" * 35, 33, "35 instructions, which is 3 more"),
        ("".join(f"STA v{n}\nv{n} DAT\n" for n in range(10)), 18, "which is 2 more than the memory’s 8"),
        ("OUT\n" * 100_000, 1, "longer than the limit"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_mistake_names_its_line_and_its_cause(text, line, words):
    with pytest.raises(ProgramError) as caught:
        assemble(text)
    assert caught.value.line == line and words in caught.value.without_place


def test_data_that_never_changes_needs_no_memory():
    text = "".join(f"ADD v{n}\nv{n} DAT {n}\n" for n in range(20)) + "STA v3\nADD v3\nOUT"
    assert [variable.name for variable in assemble(text).variables] == ["v3"]
    assert output_of(text) == [2 * sum(range(20)) % 256]


@pytest.mark.parametrize(
    ("middle", "jumps"),
    [("", False), ("SUB #0", True), ("ADD #0", True), ("LDA #0", True), ("OUT", False), ("INP", False)],
)
def test_brp_looks_at_the_last_sub(middle, jumps):
    assert (7 not in output_of(f"SUB #1\n{middle}\nBRP end\nLDA #7\nOUT\nend HLT", 0)) == jumps


@pytest.mark.parametrize(
    ("text", "ending"),
    [("OUT\n" * 32, "halted"), ("x ADD #1\nBRA x", "never halts"), ("x INP\nBRA x", "wants input")],
)
def test_how_a_run_ends(text, ending):
    assert emulator.run(assemble(text), [1, 1]).ending == ending


WORDS = ["LDA", "sta", "BRA", "OUT", "DAT", "x", "y:", "#", "#1", "7", ":", "//", "\n", "\n", "é", "\0", "²"]


@given(st.lists(st.sampled_from(WORDS), max_size=12), st.sampled_from(["", " "]))
def test_any_text_is_a_program_or_a_mistake_and_its_tokens_lie_where_they_say(words, gap):
    text = gap.join(words)
    for line in text.splitlines():
        assert all(line[token.start :].startswith(token.text) for token in tokens(line))
    try:
        assert assemble(text).instructions
    except ProgramError as error:
        assert 1 <= error.line <= text.count("\n") + 1
