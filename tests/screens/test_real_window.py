"""The real program in a real X window, with a real pointer and keyboard."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from lifeedu.storage import last_board
from lifeedu.storage.last_board import LastBoard
from tests.helpers import missing


@pytest.fixture
def display(opengl):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        missing("Xvfb and xdotool")
    arguments = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        server.terminate()


def eventually(look):
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def test_draw_step_and_survive_a_crash(display, home):
    def xdotool(line):
        subprocess.run(["xdotool", *line.split()], env=display, check=True, timeout=60, capture_output=True)

    def kept():
        path = home / last_board.FILE
        board = LastBoard.from_bytes(path.read_bytes()) if path.exists() else None
        return board and (board.about.generation, board.cells.population(), board.cells.box[2:])

    arguments = [sys.executable, "-m", "lifeedu", "glider", "--engine", "gpu", "--window", "1024x768"]
    with subprocess.Popen(arguments, env=display, stderr=subprocess.PIPE, text=True) as app:
        try:
            assert eventually(kept) == (0, 5, (3, 3))
            xdotool("search --sync --onlyvisible --class . windowfocus --sync mousemove 300 400")
            xdotool("key ctrl+n")
            xdotool("mousedown 1 mousemove 400 400 mouseup 1 key Right")
            _, _, (_, height) = eventually(lambda: kept()[0] == 1 and kept())
            assert height == 3  # A row of cells grows a row above and a row below.
            xdotool("keydown Right")
            eventually(lambda: kept()[0] > 5)
            xdotool("keyup Right")
        finally:
            app.kill()
        assert "Traceback" not in app.stderr.read()
