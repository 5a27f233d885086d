"""The tools for large drawings: wide wires, groups, labels, and pan and zoom."""

import random
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations, pairwise

import pygame
import pytest

from lifeedu.labs.workshop.drawing import Block, Drawing
from lifeedu.school.progress import workshop
from lifeedu.screens.circuits.workshop import groups
from lifeedu.screens.circuits.workshop.sheet import WiringSheet
from lifeedu.ui.area import Area
from tests.screens.builder import pixel_of, put, wire_up

STOPS = {stop.step.id: stop for stop in workshop.stops()}
PAIR = Drawing(
    (Block("1", "split", (0, 0)), Block("2", "multiplexer", (1, 0)), Block("3", "join", (4, 3))),
    {"1.n": "a", "2.a": "1.8", "3.8": "2.out"},
)


def redraw(user):
    user.send(pygame.WINDOWLEAVE)
    user.wait(0)


def focus(user, id):
    user.ui.move_focus(id)
    redraw(user)


def editing(user, id, design=None, earned=("wide-wires", "shift-left", "multiplexer")):
    for stop in map(STOPS.get, earned):
        user.shell.progress.at(stop.lesson, stop.step).finished()
    user.click("Circuits", "Workshop")
    user.screen.enter(STOPS[id])
    editor = user.screen.page.bench.editor
    editor.change(STOPS[id].level.model if design is None else design)
    redraw(user)
    return editor


@contextmanager
def holding(modifier):
    pygame.key.set_mods(modifier)
    try:
        yield
    finally:
        pygame.key.set_mods(0)


def places(editor):
    return [block.at for block in editor.design.pieces]


def chosen(editor):
    return [block.id for block in editor.chosen]


def double_click(user, target):
    at = user.pixel(target)
    for clicks in (1, 2):
        user.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1, touch=False, clicks=clicks)
        user.send(pygame.MOUSEBUTTONUP, pos=at, button=1, touch=False)
        user.wait(0)


def test_a_wide_pin_shows_its_number_and_refuses_a_narrow_one(user):
    editor = editing(user, "selector", PAIR)
    before = user.screen.page.bench.readout.setting["a"]
    user.click("Switch a down")
    number, pin = str((before - 1) % 16), editor.sheet.pins["1.n"]
    assert [words for words, area in user.ui.canvas.texts if area.has(pin)] == [number]
    assert user.find("pin/1.n").label.endswith(f"carries {number}")
    user.drag("pin/b", "pin/2.b")
    assert "Put a Split" in " ".join(user.text.split()) and editor.design == PAIR
    user.drag("pin/2.a", "pin/out")
    assert "Put a Join" in " ".join(user.text.split()) and editor.design == PAIR
    user.shell.notices.toasts.clear()
    user.click("pin/b")
    halo = round(16 * editor.sheet.lens.zoom * user.ui.canvas.scale)
    x, y = user.pixel("pin/out")
    assert tuple(user.app.photograph()[y - halo, x].tolist())[:3] == user.ui.theme.accent[:3]
    assert user.colour_of("pin/3.out", -halo // 2)[:3] != editor.sheet.colour_of("3.out")[:3]


def test_a_group_is_boxed_moved_duplicated_and_removed_a_step_at_a_time(user):
    editor = editing(user, "selector", PAIR)
    bench = user.screen.page.bench
    user.drag_pixels(pixel_of(user, bench, (1, 1)), pixel_of(user, bench, (0, 0)))
    assert chosen(editor) == ["1", "2"]
    user.drag_pixels(user.pixel("piece/0,0"), pixel_of(user, bench, (1, 1)))
    assert places(editor) == [(1, 1), (2, 1), (4, 3)] and editor.design.wires == PAIR.wires
    assert editor.essence(editor.design) == editor.essence(PAIR)
    user.click("duplicate")
    assert chosen(editor) == ["4", "5"] and editor.design.wires == PAIR.wires | {"5.a": "4.8"}
    with holding(pygame.KMOD_SHIFT):
        user.click("piece/4,3", "piece/{},{}".format(*places(editor)[3]))
    assert chosen(editor) == ["3", "5"]
    user.click("remove")
    assert [block.id for block in editor.design.pieces] == ["1", "2", "4"]
    user.press(*["ctrl+z"] * 3)
    assert editor.design == PAIR


def test_the_keys_alone_pick_move_copy_and_label(user):
    editor = editing(user, "selector", PAIR)
    focus(user, "piece/0,0")
    user.press("s", "tab", "return", "s", "down", "ctrl+c", "ctrl+v")
    assert places(editor)[:3] == [(0, 1), (1, 1), (4, 3)] and chosen(editor) == ["4", "5"]
    user.press("escape")
    focus(user, "piece/4,3")
    before = editor.design
    user.press("r")
    for letter in " the  answer" + "!" * 20:
        user.send(pygame.TEXTINPUT, text=letter)
    user.press("return")
    label = editor.design.pieces[2].label
    assert label == "the answer" + "!" * 12 and label in user.text and label in user.ui.focused.label
    assert editor.essence(editor.design) == editor.essence(before) and editor.puzzle.fits(editor.design)
    user.press("r")
    user.send(pygame.TEXTINPUT, text="no")
    user.press("escape")
    assert editor.design.pieces[2].label == label and not user.find("block-label")


def test_taps_pick_a_group_and_another_level_takes_only_what_its_tray_gives(user):
    editor = editing(user, "selector", PAIR, earned=["wide-wires"])
    user.click("pick-blocks", "piece/0,0", "piece/1,0", "piece/4,3", "copy-blocks")
    assert chosen(editor) == ["1", "2", "3"]
    editor = editing(user, "own-computer", Drawing(), earned=[])
    assert "multiplexer" in editor.puzzle.tray and "join" not in editor.puzzle.tray
    user.click("paste-blocks")
    assert [block.kind for block in editor.design.pieces] == ["split"] and not editor.design.wires
    assert "use them here: MUX, Join." in " ".join(user.text.split())


def test_a_paste_with_no_room_for_its_shape_scatters_and_with_no_slots_is_refused():
    slots = [(x, y) for x in range(2) for y in range(2)]
    part = groups.part_of(PAIR, {"1", "2", "3"})
    once = groups.pasted(Drawing(), part, slots, (0, 0))
    assert len({block.at for block in once.pieces} & set(slots)) == 3 and once.wires == part.wires
    assert groups.pasted(once, part, slots, (0, 0)) is None


def test_a_number_is_set_on_its_block_and_a_program_is_opened(user):
    id = next(id for id, stop in STOPS.items() if "number" in getattr(stop.level, "tray", ()))
    editor = editing(user, id, Drawing(), earned=[each for each in STOPS if each != id])
    put(user, user.screen.page.bench, "number", (1, 1))
    before = editor.design
    user.click("set/1/plus", "set/1/plus")
    assert editor.design.pieces[0].setting == "3" and editor.essence(editor.design) != editor.essence(before)
    user.press(*"----")
    assert editor.design.pieces[0].setting == "15"
    editor, opened = editing(user, "own-computer"), []
    editor.on_open = opened.append
    program = next(block for block in editor.design.pieces if block.kind == "program")
    piece = "piece/{},{}".format(*program.at)
    double_click(user, piece)
    user.click(f"open/{program.id}")
    focus(user, piece)
    user.press("return")
    assert opened == [program] * 3


def test_a_small_level_shows_the_tools_once_a_block_is_double_clicked(user):
    editor = editing(user, "xor")
    assert not user.find("copy-blocks")
    double_click(user, "piece/{},{}".format(*places(editor)[0]))
    user.type("block-label", "either")
    assert "either" in user.text.split("\n") and user.find("copy-blocks") and user.layout_faults() == []


def test_the_sheet_zooms_and_pans_and_follows_the_focus(user):
    editor = editing(user, "own-computer")
    whole, pin = editor.sheet.lens, next(iter(editor.design.wires))
    user.click(*["sheet-zoom-in"] * 2)
    focus(user, f"pin/{pin}")
    at, zoom = editor.sheet.pins[pin], editor.sheet.lens.zoom
    user.wheel(f"pin/{pin}", 1)
    assert editor.sheet.lens.zoom > zoom > whole.zoom and editor.sheet.pins[pin] == pytest.approx(at, abs=2)
    for name in ("show", pin):
        focus(user, f"pin/{name}")
        assert editor.field.has(editor.sheet.pins[name])
    x = editor.sheet.lens.x
    user.press("shift+right")
    assert editor.sheet.lens.x == pytest.approx(x - 120)
    with holding(pygame.KMOD_SHIFT):
        user.wheel("sheet", 1)
    assert editor.sheet.lens.x == pytest.approx(x - 40)
    x, y = editor.field.centre
    user.ui.is_touched, zoom = True, editor.sheet.lens.zoom
    for finger, at in ((0, (x - 100, y)), (1, (x + 100, y)), (1, (x + 60, y)), (0, None), (1, None)):
        user.ui.finger(finger, at)
    user.press("shift+up")
    assert editor.sheet.lens.zoom == pytest.approx(0.8 * zoom)
    user.press("f")
    assert editor.sheet.lens == whole and editor.design == STOPS["own-computer"].level.model


def test_the_processor_can_be_wired_by_mouse_and_a_pin_lights_its_net(user):
    model = STOPS["own-computer"].level.model
    editor = editing(user, "own-computer", Drawing(), earned=[id for id in STOPS if id != "own-computer"])
    wire_up(user, user.screen.page.bench, model)
    assert places(editor) == [block.at for block in model.pieces]
    assert len(editor.design.wires) == len(model.wires) and editor.puzzle.fits(editor.design)
    assert user.layout_faults() == []
    (x0, y0), (x1, _) = max(
        pairwise(editor.sheet.plan.routes["line"]), key=lambda ends: abs(ends[0][0] - ends[1][0])
    )
    x, y = (round(each * user.ui.canvas.scale) for each in editor.sheet.lens.point(((x0 + x1) / 2, y0)))

    def is_lit_from(pin):
        user.ui.point(editor.sheet.pins[pin])  # With no frame, since only a photograph is painted.
        return list(user.ui.theme.text[:3]) in user.app.photograph()[y - 8 : y + 8, x, :3].tolist()

    assert not is_lit_from("show") and is_lit_from("line")


def test_no_wire_crosses_a_block_or_runs_along_another_net(user):
    puzzle = replace(STOPS["own-computer"].level.puzzle, size=(16, 10))
    for seed in range(20):
        chance = random.Random(seed)
        slots = chance.sample([(x, y) for x, y in puzzle.slots if seed % 2 or (x < 6 and y < 4)], 14)
        drawing = Drawing(
            tuple(Block(str(id), chance.choice(puzzle.tray), at) for id, at in enumerate(slots))
        )
        for sink in puzzle.sinks(drawing):
            if fit := [pin for pin in puzzle.sources(drawing) if puzzle.can_join(drawing, pin, sink)]:
                drawing = drawing.wired(chance.choice(fit), sink)
        plan = WiringSheet(user.ui, Area(0, 0, 1300, 600), puzzle, drawing, is_on_show=seed % 3 == 0).plan
        stretches = []
        for sink, route in plan.routes.items():
            assert (route[0], route[-1]) == (plan.pins[drawing.wires[sink]], plan.pins[sink])
            for (x0, y0), (x1, y1) in pairwise(route):
                area = Area(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))
                assert not any(area.inset(-4).meets(plan.body_of(block)) for block in drawing.pieces), seed
                stretches += [(drawing.wires[sink], area.inset(-1))]
        for (net, here), (other, there) in combinations(stretches, 2):
            shared = here.overlap(there)
            assert net == other or not here.meets(there) or max(shared[2:]) < 4, (seed, net, other)
