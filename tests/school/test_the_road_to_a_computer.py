"""The locks between the workshop's levels, and setting the later ones as work."""

from dataclasses import replace

import pytest

from lifeedu.labs.workshop.drawing import Block, Drawing
from lifeedu.labs.workshop.processor_puzzle import with_program
from lifeedu.school.course import syllabus
from lifeedu.school.homework.assignment import make_assignment
from lifeedu.school.progress import workshop
from tests.school.work import hand_in, marked, newcomer, perfect

STOPS = {stop.step.id: stop for stop in workshop.stops()}


def finish(progress, *ids):
    for id in ids:
        progress.at(STOPS[id].lesson, STOPS[id].step).finished()


def test_every_level_has_an_id_that_no_other_level_or_lesson_has():
    assert len(STOPS) == len(workshop.stops())
    assert not STOPS.keys() & syllabus.bundled_files().keys()


def test_the_locks_lead_to_a_computer_by_no_side_level():
    progress, road = newcomer(), []
    while first := workshop.level_to_do_first(STOPS["own-computer"], progress):
        assert workshop.level_to_do_first(first, progress) is None and not first.is_optional, first.step.id
        road.append(first.step.id)
        finish(progress, first.step.id)
    assert [id for id in road if id in ("fetch", "accumulator", "branch-if-zero")] == [
        "fetch",
        "accumulator",
        "branch-if-zero",
    ]
    assert {piece.kind for piece in STOPS["own-computer"].level.model.pieces} - {*road} == {
        "split",
        "program",
    }


class Nands:
    """Draws with nothing but NANDs and registers."""

    def __init__(self, level):
        self.slots, self.blocks, self.wires = level.puzzle.slots, [], {}

    def add(self, kind, *sources):
        self.blocks.append(block := Block(str(len(self.blocks)), kind, self.slots[len(self.blocks)]))
        self.wires |= zip(block.inputs, sources, strict=False)
        return block.outputs[0]

    def nand(self, a, b):
        return self.add("nand", a, b)

    def xor(self, a, b):
        """Give the XOR, and the NAND that is made on the way."""
        both = self.nand(a, b)
        return self.nand(self.nand(a, both), self.nand(b, both)), both

    def half_add(self, a, b):
        total, both = self.xor(a, b)
        return total, self.nand(both, both)

    def full_add(self, a, b, c):
        part, first = self.xor(a, b)
        total, second = self.xor(part, c)
        return total, self.nand(first, second)

    def toggle(self, t):
        q = self.add("register")
        self.wires[q.replace(".q", ".d")], both = self.xor(t, q)
        return q, both

    def two_bit_add(self):
        low, carry = self.half_add("a0", "b0")
        return *reversed(self.full_add("a1", "b1", carry)), low

    def count(self):
        low, both = self.toggle("go")
        return self.toggle(self.nand(both, both))[0], low


FROM_NANDS = {
    "xor": lambda n: n.xor("a", "b")[:1],
    "half-adder": lambda n: n.half_add("a", "b"),
    "multiplexer": lambda n: [n.nand(n.nand("a", n.nand("sel", "sel")), n.nand("b", "sel"))],
    "majority": lambda n: n.full_add("a", "b", "c")[1:],
    "full-adder": lambda n: n.full_add("a", "b", "cin"),
    "2-bit-adder": Nands.two_bit_add,
    "toggle": lambda n: n.toggle("t")[:1],
    "counter": Nands.count,
}


@pytest.mark.parametrize("id", FROM_NANDS)
def test_nand_is_the_only_gate_that_a_gate_level_needs(id):
    progress, level = newcomer(), STOPS[id].level
    assert workshop.level_to_do_first(STOPS[id], progress)
    finish(progress, "nand", "register")
    assert workshop.level_to_do_first(STOPS[id], progress) is None
    nands = Nands(level)
    lamps = dict(zip(level.outputs, FROM_NANDS[id](nands), strict=True))
    design = Drawing(tuple(nands.blocks), nands.wires | lamps)
    assert level.puzzle.fits(design) and level.puzzle.judge(design) is None


def test_a_stage_starts_from_the_pupil_s_own_drawing_if_that_works():
    progress, before, stop = newcomer(), STOPS["fetch"], STOPS["accumulator"]
    moved = tuple(replace(block, at=(block.at[0], 3)) for block in before.level.model.pieces)
    theirs = with_program(before.level.model.with_pieces(moved), "OUT")
    for draft, start in ((theirs, theirs), (theirs.unwired("line"), stop.level.start)):
        progress.at(before.lesson, before.step).drafted(before.answer(draft))
        assert stop.saved_design(progress) == start


def test_the_new_levels_can_be_set_and_marked(folder):
    (lesson,) = make_assignment("Week 9", "", ["own-computer", "fetch"]).lessons()
    assert [step.id for step in lesson.steps] == ["fetch", "own-computer"]
    hand_in(folder / "a", "Pupil A", perfect(STOPS["own-computer"].lesson))
    row = marked(folder, "--lessons", "own-computer,ram")["Pupil A"]
    assert (row["Right"], row["Out of"], row["Workshop: Your own computer (of 1)"]) == ("1", "2", "1")
