import re
import tracemalloc
from fractions import Fraction

import pygame
import pytest

import lifeedu
from lifeedu import system
from lifeedu.core.fate import Fate
from lifeedu.life.formats.reading import read_text
from lifeedu.life.pictures.look import Look
from tests.helpers import as_set


@pytest.fixture(params=["CPU", "GPU", "no OpenGL"])
def user(request, open_app):
    user = open_app(has_opengl=request.param != "no OpenGL")
    user.click("Explore card", "GPU" if request.param == "GPU" else "CPU")
    return user


def board(user):
    return user.screen.workbench.board


def alive(user):
    return as_set(board(user).pattern().cells)


def test_a_click_edits_and_pauses(user):
    user.click("Play")
    user.wait(1)
    assert board(user).generation == 11
    user.click((20, -15))
    user.wait(1)
    assert (board(user).generation, (20, -15) in alive(user), "Resume" in user.text) == (11, True, True)


def test_a_drag_leaves_no_gaps_and_is_one_undo(user):
    user.click("Clear")
    user.drag((-5, 0), (5, 0), (5, 4))
    stroke = {(x, 0) for x in range(-5, 6)} | {(5, y) for y in range(5)}
    assert alive(user) == stroke
    user.press("ctrl+z")
    assert alive(user) == set()
    user.press("ctrl+shift+z")
    assert alive(user) == stroke


def test_the_colours_on_screen_say_what_happens_next(user):
    user.click("Clear", "Settings", "Marks on cells", "Close")
    user.drag((-1, 0), (1, 0))
    user.press("right")
    user.point("Play")
    user.wait(0.5)
    expected = {(0, -1): Fate.LONELY, (0, 0): Fate.SURVIVES_EVEN, (5, 5): Fate.STAYS_DEAD}
    assert {cell: user.colour_of(cell) for cell in expected} == {
        cell: Look().colour(fate) for cell, fate in expected.items()
    }
    user.point((0, 0))
    assert "2 neighbours: survives" in user.text


def test_panning_and_zooming_never_edit(user):
    before, place = alive(user), user.pixel((4, 3))
    user.wheel((4, 3), 3)
    user.wait(0.5)
    assert user.screen.view.camera.now.zoom > 20
    assert user.pixel((4, 3)) == pytest.approx(place, abs=12)
    x = user.screen.view.camera.now.x
    user.drag((0, 0), (3, 0), button=3)
    assert x - user.screen.view.camera.now.x == pytest.approx(Fraction(3), abs=0.1)
    user.click("Lock", (1, 1))
    assert alive(user) == before


def test_a_sudden_zoom_in_needs_little_memory(open_app):
    user = open_app(has_opengl=False)
    user.click("Explore card")
    tracemalloc.start()
    user.wheel((4, 3), 40)
    user.wait(0.3, frame=0.1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert user.screen.view.camera.now.zoom > 200
    assert peak < 100e6


def test_a_pinch_zooms_and_takes_back_the_first_fingers_cell(user):
    before, zoom, at = alive(user), user.screen.view.camera.now.zoom, user.pixel((0, 0))
    user.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1, touch=True)
    for finger, dx in ((0, 0), (1, 50), (1, 100)):
        user.send(pygame.FINGERMOTION, finger_id=finger, x=(at[0] + dx) / 1024, y=at[1] / 768)
    user.wait(0)
    assert (alive(user), user.screen.view.camera.now.zoom) == (before, 2 * zoom)


def test_stepping_back_the_timeline_and_reset(user):
    start = alive(user)
    user.press(*["right"] * 4)
    fourth = alive(user)
    user.press(*["right"] * 5, "left")
    assert board(user).generation == 8
    user.slide("Timeline", 4 / 9)
    assert alive(user) == fourth
    user.click("Reset")
    assert (board(user).generation, alive(user)) == (0, start)


def test_size_edges_and_rule_keep_the_cells(user):
    start = alive(user)
    user.click("board-drawer", "Wrap")
    user.type("Size", "101 x 77")
    user.click("Rule", "birth 6", "Close drawer")
    assert "HighLife, 101×77, torus edges" in user.text
    assert alive(user) == start


def test_one_seed_gives_one_soup(user):
    user.click("Soup")
    user.type("Seed", "42")
    first = alive(user)
    user.click("New soup")
    user.type("Seed", "42")
    assert alive(user) == first
    user.slide("Density", 0.8)
    assert len(alive(user)) == pytest.approx(0.8 * board(user).topology.box.area, rel=0.05)


class TestWithOpenGL:
    @pytest.fixture
    def user(self, open_app):
        user = open_app()
        user.click("Explore")
        return user

    def test_switching_engines_mid_run_changes_nothing(self, user):
        start = lifeedu.Pattern(**vars(board(user).pattern()))
        user.click("Play")
        for name in ("GPU", "CPU", "GPU"):
            user.click(name)
            user.wait(1)
            assert board(user).engine.name == name.lower()
        assert board(user).pattern() == lifeedu.run(start, 31, "numpy")
        assert len(re.findall(r"^[\d.]+ [mµn]?s$", user.text, re.MULTILINE)) == 2

    def test_paused_and_untouched_it_draws_nothing(self, user):
        user.wait(3)
        assert not any(user.app.frame(0.25) for _ in range(20))

    def test_select_move_turn_and_the_clipboard(self, user):
        user.click("Clear")
        user.drag((0, 0), (2, 0))
        user.click("Select")
        user.drag((-1, -2), (3, 2))
        user.drag((0, 0), (10, 5))
        user.click("Rotate")
        assert alive(user) == {(11, 4), (11, 5), (11, 6)}
        user.press("ctrl+x")
        assert (alive(user), read_text(system.current().read_clipboard()).population) == (set(), 3)
        system.current().write_clipboard("Try this: \n[code]x = 2, y = 2\n2o$2o![/code]")
        user.press("ctrl+v")
        user.click((0, 0))
        assert alive(user) == {(-1, -1), (0, -1), (-1, 0), (0, 0)}

    def test_enter_opens_the_pattern_that_is_picked(self, user):
        user.click("Patterns", "library/pattern/pulsar")
        user.press("return")
        assert (user.shell.dialog, len(alive(user))) == (None, 48)

    def test_the_library_searches_opens_and_stamps(self, user):
        user.click("Patterns")
        user.type("Search", "pulsar")
        assert board(user).population() == 48
        user.click("Clear", "Patterns", "library/pattern/glider", "Stamp", (0, 0), "Identify")
        user.finish_job()
        assert "Spaceship with period 4" in user.text

    def test_a_folder_of_ones_own(self, user, tmp_path):
        lifeedu.load("toad").save(mine := tmp_path / "mine.rle")
        user.click("Patterns", "Add a folder")
        user.type("File name", str(tmp_path))
        user.wait_until(lambda: user.ui.find(f"library/pattern/{mine}"))
        user.click("library/open")
        user.finish_job()
        assert board(user).population() == 6

    def test_save_open_and_recent_files(self, user, tmp_path):
        user.press("right", "ctrl+s")
        saved, path = board(user).pattern(), tmp_path / "my gun.rle"
        user.type("File name", str(tmp_path / "my gun"))
        user.finish_job()
        user.click("Clear", "Save")
        user.type("File name", "my gun.rle")
        assert "exists already" in user.text
        user.press("escape")
        user.click("Open", "chooser/recent/0")
        user.finish_job()
        assert board(user).pattern() == saved == lifeedu.load(path)

    def test_a_failed_open_leaves_the_board(self, user, tmp_path):
        (tmp_path / "bad.rle").write_text("x = 1, y = 1, rule = Langtons-Loops\nA!")
        before = alive(user)
        user.send(pygame.DROPFILE, file=str(tmp_path / "bad.rle"))
        user.wait(0)
        user.finish_job()
        assert ("bad.rle: unsupported rule" in user.text, alive(user)) == (True, before)

    def test_the_board_and_settings_come_back(self, user, open_app):
        user.click((20, 20), "Settings", "Light", "Close", "Step")
        left = board(user).pattern()
        user = open_app()
        user.click("Explore")
        assert (board(user).pattern(), user.shell.settings.theme) == (left, "light")

    def test_the_keyboard_alone_can_edit(self, user):
        user.press("ctrl+n")
        while user.ui.focus != "Board":
            user.press("tab")
        user.press("return", "right", "down", "return")
        assert alive(user) == {(0, 0), (1, 1)}


def test_everything_fits(any_size):
    user = any_size
    faults = user.layout_faults()
    route = (
        "Explore,Help,Close,Settings,Close,Soup,board-drawer,Rule,Patterns,Oscillators,Close,Save,Close,Open"
    )
    for control in (*route.split(","), "Close", "Compare", "Help"):
        user.click(control)
        faults += [f"after {control}: {fault}" for fault in user.layout_faults()]
    assert faults == []


def test_no_two_controls_share_an_id_whichever_drawer_is_open(open_app):
    user = open_app()
    for name in ("Explore card", "board-drawer", "Rule", "Soup", "Patterns"):
        user.click(name)
        assert user.shared_ids() == [], name
