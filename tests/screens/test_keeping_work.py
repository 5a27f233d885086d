"""No drawing and no answer is lost: not to a logout, another copy, a new board or a passing error."""

import errno
import io
import json
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame
import pytest

import lifeedu
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.topology import Topology
from lifeedu.school.course import syllabus
from lifeedu.screens.frame.store import Store
from lifeedu.storage.boards import LAST_BOARD, Boards
from lifeedu.storage.folder import Folder
from lifeedu.storage.stored_board import StoredBoard
from tests.helpers import as_set
from tests.school.work import RULES, reopened
from tests.screens.pupil import open_lesson

ROW = {(x, 0) for x in range(-4, 1)}


def draw_a_row(user, length=5):
    user.click("Explore", "Clear")
    user.drag((-4, 0), (length - 5, 0))


def cells_in(board):
    return as_set(board.pattern().cells)


def last_cells(home):
    path = home / LAST_BOARD
    return cells_in(StoredBoard.from_bytes(path.read_bytes())) if path.exists() else None


def drawings(home):
    return [cells_in(drawing.read()) for drawing in Boards(Folder(pytest.fail, home)).drawings()]


def words(user):
    return " ".join(user.text.split())


def keep_from_another_copy(home, name):
    pattern = lifeedu.load(name).on(Topology(40, 40))
    boards = Boards(Folder(pytest.fail, home))
    cells = Bitmap.from_cells(pattern.cells, pattern.box)
    boards.save_last(StoredBoard(pattern, cells, Box(0, 0, 9, 9), 5), is_users_work=True)
    assert boards.outbox.flush()
    return as_set(pattern.cells)


@contextmanager
def refusing(method, name, code=errno.EACCES):
    """As when a virus scanner holds the file, or its network drive has gone."""
    real = getattr(Path, method)

    def refuse(path, *others, **options):
        if name in {Path(each).name for each in (path, *others)}:
            raise OSError(code, "Out of reach")
        return real(path, *others, **options)

    with patch.object(Path, method, refuse):
        yield


@pytest.mark.parametrize("away", ["page down", "ctrl+o", "f1", "."])
def test_a_drawing_is_saved_whatever_is_in_front(user, home, away):
    user.click("Explore", "Clear")
    start, end = user.pixel((-4, 0)), user.pixel((0, 0))
    user.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1, touch=False)
    user.send(pygame.MOUSEMOTION, pos=end)
    user.send(pygame.MOUSEBUTTONUP, pos=end, button=1, touch=False)
    if away == "page down":
        user.click("Learn")
    else:
        user.press(away)
    user.wait_until(lambda: last_cells(home) == ROW and drawings(home) == [ROW], frame=0.01)


def test_a_stroke_that_a_logout_cuts_short_is_kept(open_app, home):
    user = open_app()
    user.click("Explore", "Clear")
    user.send(pygame.MOUSEBUTTONDOWN, pos=user.pixel((-4, 0)), button=1, touch=False)
    user.send(pygame.MOUSEMOTION, pos=user.pixel((0, 0)))
    user.wait(0)
    open_app()
    assert last_cells(home) == ROW and drawings(home) == [ROW]


@pytest.mark.parametrize("watching", [["]"], ["right", "right"], ["="]], ids=["zoom", "steps", "speed"])
def test_a_board_that_was_only_watched_gives_way_to_another_copys(open_app, home, watching):
    user = open_app()
    user.click("Explore")
    theirs = keep_from_another_copy(home, "acorn")
    user.press(*watching)
    user.wait(10)
    open_app()
    assert last_cells(home) == theirs


def test_a_watched_board_is_kept_if_no_other_copy_has_kept_one(open_app):
    user = open_app()
    user.click("Explore", "Step", "Step")
    user = open_app()
    user.click("Explore")
    assert user.screen.workbench.board.generation == 2


def test_a_later_drawing_replaces_another_copys_board(open_app, home):
    user = open_app()
    user.click("Explore")
    keep_from_another_copy(home, "acorn")
    draw_a_row(user)
    open_app()
    assert last_cells(home) == ROW


@pytest.mark.parametrize("way_back", ["recent list", "shelf"])
def test_a_drawing_outlives_being_run_and_replaced(open_app, home, tmp_path, way_back):
    user = open_app()
    draw_a_row(user)
    user.click("Step", "Step")
    lifeedu.load("acorn").save(tmp_path / "acorn.rle")
    user.drop(tmp_path / "acorn.rle")
    user.finish_job()
    assert "Your drawing is kept" in words(user)
    user = open_app()
    user.click("Explore")
    assert user.screen.workbench.board.population() == 7
    if way_back == "shelf":
        user.click("Patterns", "Your drawings", "library/open")
    else:
        user.click("Open", "chooser/recent/0")
    user.finish_job()
    assert cells_in(user.screen.workbench.board) == ROW


def test_every_drawing_stays_until_it_is_deleted_and_each_has_a_label_of_its_own(user, home):
    for length in range(2, 14):
        draw_a_row(user, length)
        user.click("Soup", "Step")
        user.shell.store.flush()
    assert [len(cells) for cells in drawings(home)] == list(range(13, 1, -1))
    assert len({drawing.label for drawing in user.shell.store.boards.drawings()}) == 12
    user.click("Patterns", "Your drawings", "Delete")
    assert len(drawings(home)) == 12 and not user.layout_faults()
    user.click("Delete for good")
    assert [len(cells) for cells in drawings(home)] == list(range(12, 1, -1))


def test_running_resetting_and_undoing_make_no_second_drawing(user, home):
    draw_a_row(user)
    user.click("Step", "Reset", (3, 3), (5, 5), "Undo")
    user.shell.store.flush()
    assert drawings(home) == [ROW | {(3, 3)}]


def test_clicks_in_mid_run_spare_the_seed_and_make_one_more_drawing(user, home):
    draw_a_row(user)
    user.click("Step", (8, 8), "Step", (9, 9))
    user.shell.store.flush()
    later, seed = drawings(home)
    assert seed == ROW and (9, 9) in later


def test_a_board_that_is_wiped_and_drawn_on_again_is_another_drawing(user, home):
    draw_a_row(user)
    user.press("ctrl+a", "delete", "d")
    user.click((5, 5))
    user.shell.store.flush()
    assert drawings(home) == [{(5, 5)}, ROW]


def test_a_name_with_a_dot_in_it_still_gets_its_ending(user, tmp_path):
    user.click("Explore", "Save")
    user.type("File name", str(tmp_path / "my v1.2"))
    user.finish_job()
    assert (tmp_path / "my v1.2.rle").exists()


@pytest.mark.parametrize("screen", ["Compare", "Surfaces"])
def test_what_is_drawn_on_other_screens_is_kept_too(user, home, screen):
    user.shell.change(motion=False)
    user.click(screen)
    view = user.screen.views[0] if screen == "Compare" else user.screen.view
    user.click((view, (2, 2)))
    user.shell.store.flush()
    assert drawings(home) == [cells_in(view.board)]


def test_the_board_that_release_1_kept_becomes_a_drawing_when_it_is_replaced(open_app, home):
    home.mkdir()
    shutil.copy(next(Path(__file__).parent.parent.glob(f"promises/release-1/*/{LAST_BOARD}")), home)
    old = last_cells(home)
    user = open_app()
    user.click("Explore", "Soup")
    open_app()
    assert drawings(home) == [old] and last_cells(home) != old


def test_a_damaged_drawing_is_named_and_costs_nothing_else(user, home):
    draw_a_row(user)
    user.click("Soup")
    user.shell.store.flush()
    (path,) = (home / "drawings").iterdir()
    file = io.BytesIO()
    np.savez(file, other=[1])
    path.write_bytes(file.getvalue())
    user.click("Open", "chooser/recent/0")
    user.finish_job()
    assert "is damaged" in words(user) and user.screen.workbench.board.population() > 100


def finish_in_another_copy(lesson):
    store = Store(None)
    store.progress.at(lesson, lesson.steps[0]).finished()
    assert store.flush()


@pytest.mark.parametrize("code", [errno.EACCES, errno.EIO])
def test_a_journal_that_cannot_be_read_for_a_while_is_left_alone_and_then_joined(open_app, home, code):
    colours = syllabus.find("colours")
    finish_in_another_copy(RULES)
    (file,) = home.rglob("*.jsonl")
    with refusing("open", file.name, code):
        user = open_app()
        assert "cannot be read just now: Out of reach" in words(user)
        user.shell.progress.at(colours, colours.steps[0]).finished()
        user.shell.store.flush()
    user.wait_until(lambda: user.shell.progress.steps_done(RULES))
    for progress in (user.shell.progress, reopened()):
        assert progress.steps_done(RULES) == progress.steps_done(colours) == 1


def test_one_refusal_is_ridden_out_with_no_word(home):
    home.mkdir()
    (home / "settings.json").write_bytes(data := b'{"grid": false}')
    with patch.object(Path, "read_bytes", side_effect=[PermissionError(errno.EACCES, "In use"), data]):
        assert Folder(pytest.fail).read("settings.json", bytes) == data


def test_what_could_not_be_written_is_written_later_beside_another_copys_work(user, home):
    with patch.object(Path, "replace", side_effect=OSError(errno.EACCES, "Out of reach")):
        user.press("ctrl+t")
        assert "cannot be saved" in words(user)
        player = open_lesson(user, "colours")
        user.shell.progress.at(player.lesson, player.step).finished()
        assert not user.shell.store.flush()
    finish_in_another_copy(RULES)
    (home / "settings.json").write_text('{"grid": false}')
    user.wait_until(lambda: not user.shell.store.folder.is_in_trouble)
    stored = json.loads((home / "settings.json").read_bytes())
    assert (stored["theme"], stored["grid"]) == ("light", False)
    assert set(reopened().lesson_ids) == {"rules", "colours"}


def test_a_board_that_could_not_be_written_is_written_later(user, home):
    with refusing("replace", LAST_BOARD):
        draw_a_row(user)
        user.wait_until(lambda: "cannot be saved" in words(user), frame=0.01)
    user.wait_until(lambda: last_cells(home) == ROW)


def test_the_user_is_told_when_saving_works_again(user, home):
    with refusing("replace", "settings.json"):
        user.press("ctrl+t")
    user.wait(4)
    assert "saved after all" in words(user) and "cannot be saved" not in words(user)


def test_a_board_that_cannot_be_read_is_not_replaced_by_one_that_was_only_watched(open_app, home):
    theirs = keep_from_another_copy(home, "acorn")
    user = open_app()
    with refusing("read_bytes", LAST_BOARD):
        user.click("Explore")
    user.click("Step")
    open_app()
    assert last_cells(home) == theirs


def test_two_copies_both_add_to_the_recent_files(user, home, tmp_path):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"recent_files": ["theirs.rle"]}))
    lifeedu.load("acorn").save(tmp_path / "ours.rle")
    user.drop(tmp_path / "ours.rle")
    user.finish_job()
    assert [Path(path).name for path in user.shell.settings.recent_files] == ["ours.rle", "theirs.rle"]
