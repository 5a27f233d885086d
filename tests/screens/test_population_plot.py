"""The plot shows what was counted, and a gap where nothing was."""

from itertools import pairwise

from lifeedu.life.simulation import running
from tests.screens.pupil import watch_to_the_end
from tests.screens.test_making import open_step


def go_to(user, generation):
    user.press("j")
    user.type("Generation", str(generation))
    user.wait_until(lambda: user.screen.workbench.board.generation == generation)
    user.wait(0)


def test_after_a_jump_it_has_the_real_curve(user):
    user.click("Explore", "Soup", "Close drawer")
    board = user.screen.workbench.board
    start = board.pattern()
    go_to(user, 1000)
    samples = board.timeline.history.populations()
    assert max(later - earlier for (earlier, _), (later, _) in pairwise(samples)) <= 4
    for generation, population in samples[::25]:
        assert running.run(start, generation, "numpy").population == population
    assert "not counted" not in user.text


def test_after_a_leap_it_has_a_gap(user):
    user.shell.engines.wait_for("hashlife")
    user.click("Explore", "engine/plane")
    go_to(user, 10**6)
    assert "not counted" in user.text


def test_a_hurried_run_in_a_lesson_has_the_real_curve(user):
    turn = open_step(user, "methuselahs", "diehard")
    user.press("page down")
    watch_to_the_end(user)
    generations = [generation for generation, _ in turn.stage.live.board.timeline.history.populations()]
    assert generations[-1] >= 130 and generations[1:] == list(range(generations[1], generations[-1] + 1))
