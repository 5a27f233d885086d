from contextlib import closing

import pygame
import pytest

from lifeedu.core.box import Box
from lifeedu.life.proof.sabotage import broken_shader
from lifeedu.life.simulation.board import Board
from lifeedu.life.speed.ladder import ladder
from lifeedu.life.speed.race import OLD, Race
from lifeedu.school.course import syllabus
from lifeedu.school.tasks.questions import ChoiceAnswer
from lifeedu.screens.frame.places import Place
from lifeedu.screens.race.close_ups import GENERATIONS, CloseUps
from lifeedu.screens.race.track import RaceStage
from lifeedu.screens.race.verdict import reason
from tests.screens.test_playing_the_course import too_small

GUESS = """# Speed

## Guess

Who wins?

```toml
[board]
show = "{show}"

[choose]
poll = true
options = [{{ text = "One", reply = "Perhaps." }}, {{ text = "The other", reply = "Perhaps." }}]
```
"""


def run_to_the_end(user):
    user.wait_until(lambda: not user.screen.stage.running, frame=0.02)
    user.wait(0)


def line_up(user, side, *labels):
    user.click("Compare", "Race")
    user.screen.stage.lineup.side = side
    user.screen.stage.lineup.labels = list(labels)
    user.point("Start")


def start_race(user):
    line_up(user, 128, "cpu", "gpu")
    user.click("guess/gpu", "Start")
    user.screen.stage.hurry()


def project(user, folder, lesson):
    (folder / "speed.md").write_text(lesson, "utf-8")
    user.shell.go(Place.LESSON)
    user.shell.projector.on = True
    user.screen.start(syllabus.find(str(folder / "speed.md")), 0, True)
    user.send(pygame.WINDOWEXPOSED)
    user.wait(0)
    return user.screen.turn.stage


def hurry_by_clicker(user):
    user.press("page down", "page down")
    user.wait_until(lambda: user.screen.turn.attempt.revealed, frame=0.02)
    user.wait(0.5)


def test_a_race_ends_with_a_winner_and_equal_boards(any_size):
    user = any_size
    start_race(user)
    run_to_the_end(user)
    race = user.screen.stage.contest.race
    assert all(lane.generation > 0 for lane in race.lanes.values()) and len(race.lanes) == 2
    words = " ".join(user.text.split())
    assert f"The {race.ranking[0].rung.chip} won here: it was" in words and "Your guess" in words
    assert {"CPU", "GPU", "Winner"} <= set(user.text.splitlines())
    assert {lane.board.generation for lane in race.lanes.values()} == {race.compared_at}
    assert user.text.count("generations a second") == 2  # These are the figures that the verdict compares.
    assert "every cell is the same" in " ".join(user.text.split())
    assert user.layout_faults() == []
    assert user.shared_ids() == []


def test_a_fast_engine_never_runs_on_ash_and_its_close_up_is_ahead(user):
    start_race(user)
    track = user.screen.stage.contest
    while user.screen.stage.running and not (track.race and track.race.progress == 1):
        lanes = track.race.lanes.values() if track.race else ()
        assert all(lane.board.generation < OLD for lane in lanes if lane.generation)
        user.wait(0.02, frame=0.02)
    fastest = track.race.ranking[0]
    assert fastest.generation > OLD and fastest.soup_number > 1
    for lane in track.race.lanes.values():
        shown = track.close_ups.views[lane.rung].board.generation
        assert shown >= int(GENERATIONS * (lane.rate / fastest.rate))
        assert (shown == GENERATIONS) == (lane is fastest)


@pytest.mark.parametrize("side", [32, 320])
def test_a_close_up_shows_the_true_cells_of_the_race(user, side):
    rung, close_ups = ladder()["numpy"], CloseUps(user.shell, side)
    starts = []
    with closing(Race(side, [rung], clearing=close_ups.clearing)) as race, closing(close_ups):
        for _ in race.run(lambda: starts.append(race.lanes[rung].board.pattern())):
            if starts:
                break
        with closing(Board(starts[0], "numpy")) as real:
            real.step(GENERATIONS)
            close_ups.follow({rung: 1})
            shown, middle = close_ups.views[rung].board, Box.centred(128, 128).overlap(real.topology.box)
            assert (
                shown.population() > 0
                and shown.engine.read(middle).cells().tolist() == real.engine.read(middle).cells().tolist()
            )


@pytest.mark.parametrize(
    ("winner", "loser", "side", "has_card", "because"),
    [
        ("cpu", "gpu", 32, False, "this computer has no real GPU"),
        ("cpu", "gpu", 32, True, "the board is too small to keep the GPU busy"),
        ("cpu", "gpu", 2048, True, "this computer’s GPU is weaker than its CPU"),
        ("gpu", "cpu", 2048, True, "its many workers share the board"),
        ("gpu", "python", 256, False, "it counts many cells in one step"),
        ("cpu-reference", "numpy", 512, True, "it reads the board only once"),
        (
            "numpy",
            "cpu-reference",
            512,
            True,
            "the other method does not help with this board on this computer",
        ),
    ],
)
def test_the_reason_for_a_win_is_true_to_the_machine(winner, loser, side, has_card, because):
    assert reason(ladder()[winner], ladder()[loser], side, has_card) == because


def test_the_reply_to_a_guess_knows_the_result():
    task = syllabus.find("race").steps[0].task
    guess = ChoiceAnswer(option="the-gpu")
    assert task.against(guess, ("GPU", "gpu")).startswith("**Yes!**")
    assert task.against(guess, ("CPU", "cpu")).endswith("Here the answer is “The CPU”.")
    assert task.against(guess, ("nobody",)).endswith("Here the result is different.")
    assert task.against(guess, ()) == ""


def test_the_size_suits_the_machine(user, monkeypatch):
    for is_imitated, side in ((True, 1024), (False, 2048)):
        monkeypatch.setattr(user.shell.window.device, "software", is_imitated)
        assert RaceStage(user.shell).lineup.side == side


def test_a_projected_race_waits_for_the_guess_and_is_large(user, tmp_path):
    stage = project(user, tmp_path, GUESS.format(show="race"))
    assert "Start" not in user.text and stage.commands() == {}
    hurry_by_clicker(user)
    assert len(stage.contest.race.lanes) == 2 and "Start" in user.text
    assert [*too_small(user), *user.layout_faults()] == []


def test_a_hurried_sweep_says_where_it_stopped(user, tmp_path):
    stage = project(user, tmp_path, GUESS.format(show="sweep"))
    hurry_by_clicker(user)
    assert max(curve[-1].topology.width for curve in stage.contest.curves.values()) == 1024
    assert "no board larger than 1024×1024" in " ".join(user.text.split())
    assert [*too_small(user), *user.layout_faults()] == []


def test_the_comparison_at_the_finish_can_fail(user):
    with broken_shader("gpu"):
        start_race(user)
        run_to_the_end(user)
    assert "cells differ" in user.text


def test_a_slow_engine_is_excused_and_a_race_can_be_cancelled(user):
    line_up(user, 1024, "cpu", "gpu")
    user.click("Plain Python", "A larger board", "A larger board", "Start")
    user.wait_until(lambda: "Too slow" in user.text, frame=0.02)
    user.click("Cancel")
    assert not user.screen.stage.running


def test_the_ladder_without_opengl_has_only_the_cpus_rungs(open_app):
    user = open_app(has_opengl=False)
    user.click("Compare", "Ladder", *["A smaller board"] * 4, "Start")
    run_to_the_end(user)
    assert list(user.screen.stage.contest.results) == [
        "python",
        "numpy",
        "cpu-reference",
        "cpu, one core",
        "cpu",
    ]
    assert "times as fast as" in user.text and "no OpenGL" in user.text
    assert user.layout_faults() == []
    assert user.shared_ids() == []
