import pygame

from lifeedu.life.proof.sabotage import broken_shader
from lifeedu.life.speed.race import OLD
from lifeedu.school.course import syllabus
from lifeedu.screens.frame.places import Place
from lifeedu.screens.race.track import RaceStage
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
    user.click("bet/gpu", "Start")
    user.screen.stage.hurry()


def project_a_guess(user, folder, show):
    (folder / "speed.md").write_text(GUESS.format(show=show), "utf-8")
    user.shell.go(Place.LESSON)
    user.shell.projector.on = True
    user.screen.start(syllabus.find(str(folder / "speed.md")), 0, True)
    user.send(pygame.WINDOWEXPOSED)
    user.wait(0)
    return user.screen.turn.stage


def hurry_by_clicker(user):
    user.press("page down", "page down")
    user.wait_until(lambda: user.screen.turn.attempt.revealed, frame=0.02)


def test_a_race_ends_with_a_winner_and_equal_boards(any_size):
    user = any_size
    start_race(user)
    run_to_the_end(user)
    race = user.screen.stage.contest.race
    assert all(lane.generation > 0 for lane in race.lanes.values()) and len(race.lanes) == 2
    assert f"{race.ranking[0].rung.title} wins" in user.text and "your bet" in user.text
    assert {"Processor", "Graphics card", "Winner"} <= set(user.text.splitlines())
    assert {lane.board.generation for lane in race.lanes.values()} == {race.compared_at}
    assert "every cell is identical" in " ".join(user.text.split())
    assert user.layout_faults() == []
    assert user.shared_ids() == []


def test_a_fast_engine_shows_all_its_board_and_never_ash(user):
    start_race(user)
    track = user.screen.stage.contest
    while user.screen.stage.running and not (track.race and track.race.progress == 1):
        lanes = track.race.lanes.values() if track.race else ()
        assert all(lane.board.generation < OLD for lane in lanes if lane.generation)
        user.wait(0.02, frame=0.02)
    fastest = track.race.ranking[0]
    assert fastest.generation > OLD and fastest.soup_number > 1
    for card in track._cards.values():
        assert card._view.camera.visible().covers(fastest.board.topology.box)


def test_the_size_suits_the_machine(user, monkeypatch):
    for is_imitated, side in ((True, 256), (False, 2048)):
        monkeypatch.setattr(user.shell.window.device, "software", is_imitated)
        assert RaceStage(user.shell).lineup.side == side


def test_a_projected_race_waits_for_the_guess_and_is_large(user, tmp_path):
    stage = project_a_guess(user, tmp_path, "race")
    assert "Start" not in user.text and stage.commands() == {}
    hurry_by_clicker(user)
    assert len(stage.contest.race.lanes) == 2 and "Start" in user.text
    assert [*too_small(user), *user.layout_faults()] == []


def test_a_hurried_sweep_says_where_it_stopped(user, tmp_path):
    stage = project_a_guess(user, tmp_path, "sweep")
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
