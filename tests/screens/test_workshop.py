"""The workshop, by mouse, finger and keys."""

import pygame
import pytest
from PIL import Image

from lifeedu.core.work import finish
from lifeedu.labs.workshop.pegboard import Layout, Part
from lifeedu.life.formats.reading import read_file
from lifeedu.life.simulation.running import run
from lifeedu.school.marking.marker import mark_folder
from lifeedu.school.progress import workshop
from lifeedu.screens.circuits.workshop.peg_editor import FIRST_DIAL, TOOLS_HEIGHT
from tests.helpers import as_set
from tests.screens.builder import lay_out, open_level, pixel_of, press_test, put, wire_up
from tests.screens.pupil import give, open_lesson

STOPS = {stop.step.id: stop for stop in workshop.bench_stops()}


def build(user, design):
    (lay_out if isinstance(design, Layout) else wire_up)(user, user.screen.page.bench, design)


def earn(user, *ids):
    for stop in map(STOPS.get, ids):
        user.shell.progress.at(stop.lesson, stop.step).finished()


def words(user):
    return " ".join(user.text.split())


@pytest.mark.slow
def test_every_level_is_passed_in_turn_with_the_blocks_earned_so_far(user):
    user.shell.engines.wait_for("hashlife")
    open_level(user, "stop")
    for id, stop in STOPS.items():
        if not stop.is_optional:
            assert user.screen.page.stop == stop
            if stop.level.goal.wide and id not in ("wide-wires", "program-counter", "own-computer"):
                user.screen.page.bench.editor.change(stop.level.model)  # Each drag takes many frames.
                user.wait(0)
            else:
                build(user, stop.level.model)
            assert "That is the target." in press_test(user), id
            assert user.layout_faults() == [], id
            user.click("Next")
    assert user.screen.page.stop.step.id == "echo"


@pytest.mark.parametrize("id", ["or", "glider-sandbox", "2-bit-adder", "gate-sandbox"])
def test_a_level_fits_the_window(any_size, id):
    page = open_level(any_size, id)
    page.bench.editor.change(page.stop.level.model)
    any_size.wait(0)
    any_size.click("piece/{},{}".format(*page.stop.level.model.pieces[0].at))
    assert any_size.layout_faults() == []


def test_a_crossing_is_marked_before_the_gun_is_dropped_and_the_dial_changes_it(user):
    bench = open_level(user, "cancel").bench
    assert bench.editor.design == STOPS["cancel"].level.start and "miss" in user.text.split("\n")
    user.click("start-over")
    user.send(pygame.MOUSEBUTTONDOWN, pos=user.pixel("tray/gun"), button=1, touch=False)
    user.send(pygame.MOUSEMOTION, pos=pixel_of(user, bench, (1, 3)))
    user.wait(0)
    assert "mess" in user.text.split("\n") and bench.editor.design == Layout()
    user.send(pygame.MOUSEBUTTONUP, pos=pixel_of(user, bench, (1, 3)), button=1, touch=False)
    user.wait(0)
    x, y = user.pixel("dial")
    user.drag_pixels((x + 20, y), (x + 15, y + 15), (x + 2, y + 20))
    assert bench.editor.piece.dial == 7 and {"miss", "mess"} & set(user.text.split("\n")) == {"miss"}
    user.press("ctrl+z")
    assert bench.editor.piece.dial == FIRST_DIAL


def test_each_stream_shows_its_timing_and_the_dial_gives_no_answer_away(user):
    bench = open_level(user, "late").bench
    build(user, STOPS["late"].level.model)
    assert {"0", "1", "2", "3", "4", "5", "+1", "rock", "1 apart: vanish"} <= set(user.text.split("\n"))
    bench = open_level(user, "not").bench
    put(user, bench, "gun", (1, 3))
    x, y = user.pixel("dial")
    reach = round(TOOLS_HEIGHT / 2 * user.ui.canvas.scale)
    dial = user.app.photograph()[y - reach : y + reach, x - reach : x + reach, :3].reshape(-1, 3)
    colours, theme = set(map(tuple, dial.tolist())), user.ui.theme
    assert tuple(theme.accent[:3]) in colours and tuple(theme.good[:3]) not in colours
    for presses in (["later"], ["earlier", "earlier"]):
        user.click(*presses)
        assert "mess" in user.text.split("\n")


def test_a_failure_names_its_row_and_replays_it(user):
    bench = open_level(user, "not").bench
    build(user, Layout((Part("gun", (1, 3), dial=7), Part("eater", (3, 3)))))
    assert "With a = 1, lamp “out” is 1, and should be 0." in press_test(user)
    assert bench.trial.seen == {0: {"out": 1}, 1: {"out": 1}}
    assert bench.live.machine.setting == {"a": 1} and bench.live.generation < 100
    user.click("Row 0")
    assert bench.live.machine.setting == {"a": 0}
    assert not STOPS["not"].is_done(user.shell.progress)


def test_a_loose_input_and_a_loop_are_pointed_at_and_lose_nothing(user):
    earn(user, "xor")
    page = open_level(user, "toggle")
    put(user, page.bench, "xor", (1, 1))
    user.drag("pin/t", "pin/1.a")
    user.drag("pin/1.out", "pin/q")
    drawn = page.bench.editor.design
    assert "input with no wire" in press_test(user) and page.bench.editor.design == drawn
    x, y = user.pixel("pin/1.b")
    ring = user.app.photograph()[y - round(22 * user.ui.canvas.scale), x]
    assert tuple(ring.tolist())[:3] == tuple(user.ui.theme.bad[:3])
    user.drag("pin/1.out", "pin/1.b")
    assert "Put a register in the loop" in press_test(user) and len(page.bench.editor.design.wires) == 3
    assert user.shell.progress.of(page.stop.lesson, page.stop.step).tries == []


def test_a_block_is_locked_until_it_is_earned_here_or_in_a_lesson(user):
    bench = open_level(user, "nand").bench
    user.click("tray/not")
    assert "Earn this block first" in words(user) and bench.editor.held is None
    player = open_lesson(user, "gates", 4)
    give(user, player.step.task.solution(player.step.scene.world))
    bench = open_level(user, "nand").bench
    put(user, bench, "not", (0, 0))
    assert [block.kind for block in bench.editor.design.pieces] == ["not"]
    assert open_level(user, "not").bench.editor.design == STOPS["not"].level.model


def test_work_can_be_undone_and_outlives_the_window(open_app):
    user = open_app()
    earn(user, "not", "and")
    editor = open_level(user, "nand").bench.editor
    build(user, STOPS["nand"].level.model)
    drawn = editor.design
    user.click("piece/0,1", "remove")
    assert (len(editor.design.pieces), editor.design.wires) == (1, {"out": "2.out"})
    user.click("start-over", "undo", "undo")
    assert editor.design == drawn
    assert open_level(open_app(), "nand").bench.editor.design == drawn


def test_the_fewest_parts_are_kept_as_a_best_unless_they_were_only_shown(user):
    open_level(user, "stop")
    build(user, Layout((Part("eater", (1, 1)), Part("eater", (2, 2)))))
    assert "The target is 1" in press_test(user) and "Your best: 2" in user.text
    user.click("piece/1,1", "remove")
    assert "personal best" in press_test(user) and "Your best: 1" in user.text
    open_level(user, "light")
    user.click("Hint", "Hint", "show-me", "show-me")
    user.click("piece/1,1")
    user.drag_pixels(*(pixel_of(user, user.screen.page.bench, peg) for peg in ((1, 1), (2, 2))))
    assert "only a score that beats" in press_test(user)
    assert STOPS["light"].best(user.shell.progress) is None
    assert [id for id, stop in STOPS.items() if stop.is_done(user.shell.progress)] == ["stop", "light"]


def test_a_level_whose_blocks_are_locked_leads_to_the_one_to_do_first_and_shows_nothing(user):
    page = open_level(user, "half-adder")
    user.click("Hint", "Hint", "show-me", "show-me")
    assert not page.bench.editor.design.pieces
    user.click("go-there")
    assert user.screen.page.stop == STOPS["and"]


def test_a_level_that_the_open_blocks_can_build_is_not_called_locked(user):
    progress = user.shell.progress
    earn(user, "and", "or")
    assert workshop.level_to_do_first(STOPS["xor"], progress)
    earn(user, "not")
    assert not any(workshop.level_to_do_first(STOPS[id], progress) for id in ("xor", "multiplexer"))
    open_level(user, "xor")
    assert "to open it" not in words(user) and user.ui.find("Test")


def test_a_level_that_is_passed_is_not_called_locked(user):
    earn(user, "xor")
    assert workshop.level_to_do_first(STOPS["xor"], user.shell.progress) is None


def test_undo_outlasts_a_visit_to_another_level(user):
    open_level(user, "stop")
    build(user, drawn := Layout((Part("eater", (1, 1)),)))
    user.click("start-over")
    open_level(user, "light")
    editor = open_level(user, "stop").bench.editor
    user.click("undo")
    assert editor.design == drawn


def test_a_wired_pin_can_be_dragged_back_to_another_source_and_spare_blocks_stop_nothing(user):
    user.shell.engines.wait_for("hashlife")
    bench = open_level(user, "gate-sandbox").bench
    put(user, bench, "register", (1, 1))
    user.drag("pin/a", "pin/x")
    user.drag("pin/x", "pin/b")
    assert bench.editor.design.wires == {"x": "b"}
    user.wait_until(lambda: bench.live.lamps["x"] == 1)


def tab_to(user, id):
    for _ in user.ui.controls:
        if user.ui.focus != id:
            user.press("tab")
    assert user.ui.focus == id


def test_a_glider_level_by_keys_alone(user):
    editor = open_level(user, "light").bench.editor
    tab_to(user, "tray/gun")
    user.press("return", "left", "right", "r")
    assert editor.design == Layout((Part("gun", (2, 2), "se", FIRST_DIAL),))
    user.press("escape", "return")
    user.wait_until(lambda: "Passed" in user.text)


def test_a_gate_level_by_keys_alone(user):
    earn(user, "not", "and")
    open_level(user, "nand")
    for id in ("tray/and", "tray/not"):
        tab_to(user, id)
        user.press("return")
    for pin in ("a", "1.a", "b", "1.b", "1.out", "2.a", "out", "2.out"):
        tab_to(user, f"pin/{pin}")
        user.press("return")
    tab_to(user, "Test")
    user.press("return")
    user.wait_until(lambda: "Passed" in user.text)


def touch(user, *pixels):
    """A finger comes down where it likes, with no motion before it."""
    user.send(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=1, touch=True)
    user.wait(0)
    for pixel in pixels[1:]:
        user.send(pygame.MOUSEMOTION, pos=pixel)
        user.wait(0)
    user.send(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=1, touch=True)
    user.wait(0)


@pytest.mark.parametrize("drags", [True, False], ids=["dragging", "tapping"])
def test_a_gate_level_by_touch(user, drags):
    def carry(start, end):
        for stroke in [(start, end)] if drags else [(start,), (end,)]:
            touch(user, *stroke)

    earn(user, "not", "and")
    bench = open_level(user, "nand").bench
    carry(user.pixel("tray/and"), pixel_of(user, bench, (0, 1)))
    carry(user.pixel("tray/not"), pixel_of(user, bench, (2, 1)))
    for source, sink in (("a", "1.a"), ("b", "1.b"), ("1.out", "2.a"), ("2.out", "out")):
        carry(user.pixel(f"pin/{source}"), user.pixel(f"pin/{sink}"))
    touch(user, user.pixel("Test"))
    user.wait_until(lambda: "Passed" in user.text)


def save_as(user, path):
    user.click("save")
    user.type("File name", str(path))
    user.finish_job()
    return path


def test_a_level_is_saved_as_a_pattern_a_picture_and_a_table(user, tmp_path):
    user.shell.engines.wait_for("hashlife")
    page = open_level(user, "half-adder")
    page.bench.editor.change(page.stop.level.fails[0])
    table = save_as(user, tmp_path / "mine.csv").read_text(encoding="utf-8-sig")
    assert table.split() == ["a,b,s,c", "0,0,0,0", "0,1,1,0", "1,0,1,0", "1,1,1,1"]
    picture = Image.open(save_as(user, tmp_path / "mine.png"))
    assert picture.size == (1920, 1080) and len(picture.getcolors(2**16)) > 20
    circuit = page.bench.live.machine.circuit
    for name in ("mine.rle", "mine.mc"):
        later = run(read_file(save_as(user, tmp_path / name)), circuit.generations, "hashlife")
        assert as_set(circuit.probes["c"].cells) <= as_set(later.cells)


@pytest.mark.parametrize(("name", "column"), [("or", "0111"), ("a nand b", "1110")])
def test_the_gates_screen_saves_its_table_too(user, tmp_path, name, column):
    user.click("Circuits")
    user.type("Expression", name)
    rows = save_as(user, tmp_path / "table.csv").read_text(encoding="utf-8-sig").split()
    assert rows[0] == "a,b,out" and "".join(row[-1] for row in rows[1:]) == column


def test_a_hand_in_holds_the_levels_and_marking_knows_which_were_shown(user, tmp_path):
    open_level(user, "stop")
    for design in (STOPS["stop"].level.fails[0], STOPS["stop"].level.model):
        build(user, design)
        press_test(user)
    open_level(user, "light")
    user.click("Hint", "Hint", "show-me", "show-me")
    press_test(user)
    (tmp_path / "class").mkdir()
    user.click("Learn", "Hand in")
    user.type("Your name", "Pupil A")
    user.type("File name", str(tmp_path / "class" / "mine"))
    (paper,) = finish(mark_folder(tmp_path / "class")).papers
    marks = {id: (each.is_right, each.is_right_at_once) for (_, id), each in paper.found.outcomes.items()}
    assert marks == {"stop": (True, False), "light": (False, False)}
