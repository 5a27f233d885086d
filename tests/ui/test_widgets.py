"""Ids and sizes of the controls."""

import pytest

from lifeedu import system
from lifeedu.screens.frame import actions
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import LEFT
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import LIGHT, ROW
from lifeedu.ui.widgets import button, segments

BAR = Area(0, 0, 1400, ROW)


@pytest.fixture
def ui():
    ui = Ui(system.current().new_sheet())
    ui.begin((1400, 100), 1, LIGHT)
    return ui


def click(ui, id):
    at = ui.find(id).area.centre
    ui.press(at, LEFT)
    ui.release(at, LEFT)


def test_two_groups_with_the_same_words_and_keys_are_told_apart(ui):
    row, heard = Space(BAR), []
    segments(ui, row.left, {1: "Few", 2: "Many"}, 1, lambda key: heard.append(("soups", key)), id="soups")
    segments(ui, row.left, {1: "Few", 2: "Many"}, 1, lambda key: heard.append(("runs", key)), id="runs")
    click(ui, "runs/2")
    click(ui, "soups/1")
    assert heard == [("runs", 2), ("soups", 1)]


def test_a_button_that_is_reworded_during_a_click_still_hears_it(ui):
    heard = []
    button(ui, BAR, "Play", lambda: heard.append("play"), id="play")
    ui.press(BAR.centre, LEFT)
    ui.begin((1400, 100), 1, LIGHT)
    button(ui, BAR, "Pause", lambda: heard.append("pause"), id="play")
    ui.release(BAR.centre, LEFT)
    assert heard == ["pause"]


def test_controls_cut_the_width_of_their_words_from_either_side(ui):
    row = Space(BAR, gap=0)
    button(ui, row.left, "Go", print, id="short")
    button(ui, row.right, "Go a very long way", print, icon="skip", id="long")
    segments(ui, row.left, {"a": "One", "b": "A much longer one"}, "b", print, id="group")
    short, long, last = (ui.find(id).area for id in ("short", "long", "group/b"))
    assert (short.x, long.right) == (BAR.x, BAR.right)
    assert short.width < long.width < BAR.width / 3
    assert last.right <= row.rest.x < row.rest.right == long.x
    assert ui.canvas.cut_short == []


def test_no_two_actions_share_an_id():
    ids = [action.id for action in vars(actions).values() if isinstance(action, actions.Action)]
    assert len(set(ids)) == len(ids) > 0


@pytest.mark.parametrize(
    ("action", "shown"), [(actions.LARGER, "Ctrl +"), (actions.REDO, "Ctrl Shift Z"), (actions.FASTER, "+")]
)
def test_a_shortcut_is_spelt_for_people(action, shown):
    assert action.shortcut == shown
