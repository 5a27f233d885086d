"""The workshop's levels, pegboards and drawings, in real cells."""

import random
from contextlib import closing
from itertools import permutations, product

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.core.work import finish
from lifeedu.labs.circuits.circuit import BEAT
from lifeedu.labs.circuits.compiler import compile_network
from lifeedu.labs.circuits.feed import Feed
from lifeedu.labs.circuits.logic import Network, Signal
from lifeedu.labs.circuits.machine import Machine, ready_to_run
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing
from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.pegboard import NOTCHES, Layout, Part
from lifeedu.labs.workshop.puzzle import LevelGoal, LevelTrial, Trouble
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.life.formats.writing import write_file
from lifeedu.life.proof import golly
from lifeedu.school.progress import workshop
from lifeedu.school.reading.lessons import read_lesson
from tests.helpers import as_set

LEVELS = {stop.step.id: stop.level for stop in workshop.bench_stops()}
GATES = {
    "not": lambda a: [1 - a],
    "and": lambda a, b: [a & b],
    "or": lambda a, b: [a | b],
    "and-not": lambda a, b: [a & (1 - b)],
    "nand": lambda a, b: [1 - (a & b)],
    "xor": lambda a, b: [a ^ b],
    "multiplexer": lambda a, b, sel: [b if sel else a],
    "majority": lambda a, b, c: [(a + b + c) // 2],
    "half-adder": lambda a, b: divmod(a + b, 2)[::-1],
    "full-adder": lambda a, b, cin: divmod(a + b + cin, 2)[::-1],
    "2-bit-adder": lambda a1, a0, b1, b0: [2 * (a1 + b1) + a0 + b0 >> bit & 1 for bit in (2, 1, 0)],
}
# Each holds a number: what it shows of it, and what it holds next.
MEMORIES = {
    "register": (lambda held: [held], lambda held, d: d),
    "toggle": (lambda held: [held], lambda held, t: held ^ t),
    "counter": (lambda held: divmod(held, 2), lambda held, go: (held + go) % 4),
}


def tried(puzzle, design):
    with closing(LevelTrial(lambda circuit: "cpu" if circuit.room else "hashlife")) as trial:
        finish(puzzle.test(design, trial))
    return trial


def test_the_workshop_has_its_levels_and_every_block_is_earned_in_one():
    kinds = [level.NAME for level in LEVELS.values() if not level.is_sandbox]
    assert kinds.count("gliders") >= 7 and kinds.count("wiring") >= 9
    assert {id for id, kind in BLOCKS.items() if not kind.wide} == GATES.keys() | MEMORIES.keys()
    assert BLOCKS.keys() - LEVELS.keys() == {id for id, kind in BLOCKS.items() if kind.is_free}


@pytest.mark.parametrize("id", GATES)
def test_a_level_asks_for_the_block_that_it_earns(id):
    goal = LEVELS[id].goal
    assert [list(row.values()) for row in goal.wanted] == [list(GATES[id](**row)) for row in goal.settings]


@pytest.mark.parametrize("id", LEVELS)
def test_par_passes_in_cells_and_the_wrong_answers_fail_as_they_are_judged(id):
    level = LEVELS[id]
    for design in (level.model, *level.passes):
        trial = tried(level.puzzle, design)
        goal = level.puzzle.goal_for(design) if level.NAME == "wiring" else level.goal
        assert trial.fault is None and len(trial.seen) == len(goal.settings)
    assert level.fails or level.is_sandbox
    for design in level.fails:
        fault = level.puzzle.mistake(design) or tried(level.puzzle, design).fault
        assert fault is not None and fault == level.puzzle.judge(design)


def test_each_level_can_be_done_with_what_has_been_earned_before_it():
    earned = {"gun", "eater", "reflector", "register", *(id for id, kind in BLOCKS.items() if kind.is_free)}
    for id, level in LEVELS.items():
        assert {piece.kind for piece in level.model.pieces} <= earned, id
        earned.add(id)


@pytest.mark.parametrize(
    ("parts", "trouble", "words", "at"),
    [
        ([Part("gun", (2, 4), dial=1)], Trouble.STRAY_GLIDERS, "With a = 0, b = 0, gliders fly off", (7, -1)),
        ([Part("gun", (2, 4), dial=0)], Trouble.WRECKAGE, "With a = 0, b = 1, a crash leaves", (4, 2)),
        ([Part("eater", (3, 3))], Trouble.WRONG_OUTPUT, "With a = 0, b = 1, lamp “out” is 1, and", None),
    ],
)
def test_a_fault_names_its_row_and_its_place(parts, trouble, words, at):
    fault = LEVELS["and"].puzzle.judge(Layout(tuple(parts)))
    assert (fault.trouble, fault.at) == (trouble, at) and fault.words.startswith(words)


@pytest.mark.parametrize("facing", ["ne", "sw"])
@pytest.mark.parametrize("is_reflected", [False, True])
def test_a_crossing_s_mark_says_what_the_cells_do(facing, is_reflected):
    start, end = ((1, 5), (5, 1)) if facing == "ne" else ((5, 1), (1, 5))
    source = [Part("gun", (1, 1), "se")]
    if is_reflected:
        source = [Part("gun", (0, 2), "ne"), Part("reflector", (1, 1))]
    fixed = (*source, Part("lamp", (5, 5), name="x"), Part("lamp", end, name="y"))
    puzzle = GliderPuzzle(LevelGoal((), ("x", "y"), ({},), ()), (7, 7), ("gun",), fixed)
    marks = []
    for dial in range(NOTCHES):
        layout = Layout((Part("gun", start, facing, dial),))
        (crossing,) = puzzle.routes(layout).crossings
        trial = tried(puzzle, layout)
        happened = "wreck" if trial.fault else {(0, 0): "vanish", (1, 1): "miss"}[*trial.seen[0].values()]
        assert crossing.outcome == happened, dial
        marks.append(happened)
    assert set(marks) == {"vanish", "miss", "wreck"}


def random_drawing(dice, kinds, inputs, outputs):
    """A gate reads what comes before it, and a memory reads anything."""
    blocks = [Block(str(n), dice.choice(kinds), (n, 0)) for n in range(dice.randint(1, 5))]
    everything = [*inputs, *(pin for block in blocks for pin in block.outputs)]
    earlier = [*inputs, *(pin for block in blocks if block.kind in MEMORIES for pin in block.outputs)]
    wires = {}
    for block in blocks:
        wires |= {pin: dice.choice(everything if block.kind in MEMORIES else earlier) for pin in block.inputs}
        earlier += block.outputs
    return Drawing(tuple(blocks), wires | {lamp: dice.choice(earlier[-4:]) for lamp in outputs})


def in_python(drawing, settings, outputs):
    held = {block: 0 for block in drawing.pieces if block.kind in MEMORIES}
    for setting in settings:
        value = dict(setting)
        for block in held:
            value |= zip(block.outputs, MEMORIES[block.kind][0](held[block]), strict=True)
        for block in (block for block in drawing.pieces if block not in held):
            results = GATES[block.kind](*(value[drawing.wires[pin]] for pin in block.inputs))
            value |= zip(block.outputs, results, strict=True)
        yield {lamp: value[drawing.wires[lamp]] for lamp in outputs}
        for block in held:
            held[block] = MEMORIES[block.kind][1](held[block], value[drawing.wires[block.inputs[0]]])


@pytest.mark.parametrize("has_memory", [False, True])
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_random_drawings_agree_with_python_with_other_inputs_in_every_beat(seed, has_memory, monkeypatch):
    monkeypatch.setattr(WiringPuzzle, "is_tested_by_logic", lambda puzzle, design: False)
    dice, inputs, outputs = random.Random(seed), ("a", "b", "c"), ("x", "y")
    kinds = [*GATES, *[*MEMORIES] * 4] if has_memory else [*GATES]
    drawing = random_drawing(dice, kinds, inputs, outputs)
    settings = [dict(zip(inputs, bits, strict=True)) for bits in product((0, 1), repeat=3)]
    settings = (*dice.sample(settings, 8), *dice.sample(settings, 4))
    wanted = tuple(in_python(drawing, settings, outputs))
    puzzle = WiringPuzzle(LevelGoal(inputs, outputs, settings, wanted, is_timed=True), (5, 1), tuple(BLOCKS))
    trial = tried(puzzle, drawing)
    assert [{lamp: row[lamp] for lamp in outputs} for row in trial.seen.values()] == list(wanted)
    assert puzzle.judge(drawing) is None


def counter_circuit():
    return LEVELS["counter"].puzzle.circuit(LEVELS["counter"].model)


def test_a_circuit_with_registers_starts_at_rest():
    circuit = counter_circuit()
    with closing(Machine(circuit, "hashlife")) as machine:
        start = as_set(machine.board.pattern().cells)
        for generations in (BEAT, 3 * circuit.lap):
            machine.board.step(generations)
            assert as_set(machine.board.pattern().cells) == start


@pytest.mark.slow
def test_a_network_with_no_truth_table_compiles_and_counts():
    """An accumulator of 12 bits has 24 sources, and would have 16 million rows."""
    bits = range(12)
    network = Network(tuple(f"in{n}" for n in bits), registers=tuple(f"sum{n}" for n in bits))
    carry = network.gate("or")
    for n in bits:
        added, held = Signal(n), network.source(f"sum{n}")
        either = network.gate("xor", added, held)
        network.outputs[f"sum{n}"] = held
        network.next_state[f"sum{n}"] = network.gate("xor", either, carry)
        carry = network.gate("or", network.gate("and", added, held), network.gate("and", either, carry))
    numbers = [2989, 1107, 4095, 77, 0]
    settings = [{f"in{n}": number >> n & 1 for n in bits} for number in numbers]
    with closing(Machine(compile_network(network), "hashlife")) as machine:
        feed = Feed(machine, dict(enumerate(settings)).get)
        finish(feed.run())
    sums = [sum(answer[f"sum{n}"] << n for n in bits) for answer in feed.answers]
    assert sums == [sum(numbers[:count]) % 4096 for count in range(5)]


def test_a_counter_s_export_counts_in_golly(bgolly, tmp_path):
    circuit = counter_circuit()
    write_file(ready_to_run(circuit, {"go": 1}), tmp_path / "counter.rle")
    counts = []
    for lap in range(1, 7):
        count = 0
        for worth, probe in ((2, circuit.probes["q1"]), (1, circuit.probes["q0"])):
            generation = circuit.first_beat * BEAT + probe.arrival + lap * circuit.lap
            alive = as_set(golly.run_file(tmp_path / "counter.rle", generation).cells)
            count += worth if as_set(probe.cells) <= alive else 0
        counts.append(count)
    assert counts == [1, 2, 3, 0, 1, 2]


@pytest.mark.parametrize(
    ("wires", "words", "where"),
    [
        ({"1.a": "t", "q": "1.out"}, "This XOR has an input with no wire", (None, "1.b")),
        ({"1.a": "t", "1.b": "t"}, "Nothing is wired to lamp q", (None, "q")),
        ({"1.a": "t", "1.b": "1.out", "q": "1.out"}, "Put a register in the loop", (None, "1.b")),
    ],
)
def test_a_wiring_mistake_is_pointed_at(wires, words, where):
    fault = LEVELS["toggle"].puzzle.mistake(Drawing((Block("1", "xor", (1, 1)),), wires))
    assert words in fault.words and (fault.at, fault.pin) == where


@pytest.mark.parametrize("not_at", [(0, 1), (2, 1)])
def test_the_wire_that_closes_a_loop_is_ringed_whichever_was_drawn_last(not_at):
    blocks = Block("1", "and", (1, 1)), Block("2", "not", not_at)
    for wires in permutations({"1.a": "a", "1.b": "2.out", "2.a": "1.out", "out": "2.out"}.items()):
        assert LEVELS["nand"].puzzle.mistake(Drawing(blocks, dict(wires))).pin == "1.b"


@pytest.mark.parametrize("id", ["cancel", "and"])
def test_a_level_that_starts_with_pieces_does_not_start_solved(id):
    level = LEVELS[id]
    assert level.start.pieces and level.puzzle.judge(level.start).trouble is Trouble.WRONG_OUTPUT


@pytest.mark.parametrize(
    ("id", "design"),
    [
        ("cancel", {"pieces": [{"kind": "eater", "at": [2, 2]}]}),
        ("stop", {"pieces": [{"kind": "eater", "at": [2, 1]}]}),
        ("light", {"pieces": [{"kind": "gun", "at": [1, 1], "dial": 99}]}),
        ("nand", {"pieces": [{"id": "1", "kind": "nand", "at": [0, 0]}]}),
        ("nand", {"wires": {"out": "7.out"}}),
    ],
)
def test_a_design_that_the_editor_could_not_have_made_is_refused(id, design):
    stop = next(stop for stop in workshop.bench_stops() if stop.step.id == id)
    with pytest.raises(LifeError):
        stop.level.read_answer({"design": design}, stop.step.scene.world)


@pytest.mark.parametrize(
    ("toml", "problem"),
    [
        ('level = "nor"', "there is no .nor.; choose from stop"),
        ('[wiring]\ninputs = ["a"]\noutputs.x = "1"\ntray = ["not"]\nsolution = {}', "needs 2 digits"),
        ('[wiring]\ninputs = ["a"]\noutputs.x = "10"\ntray = ["nor"]\nsolution = {}', "no block .nor."),
        ('[gliders]\nsize = [3, 3]\noutputs.x = "1"\ntray = ["gun"]\nfixed = []\nsolution = {}', "one lamp"),
    ],
)
def test_a_teacher_s_level_with_a_slip_is_told_it(tmp_path, toml, problem):
    (tmp_path / "mine.md").write_text(f"# Mine\n\n## A level\n\nBuild it.\n\n```toml\n{toml}\n```\n")
    with pytest.raises(LifeError, match=problem):
        read_lesson(tmp_path / "mine.md")


def test_no_two_levels_ask_the_same_question():
    questions = [stop.step.question for stop in workshop.bench_stops()]
    assert len(set(questions)) == len(questions)


def test_a_second_stream_into_a_lamp_is_named_as_the_cause():
    upright = (Part("reflector", at, upright=True) for at in ((3, 1), (2, 2), (6, 2), (5, 3)))
    fault = LEVELS["differ"].puzzle.judge(Layout((*upright, Part("reflector", (5, 5)))))
    assert fault.at == (6, 4) and "this lamp on the wrong side. It takes only one stream" in fault.words
