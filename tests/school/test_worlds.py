"""The measures that judge the lessons on edges and other rules."""

import pytest

from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.school import measures
from lifeedu.school.judging.world import World, cells_in

FROZEN = Rule.parse("B/S012345678")


def torus(is_alive, rule=FROZEN):
    world = World(frozenset(), Topology(12, 12, "torus"), rule)
    return world.holding(cell for cell in cells_in(world.box) if is_alive(*cell))


@pytest.mark.parametrize(
    ("is_alive", "walls", "corridors"),
    [
        pytest.param(lambda x, y: y % 2 == 0, 50, 50, id="thin stripes"),
        pytest.param(lambda x, y: x % 3 == 0, 33, 0, id="wide corridors"),
        pytest.param(lambda x, y: x % 4 < 2, 0, 0, id="thick stripes"),
        pytest.param(lambda x, y: (x + y) % 2 == 0, 0, 0, id="a chessboard"),
        pytest.param(lambda x, y: x % 2 == 0 or y % 2 == 0, 75, 0, id="a sieve"),
        pytest.param(lambda x, y: True, 0, 0, id="solid"),
    ],
)
def test_only_lines_one_cell_thick_are_a_maze(is_alive, walls, corridors):
    world = torus(is_alive)
    assert measures.value("maze-walls:0", world) == walls
    assert measures.value("maze-corridors:0", world) == corridors


@pytest.mark.parametrize(("rule", "percentage"), [("B/S2", 0), ("B/S", 50), ("B6/S", 100)])
def test_changing_counts_births_and_deaths(rule, percentage):
    assert measures.value("changing:0", torus(lambda x, y: y % 2 == 0, Rule.parse(rule))) == percentage


def test_walls_unglue_a_board():
    corners = torus(lambda x, y: x in (0, 11) and y in (0, 11), Rule.parse("B3/S23"))
    assert measures.value("population:1", corners) == 4
    assert measures.value("population:1:walls", corners) == 0
