"""A design fails if its gliders do any harm, even when no lamp would show it."""

import pytest

from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.pegboard import Layout, Part
from lifeedu.labs.workshop.puzzle import LevelGoal, Trouble

SANDBOX = GliderPuzzle(
    LevelGoal(inputs=(), outputs=("x",), settings=({},), wanted=()),
    size=(4, 4),
    tray=("gun", "eater", "reflector"),
    fixed=(Part("lamp", (3, 3), name="x"),),
)
GUN = Part("gun", (0, 0), "se")


def fault_in(*parts):
    return SANDBOX.judge(Layout(parts))


def test_an_eater_that_is_busy_eating_is_not_wrecked():
    assert fault_in(GUN, Part("eater", (1, 1))) is None


def test_a_part_that_is_destroyed_is_wrecked_though_no_debris_lies_outside_it():
    fault = fault_in(GUN, Part("reflector", (1, 1)), Part("gun", (2, 0), "sw", dial=14))
    assert (fault.trouble, fault.at) == (Trouble.WRECKAGE, (1, 1))
    assert fault.words.startswith("Gliders hit this part on the wrong side.")


@pytest.mark.parametrize(
    ("others", "trouble"),
    [
        ([Part("eater", (1, 1)), Part("gun", (0, 2), "ne")], Trouble.WRECKAGE),
        ([Part("eater", (1, 1)), Part("gun", (2, 2), "nw", dial=8)], Trouble.NEVER_SETTLES),
        ([Part("reflector", (1, 1))], Trouble.STRAY_GLIDERS),
    ],
)
def test_debris_unrest_and_stray_gliders_each_fail(others, trouble):
    assert fault_in(GUN, *others).trouble is trouble
