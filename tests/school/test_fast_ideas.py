"""HashLife's squares and the adder, as the lessons model them."""

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.school.judging import bit_rows, squares
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import cells_in
from lifeedu.school.scenes.boards import BoardScene
from lifeedu.school.scenes.ideas import AdderScene, MemoryScene, SquaresScene


def test_the_adder_counts_every_way_of_filling_a_column():
    world = BoardScene(pattern=".O.O.O.O ..OO..OO ....OOOO").world
    rows = bit_rows.added(world)
    assert (rows["twos"], rows["ones"]) == ("00010111", "01101001")


def test_a_shape_in_another_place_makes_another_square():
    world = BoardScene(pattern="O.O..O.. ........").world
    assert [len(copies) for copies in squares.alike(world, 2).values()] == [2, 1, 1]


@pytest.mark.parametrize("edges", ["dead", "torus"])
def test_squares_that_are_filed_together_have_one_future(edges):
    world, futures, looked_up = Dice("soup").board(16, 70, margin=0, edges=edges), {}, 0
    for _ in range(40):
        following = world.after(1)
        for key, copies in squares.alike(world, 2, border=1).items():
            for square in copies:
                future = [cell in following.alive for cell in cells_in(square)]
                if key in futures and any(future):
                    looked_up += 1
                assert futures.setdefault(key, future) == future
        world = following
    assert looked_up


def test_a_glider_is_known_once_it_has_crossed_a_square():
    world, memory = BoardScene(pattern="glider", size=(24, 24), edges="torus").world, squares.Memory()
    world = memory.run(world, 4, 15)
    assert memory.new_squares(world, 4)
    assert memory.new_squares(memory.run(world, 4, 1), 4) == []


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        (SquaresScene, {"size": (10, 8)}, "board.square: a 10×8 board cannot be cut"),
        (SquaresScene, {"size": (8, 8), "sizes": (2, 0)}, "board.sizes"),
        (MemoryScene, {"size": (8, 8), "edges": "klein"}, "dead or torus"),
        (AdderScene, {"size": (8, 4)}, "three rows"),
        (AdderScene, {"size": (40, 3)}, "at most 12 columns"),
        (AdderScene, {"size": (8, 3), "flips": [(8, 0)]}, "board.flips"),
    ],
)
def test_a_board_that_cannot_be_shown_is_refused(kind, fields, words):
    with pytest.raises(LifeError, match=words):
        kind(**fields).validate_fields()
