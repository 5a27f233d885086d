"""The real program in a real X window, with a real pointer and keyboard."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

from lifeedu.labs.coding.saved import own_code
from lifeedu.storage.boards import LAST_BOARD
from lifeedu.storage.stored_board import StoredBoard
from tests.helpers import missing
from tests.school.work import reopened

pytestmark = pytest.mark.slow


@pytest.fixture
def display(opengl):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        missing("Xvfb and xdotool")
    # X screens share an origin, and SDL goes by a window's centre. So the second's lies beyond the first.
    screens = "-screen", "0", "1024x768x24", "-screen", "1", "2200x900x24"
    arguments = ["Xvfb", "-displayfd", "1", *screens, "-nolisten", "tcp", "-noreset"]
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
        path = home / LAST_BOARD
        board = StoredBoard.from_bytes(path.read_bytes()) if path.exists() else None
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


def test_a_logout_saves_a_stroke_that_is_still_being_drawn(display, home):
    arguments = [sys.executable, "-m", "lifeedu", "block", "--window", "1024x768"]
    with subprocess.Popen(arguments, env=display) as app:
        try:
            eventually((home / LAST_BOARD).exists)
            before = ImageGrab.grab(xdisplay=display["DISPLAY"]).getpixel((100, 250))
            line = "search --sync --onlyvisible --class . windowfocus --sync mousemove 100 250 mousedown 1"
            subprocess.run(["xdotool", *line.split()], env=display, check=True, timeout=60)
            eventually(lambda: ImageGrab.grab(xdisplay=display["DISPLAY"]).getpixel((100, 250)) != before)
            app.terminate()
            assert app.wait(60) == 0
        finally:
            app.kill()
    assert StoredBoard.from_bytes((home / LAST_BOARD).read_bytes()).cells.population() == 5


def test_the_presenters_window_opens_on_the_other_display_and_drives_the_lesson(display, home):
    def xdotool(line):
        arguments = ["xdotool", *line.split()]
        return subprocess.run(arguments, env=display, timeout=60, capture_output=True, text=True).stdout

    def focus(screen):
        window = eventually(lambda: xdotool(f"search --onlyvisible --screen {screen} --class ."))
        xdotool(f"windowfocus --sync {window} mousemove --screen {screen} 500 400")

    def is_lit(screen):
        return ImageGrab.grab(xdisplay=f"{display['DISPLAY']}.{screen}").getbbox() is not None

    arguments = [sys.executable, "-m", "lifeedu", "--lesson", "spaceships", "--window", "1024x768"]
    with subprocess.Popen(arguments, env=display, stderr=subprocess.PIPE, text=True) as app:
        try:
            eventually(lambda: is_lit(0))
            focus(0)
            xdotool("key n n")  # The first only warns that answers will be shown.
            eventually(lambda: is_lit(1))
            focus(1)
            xdotool("key b")
            eventually(lambda: not is_lit(0))  # So OpenGL still draws in the main window.
            assert is_lit(1)
            xdotool("key n")
            eventually(lambda: not is_lit(1))
            focus(0)
            xdotool("key Next")
            eventually(lambda: is_lit(0))
            xdotool("key ctrl+q")
            assert app.wait(60) == 0
        finally:
            app.kill()
        assert "Traceback" not in app.stderr.read()


def test_two_windows_type_in_turn_and_one_is_killed(display, home):
    def xdotool(line):
        arguments = ["xdotool", *line.split()]
        return subprocess.run(arguments, env=display, timeout=60, capture_output=True, text=True).stdout

    def code():
        return [page.text.strip() for _, page in own_code(reopened().journal)]

    def type_in(app, keys):
        window = eventually(lambda: xdotool(f"search --onlyvisible --pid {app.pid}")).split()[0]
        xdotool(f"windowraise {window} windowfocus --sync {window} mousemove 300 300 click 1 key {keys}")

    arguments = [sys.executable, "-m", "lifeedu", "--screen", "code", "--window", "1024x768"]
    with (
        subprocess.Popen(arguments, env=display) as first,
        subprocess.Popen(arguments, env=display) as second,
    ):
        try:
            eventually(lambda: len(xdotool("search --onlyvisible --class .").split()) == 2)
            eventually(lambda: type_in(first, "ctrl+a a") or time.sleep(1.5) or code() == ["a"])
            first.kill()
            # The second window has the starting code until it catches up, and a key would then fork that.
            time.sleep(3)
            type_in(second, "ctrl+End b")
            assert eventually(lambda: code() != ["a"] and code()) == ["ab"]
        finally:
            first.kill()
            second.kill()
