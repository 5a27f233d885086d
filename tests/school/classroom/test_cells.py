"""The class as a board, with no window: the deal, whose answers count, slips, and going back."""

from random import Random

import numpy as np
import pytest

from lifeedu.core.rule import LIFE
from lifeedu.school.classroom.activities.cells import conductor as conducting
from lifeedu.school.classroom.activities.cells.conductor import Conductor
from lifeedu.school.classroom.activities.cells.dealing import deal, hand_size, lively_board
from lifeedu.school.classroom.activities.cells.game import (
    LAST_GENERATION,
    ROUNDS,
    CellAnswer,
    CellGame,
    CellPhase,
    CellRound,
    as_text,
    run_of,
)
from lifeedu.school.classroom.protocol.agenda import Activity
from tests.helpers import next_on_plane


def round_of(pupil):
    return CellGame.of(pupil.agenda.activity).round


def hand_of(pupil):
    return round_of(pupil).hands[pupil.seated.seat]


def say(pupil, slips=0):
    """Answer for a whole hand from what the pupil sees, and get its first few cells wrong."""
    for number, cell in enumerate(hand_of(pupil)):
        seen = round_of(pupil).neighbourhood(cell)
        lives = (1, 1) in next_on_plane({(int(x), int(y)) for y, x in np.argwhere(seen)}, LIFE)
        pupil.contribute(round_of(pupil).id, CellAnswer(cell=cell, lives=lives != (number < slips)))


@pytest.fixture
def pupils(rig):
    return [rig.join(name) for name in ("Ada", "Bo", "Cy")]


@pytest.fixture
def conductor(rig, pupils):
    conductor = Conductor(rig.room, Random(1))
    conductor.start()
    rig.settle()
    return conductor


def press(rig, command, times=1):
    for _ in range(times):
        rig.settle()
        command()
    rig.settle()


@pytest.mark.parametrize("pupils", [1, 2, 7, 12, 13, 30, 33, 100, 300])
def test_everyone_is_dealt_cells_of_their_own_and_begins_with_one_where_something_happens(pupils):
    random, seats = Random(pupils), list(map(str, range(pupils)))
    for number, board in enumerate(run_of(lively_board(pupils, random), ROUNDS - 1)):
        have_played = seats[1:] if number else ()
        hands = deal(board, seats, hand_size(pupils), have_played, random)
        cells = [cell for seat in seats for cell in hands[seat]]
        assert len(set(cells)) == len(cells) == pupils * hand_size(pupils)
        lives = (board | run_of(board, 1)[-1]).ravel()
        assert all(lives[hands[seat][0]] for seat in seats if seat not in have_played)
        assert lives[cells].mean() > 0.5 or pupils < 7


@pytest.mark.parametrize("board", [lively_board(0, Random(0)), np.zeros((10, 10), np.uint8)])
def test_a_crowd_of_latecomers_or_a_dead_board_still_leaves_nobody_out(board):
    hands = deal(board, list(map(str, range(300))), 1, (), Random(0))
    assert len(hands) == 300 and all(len(hand) == 1 for hand in hands.values())


def test_a_class_with_no_slip_makes_the_true_board_and_is_shown_what_one_could_do(rig, pupils, conductor):
    for _ in range(ROUNDS):
        for pupil in pupils:
            say(pupil)
        rig.settle()
        assert conductor.turnout() == (3, 3)
        press(rig, conductor.go_on, 2)
    game = conductor.game
    assert (game.phase, game.answered, game.slips) == (CellPhase.OUTCOME, 36, 0)
    assert [(pair.generation, pair.damage) for pair in game.film()] == [(ROUNDS, 0)]
    conductor.go_on()
    film = conductor.game.film()
    assert film[0].damage == 1 and film[-1].damage > 20


def test_one_slip_is_one_wrong_cell_and_then_spreads(rig, pupils, conductor):
    say(pupils[0], slips=1)
    cell = hand_of(pupils[0])[0]
    rig.settle()
    assert conductor.game.film()[0].damage == 0  # Nothing shows until the press.
    conductor.go_on()
    (pair,) = conductor.game.film()
    assert np.flatnonzero(pair.ours != pair.true).tolist() == [cell]
    press(rig, conductor.go_on, 2 * ROUNDS - 1)  # The app stands in for everyone.
    game = conductor.game
    assert (game.slips, game.film()[-1].generation) == (1, LAST_GENERATION)
    assert np.array_equal(game.film()[-1].ours, run_of(pair.ours, LAST_GENERATION - 1)[-1])
    assert game.film()[-1].damage > 10
    conductor.go_on()
    assert conductor.game.phase is CellPhase.SPEED


def test_only_the_last_answer_for_one_s_own_cell_in_this_round_counts(rig, pupils, conductor):
    ada, bo, cy = pupils
    first = round_of(ada)
    say(ada, slips=4)
    say(ada)
    for cell in (*hand_of(cy), -1, 10**9):
        for lives in (True, False):
            bo.contribute(first.id, CellAnswer(cell=cell, lives=lives))
    say(bo)
    press(rig, conductor.go_on)
    assert set(conductor.game.round.answered) == {*hand_of(ada), *hand_of(bo)} and not conductor.game.slips
    press(rig, conductor.go_on)
    for cell in hand_of(cy):
        cy.contribute(first.id, CellAnswer(cell=cell, lives=True))
    press(rig, conductor.go_on)
    assert conductor.game.round.answered == ()


def test_a_latecomer_is_dealt_in_at_the_next_round_and_nobody_waits_for_one_who_is_away(
    rig, pupils, conductor
):
    late = rig.join("Di")
    pupils[0].leave()
    rig.until(lambda: len(rig.room.here) == 3)
    rig.settle()
    assert late.seated.seat not in round_of(late).hands and conductor.turnout() == (0, 2)
    rig.room.remove(rig.member(pupils[1]))
    rig.until(lambda: len(rig.room.members) == 3 and pupils[1].refusal)
    press(rig, conductor.go_on, 2)
    assert len(hand_of(late)) == 4 and conductor.turnout() == (0, 2)


def test_going_back_loses_no_answer(rig, pupils, conductor):
    say(pupils[0], slips=1)
    press(rig, conductor.go_on, 2)
    say(pupils[1])
    press(rig, conductor.go_on, 6)
    last = conductor.game
    assert (last.phase, last.answered, last.slips) == (CellPhase.SHADER, 8, 1)
    press(rig, conductor.go_on)
    assert pupils[0].agenda.activity is None
    press(rig, conductor.go_back)
    assert conductor.game == last
    press(rig, conductor.go_back, 9)
    assert pupils[0].agenda.activity is None
    press(rig, conductor.go_on, 9)
    assert conductor.game == last


def test_an_answer_that_is_changed_after_going_back_leads_to_a_new_deal(rig, pupils, conductor):
    say(pupils[0], slips=1)
    press(rig, conductor.go_on, 2)
    say(pupils[1], slips=4)
    press(rig, conductor.go_back, 2)
    say(pupils[0])
    press(rig, conductor.go_on, 3)
    game = conductor.game
    assert (game.number, game.slips, game.film()[0].damage) == (2, 0, 0)


def test_the_game_goes_on_after_the_teacher_s_app_is_restarted(rig, pupils, conductor):
    say(pupils[0], slips=1)
    press(rig, conductor.go_on, 2)
    say(pupils[1], slips=1)
    rig.settle()
    rig.room.close()
    rig.room = rig.open_room(rig.key)
    again = Conductor(rig.room)
    assert again.game == conductor.game and again.turnout() == (1, 3)
    again.go_on()
    assert (again.game.answered, again.game.slips) == (8, 2)


def test_the_class_is_timed_until_its_last_answer_and_only_for_its_own_cells(rig, pupils, monkeypatch):
    clock = [1000.0]
    monkeypatch.setattr(conducting, "monotonic", lambda: clock[0])
    conductor = Conductor(rig.room)
    press(rig, conductor.start)
    for pupil, seconds in zip(pupils, (3, 16), strict=False):
        say(pupil)
        rig.settle()
        rig.member(pupil).worked_at = clock[0] + seconds
    clock[0] += 300  # The teacher talks.
    press(rig, conductor.go_on, 3)
    assert conductor.game.cells_a_second == 8 / 16


@pytest.mark.parametrize(
    "change", [{"board": "010"}, {"board": "0120"}, {"hands": {"a": [4]}}, {"slips": [-1]}, {"number": 2}]
)
def test_details_that_make_no_game_are_passed_over(change):
    good = CellRound(board=as_text(np.eye(2, dtype=np.uint8)), hands={"a": (3,)}).model_dump()
    assert CellGame.of(Activity(kind="cells", details={"rounds": [good]}))
    assert CellGame.of(Activity(kind="cells", details={"rounds": [good | change], **change})) is None
