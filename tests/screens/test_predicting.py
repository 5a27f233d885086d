"""Predict, see, explain: by mouse and by clicker, with wrong answers and tricks."""

import threading

import pygame
import pytest

from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.school.tasks.making import Draw
from tests.screens.pupil import click_cells, give, submit, watch_to_the_end

LESSON = """# Mine
## A guess
```toml
board = { pattern = "glider", size = [9, 9], run = 8, controls = ["step", "draw"] }
[choose]
predict = true
options = [{ text = "It stays", reply = "It left home." }, { text = "It walks", right = true }]
```
It is the glider.
## A check
```toml
board = { pattern = "glider", size = [9, 9], run = 4, controls = ["play"] }
number = { answer = 15, fresh = "births", praise = "Well counted." }
```
Fifteen it is.
## Make
```toml
board = { size = [5, 5], run = 4, speed = 2 }
draw = { goal = { is = "still life" }, flips = "OO OO" }
```
It stays.
## Challenge
```toml
board = { size = [5, 5], run = 1 }
[draw]
goal = { cells = [1, 3] }
flips = "OO"
challenge = { measure = "population:1", counts = "cell" }
```
## Watch
```toml
[board]
pattern = "... .O. ..."
controls = ["draw"]
labels = [{ text = "dead", box = [0, 0, 1, 1], until_changed = true }]
```
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.md").write_text(LESSON)
    return tmp_path / "mine.md"


@pytest.fixture
def player(user, path):
    user.drop(path)
    return user.screen


def record(user):
    return user.shell.progress.of(user.screen.lesson, user.screen.step)


def generation(user):
    return user.screen.turn.stage.live.board.generation


def test_a_wrong_guess_is_played_out_before_its_reply_and_is_never_red(user, player):
    user.click("It stays")
    user.wait(1)
    assert 0 < generation(user) < 8
    assert "left home" not in user.text and "glider" not in user.text
    assert "Your guess: It stays" in user.text and not user.find("It walks")  # Too late to change it.
    user.wait(2)
    assert generation(user) == 8
    assert "You guessed “It stays”. It left home.\nIt is the glider." in user.text
    assert not (user.app.photograph() == user.ui.theme.bad).all(axis=2).any()
    assert record(user).done and not player.step.earns_a_mark


def test_the_board_cannot_be_run_or_changed_before_a_guess(user, player):
    user.press("right")
    click_cells(user, [(0, 0)])
    assert (generation(user), player.turn.stage.live.board.population()) == (0, 5)


@pytest.mark.parametrize(
    ("step", "answer", "end"), [(1, "It is the glider", 8), (2, "Fifteen", 4), (3, "It stays.", 4)]
)
def test_a_clicker_goes_question_run_answer_next(user, player, step, answer, end):
    user.shell.change(is_teacher=True)
    user.click(f"Step {step}")
    user.press("page down")
    assert answer not in user.text
    user.wait_until(lambda: answer in user.text)
    assert generation(user) == end
    assert "Well counted" not in user.text and "Yes!" not in user.text
    user.press("page up")
    assert (player.index + 1, generation(user), answer in user.text) == (step, 0, False)
    user.press("page down", "page down", "page down")
    assert player.index + 1 == step  # It hurries, but never leaves before the answer.
    watch_to_the_end(user)
    user.press("page down")
    assert player.index == step


def test_an_empty_answer_is_no_try(user, player):
    user.click("Next", "Lead")
    assert "Give a whole number" in user.text
    user.type("Answer", "lots")
    assert record(user).tries == []


def test_a_number_is_given_by_mouse_or_typed_with_no_click(user, player):
    user.click("Step 2", "digit/1", "digit/7", "rub-out", "digit/4", "Lead")
    watch_to_the_end(user)
    for digit in "15":
        user.send(pygame.TEXTINPUT, text=digit)
    user.press("return")
    watch_to_the_end(user)
    assert record(user).tries == [{"number": 14}, {"number": 15}]
    assert "Yes! Well counted. Fifteen it is." in user.text


def test_play_stops_at_the_generation_that_is_asked_about(user, player):
    user.click("Step 2", "Play")
    user.wait(5)
    assert generation(user) == 4


def test_a_miss_offers_a_fresh_board_and_then_the_question_again(user, player):
    user.click("Step 2")
    assert not user.find("fresh-board")
    user.type("Answer", "3")
    watch_to_the_end(user)
    user.click("fresh-board")
    step = player.turn.attempt.step
    give(user, step.task.solution(step.scene.world))
    assert "Yes!" in user.text and record(user).tries == [{"number": 3}] and not record(user).done
    user.click("Try it again")
    assert player.turn.attempt.step is player.step and player.turn.attempt.is_open


def test_the_window_goes_on_while_an_answer_is_judged(user, player, monkeypatch):
    may_end, judge = threading.Event(), Draw.judge
    monkeypatch.setattr(Draw, "judge", lambda *arguments: may_end.wait(60) and judge(*arguments))
    user.click("Step 3")
    submit(user, player.step.task.solution(player.step.scene.world))
    user.wait(3)
    assert generation(user) == 4 and "Checking…" in user.text and "Yes!" not in user.text
    may_end.set()
    watch_to_the_end(user)
    assert "Yes!" in user.text


def test_a_try_counts_even_if_its_verdict_is_not_waited_for(user, player):
    user.click("Step 3")
    submit(user, CellsAnswer(cells={(2, 2)}))
    user.click("Back", "Step 3")
    assert record(user).tries == [{"cells": [[2, 2]]}]


def test_a_challenge_keeps_the_best_score_for_next_time(open_app, path):
    user = open_app()
    user.drop(path)
    user.click("Step 4")
    give(user, CellsAnswer(cells={(1, 1), (1, 2), (2, 1)}))
    assert "4 cells: a personal best!" in user.text
    click_cells(user, [(0, 0)])  # This brings the drawing back.
    give(user, CellsAnswer(cells={(1, 1), (1, 2), (1, 3)}))
    assert "3 cells. Your best is 4 cells." in user.text
    user = open_app()
    user.drop(path)
    user.click("Step 4")
    watch_to_the_end(user)
    assert "Your best is 4 cells." in user.text


def test_each_step_keeps_its_own_work_and_progress_survives_a_restart(open_app, path):
    user = open_app()
    user.drop(path)
    user.click("It walks")
    watch_to_the_end(user)
    user.click("Step 3")
    click_cells(user, [(1, 1)])
    user.click("Back", "Next")
    assert user.screen.turn.stage.live.board.population() == 1
    user = open_app()
    user.drop(path)
    watch_to_the_end(user)
    assert "You were right!" in user.text
    user.click("Learn", "Reset", "Confirm")
    user.drop(path)
    assert "You were right!" not in user.text


def test_a_label_that_a_click_could_make_untrue_goes(user, player):
    user.click("Step 5")
    assert "dead" in user.text
    click_cells(user, [(0, 0)])
    assert "dead" not in user.text


def test_hands_are_tallied_by_key_and_stay_beside_the_result(user, player):
    user.shell.projector.on = True
    user.wait(0)
    user.layout_faults()
    for key in "1122229":
        user.send(pygame.TEXTINPUT, text=key)
    user.press("backspace", "page down")
    watch_to_the_end(user)
    first, second = player.step.task.shown_order
    assert player.turn.attempt.hands == [first] * 2 + [second] * 3
    assert "It stays" in user.text and "It walks" in user.text and "It is the glider" in user.text


def test_a_count_of_hands_is_typed_for_each_choice(user, player):
    user.shell.projector.on = True
    assert user.layout_faults() == []
    user.click("count-hands")
    for count, keys in (("129", ["backspace", "return"]), ("7", ["return"]), ("1", [])):
        for digit in count:
            user.send(pygame.TEXTINPUT, text=digit)
        user.press(*keys)
    user.press("page down")
    assert "13 of 20 say" in user.text  # After the last choice, a digit is one hand again.
    watch_to_the_end(user)
    assert {"×13", "×7"} <= set(user.text.split("\n"))


def test_one_key_gives_the_board_the_whole_screen_with_its_rows_and_columns(user, player):
    before = user.find("Board").area
    user.press("v")
    user.wait(0.5)
    assert user.find("Board").area.width > 1.5 * before.width and "A guess" not in user.text
    assert {"D", "F", "4", "6"} <= set(user.text.split("\n"))
    user.press("escape")
    user.wait(0.5)
    assert user.find("Board").area == before
