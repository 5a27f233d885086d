"""The Computer screen, its editor and its lesson, through real input events."""

import pygame
import pytest

from lifeedu import system
from lifeedu.core.box import Box
from lifeedu.labs.computer import programs
from lifeedu.labs.computer.settled import COMPUTER
from lifeedu.life.formats.reading import read_file
from lifeedu.screens.circuits.computer.plan import plan
from lifeedu.screens.circuits.computer.rooms import Sharing
from tests.screens.pupil import open_lesson, show_me, watch_to_the_end


def open_computer(user, text=None):
    user.click("Circuits", "Computer")
    stage = user.screen.stage
    if text is not None:
        write(user, text)
    user.wait_until(lambda: stage.session is not None, frame=0.01)
    return stage


def write(user, text):
    user.click("Program")
    user.press("ctrl+a")
    keys(user, text)


def keys(user, text):
    user.send(pygame.TEXTINPUT, text=text)
    user.wait(0)


def words(user):
    return " ".join(user.text.split())


def has_handed_back(stage):
    stage.hurry()
    return stage.inner.sharing is Sharing.PROGRAM


def come_to_rest(user, session):
    user.wait_until(lambda: not session.player.busy)
    user.wait(0)


def test_a_program_is_stepped_run_asked_for_input_and_reset(user):
    session = open_computer(user, "LDA x\nOUT\nINP\nADD x\nOUT\nx DAT 170").session
    user.click("step")
    come_to_rest(user, session)
    assert session.computer.instruction.line == 2 and user.text.split("\n").count("170") == 2
    assert "1 instruction done" in user.text and "10101010" in user.text.replace("\n", "")
    user.click("Run")
    user.wait_until(lambda: user.ui.focus == "Input")
    for typed in ("3000", "-174"):
        keys(user, typed)
        user.press("return")
        assert "'3000' is not a whole number from -999 to 999" in words(user)
    come_to_rest(user, session)
    assert "170, -4" in user.text and "Halted after 6 instructions" in user.text
    user.click("Program")
    user.press("ctrl+end")
    keys(user, " // A comment does not start it again.")
    user.wait(3)
    assert "waits for the new program" not in user.text
    user.click("dive")
    user.wait_until(lambda: session.player.playing)
    user.click("diagram")
    assert "170, -4" in user.text and session.computer.state.accumulator == -4
    user.click("reset")
    assert "nothing yet" in user.text and session.computer.laps == 0


def test_a_program_that_never_halts_says_so_and_can_be_run_on_and_paused(user):
    session = open_computer(user, "x BRA x").session
    user.click("Run")
    come_to_rest(user, session)
    assert "it will never halt" in words(user)
    laps = session.computer.laps
    user.click("Run")
    user.wait_until(lambda: session.computer.laps > laps + 1)
    user.click("Run")
    generation = session.computer.generation
    user.wait(1)
    assert session.computer.generation == generation and not user.screen.tick(0.1)  # So nothing is drawn.


def test_a_result_out_of_range_is_shown_at_its_line_until_the_program_changes(user):
    session = open_computer(user, "LDA #72\nOTC\nOTC\nOUT\nADD #999\nOUT").session
    user.click("Run")
    come_to_rest(user, session)
    assert "Line 5: It makes 1071, which is past 999." in words(user) and "“HH”, 72" in user.text
    assert "Stopped at line 5" in user.text and user.layout_faults() == []
    assert not any(user.find(name).tip for name in ("Run", "step", "reset"))  # One would cover the mistake.
    write(user, "OUT")
    assert "1071, which" not in words(user) and user.find("Run").tip


def test_a_mistake_is_shown_at_its_line_once_it_has_been_typed(user):
    stage = open_computer(user, "OUT\nLAD #1")
    assert "Line 2" not in user.text
    user.press("up")
    assert "Line 2: There is no instruction 'LAD'; did you mean LDA?" in words(user)
    write(user, "OUT\n" * 66 + "HLT")
    user.click("Run")
    assert "which is 3 more than the machine’s 64" in words(user)
    assert stage.source.editor.caret_line == 65 and "65" in user.text.split("\n")
    assert not stage.session.player.playing and user.layout_faults() == []


def test_pointing_at_a_line_finds_its_eaters_and_a_dive_ends_on_a_collision(user):
    stage = open_computer(user, "ADD #5\nHLT")
    session, camera = stage.session, stage.session.view.camera
    user.press("up")
    user.wait(1)
    come_to_rest(user, session)
    user.click("whole", "Program")
    user.press("ctrl+home")
    user.send(pygame.WINDOWLEAVE)
    user.wait(0)
    assert len(session.eaters[1]) == 4 and "holds line 1 as 0001 1 000000000101" in words(user)
    user.click("eaters")
    user.wait(2)
    assert camera.visible().width < session.computer.circuit.box.width / 3
    for eater in session.eaters[1]:
        assert camera.visible().covers(Box.around(eater)) and session.computer.cells.are_alive(eater).all()
    zooms = []
    user.click("dive")
    user.wait_until(
        lambda: zooms.append(camera.now.zoom) or (camera.now.zoom > 3 and not camera.is_flying), 0.1
    )
    assert len(set(zooms)) > 20 and "12 generations/s" in user.text
    middle = Box(int(camera.now.x), int(camera.now.y), 1, 1).grown(8)

    def is_a_lone_glider_there():
        gliders = plan().wavefront.lone_gliders(session.computer.cells, session.computer.generation)
        return any(middle.has(glider.x, glider.y) for glider in gliders)

    user.wait_until(is_a_lone_glider_there)
    user.click("whole")
    user.wait(4)
    assert camera.visible().covers(session.computer.circuit.box) and "1 instruction/s" in user.text
    assert {"program", "decoder", "memory", "adder", "output", "counter", "loops"} <= set(
        user.text.split("\n")
    )


def test_the_editor_selects_copies_indents_and_undoes(user):
    user.click("Circuits", "Computer")
    editor = user.screen.stage.source.editor
    write(user, "x")
    user.press("tab")
    for letter in "OUT":
        keys(user, letter)
    user.press("return", "tab")
    keys(user, "HLT")
    user.press("return")
    assert editor.text == "x     OUT\n      HLT\n      "
    user.press("ctrl+home", "shift+down", "ctrl+x", "ctrl+end", "ctrl+v")
    assert editor.text == "      HLT\n      x     OUT\n"
    user.press(*["ctrl+z"] * 7)
    assert editor.text == "x     "
    user.press("ctrl+y")
    assert editor.text == "x     OUT"
    gutter = user.find("Program/gutter").area
    x, y = (round(each * user.ui.canvas.scale) for each in (gutter.right, gutter.y))
    user.drag_pixels((x + 2, y + 5), (x + 280, y + 200))
    system.current().write_clipboard("a\tINP\r\nOUT\x07")
    user.press("ctrl+v")
    assert editor.text == "a     INP\nOUT "
    user.press("ctrl+a", "tab", "escape", "tab", "tab")
    assert user.ui.focus not in (None, "Program") and editor.text == "      a     INP\n      OUT "


def test_every_program_keeps_its_changes_and_can_be_saved_and_opened(open_app, tmp_path):
    user = open_app()
    open_computer(user, "LDA #1 // größe")
    user.click("Choose", "program/own")
    write(user, "LDA #2\nOUT")
    for name in ("mine.txt", "mine.mc"):
        user.click("save")
        user.type("File name", str(tmp_path / name))
        user.finish_job()
    assert read_file(tmp_path / "mine.mc").population > COMPUTER.pattern.population
    user = open_app()
    user.click("Circuits", "Computer")
    stage = user.screen.stage
    assert stage.source.editor.text == (tmp_path / "mine.txt").read_text() == "LDA #2\nOUT"
    user.click("Choose", "program/fibonacci")
    assert stage.source.editor.text == "LDA #1 // größe"
    user.click("Choose", "restore")
    assert stage.source.editor.text == programs.ready_made("fibonacci")
    (tmp_path / "other.txt").write_text("INP\r\nOUT", encoding="utf-16", newline="")
    user.drop(tmp_path / "other.txt")
    assert stage.source.editor.text == "INP\nOUT"
    user.click("Choose", "program/own")
    assert stage.source.editor.text == "LDA #2\nOUT"


def test_the_screen_and_its_dialogs_fit(any_size):
    open_computer(any_size, "".join(f"a_long_name_{n} DAT -999\n" for n in range(8)) + "x BRP x")
    any_size.wait(1)
    assert any_size.layout_faults() == []
    for dialog in ("Choose", "reference"):
        any_size.click(dialog)
        assert any_size.layout_faults() == []
        any_size.click("dialog/close")


@pytest.mark.parametrize(
    ("text", "reply", "output"),
    [
        ("INP\nINP\nADD #3\nOUT", "Given 20 and 1, it shows 4. It should show 21.", [4]),
        ("LDA #999\nADD #9", "Given 3 and 4, it stops at line 2: it makes 1008, which is past 999.", []),
        ("OUT\nLDA #999\nADD #9", "Given 3 and 4, it shows 0. It should show 7.", [0]),
        ("x OUT\nBRA x", "Given 3 and 4, it repeats for ever, and never halts.", [0]),
        ("x INP\nBRA x", "INP asks for one more number than there is.", []),
    ],
)
@pytest.mark.slow
def test_a_wrong_program_is_told_its_case_and_the_gliders_run_that_one(user, text, reply, output):
    player = open_lesson(user, "program", 6)
    write(user, text)
    user.click("Lead")
    stage = player.turn.stage
    user.wait_until(lambda: has_handed_back(stage))
    user.wait(0)
    assert reply in words(user) and stage.inner.session.output == output


def test_the_verdict_comes_before_the_gliders_run_and_the_machine_then_takes_the_room(user):
    player = open_lesson(user, "program", 12)
    stage = player.turn.stage
    write(user, player.step.task.text)
    wide = user.find("Program").area
    assert "accumulator" not in user.text
    user.click("Lead")
    user.wait_until(lambda: not player.turn.attempt.is_waiting, frame=0)
    assert player.turn.attempt.feedback.right
    user.wait_until(lambda: stage.is_playing)
    user.wait(0.5)
    narrow = user.find("Program").area
    assert "Yes!" in user.text and "accumulator" in user.text and stage.inner.session.output == []
    assert narrow.width * narrow.height < wide.width * wide.height / 2


@pytest.mark.slow
def test_a_long_run_that_is_paused_says_that_the_program_will_halt(user):
    player = open_lesson(user, "program", 12)
    write(user, "LDA #20\nx SUB #1\nBRP x")
    user.click("Lead")
    user.wait_until(lambda: has_handed_back(player.turn.stage))
    assert player.turn.stage.inner.note == "Paused after 30 instructions. It will halt after 44."


@pytest.mark.slow
def test_the_first_step_zooms_out_from_a_gate_and_shows_no_program(user):
    stage = open_lesson(user, "program", 1).turn.stage
    user.wait_until(lambda: stage.inner.session)
    user.wait(0)
    camera = stage.inner.session.view.camera
    assert camera.visible().width < 200
    user.click("Lead")
    watch_to_the_end(user)
    assert camera.visible().covers(COMPUTER.circuit.box)
    assert "7, 14, 21, 28" in words(user) and not user.find("Program") and user.layout_faults() == []


def test_a_half_written_program_outlives_the_window_and_a_slip_is_no_try(open_app):
    user = open_app()
    player = open_lesson(user, "program", 12)
    write(user, "INP\nSTA")
    user.click("Lead")
    assert "Line 2: STA needs the label of a DAT" in words(user)
    assert user.shell.progress.of(player.lesson, player.step).tries == []
    player = open_lesson(open_app(), "program", 12)
    assert player.turn.stage.inner.source.editor.text == "INP\nSTA"


def test_after_show_me_undo_brings_back_the_pupil_s_program_even_on_a_later_visit(user):
    player = open_lesson(user, "program", 6)
    write(user, "INP")
    show_me(user)
    watch_to_the_end(user)
    user.click("Back", "Step 6")
    watch_to_the_end(user)
    editor = player.turn.stage.inner.source.editor
    assert editor.text == player.step.task.text
    user.click("undo")
    assert editor.text == "INP"
