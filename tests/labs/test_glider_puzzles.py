"""The rule of timing that the glider levels teach, their rocks, and the puzzles that follow them."""

from dataclasses import replace
from itertools import product

import pytest

from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.pegboard import HEADINGS, NOTCHES, Layout, Part, trace
from lifeedu.labs.workshop.puzzle import LevelGoal, Trouble
from lifeedu.school.progress import workshop

GLIDERS = {stop.step.id: stop.level for stop in workshop.stops() if stop.level.NAME == "gliders"}
PUZZLES = {id: level for id, level in GLIDERS.items() if level.optional}


def gun_aimed_at(peg, facing, dial=0, dots=2):
    dx, dy = HEADINGS[facing]
    return Part("gun", (peg[0] - dots * dx, peg[1] - dots * dy), facing, dial)


@pytest.mark.parametrize("facings", list(product(("se", "nw"), ("ne", "sw"))))
def test_what_a_crossing_does_follows_from_the_two_timings_alone(facings):
    for first, second, dots in product((0, 4, 14), range(NOTCHES), (1, 3)):
        guns = gun_aimed_at((3, 3), facings[0], first), gun_aimed_at((3, 3), facings[1], second, dots)
        (crossing,) = trace(guns, (7, 7)).crossings
        assert {leg.timing for leg in crossing.legs} == {first, second}
        apart = min((first - second) % NOTCHES, (second - first) % NOTCHES)
        assert crossing.outcome == ("vanish" if apart == 1 else "miss" if apart >= 5 else "wreck")


@pytest.mark.parametrize("facing", HEADINGS)
def test_a_reflector_adds_one_to_a_timing(facing):
    for upright, dial in product((False, True), (3, 14)):
        parts = gun_aimed_at((3, 3), facing, dial), Part("reflector", (3, 3), upright=upright)
        assert [leg.timing for leg in trace(parts, (7, 7)).legs] == [dial, (dial + 1) % NOTCHES]


@pytest.mark.parametrize("facing", HEADINGS)
def test_a_rock_is_never_an_eater(facing):
    fixed = Part("rock", (2, 2)), Part("lamp", (6, 2), name="out")
    puzzle = GliderPuzzle(LevelGoal((), ("out",), ({},), ()), (7, 5), ("gun",), fixed)
    fault = puzzle.judge(Layout((gun_aimed_at((2, 2), facing),)))
    assert (fault.words, fault.at) == ("A glider hits this rock.", (2, 2))


def test_a_head_on_crash_passes_only_where_the_level_allows_it():
    puzzle, design = GLIDERS["cancel"].puzzle, Layout((Part("gun", (2, 2), "nw", 6),))
    assert puzzle.judge(design) is None
    fault = replace(puzzle, allows_head_on=False).judge(design)
    assert fault.trouble is Trouble.UNFINISHED and "head on" in fault.words


def test_the_first_glider_is_lost_by_distance_alone():
    level = PUZZLES["first-glider"]
    for design in level.fails:
        assert [(gun.facing, gun.dial) for gun in design.pieces] == [
            (gun.facing, gun.dial) for gun in level.model.pieces
        ]
        assert "hits this rock" in level.puzzle.judge(design).words


def test_there_are_puzzles_of_several_parts_and_several_solutions():
    assert len(PUZZLES) >= 6
    for id, level in PUZZLES.items():
        assert level.par >= 4 and level.passes and not level.head_on, id
        assert all(len(design.pieces) >= level.par for design in level.passes), id
