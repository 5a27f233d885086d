"""The glider computer and Life inside Life, in real cells. For a longer run, set PROGRAMS=100."""

import io
import json
import os
import random
from contextlib import closing
from itertools import product

import numpy as np
import pytest

from lifeedu.cli import main
from lifeedu.core.box import Box
from lifeedu.labs.assembly.operations import BRANCHES, TAKE_A_NUMBER, Operation
from lifeedu.labs.circuits.circuit import BEAT
from lifeedu.labs.circuits.lapping import Lapping
from lifeedu.labs.circuits.logic import Network
from lifeedu.labs.circuits.numbers import Gates, bit_names
from lifeedu.labs.circuits.resting import at_rest
from lifeedu.labs.computer import emulator
from lifeedu.labs.computer.assembler import assemble
from lifeedu.labs.computer.design import _is_out_of_range
from lifeedu.labs.computer.language import Instruction, Program, Variable
from lifeedu.labs.computer.life_in_life import POWER, SEED, SIDE
from lifeedu.labs.computer.running import Computer, cells_of, eaters_by_line
from lifeedu.labs.computer.settled import COMPUTER, LIFE_IN_LIFE
from lifeedu.life.formats.reading import read_file
from lifeedu.life.proof import golly
from lifeedu.life.simulation import running
from lifeedu.life.simulation.sparse import to_keys
from tests.helpers import as_set, next_on_plane

EVERY_INSTRUCTION = """
      INP
      ADD big
      STA last
      SUB #200
      BRP wrong
      OUT
      ADD #165
      OTC
      LDA #0
      BRZ zero
wrong HLT
zero  ADD #3
      BRZ wrong
      SUB small
      BRP on
      HLT
on    LDA last
      BRA end
      HLT
end   OUT
      HLT
big   DAT -1
small DAT 2
a DAT -683
b DAT 682
c DAT
d DAT
e DAT
last DAT 9
"""


@pytest.fixture(scope="module")
def computer():
    with closing(Computer(Program())) as computer:
        yield computer


def run_beside_the_emulator(computer, program, laps, typed):
    computer.load(program)
    computer.finish_lap()
    wanted = emulator.loaded(program)
    assert computer.state == wanted
    while computer.laps < laps and not computer.is_halted:
        number = typed() if computer.wants_input else 0
        if computer.wants_input:
            computer.give(number)
        computer.finish_lap()
        wanted = emulator.after_one(program, wanted, number)
        assert computer.state == wanted, computer.laps


def changes(first, second):
    return np.setxor1d(to_keys(first.tree.cells()), to_keys(second.tree.cells()), assume_unique=True)


def value(dice):
    return dice.randint(-600, 600)


def random_program(dice):
    def instruction():
        operation = dice.choice([*list(Operation)[1:], *TAKE_A_NUMBER, Operation.STA])
        if operation in BRANCHES:
            return Instruction(operation, dice.randrange(64))
        if operation in TAKE_A_NUMBER and dice.random() < 0.4:
            return Instruction(operation, dice.choice([0, -1, value(dice)]), is_number=True)
        return Instruction(operation, dice.randrange(8))

    instructions = [instruction()._replace(line=line) for line in range(1, 65)]
    return Program(tuple(instructions), tuple(Variable("", value(dice), 65 + n) for n in range(8)))


@pytest.mark.parametrize("machine", [COMPUTER, LIFE_IN_LIFE], ids=lambda machine: machine.name)
@pytest.mark.slow
def test_a_machine_s_file_is_what_the_compiler_makes_and_it_stays_at_rest(machine):
    assert at_rest(machine.circuit) == machine.pattern, "run: python -m lifeedu.labs.computer.settled"
    assert running.run(machine.pattern, BEAT, "hashlife").tree.has_same_cells(machine.pattern.tree)


@pytest.mark.slow
def test_every_instruction_and_no_debris_afterwards(computer):
    program = assemble(EVERY_INSTRUCTION)
    assert {instruction.operation for instruction in program.instructions} == set(Operation)
    run_beside_the_emulator(computer, program, 99, lambda: 100)
    assert (computer.output, computer.is_halted) == ([-101, "@", 99], True)
    assert_only_eaters_and_registers_are_new(computer)


def assert_only_eaters_and_registers_are_new(computer):
    state = computer.state._asdict()
    state |= {f"variable {address}": value for address, value in enumerate(state.pop("memory"))}
    ones = [
        cells for name, value in state.items() for n, cells in enumerate(cells_of(name)) if value >> n & 1
    ]
    eaters = [eater for line in eaters_by_line(computer.program).values() for eater in line]
    wanted = np.sort(to_keys(np.concatenate([*ones, *eaters])))
    assert np.array_equal(changes(computer.board.pattern(), COMPUTER.pattern), wanted)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROGRAMS", "2"))))
def test_a_random_program_matches_the_emulator_state_by_state(computer, seed):
    dice = random.Random(seed)
    run_beside_the_emulator(computer, random_program(dice), 25, lambda: value(dice))
    assert_only_eaters_and_registers_are_new(computer)


def test_a_full_program_halts_after_its_last_word(computer):
    run_beside_the_emulator(computer, assemble("BRA end\n" + "HLT\n" * 62 + "end OUT"), 9, None)
    assert (computer.laps, computer.output, computer.is_halted) == (3, [0], True)


@pytest.mark.parametrize(
    ("text", "fails"),
    [("LDA #998\nADD #1\nADD #1", 3), ("LDA #-998\nSUB #1\nSUB #1", 3), ("LDA #-1\nOTC", 2)],
)
def test_the_gliders_themselves_stop_at_an_instruction_that_fails(computer, text, fails):
    run_beside_the_emulator(computer, assemble(text + "\nOUT"), 9, None)
    stopped = computer.state
    computer.finish_lap()
    assert (computer.failure.line, computer.output, computer.state) == (fails, [], stopped)


def test_the_gates_that_check_the_range_are_right_for_every_value():
    network = Network(tuple(bit_names("n", 12)))
    gates = Gates(network)
    network.outputs["out"] = _is_out_of_range(gates, gates.number("n", 12))
    for number in range(-2048, 2048):
        setting = {name: number >> place & 1 for place, name in enumerate(network.inputs)}
        assert network.run([setting])[0]["out"] == (abs(number) > 999), number


@pytest.mark.slow
def test_a_long_run_survives_garbage_collection_and_leaves_no_debris():
    program = assemble("again ADD #37\nSTA x\nBRA again\nx DAT")
    with closing(Computer(program)) as computer:
        computer.cells.limit_memory(96 * 2**20)
        run_beside_the_emulator(computer, program, 70, None)
        assert_only_eaters_and_registers_are_new(computer)


def test_a_lap_may_be_taken_in_any_steps(computer):
    computer.load(assemble("LDA #9\nOUT"))
    for generations in (1, 7, 1000):
        computer.run_towards(computer.generation + generations)
    while not computer.is_halted:
        computer.run_towards(10**9, seconds=0.001)
    assert (computer.output, computer.laps) == ([9], 4)


def say(capsys, tmp_path, text, *options):
    (tmp_path / "mine.txt").write_text(text, encoding="utf-16")
    status = main(["computer", str(tmp_path / "mine.txt"), *map(str, options)])
    return status, *capsys.readouterr()


@pytest.mark.slow
def test_an_export_gives_the_same_output_in_golly(bgolly, capsys, tmp_path):
    text = "LDA x\nOUT\nSUB #277\nOUT\nHLT\nx DAT 201"
    report = json.loads(say(capsys, tmp_path, text, "-o", tmp_path / "mine.mc", "--json")[1])
    assert (report["output"], report["halted"], report["instructions"]) == ([201, -76], True, 6)
    assert read_file(tmp_path / "mine.mc").generation == 0
    for laps, output in ((4, 201), (7, -76)):
        later = golly.run_file(tmp_path / "mine.mc", laps * report["lap"]).tree.cells()
        alive = as_set(later[abs(later[:, 0]) < 9])
        assert [set(map(tuple, cells)) <= alive for cells in report["out_cells"]] == [
            bool(output >> bit & 1) for bit in range(12)
        ]


def test_the_command_reads_its_input_and_stops_a_program_that_never_halts(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\r\n200\r\n"))
    status, output, notes = say(capsys, tmp_path, "INP\nOUT\nx BRA x")
    assert (status, output) == (0, "200\n") and "never halt" in notes
    report = json.loads(say(capsys, tmp_path, "x OUT\nBRA x", "--steps", 4, "--json")[1])
    assert (report["output"], report["halted"], report["instructions"]) == ([0, 0], False, 4)


def test_the_command_prints_letters_together_and_no_control_character(capsys, tmp_path):
    text = "LDA #79\nOTC\nLDA #27\nOTC\nLDA #-5\nOUT\nLDA #75\nOTC"
    assert say(capsys, tmp_path, text)[:2] == (0, "O\N{REPLACEMENT CHARACTER}\n-5\nK\n")
    assert json.loads(say(capsys, tmp_path, text, "--json")[1])["output"] == ["O", "\x1b", -5, "K"]


@pytest.mark.parametrize(
    ("text", "typed", "name", "words"),
    [
        ("OUT\nLAD #1", "", None, "mine.txt: line 2: there is no instruction 'LAD'"),
        ("INP", "", "mine.mc", "cannot be saved"),
        ("OUT", "", "mine.png", "end mine.png with .mc"),
        ("INP", "", None, "standard input has ended"),
        ("INP", "1,000 5", None, "could be one number or two"),
        ("INP", "1000", None, "from -999 to 999"),
        ("INP\nADD #900", "200", None, "mine.txt: line 2: it makes 1100, which is past 999"),
    ],
)
def test_the_command_refuses_in_one_line(capsys, tmp_path, monkeypatch, text, typed, name, words):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    status, output, error = say(capsys, tmp_path, text, *(("-o", tmp_path / name) if name else ()))
    assert (status, output, error.count("\n")) == (2, "", 1) and words in error


@pytest.mark.slow
def test_life_inside_life_shows_a_glider_that_crosses_the_torus_s_edge():
    wanted = SEED
    with closing(Lapping(LIFE_IN_LIFE.circuit, LIFE_IN_LIFE.pattern)) as machine:
        machine.board.paint(machine.circuit.switches[POWER].cells, state=0)
        for _ in range(7):
            machine.run_towards(machine.end_of_lap)
            middles = {
                place: box.grown(128 - box.width // 2) for place, box in machine.circuit.pixels.items()
            }
            assert {
                place for place, box in middles.items() if machine.board.engine.read(box).population()
            } == wanted
            tiled = {(x + dx, y + dy) for x, y in wanted for dx, dy in product((-SIDE, 0, SIDE), repeat=2)}
            wanted = {cell for cell in next_on_plane(tiled) if Box(0, 0, SIDE, SIDE).has(*cell)}
