import numpy as np
import pytest

from lifeedu.core.topology import Topology
from lifeedu.life.library import catalogue
from lifeedu.life.pictures.surfaces import SHAPES, point_on
from lifeedu.life.simulation.running import run
from tests.helpers import as_set


def outline(mesh, box, cell):
    """The cell's four corners in space."""
    corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) + cell - box[:2]
    return point_on(mesh, corners / box[2:])


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_neighbours_across_an_edge_touch_in_space(shape):
    topology, box = shape.topology, shape.topology.box
    folded, flat = (shape.mesh(box.height / box.width, fold) for fold in (1, 0))
    cells = [(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)]
    across = [
        (cell, other)
        for cell in cells
        for other in topology.neighbours(*cell)
        if np.abs(np.subtract(cell, other)).max() > 1
    ]

    def gaps(mesh):
        return [
            np.linalg.norm(outline(mesh, box, a)[:, None] - outline(mesh, box, b), axis=-1).min() * box.width
            for a, b in across
        ]

    assert len(across) > box.height
    assert max(gaps(folded)) < 0.01 and min(gaps(flat)) > 5


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_cells_are_close_to_square(shape):
    box = shape.topology.box
    mesh = shape.mesh(box.height / box.width)
    corners = np.array(
        [outline(mesh, box, (x, y)) for x in range(box.x, box.right) for y in range(box.y, box.bottom, 3)]
    )
    ratios = np.linalg.norm(corners[:, 1] - corners[:, 0], axis=1) / np.linalg.norm(
        corners[:, 2] - corners[:, 0], axis=1
    )
    assert 0.8 < np.median(ratios) < 1.25


def test_a_glider_comes_back_mirrored_round_the_mobius_strip():
    start = catalogue.load("glider").moved(0, -6).on(Topology(12, 41, "mobius"))
    assert as_set(run(start, 4 * 12, "cpu").cells) == as_set(start.moved(0, 12).cells * (1, -1))
