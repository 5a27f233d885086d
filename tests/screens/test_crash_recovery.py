"""What goes wrong on real machines loses nothing."""

import errno
import json
import os
import subprocess
import sys
from unittest.mock import patch

import pygame
import pytest

from lifeedu.core.errors import LifeError
from lifeedu.screens.explore.screen import Explore
from lifeedu.screens.home.screen import Home
from lifeedu.storage.boards import LAST_BOARD
from lifeedu.storage.stored_board import StoredBoard


def test_an_unexpected_error_saves_the_board_and_names_the_log(user, home):
    user.click("Explore", "Step", "Step")
    pygame.time.set_timer(pygame.QUIT, 300, loops=1)
    with patch.object(Explore, "tick", side_effect=ZeroDivisionError("a bug")):
        user.app.run()
    user.wait(0)
    assert "Your work is saved" in " ".join(user.text.split())
    assert "errors.log" in user.text
    assert "ZeroDivisionError: a bug" in (home / "errors.log").read_text(encoding="utf-8")
    assert StoredBoard.from_bytes((home / LAST_BOARD).read_bytes()).about.generation == 2


def test_an_error_that_will_not_go_away_ends_the_app_with_one_line(user):
    with (
        patch.object(Home, "tick", side_effect=ZeroDivisionError),
        pytest.raises(LifeError, match=r"errors\.log"),
    ):
        user.app.run()


def test_a_kill_during_a_save_leaves_the_old_file_whole(open_app, home):
    open_app().press("ctrl+t")
    before = (home / "settings.json").read_bytes()
    save_and_die = (
        "import os, pathlib, sys; from lifeedu.core.files import save_bytes;"
        "os.fsync = lambda file: os._exit(9); save_bytes(pathlib.Path(sys.argv[1]), b'half')"
    )
    assert (
        subprocess.run([sys.executable, "-c", save_and_die, home / "settings.json"], check=False).returncode
        == 9
    )
    assert (home / "settings.json").read_bytes() == before
    (litter,) = home.glob(".*")
    os.utime(litter, (0, 0))
    assert open_app().shell.settings.theme == "light"
    assert not litter.exists()


@pytest.mark.parametrize(("call", "code"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.mkdir", errno.EROFS)])
def test_a_full_or_read_only_folder_is_said_and_the_app_goes_on(user, home, call, code):
    user.press("ctrl+t")
    with patch(call, side_effect=OSError(code, os.strerror(code))):
        user.press("ctrl+t")
        assert os.strerror(code) in " ".join(user.text.split())
        user.click("Explore", "Step")
    assert (user.shell.settings.theme, user.screen.workbench.board.generation) == ("dark", 1)
    assert json.loads((home / "settings.json").read_bytes())["theme"] == "light"
    assert not list(home.glob(".*"))


def test_a_second_copy_s_settings_and_board_are_not_undone(open_app, home):
    user = open_app()
    user.click("Explore")
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text('{"grid": false}')
    (home / LAST_BOARD).write_bytes(b"the other copy's")
    user.press("ctrl+t")
    user = open_app()
    assert (user.shell.settings.theme, user.shell.settings.grid) == ("light", False)
    assert (home / LAST_BOARD).read_bytes() == b"the other copy's"
