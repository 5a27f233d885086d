"""Explore on the infinite plane."""

import pygame
import pytest

from lifeedu.core.errors import LifeError
from lifeedu.core.topology import PLANE
from lifeedu.life.simulation.running import run
from lifeedu.screens.panels.go_to import typed_generation
from tests.helpers import as_set


def on_the_plane(user):
    user.click("Explore", "HashLife")
    user.shell.engines.wait_for("hashlife")
    user.finish_job()
    assert user.screen.workbench.board.topology == PLANE
    return user.screen.workbench.board


def go_to(user, text):
    user.press("j")
    user.type("Generation", text)


def arrive(user):
    user.wait_until(lambda: user.screen.workbench.board.journey is None, frame=0.02)
    user.wait(0)


@pytest.mark.parametrize("has_opengl", [True, False])
def test_a_billion_generations_there_and_back(open_app, has_opengl):
    user = open_app(has_opengl=has_opengl)
    board = on_the_plane(user)
    start = board.pattern()
    user.click("go-to", "A billion")
    arrive(user)
    user.click("Fit")
    user.wait_until(lambda: "166,666,713" in user.text)
    user.wait(1)
    assert "million cells" in user.text
    assert user.colour_of((125_000_000, 125_000_000)) != user.colour_of((200_000_000, 20_000_000))
    user.click("Step back")
    arrive(user)
    assert board.pattern().tree.has_same_cells(run(start, 10**9 - 1, "hashlife").tree)
    user.click("Reset")
    assert board.pattern() == start


def test_drawing_selecting_undoing_and_identifying(user):
    board = on_the_plane(user)
    user.click("Clear", "Fit")
    user.wait(1)
    user.drag((0, 0), (2, 0))
    user.press("ctrl+a", "r")
    assert as_set(board.pattern().cells) == {(1, -1), (1, 0), (1, 1)}
    user.press("ctrl+z")
    assert as_set(board.pattern().cells) == {(0, 0), (1, 0), (2, 0)}
    user.click("Identify")
    user.finish_job()
    assert "period 2" in user.text


def test_it_goes_back_to_a_bounded_engine_only_if_it_fits(user):
    board = on_the_plane(user)
    go_to(user, "1e6")
    arrive(user)
    user.click("CPU")
    assert "a bounded board holds 65,536 a side" in user.text
    assert (board.engine.name, board.generation) == ("hashlife", 10**6)
    go_to(user, "600")
    arrive(user)
    before = board.population()
    user.click("GPU")
    assert (board.engine.name, board.generation, board.population()) == ("gpu", 600, before)
    user.press("ctrl+z")
    assert board.topology == PLANE


def test_the_top_speed_keeps_doubling(user):
    board = on_the_plane(user)
    user.slide("Speed", 1)
    assert "ever faster" in user.text
    user.click("Play")
    user.wait_until(lambda: board.generation > 10**12)


def test_the_shortcut_s_own_letter_is_not_typed_into_the_dialog(user):
    user.click("Explore")
    user.send(pygame.KEYDOWN, key=pygame.K_j, mod=0, unicode="j")
    user.send(pygame.TEXTINPUT, text="j")
    user.wait(0)
    user.send(pygame.TEXTINPUT, text="12")
    user.press("return")
    arrive(user)
    assert user.screen.workbench.board.generation == 12


def test_a_long_journey_can_be_stopped(user):
    user.click("Explore")
    go_to(user, "10^20")
    user.wait(1)
    assert "Going to 100 quintillion" in user.text
    user.click("stop-journey")
    reached = user.screen.workbench.board.generation
    user.wait(1)
    assert user.screen.workbench.board.generation == reached > 0


def test_a_vast_board_comes_back_next_time(open_app):
    user = open_app()
    board = on_the_plane(user)
    go_to(user, "2^40")
    arrive(user)
    left = board.pattern()
    user = open_app()
    user.click("Explore")
    assert user.screen.workbench.board.pattern() == left


@pytest.mark.parametrize("generation", [10**20, 10**299], ids=["21 digits", "300 digits"])
def test_a_file_from_a_far_generation_opens_and_steps(user, tmp_path, generation):
    (tmp_path / "far.rle").write_text(f"#CXRLE Pos=0,0 Gen={generation}\nx = 3, y = 1\n3o!")
    user.drop(tmp_path / "far.rle")
    user.finish_job()
    user.click("Step")
    assert user.screen.workbench.board.generation == generation + 1
    user.click("Lab", "Your board")
    assert user.screen.stage.twins.generation >= generation


def test_golly_s_collection_is_listed(user, bgolly):
    user.click("Explore", "Patterns")
    assert "Golly’s collection" in user.text
    user.wait_until(lambda: not user.shell.dialog._listings)
    user.type("Search", "metapixel galaxy")
    user.wait_until(lambda: user.shell.job is None, frame=0.01)
    board = user.screen.workbench.board
    assert board.topology == PLANE
    assert board.population() > 10**6


@pytest.mark.parametrize(
    ("text", "generation"),
    [
        ("1103", 1103),
        (" 1,000,000 ", 10**6),
        ("1.000.000", 10**6),
        ("1 000", 1000),
        ("2^30", 2**30),
        ("5E9", 5 * 10**9),
    ],
)
def test_a_generation_as_people_type_it(text, generation):
    assert typed_generation(text) == generation


@pytest.mark.parametrize("text", ["", "-1", "1.5", "soon", "9^999", "1e31"])
def test_what_is_no_generation_is_refused(text):
    with pytest.raises(LifeError):
        typed_generation(text)
