"""The app on a second platform, in a process that cannot import pygame."""

import subprocess
import sys
from pathlib import Path

from lifeedu import system
from lifeedu.screens.app import App
from lifeedu.system.events import FileDropped, Key, PointerPressed, PointerReleased, Typed
from lifeedu.ui.display.window import open_window
from lifeedu.ui.held_key import HeldKey
from tests.system.recording import RecordingPlatform

WITHOUT_PYGAME = """
import sys
sys.modules["pygame"] = sys.modules["OpenGL"] = None
from tests.system.test_platform import explore_on_a_recording_platform
explore_on_a_recording_platform(sys.argv[1])
"""


def explore_on_a_recording_platform(folder):
    recording = RecordingPlatform()
    system.use(recording)
    window = open_window((1440, 1080))  # At this size, a layout unit is a pixel.
    app = App(window, engine="numpy")

    def send(*events):
        window.waiting += events
        app.frame(0)

    def click(id):
        at = app.shell.ui.find(id).area.centre
        send(PointerPressed(at), PointerReleased(at))

    send()
    assert "Explore" in window.sheet.words
    click("tab/explore")
    assert "image" in {name for name, *_ in window.sheet.calls}  # The board.

    blinker = Path(folder, "blinker.rle")
    blinker.write_text("x = 3, y = 1\n3o!", encoding="utf-8")
    app.shell.ask_for_file("Open", lambda path: send(FileDropped(path)))
    assert app.shell.dialog is None
    recording.file_requests.pop().choose(blinker)
    while app.shell.job:
        send()
    click("step")
    send(Key("ctrl+a", ""), Key("ctrl+c", ""))
    assert recording.clipboard.split()[-1] == "o$o$o!"

    send(Key("j", "j"))
    send(Typed("1234"))
    assert "1234" in window.sheet.words
    app.close()


def test_the_app_draws_and_answers_input_without_pygame(tmp_path):
    arguments = [sys.executable, "-c", WITHOUT_PYGAME, tmp_path]
    result = subprocess.run(arguments, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_a_held_arrow_repeats_after_a_delay_and_only_while_it_is_held():
    held = [True]
    key, arrow = HeldKey(lambda: held[0]), Key("shift+left", "")
    key.press(arrow)
    assert [key.tick(0.1) for _ in range(5)] == [[], [], [], [arrow], [arrow]]
    held[0] = False
    assert key.tick(0.1) == []


def test_a_clickers_button_never_repeats():
    key = HeldKey(lambda: True)
    key.press(Key("page down", ""))
    assert not any(key.tick(0.1) for _ in range(10))
