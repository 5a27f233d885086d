"""Programs as pupils type them, and the emulator that checks them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.assembly.syntax import tokens
from lifeedu.labs.computer import emulator, programs
from lifeedu.labs.computer.assembler import assemble
from lifeedu.school.course import syllabus
from lifeedu.school.writing import prose

CASES = Path(__file__).parent / "programs"
EXPECTED = json.loads((CASES / "expected.json").read_text())
OWN_CODE = "reads or changes its own instructions"
CLEAN = "again LDA n\nOUT\nSUB #1\nSTA n\nBRP again\nHLT\nn DAT 2"


def output_of(text, *inputs):
    return list(emulator.run(assemble(text), inputs).output)


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("countdown", [5, 4, 3, 2, 1, 0]),
        ("fibonacci", [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233]),
        ("multiply", [42]),
        ("divide", [7, 10]),
        ("gcd", [12]),
        ("letters", "LIFE"),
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
        CLEAN.replace("HLT", "out HLT").replace("SUB #1", "ADD #\N{EN DASH}1"),
        "".join(f"{number}. {line}\n" for number, line in enumerate(CLEAN.split("\n"), 7)),
        CLEAN.replace("HLT\n", "") + "\nEND",
        CLEAN.replace("\n", " # 1 note, with LDA #3 in it\n") + " #2nd note",
        "#1 is the title\n" + CLEAN.replace("\n", "#5\n").replace("SUB #", "SUB#"),
        CLEAN.replace("n DAT 2", "n DAT #2").replace("SUB #1", "ADD #−1"),
        CLEAN.replace("LDA", "load").replace("BRP", "BP").replace("HLT", "end"),
        CLEAN.replace("again", "load").replace("LDA", "LOAD"),
        CLEAN.replace("again LDA", "end\nLDA").replace("again", "end"),
        CLEAN.replace("n DAT", "in DAT").replace(" n\n", " in\n").replace("LDA", "LOAD"),
        "LDA #2\nload OUT\nSUB #1\nBP load\nEND",
        "LDA 6\nOUT\nSUB 07\nSTA 6\nBRP 00\nHLT\nDAT 2\nDAT 1",
        "00 LDA 90\n01 again OUT\n02: SUB 91\n03 BRP again\n04 HLT\n90 DAT 2\nDAT 1",
        "LDA #2\nx OUT\nBRZ 99\nSUB #1\nBRA x",
        "LDA #2\nx OUT\nBRZ stop\nSUB #1\nBRA x\nstop DAT 0\ny DAT 902",
        "LDA #2\nx OUT\nBRZ stop\nSUB #1\nBRA x\nstop:",
        "BRA 2\nn DAT 2\nLDA 1\nOUT\nSUB #1\nBRP 3",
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
        ("store x", 1, "did you mean STA?"),
        ("LDR R0, 100", 1, "no instruction 'LDR'"),
        ("INP\nOUT HLT", 2, "OUT and HLT are two instructions"),
        ("inp sta a\ninp add a\na dat", 1, "INP and STA are two instructions"),
        ("STA 100", 1, "the mailboxes run from 0 to 99"),
        ("901\n902", 1, "write each instruction as a word"),
        ("00 INP\n01 SKZ", 2, "no instruction 'SKZ'"),
        ("00 INP\nOUT\n01 HLT", 3, "mailbox 1 already holds line 2"),
        ("INP\nADD 1\nOUT", 2, OWN_CODE + "; for the number itself, write ADD #1"),
        ("INP\nSTA 2\nOUT", 2, "STA 2 changes the instruction on line 3"),
        ("INP\nSTA slot\nslot DAT\nOUT", 3, OWN_CODE),
        ("INP\nSTA slot\nBRA slot\nslot DAT", 3, OWN_CODE),
        ("INP\nBRZ on\nDAT\non OUT", 3, "runs on into this DAT"),
        ("INP\nDAT 902", 2, "runs on into this DAT"),
        ("BR end", 1, "no line has the label 'end'"),
        ("PRINT 5", 1, "no instruction 'PRINT'"),
        ("LDA 500", 1, "for the number itself, write LDA #500"),
        ("LDA", 1, "needs the label of a DAT"),
        ("STA #5", 1, "STA needs the label of a DAT"),
        ("ADD #1000", 1, "from -999 to 999"),
        ("ADD #-1000", 1, "from -999 to 999"),
        ("ADD #1.5", 1, "from -999 to 999"),
        ("OUT\nx DAT 1000", 2, "from -999 to 999"),
        ("LDA totl\ntotal DAT", 1, "did you mean total?"),
        ("STA x", 1, "add the line: x DAT 0"),
        ("BRA end", 1, "no line has the label 'end'"),
        ("BRA #0", 1, "needs the label"),
        ("BRA x\nx DAT 902", 1, "goes to a DAT"),
        ("x LDA x", 1, OWN_CODE),
        ("x OUT\nX HLT", 2, "already the name of line 1"),
        ("OUT x", 1, "takes nothing"),
        ("LDA #1 the start", 1, "a comment starts with //"),
        ("/ a note", 1, "a comment starts with //"),
        ("1st OUT", 1, "cannot be a label"),
        ("OUT\n" * 67, 65, "67 instructions, which is 3 more"),
        ("".join(f"STA {n}\n" for n in range(50, 60)), 9, "which is 2 more than the memory’s 8"),
        ("OUT\n" * 100_000, 1, "longer than the limit"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_mistake_names_its_line_and_its_cause(text, line, words):
    with pytest.raises(ProgramError) as caught:
        assemble(text)
    assert caught.value.line == line and words in caught.value.without_place


def test_data_that_never_changes_needs_no_memory():
    text = "".join(f"ADD v{n}\n" for n in range(20)) + "STA v3\nADD v3\nOUT\n"
    text += "".join(f"v{n} DAT {n}\n" for n in range(20))
    assert [variable.name for variable in assemble(text).variables] == ["v3"]
    assert output_of(text) == [2 * sum(range(20))]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_little_man_computer_s_program_gives_the_standard_result_or_is_stopped_at_its_line(name):
    case = EXPECTED[name]
    text = programs.read(CASES / name)
    if "output" in case:
        assert emulator.run(assemble(text), case["input"])[:2] == (tuple(case["output"]), "halted")
    elif OWN_CODE in case["refuse"]:
        with pytest.raises(ProgramError, match=rf"^line \d.*{OWN_CODE}"):
            assemble(text)
    else:
        failure = emulator.run(assemble(text), case["input"]).failure
        assert str(failure).replace(": it", "") == case["refuse"]


@pytest.mark.parametrize(
    ("middle", "jumps"),
    [("", False), ("ADD #0", False), ("ADD #1", True), ("LDA #0", True), ("LDA #-9", False), ("INP", True)],
)
def test_brp_looks_at_the_accumulator(middle, jumps):
    assert (7 not in output_of(f"SUB #1\n{middle}\nBRP end\nLDA #7\nOUT\nend HLT", 0)) == jumps


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("LDA #999\nOUT\nADD #1\nOUT", "line 3: it makes 1000, which is past 999"),
        ("LDA #-999\nOUT\nSUB #999\nOUT", "line 3: it makes -1998, which is past -999"),
        ("LDA #-1\nOUT\n\nOTC", "line 4: OTC cannot show -1"),
    ],
)
def test_a_run_that_fails_stops_at_its_line_and_shows_nothing_more(text, words):
    run = emulator.run(assemble(text))
    assert run.ending == "failed" and len(run.output) == 1 and words in str(run.failure)


@pytest.mark.parametrize(
    ("text", "ending"),
    [("OUT\n" * 64, "halted"), ("x OUT\nBRA x", "never halts"), ("x INP\nBRA x", "wants input")],
)
def test_how_a_run_ends(text, ending):
    assert emulator.run(assemble(text), [1, 1]).ending == ending


WORDS = [
    "LDA",
    "sta",
    "BRA",
    "OUT",
    "DAT",
    "x",
    "y:",
    "#",
    "#1",
    "7",
    ":",
    "//",
    "\n",
    "\n",
    "é",
    "\0",
    "²",
    "end",
]


@given(st.lists(st.sampled_from(WORDS), max_size=12), st.sampled_from(["", " "]))
def test_any_text_is_a_program_or_a_mistake_and_its_tokens_lie_where_they_say(words, gap):
    text = gap.join(words)
    for line, found in zip(text.splitlines(), tokens(text.splitlines()), strict=True):
        assert all(line[token.start :].startswith(token.text) for token in found)
        assert "".join("".join(token.text for token in found).split()) == "".join(line.split())
    try:
        assert assemble(text).instructions
    except ProgramError as error:
        assert 1 <= error.line <= text.count("\n") + 1


def test_a_counter_that_runs_past_999_is_told_where_it_should_have_halted():
    step = next(step for step in syllabus.bundled_lesson("program").steps if step.id == "count-up")
    world = step.scene.world
    feedback = step.task.judge(step.task.answer_from("x ADD #1\nOUT\nBRA x", world), world)
    assert feedback.mistake == "never halts" and "It should halt after 1, 2, 3." in prose.plain(
        feedback.words
    )
