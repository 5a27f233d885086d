"""The layouts for a phone or a tablet. A desktop window stands in for the page, which is far quicker."""

import pygame
import pytest

from lifeedu import system
from lifeedu.school.course import syllabus
from lifeedu.school.progress import workshop
from lifeedu.screens.frame.places import TABS
from lifeedu.system.abilities import NO_ABILITIES
from lifeedu.ui.description import describe
from tests.screens.pupil import give, open_lesson

# A phone's whole screen, the lower one that its browser leaves, and the phone on its side.
SIZES = (468, 1013), (528, 900), (1036, 479)
SMALLEST_TARGET = 32 * 640 / 390  # 32 CSS pixels, in the layout units of a phone that is 390 across.
# Each is a way from the first screen.
WAYS = [
    "", "tabs", "Settings", "Help", "Demo card", "Learn", "Learn>Words", "Code", "Surfaces", "Explore",
    "Explore>board-drawer", "Explore>board-drawer>Rule", "Explore>Soup", "Explore>library",
    "Explore>Identify", "Explore>Go to…", "Explore>attach", "Explore>attach>Confirm>Learn>Hand in",
    "Explore>attach>Confirm>Learn>Reset", "Compare", "Compare>Race", "Compare>Ladder",
    "Compare>Sweep", "Lab", "Lab>experiment/sensitivity",
    "Lab>experiment/soups", "Lab>Experiment", "Lab>Two rules", "Lab>Two rules>rule/0", "Circuits",
    "Circuits>Choose", "Circuits>Choose>Circuit half-adder", "Circuits>Workshop", "Circuits>Computer",
    "Circuits>Computer>Choose", "Circuits>Computer>reference",
]  # fmt: skip
# The keyboard has Esc, the pins, + and −, and Ctrl B for these.
HAVE_OTHER_WAYS = "dialog/outside", "sheet", "dial", "Program/gutter"


@pytest.fixture(params=SIZES, ids=["narrow", "low", "sideways"])
def phone(request, open_app, monkeypatch):
    monkeypatch.setattr(system.current(), "abilities", NO_ABILITIES)
    user = open_app()
    user.resize(request.param)
    user.shell.change(motion=False)
    assert user.ui.is_handheld
    return user


def faults_of(phone):
    """What is cut or overlaps, too small for a finger, or out of a keyboard's or a screen reader's reach."""
    faults = phone.layout_faults()
    ui = phone.ui
    described = {part.id for part in describe(ui)}
    scrolls = any(control.id.endswith("/bar") for control in ui.controls)
    for control in ui.controls:
        if control.id.endswith("/bar") or control.scrolls or control.id in HAVE_OTHER_WAYS:
            continue
        if control.on_click or control.on_press:
            if min(control.area.width, control.area.height) < SMALLEST_TARGET:
                faults.append(f"too small: {control.id}")
            if not (control.focusable and control.id in described):
                faults.append(f"only for a pointer: {control.id}")
            if control.area.bottom > ui.canvas.area.bottom + 1 and not scrolls:
                faults.append(f"below the screen: {control.id}")
    return faults


def test_every_screen_fits(phone):
    faults = []
    for way in WAYS:
        phone.press("escape", "escape")
        phone.click("tab/home")
        phone.shell.visited.clear()  # So that each tab opens at its first screen.
        phone.click(*filter(None, way.split(">")))
        faults += [(way, fault) for fault in faults_of(phone)]
    assert {way.split(">")[0] for way in WAYS} >= TABS.keys()
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.slow
def test_every_step_fits_with_its_text_clear_of_its_board(phone):
    faults = []
    phone.shell.engines.wait_for("hashlife")
    for lesson in (*syllabus.course(), *syllabus.units()):
        player = open_lesson(phone, lesson.id)
        for index, step in enumerate(lesson.steps):
            player.go_to(index)
            computer = getattr(player.turn.stage, "inner", None)
            while getattr(computer, "is_loading", False):
                phone.wait(0.25)
            faults += [(lesson.id, step.id, fault) for fault in faults_of(phone)]
            for board in (control for control in phone.ui.controls if control.on_pinch):
                text = phone.find("Text").area
                assert board.area.bottom <= text.y if phone.ui.is_upright else board.area.right <= text.x
    assert not faults, "\n".join(map(str, faults))


def test_every_level_fits(phone):
    faults = []
    phone.click("Circuits", "Workshop")
    for stop in workshop.bench_stops():
        phone.screen.enter(stop)
        phone.screen.page.bench.editor.change(stop.level.model)
        faults += [(stop.step.id, fault) for fault in faults_of(phone)]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("text_size", [1, 2])
def test_the_right_answer_is_never_cut_in_half(phone, text_size):
    phone.shell.change(text_size=text_size)
    attempt = open_lesson(phone, "neighbours").turn.attempt
    answer = attempt.task.solution(attempt.world)
    give(phone, answer)
    words, canvas = attempt.task.by_id[answer.option].words, phone.ui.canvas
    whole = dict(canvas.all_texts)[words]
    seen = dict(canvas.texts).get(words)
    assert seen is None or seen.height == pytest.approx(whole.height)
    assert "You were right" in phone.text


def test_the_whole_gate_sandbox_can_be_reached(phone):
    phone.click("Circuits", "Workshop")
    stop = next(stop for stop in workshop.bench_stops() if stop.step.id == "gate-sandbox")
    phone.screen.enter(stop)
    phone.layout_faults()
    offered = set()
    for _ in range(3):
        offered |= {control.id.removeprefix("tray/") for control in phone.ui.controls}
        phone.click("tray/more")
    assert offered >= set(stop.level.puzzle.tray)
    phone.click("pin/a")
    x, y = phone.pixel("sheet")
    phone.drag_pixels((x + 100, y), (x - 150, y))  # The wire stays in hand while the sheet is moved.
    phone.click("pin/y")
    assert phone.screen.page.bench.editor.design.wires == {"y": "a"}


def test_a_tap_that_just_misses_a_button_presses_it_but_a_click_does_not(phone):
    player = open_lesson(phone, "neighbours")
    area, scale = phone.find("Next").area, phone.ui.canvas.scale
    below = round(area.centre[0] * scale), round((area.bottom + 6) * scale)
    for is_touch in (False, True):
        phone.send(pygame.MOUSEBUTTONDOWN, pos=below, button=1, touch=is_touch)
        phone.send(pygame.MOUSEBUTTONUP, pos=below, button=1, touch=is_touch)
        phone.wait(0)
        assert player.index == is_touch


@pytest.mark.parametrize("phone", SIZES[:1], indirect=True)
def test_lamps_that_are_past_the_side_are_named(phone):
    open_lesson(phone, "computers", 6)
    assert {"s →", "c →"} <= set(phone.text.split("\n"))


@pytest.mark.parametrize("phone", SIZES[:1], indirect=True)
def test_a_long_line_of_code_wraps(phone):
    rows = open_lesson(phone, "code-life", 2).turn.stage.lab.editor.rows
    assert [row.line for row in rows].count(4) == 2
    assert max(row.typeset.width for row in rows) < phone.find("Code editor").area.width


def test_the_way_from_learn_to_the_workshop_fits(phone):
    phone.click("Learn")
    phone.pixel("to-workshop")  # This scrolls to it.
    assert not faults_of(phone) and "Workshop: build a computer" in phone.text
