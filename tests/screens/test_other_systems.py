"""Other keyboards, scripts and systems, by the events that SDL's source says that they send."""

import os
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame
import pytest

from lifeedu import system
from lifeedu.system.desktop import fonts, input, scripts
from tests.helpers import missing
from tests.screens.pupil import open_released

CTRL, ALT = pygame.KMOD_LCTRL, pygame.KMOD_RALT
NAMES = {
    "Arabic": "محمد علي",
    "Hebrew": "שרה כהן",
    "Chinese": "王小明",
    "Japanese": "さくら タナカ",
    "Korean": "김민준",
    "Devanagari": "प्रिया शर्मा",
    "Thai": "สมชาย",
    "Tamil": "கவிதா",
}


def strike(user, key, scancode, typed="", mod=0):
    user.send(pygame.KEYDOWN, key=ord(key), scancode=scancode, unicode=typed, mod=mod)
    user.wait(0)


@pytest.mark.parametrize(("g", "v"), ["пм", "γω", "עה"], ids=["Russian", "Greek", "Hebrew"])
def test_letter_shortcuts_work_in_another_alphabet(user, g, v):
    user.click("Explore")
    strike(user, g, pygame.KSCAN_G, g)
    assert not user.shell.settings.grid
    with patch("pygame.scrap.get_text", return_value="OOO"):
        strike(user, v, pygame.KSCAN_V, mod=CTRL)
    assert user.screen.selection.in_hand


@pytest.mark.parametrize("typed", ["-", "\x1e"], ids=["X11", "Windows"])
def test_french_ctrl_minus_makes_text_smaller_and_leaves_the_speed(user, typed):
    user.click("Explore")
    speed = user.screen.workbench.player.speed
    strike(user, "6", pygame.KSCAN_6, typed, CTRL)
    assert user.shell.settings.text_size < 1 and user.screen.workbench.player.speed == speed
    strike(user, "6", pygame.KSCAN_6, "-")
    assert user.screen.workbench.player.speed < speed


def test_a_sign_typed_with_altgr_is_that_sign(user):
    user.shell.change(motion=False)
    user.click("Explore")
    zoom = user.screen.view.camera.now.zoom
    strike(user, "9", pygame.KSCAN_9, "]", CTRL | ALT)
    user.wait(1)
    assert user.screen.view.camera.now.zoom > zoom


@pytest.fixture
def takes_text(monkeypatch):
    """What SDL was last told."""
    told = [True]
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: told.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: told.append(False))
    return lambda: told[-1]


def compose(user, text):
    user.send(pygame.TEXTEDITING, text=text, start=0, length=0)
    user.wait(0)


def test_an_input_method_is_kept_to_the_text_fields(user, takes_text):
    user.click("Explore")
    assert takes_text()
    compose(user, "g")
    assert not takes_text()
    user.press("p")
    user.click("Search")
    assert takes_text()
    compose(user, "ni hao")
    user.press("escape")  # It is the input method's, and closes nothing.
    assert "ni hao" in user.text
    user.send(pygame.TEXTINPUT, text="你好")
    user.wait(0)
    assert "你好" in user.text and "ni hao" not in user.text
    user.press("escape")
    assert not user.shell.dialog and not takes_text()


def test_digits_still_reach_a_number_once_text_is_off(user):
    player = open_released(user, "neighbours", 4)
    compose(user, "g")
    user.press("3", "return")
    assert player.turn.attempt.answer.number == 3


def test_the_script_that_macos_hands_back_is_not_opened(user, tmp_path):
    launcher = tmp_path / "lifeedu"
    launcher.write_text("#!/usr/bin/env python\n")
    with patch.object(input, "_ARGUMENTS", {launcher}):
        user.drop(launcher)
        assert user.shell.showing == "home"
        user.send(pygame.DROPFILE, file=str(launcher), window=user.shell.window._window)
        user.wait(0)
    assert user.shell.showing == "explore"


def test_sdl_is_told_how_a_mac_pans_and_fills_the_screen(user):
    assert os.environ["SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK"] == "1"
    assert os.environ["SDL_VIDEO_MAC_FULLSCREEN_SPACES"] == "0"
    user.click("Explore", "Clear")
    user.drag((0, 0), (5, 0), button=pygame.BUTTON_RIGHT)  # What SDL then makes of Ctrl and a click.
    assert user.screen.workbench.board.population() == 0


def test_nothing_is_drawn_while_the_window_is_hidden(user):
    user.send(pygame.WINDOWHIDDEN, window=None)  # The presenter's, as it closes.
    assert user.app.frame(0.25)
    user.send(pygame.WINDOWMINIMIZED, window=user.shell.window._window)
    assert not any(user.app.frame(0.25) for _ in range(5))
    user.send(pygame.WINDOWRESTORED)
    assert all(user.app.frame(0.25) for _ in range(5))


def test_a_screenshot_never_reads_the_windows_own_pixels(user):
    from OpenGL import GL

    read, sources = GL.glReadPixels, []

    def noting(*arguments):
        sources.append(GL.glGetIntegerv(GL.GL_READ_FRAMEBUFFER_BINDING))
        return read(*arguments)

    user.click("Surfaces")
    with patch.object(GL, "glReadPixels", noting):
        picture = user.app.photograph()
    assert sources and all(sources)
    x, y = user.pixel("Surface")
    assert picture[y - 80 : y + 80, x - 80 : x + 80].std() > 10


def test_a_journey_too_far_for_the_timeline_draws_on_the_screen(user):
    user.click("Explore", "Step")
    user.press("j")
    with patch.object(user.ui.canvas, "dot", wraps=user.ui.canvas.dot) as dot:
        user.type("Generation", "10^20")
    assert all(abs(call.args[0][0]) < 10_000 for call in dot.call_args_list)


def test_the_chooser_lists_the_drives(user, tmp_path):
    stick = tmp_path / "STICK"
    stick.mkdir()
    (stick / "homework.rle").touch()
    with patch.object(system.current(), "drives", return_value=[stick]):
        user.click("Explore", "Open", "STICK")
    assert "homework.rle" in user.text


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has drive letters")
def test_windows_has_a_drive_for_its_own_folder():
    assert Path(Path(os.environ["SYSTEMROOT"]).anchor) in system.current().drives()


def test_the_download_does_not_start_its_chooser_in_its_own_folder(user, tmp_path, monkeypatch):
    (tmp_path / "lifeedu.exe").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    user.click("Explore", "Open")
    assert "lifeedu.exe" not in user.text


@pytest.mark.parametrize("language", NAMES)
def test_a_name_in_another_script_has_no_boxes(language):
    name, font = NAMES[language], ("regular", 40)
    (script,) = {script for _, script in scripts.stretches(name)} - {None}
    pygame.font.init()
    if not set(script.families) & set(pygame.font.get_fonts()):
        missing(f"a font for {language}")
    for words, own in fonts._parts(f"Saved {name}.", font):
        assert None not in own.metrics(words)
    pictures = fonts.rendered(f"Saved {name}.", font, (255, 255, 255))
    assert sum(picture.width for picture, _ in pictures) == fonts.width_of(f"Saved {name}.", font)


def test_hebrew_runs_from_right_to_left():
    def ink(text):
        ((picture, _),) = fonts.rendered(text, ("regular", 40), (255, 255, 255))
        return pygame.surfarray.array_alpha(picture).sum(axis=1)

    if not set(scripts.stretches("ש")[1][1].families) & set(pygame.font.get_fonts()):
        missing("a font for Hebrew")
    wide_first = ink("\N{HEBREW LETTER SHIN} \N{HEBREW LETTER YOD}")
    left, right = np.array_split(wide_first, 2)
    assert right.sum() > 2 * left.sum()
