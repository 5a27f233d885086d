"""Boxes behave as sets of cells, and joined edges lead where their names say."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeedu.core.box import Box
from lifeedu.core.topology import Topology
from tests.helpers import topologies

places, lengths = st.integers(-6, 6), st.integers(0, 6)
boxes = st.builds(Box, places, places, lengths, lengths)


def cells_in(box):
    return set(product(range(box.x, box.x + box.width), range(box.y, box.y + box.height)))


def ways_back(topology, depth):
    """Each joined cell off the board, with the cell on the board that it really is."""
    return [(cell, join.motion(*cell)) for join in topology.joins(depth) for cell in cells_in(join.box)]


@given(boxes, boxes)
def test_boxes_overlap_and_cover_as_their_cells_do(one, other):
    assert cells_in(one.overlap(other)) == cells_in(one) & cells_in(other)
    assert one.overlap(other).area == len(cells_in(one) & cells_in(other))
    assert one.covers(other) == (cells_in(one) >= cells_in(other))


@given(boxes)
def test_a_box_has_its_own_cells_and_is_the_smallest_round_them(box):
    near = np.array(sorted(cells_in(box.grown(1))))
    inside = near[box.has_each(near)]
    assert set(map(tuple, inside)) == {(x, y) for x, y in near if box.has(x, y)} == cells_in(box)
    assert Box.around(inside) == (box if box.area else Box(0, 0, 0, 0))


@given(boxes, places, places, st.integers(1, 5))
def test_an_aligned_box_is_the_fewest_whole_blocks_that_cover_it(box, x, y, side):
    aligned = box.aligned((x, y), side)
    assert not any(edge % side for edge in aligned.moved(-x, -y))
    margins = box.x - aligned.x, box.y - aligned.y, aligned.right - box.right, aligned.bottom - box.bottom
    assert all(0 <= margin < side for margin in margins)


@pytest.mark.parametrize(
    ("edges", "beyond_the_right", "beyond_the_bottom"),
    [
        ("dead", None, None),
        ("torus", (0, 1), (1, 0)),
        ("cylinder", (0, 1), None),
        ("mobius", (0, 3), None),
        ("klein", (0, 3), (1, 0)),
        ("cross", (0, 3), (3, 0)),
        ("sphere", (1, 4), (4, 1)),
    ],
)
def test_each_kind_of_edge_leads_where_it_should(edges, beyond_the_right, beyond_the_bottom):
    really = dict(ways_back(Topology(5, 5, edges), depth=1))
    assert (really.get((5, 1)), really.get((1, 5))) == (beyond_the_right, beyond_the_bottom)


@given(topologies(st.integers(1, 6)), st.integers(1, 8))
def test_joins_lead_each_cell_round_the_board_back_on_to_it_once(topology, depth):
    board = cells_in(Box(0, 0, topology.width, topology.height))
    ways = ways_back(topology, depth)
    assert sorted(cell for cell, _ in ways) == sorted(cells_in(topology.habitat(depth)) - board)
    assert {really for _, really in ways} <= board
