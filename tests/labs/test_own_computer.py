"""The workshop's 4-bit processor: its language, and the levels in which it is wired."""

import random

import pytest

from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.workshop.drawing import Block
from lifeedu.labs.workshop.processor import assemble, places_of_lines, run
from lifeedu.labs.workshop.processor_puzzle import program_block, with_program
from lifeedu.labs.workshop.widths import as_numbers
from lifeedu.school.progress import workshop

STOPS = {stop.step.id: stop for stop in workshop.bench_stops()}
STAGES = "fetch", "accumulator", "branch-if-zero", "own-computer"
LAST = STOPS["own-computer"].level
TIMES = """      LDA three   // 3 times 4
again STA left
      LDA total
      ADD #4
      STA total
      LDA left
      SUB #1
      BRZ done
      BRA again
done  LDA total
      OUT
three DAT 3
left  DAT
total DAT 0"""


def shown(text):
    return [tick.acc for tick in run(assemble(text), 200) if tick.show]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (TIMES, [12]),
        ("\ufeff" + TIMES.lower().replace("\n", "\r\n").replace("  ", "\t"), [12]),
        ("LDA #9\nADD #8\nOUT\nSUB #2\nOUT", [1, 15]),
        ("LDA #4\nSTA 99\nADD 99\nOUT", [8]),
        ("BRZ end\nOUT\nend", []),
    ],
)
def test_a_program_shows_what_it_should(text, numbers):
    assert shown(text) == numbers


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("OUT\nINP", 2, "has no INP"),
        ("OUT\nLAD #1", 2, "did you mean LDA"),
        ("LDA #16", 1, "does not fit in four bits"),
        ("LDA x\nHLT\nx DAT -1", 3, "does not fit in four bits"),
        ("LDA 5", 1, "write LDA #5"),
        ("OUT\nADD 1", 2, "write ADD #1"),
        ("STA #1", 1, "needs the label of a DAT"),
        ("STA x\nHLT\nx DAT 3", 3, "always starts at 0"),
        ("STA 20\nSTA 21\nSTA 22", 3, "only 2 numbers"),
        ("BRA x\nx DAT", 1, "goes to a DAT"),
        ("BRA nowhere", 1, "no line has the label"),
        ("OUT HLT", 1, "two instructions"),
        ("OUT\n" * 16, 16, "only 16 instructions"),
        ("OUT\n" * 30, 17, "only 16 instructions"),
        ("// Nothing", 1, "no instructions yet"),
        ("x" * 5000, 1, "longer than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_names_its_line_and_loses_no_draft(text, line, words):
    with pytest.raises(ProgramError, match=words) as caught:
        assemble(text)
    assert caught.value.line == line
    stop, design = STOPS["own-computer"], with_program(LAST.model, text)
    assert LAST.read_answer({"design": stop.design_as_json(design)}, stop.step.scene.world).design == design
    fault = LAST.puzzle.judge(design)
    place = places_of_lines(text).get(line)
    assert program_block(design).error.line == line and (place is None or f"line {place}: " in fault.words)
    assert fault.at == program_block(design).at


def test_a_drawing_with_a_bad_program_still_shows_the_wires_that_it_can():
    design = with_program(LAST.model, "JUMP")
    carried = LAST.puzzle.logic(design).carried({}, {})
    assert carried["pc.line"] == 0 and "p.op" not in carried


def random_program(dice):
    operands = {"BRA": "l{line}", "BRZ": "l{line}", "STA": "{name}", "OUT": ""}
    lines = ["STA x", "STA y"]
    for keyword in dice.choices(["LDA", "ADD", "ADD", "SUB", "STA", "STA", "OUT", "BRZ", "BRA"], k=13):
        operand = operands.get(keyword, dice.choice(["#{line}", "{name}"]))
        lines.append(f"{keyword} {operand.format(line=dice.randrange(16), name=dice.choice('xy'))}")
    return "\n".join([*(f"l{n} {line}" for n, line in enumerate([*lines, "HLT"])), "x DAT", "y DAT"])


def test_the_solution_runs_random_programs_as_the_model_does():
    for seed in range(30):
        text = random_program(random.Random(seed))
        ticks = list(run(assemble(text), 40))
        network = LAST.puzzle.logic(with_program(LAST.model, text)).network
        seen = [as_numbers(bits, LAST.outputs, LAST.goal.wide) for bits in network.run({} for _ in ticks)]
        assert seen == [{"line": tick.line, "acc": tick.acc, "show": tick.show} for tick in ticks], text
        assert len(network.gates()) <= 200 and len(network.registers) == 16


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "harmless"),
    [
        ("fetch", set()),
        ("accumulator", {("alu.out", "pc.to")}),
        ("branch-if-zero", {("alu.out", "pc.to")}),
        ("own-computer", {("alu.out", "pc.to"), ("x.out", "pc.to")}),
    ],
)
def test_no_wire_of_a_processor_can_be_moved_unnoticed(id, harmless):
    """In every jump, the Selector and the ALU pass n on unchanged. So those moves are right too."""
    level = STOPS[id].level
    puzzle, model = level.puzzle, level.model
    moves = [
        (source, sink)
        for sink, old in model.wires.items()
        for source in puzzle.sources(model)
        if source != old and puzzle.can_join(model, source, sink)
    ]
    assert {move for move in moves if puzzle.judge(model.wired(*move)) is None} == harmless


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (
            LAST.model.wired("d.out", "m.load"),
            "LDA #2, LDA x. After LDA x, lamp “acc” is 0, and should be 5.",
        ),
        (LAST.model.wired("s.1", "alu.sub"), "After SUB #1 with acc = 9, lamp “acc” is 1, and should be 8."),
        (with_program(LAST.model, "OUT"), "your program outputs 0, and it should output 9, 8,"),
        (with_program(LAST.model, "a BRA a"), "your program outputs nothing"),
        (with_program(LAST.model, "LDA #9\na OUT\nSUB #1\nb BRZ b\nBRA a"), "never gets to a HLT"),
        (LAST.model.with_pieces((*LAST.model.pieces, Block("2", "program", (0, 0)))), "exactly one Program"),
    ],
)
def test_a_fault_names_the_instruction_or_the_job(design, words):
    assert words in LAST.puzzle.judge(design).words


def test_an_instruction_that_a_stage_lacks_is_said_not_to_be_needed():
    level = STOPS["accumulator"].level
    fault = level.puzzle.judge(with_program(level.model, "BRZ end\nOUT\nend HLT"))
    assert fault.words.startswith("After BRZ end") and "does not need that instruction" in fault.words


@pytest.mark.parametrize("id", STAGES[1:])
def test_a_stage_starts_where_the_last_one_ended(id):
    stop = STOPS[id]
    assert stop.follows.level.puzzle.judge(stop.level.start) is None
    assert stop.level.puzzle.judge(stop.level.start) is not None
    assert set(stop.follows.level.puzzle.tray) <= set(stop.level.puzzle.tray)
