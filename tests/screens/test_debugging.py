"""Breakpoints and the step back, through real input events."""

import pygame
import pytest

from lifeedu.screens.circuits.computer.emulator_stage import EmulatorStage
from lifeedu.screens.circuits.computer.rooms import Sharing
from lifeedu.screens.circuits.computer.source import Source
from tests.screens.pupil import open_lesson
from tests.screens.test_computer import come_to_rest, keys, open_computer, words, write

COUNTDOWN = "     INP\n// Down to 0\nloop OUT\n     SUB #1\n     STA n\n     BRP loop\n     HLT\nn    DAT"


def number_of(user, line):
    """The pixel of a line's number."""
    gutter, scale = user.find("Program/gutter").area, user.ui.canvas.scale
    is_number = (area for text, area in user.ui.canvas.texts if text == str(line))
    x, y = next(area for area in is_number if gutter.has(area.centre)).centre
    return round(x * scale), round(y * scale)


def click_number(user, line):
    user.drag_pixels(number_of(user, line))


def said(user):
    return " ".join(user.ui.news)


def open_emulator(user, text, given=(), wanted=None):
    stage = EmulatorStage(user.shell, Source(text))
    stage.use_case(given, wanted)
    vars(user.screen).update(commands=stage.commands, tick=stage.tick, draw=stage.draw)  # As a page would.
    user.press("escape")
    return stage


def run_emulator(user, stage):
    user.click("Run")
    user.wait_until(lambda: not stage.run.is_running)
    user.wait(0)


def test_the_gliders_stop_at_a_breakpoint_go_back_and_ask_again(user):
    stage = open_computer(user, COUNTDOWN)
    session, computer = stage.session, stage.session.computer
    user.press("ctrl+home", "ctrl+b")
    click_number(user, 5)
    user.wait_until(lambda: computer.program == stage.source.program and not session.player.busy)
    user.click("whole", "Run")
    come_to_rest(user, session)
    assert "Stopped before line 1, after 0 instructions" in words(user) and not session.shows_cells
    session.player.speed = 5 * computer.lap  # Between two of the slider's speeds, as a puzzle may set it.
    user.click("Run")
    user.wait_until(lambda: user.ui.focus == "Input")
    user.type("Input", "9")
    come_to_rest(user, session)
    assert "Stopped before line 5, after 3 instructions. accumulator 8, n 0." in said(user)
    user.press("escape", "left", "left")
    assert (computer.instruction.line, computer.state.accumulator, session.output) == (3, 9, [])
    assert "nothing yet" in user.text and "Line 3 is next" in said(user)
    close_up = session.close_up
    assert len(close_up.cells()) == computer.board.engine.read(close_up.box).grid().sum() > 0
    user.click("step-back")
    assert user.find("step-back").on_click is None
    user.click("Run")
    user.wait_until(lambda: user.ui.focus == "Input")
    user.type("Input", "4")
    come_to_rest(user, session)
    assert session.output == [4] and computer.instruction.line == 5


def test_a_lesson_leaves_the_machine_at_a_breakpoint_and_its_input_can_be_taken_again(user):
    player = open_lesson(user, "program", 6)
    stage = player.turn.stage
    write(user, "INP\nOUT\nOUT")
    user.press("ctrl+b")
    user.wait_until(lambda: stage.inner.session is not None, frame=0.01)
    session = stage.inner.session
    user.click("Check")
    user.wait_until(lambda: session.is_at_breakpoint)
    user.wait(4)
    assert stage.inner.sharing is Sharing.BOTH and session.output == [session.given[0]]
    user.click("step-back", "step-back")
    assert session.output == [] and stage.inner.sharing is Sharing.BOTH
    user.click("Run")
    user.wait_until(lambda: session.is_at_breakpoint)
    assert session.output == [session.given[0]]


def test_a_breakpoint_moves_to_an_instruction_or_is_refused_and_a_slide_sets_none(user):
    stage = open_emulator(user, COUNTDOWN, [900])
    click_number(user, 2)
    assert stage.source.breakpoints == {3} and "Breakpoint on line 3." in said(user)
    click_number(user, 8)
    assert "Line 8 has no instruction" in words(user)
    click_number(user, 3)
    user.drag_pixels(number_of(user, 4), user.pixel("Program"))
    assert not stage.source.breakpoints
    for down, up, lines in ((4, 6, set()), (7, 7, {7})):
        user.send(pygame.MOUSEBUTTONDOWN, pos=number_of(user, down), button=1, touch=True)
        user.send(pygame.MOUSEMOTION, pos=number_of(user, up))
        user.send(pygame.MOUSEBUTTONUP, pos=number_of(user, up), button=1, touch=True)
        user.wait(0)
        assert stage.source.breakpoints == lines


def test_the_emulator_runs_thousands_of_instructions_to_a_breakpoint_and_goes_back(user):
    stage = open_emulator(user, COUNTDOWN, [900])
    click_number(user, 7)
    run_emulator(user, stage)
    assert "Stopped before line 7, after 3,605 instructions. accumulator -1, n -1." in said(user)
    assert "not the gliders" in user.text
    user.click("Program")
    user.press("ctrl+home")
    keys(user, "// A comment keeps the run's place.\n")
    user.press("escape", "right")
    assert stage.source.breakpoints == {8} and "Halted after 3,606 instructions" in words(user)
    user.press(*["left"] * 5)
    assert "accumulator 0, n 0. Line 4 is next" in said(user) and stage.run.tracer.output[-1] == 1
    user.click("reset")
    assert stage.run.tracer.instructions_done == 0 and user.find("step-back").on_click is None


@pytest.mark.parametrize(
    ("text", "wanted", "ending"),
    [
        (COUNTDOWN, (2, 5, 0), "Output 2 is 1, but it should be 5."),
        (COUNTDOWN, (2, 1), "Output 3 is 0, but no more is wanted."),
        ("INP\nOUT", (2, 1), "Halted after 3 instructions, 1 output short."),
        ("INP\nINP", (), "INP has no number left to take, after 1 instruction."),
        ("INP\nADD #999", (), "Line 2: It makes 1001, which is past 999."),
        ("a OUT\nBRA a", None, "It repeats, so it will never halt."),
    ],
    ids=["wrong", "extra", "short", "no input", "fails", "repeats"],
)
def test_the_emulator_says_why_it_stopped_and_can_go_back_from_there(user, text, wanted, ending):
    stage = open_emulator(user, text, [2], wanted)
    run_emulator(user, stage)
    assert ending in words(user) and not user.layout_faults()
    done = stage.run.tracer.instructions_done
    user.click("step-back")
    assert stage.run.tracer.instructions_done == done - 1 and ending not in words(user)
