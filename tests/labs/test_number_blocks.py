"""Wide wires, the blocks for numbers, and the levels that earn them."""

import random
from dataclasses import replace
from itertools import product

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.core.work import finish
from lifeedu.labs.circuits.and_gates import and_gates
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Block, Drawing, Logic
from lifeedu.labs.workshop.puzzle import LevelGoal, LevelTrial
from lifeedu.labs.workshop.widths import as_bits, as_numbers
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.school.progress import workshop
from lifeedu.school.reading.lessons import read_lesson
from tests.labs.test_workshop import tried

LEVELS = {stop.step.id: stop.level for stop in workshop.bench_stops()}
# Each is given what it holds and its inputs. It gives its outputs, and then what it holds next.
IN_PYTHON = {
    "split": lambda held, n: ([n // 8, n // 4 % 2, n // 2 % 2, n % 2], held),
    "join": lambda held, *bits: ([int("".join(map(str, bits)), 2)], held),
    "zero-test": lambda held, n: ([int(n == 0)], held),
    "flip": lambda held, n: ([15 - n], held),
    "4-bit-adder": lambda held, a, b: ([(a + b) % 16], held),
    "subtractor": lambda held, a, b: ([(a - b) % 16], held),
    "selector": lambda held, a, b, sel: ([b if sel else a], held),
    "alu": lambda held, a, b, sub, add: ([(a - b if sub else a + b if add else b) % 16], held),
    "decoder": lambda held, op: ([int(op == code) for code in range(4)], held),
    "wide-register": lambda held, d: ([held[0]], [d]),
    "store": lambda held, d, load: ([held[0]], [d] if load else held),
    "program-counter": lambda held, to, jump: ([held[0]], [to if jump else (held[0] + 1) % 16]),
    "ram": lambda held, at, d, load: (
        [held[at % 2]],
        [d if load and address == at % 2 else held[address] for address in (0, 1)],
    ),
}
EARNED = [id for id in IN_PYTHON if not BLOCKS[id].is_free]
FED_FROM_ANYWHERE = "wide-register", "store", "program-counter"


def by_logic(drawing, inputs, outputs, wide, settings):
    answers = Logic(drawing, inputs, outputs, wide).network.run(as_bits(each, wide) for each in settings)
    return [as_numbers(bits, outputs, wide) for bits in answers]


def one_block_in_python(id, settings):
    held = [0, 0]
    for setting in settings:
        results, held = IN_PYTHON[id](held, *(setting[name] for name in BLOCKS[id].inputs))
        yield dict(zip(BLOCKS[id].outputs, results, strict=True))


def settings_for(kind):
    values = [range(16 if name in kind.wide else 2) for name in kind.inputs]
    rows = list(product(*values))
    if kind.registers:
        rows = random.Random(1).choices(rows, k=300)
    return [dict(zip(kind.inputs, row, strict=True)) for row in rows]


@pytest.mark.parametrize("id", IN_PYTHON)
def test_a_block_agrees_with_python(id):
    kind, block = BLOCKS[id], Block("x", id, (0, 0))
    wires = {block.pin(name): name for name in kind.inputs} | {name: block.pin(name) for name in kind.outputs}
    settings = settings_for(kind)
    seen = by_logic(Drawing((block,), wires), kind.inputs, kind.outputs, kind.wide, settings)
    assert seen == list(one_block_in_python(id, settings))


@pytest.mark.parametrize("id", EARNED)
def test_a_level_s_solution_is_the_block_that_it_earns(id):
    level, kind = LEVELS[id], BLOCKS[id]
    settings = settings_for(kind)
    seen = by_logic(level.model, level.inputs, level.goal.outputs, level.wide, settings)
    assert seen == list(one_block_in_python(id, settings))
    assert 8 <= len(level.goal.settings) <= 12 and level.par <= 8


def random_drawing(dice):
    """A block reads what comes before it, and a register reads anything."""
    kinds = dice.choices([*IN_PYTHON, "number"], k=dice.randint(2, 7))
    blocks = [
        Block(str(n), kind, (n, 0), str(dice.randrange(16)) * (kind == "number"))
        for n, kind in enumerate(kinds)
    ]
    wide = {"a", "b", "x", *Drawing(tuple(blocks)).wide_pins}
    everything = ["a", "b", "c", *(pin for block in blocks for pin in block.outputs)]
    earlier = ["a", "b", "c", *(block.outputs[0] for block in blocks if block.kind in FED_FROM_ANYWHERE)]

    def feeder(sink, sources):
        return dice.choice([pin for pin in sources if (pin in wide) == (sink in wide)][-3:])

    wires = {}
    for block in blocks:
        wires |= {
            pin: feeder(pin, everything if block.kind in FED_FROM_ANYWHERE else earlier)
            for pin in block.inputs
        }
        earlier += block.outputs
    return Drawing(tuple(blocks), wires | {lamp: feeder(lamp, earlier) for lamp in "xy"})


def drawing_in_python(drawing, settings):
    held = {block: [0, 0] for block in drawing.pieces if block.kind != "number"}
    for setting in settings:
        value = setting | {each.outputs[0]: int(each.setting) for each in drawing.pieces if each not in held}
        value |= {block.outputs[0]: held[block][0] for block in held if block.kind in FED_FROM_ANYWHERE}
        for block in sorted(held, key=lambda block: block.kind in FED_FROM_ANYWHERE):
            inputs = (value[drawing.wires[pin]] for pin in block.inputs)
            results, held[block] = IN_PYTHON[block.kind](held[block], *inputs)
            value |= zip(block.outputs, results, strict=True)
        yield {lamp: value[drawing.wires[lamp]] for lamp in "xy"}


def random_puzzle(seed, ticks):
    dice = random.Random(seed)
    drawing = random_drawing(dice)
    settings = [
        {"a": dice.randrange(16), "b": dice.randrange(16), "c": dice.randrange(2)} for _ in range(ticks)
    ]
    wanted = tuple(drawing_in_python(drawing, settings))
    goal = LevelGoal(("a", "b", "c"), ("x", "y"), tuple(settings), wanted, True, ("a", "b", "x"))
    return WiringPuzzle(goal, (7, 1), tuple(BLOCKS)), drawing


def test_random_drawings_with_wide_wires_agree_with_python():
    for seed in range(100):
        puzzle, drawing = random_puzzle(seed, 16)
        assert puzzle.fits(drawing) and puzzle.judge(drawing) is None, seed


@pytest.mark.slow
def test_random_drawings_with_wide_wires_agree_with_python_in_gliders():
    drawn = (random_puzzle(seed, 6) for seed in range(60))
    small = [
        (puzzle, drawing)
        for puzzle, drawing in drawn
        if len(puzzle.logic(drawing).network.gates()) > 4 and not puzzle.is_tested_by_logic(drawing)
    ]
    assert len(small) >= 4
    for puzzle, drawing in small[:4]:
        trial = tried(puzzle, drawing)
        assert trial.fault is None and len(trial.seen) == 6 and trial.machine


def test_a_drawing_that_fits_only_the_table_is_told_a_case_that_fails():
    level = LEVELS["decoder"]
    design = level.model.wired("s.8", "big.b")
    words = "The table is right. But with op = 5, lamp “brz” is 1, and should be 0."
    trial = tried(level.puzzle, design)
    assert not trial.faults and trial.fault.words == level.puzzle.judge(design).words == words


def test_a_register_that_fits_only_the_table_is_told_a_run_that_fails():
    level = LEVELS["store"]
    goal = replace(level.goal, settings=level.goal.settings[:2], wanted=level.goal.wanted[:2])
    fault = replace(level.puzzle, goal=goal).judge(level.fails[0])
    assert fault.words.startswith("The table is right. But in another run, “d” was ")
    assert "“load” was 0, then " in fault.words and fault.words.endswith("and should be 0.")


def test_a_large_drawing_is_tested_by_logic_and_says_so():
    level, trial = LEVELS["ram"], LevelTrial(lambda circuit: "hashlife")
    finish(level.puzzle.test(level.model, trial))
    assert trial.is_by_logic and trial.machine is None
    assert [row["q"] for row in trial.seen.values()] == [row["q"] for row in level.goal.wanted]


def test_a_loose_register_can_be_weighed_and_built():
    puzzle, design = LEVELS["store"].puzzle, LEVELS["store"].model.unwired("r.d")
    assert not puzzle.is_tested_by_logic(design) and puzzle.circuit(design)


def chain(kind, length, is_a_loop=False):
    """Make blocks that each feed the next. They are listed backwards, so the first is the deepest."""
    blocks = [Block(str(n), kind, divmod(n, 10)) for n in range(length)]
    sources = [blocks[-1].outputs[0] if is_a_loop else "a", *(block.outputs[0] for block in blocks)]
    wires = {pin: source for block, source in zip(blocks, sources, strict=False) for pin in block.inputs}
    wide = ("a", "x") if BLOCKS[kind].wide else ()
    puzzle = WiringPuzzle(LevelGoal(("a",), ("x",), ({"a": 1},), (), wide=wide), (30, 10), (kind,))
    return puzzle, Drawing(tuple(reversed(blocks)), wires | {"x": sources[-1]})


@pytest.mark.parametrize(
    ("kind", "is_a_loop", "words"),
    [
        ("4-bit-adder", False, "gates, and the limit is 300"),
        ("wide-register", False, "640 bits of memory, and the limit is 32"),
        ("flip", True, "makes a loop"),
    ],
)
def test_a_sheet_that_is_full_of_blocks_is_refused_in_words(kind, is_a_loop, words):
    puzzle, drawing = chain(kind, 160, is_a_loop)
    assert words in puzzle.judge(drawing).words and puzzle.circuit(drawing) is None


def test_the_longest_chain_of_gates_can_be_planned():
    puzzle, drawing = chain("xor", 300)
    assert puzzle.judge(drawing) is None
    assert len(and_gates(puzzle.logic(drawing).network, merges=False).gates) == 900


@pytest.mark.parametrize(
    ("toml", "problem"),
    [
        ('outputs.x = "02"', "'x' has only 0 and 1"),
        ('outputs.x = "01"\nwide = ["z"]', "no switch or lamp 'z'"),
        ('outputs.x = "01"\nwide = ["a"]', "needs `rows` or `ticks`"),
        ('outputs.x = "01"\nrows.a = "07"', "'a' has only 0 and 1"),
        ('outputs.x = "01"\nrows.b = "01"', "digits for each of the inputs"),
        ('outputs.x = "01"\nrows.a = "011"', "needs 3 digits"),
        ('outputs.x = "01"\nrows.a = "01"\nticks.a = "01"', "not both"),
        ('outputs.x = "0G"', "a digit is 0 to 9, or A to F"),
        ('outputs.x = "01"\nspares = ["nor"]', "no block 'nor'"),
        ('outputs.x = "01"\nshows = [1]', "only a level with `programs`"),
        ('outputs.x = "01"\nprograms = ["OUT"]', "a processor has no `inputs`"),
        ('outputs.x = "01"\nstart.wires.x = "b"', "miswired"),
    ],
)
def test_a_teacher_s_slip_with_numbers_is_told_it(tmp_path, toml, problem):
    level = f'[wiring]\ninputs = ["a"]\ntray = ["not"]\nsolution = {{}}\n{toml}'
    (tmp_path / "mine.md").write_text(f"# Mine\n\n## A level\n\nBuild it.\n\n```toml\n{level}\n```\n")
    with pytest.raises(LifeError, match=problem):
        read_lesson(tmp_path / "mine.md")
