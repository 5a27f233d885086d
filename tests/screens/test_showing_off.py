import io
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from lifeedu.core.errors import LifeError
from lifeedu.core.topology import Topology
from lifeedu.core.work import finish
from lifeedu.labs.workshop.drawing import Block
from lifeedu.life.engines.catalogue import make_engine
from lifeedu.life.library import catalogue
from lifeedu.life.pictures.dive import Viewpoint, dive, photograph, shots_down_to
from lifeedu.life.pictures.look import Look
from lifeedu.school.classroom.activities.displays import display_of_sent
from lifeedu.school.classroom.activities.sending import Sent
from lifeedu.school.progress import workshop
from lifeedu.school.progress.rivals import rival_in
from lifeedu.school.tasks.programming import ProgramAnswer
from lifeedu.screens.frame.places import Place
from lifeedu.screens.sharing.performances import rehearse
from lifeedu.storage import links
from lifeedu.storage.shared_work import SharedPass
from lifeedu.system import gif

STOPS = {stop.step.id: stop for stop in workshop.stops() if stop.most_stars}


def solution(level):
    return STOPS[level].level.solution(STOPS[level].step.scene.world)


def wasteful_nand():
    """A right answer with one block more than it needs."""
    stop = STOPS["nand"]
    model = stop.level.model
    at = next(slot for slot in stop.level.puzzle.slots if slot not in {block.at for block in model.pieces})
    spare = Block(model.spare_id, "not", at)
    return stop.answer(replace(model, pieces=(*model.pieces, spare)).wired("a", spare.inputs[0]))


def link(level, answer):
    stored = answer if isinstance(answer, dict) else answer.model_dump(mode="json")
    return links.fragment_of(SharedPass(kind="pass", level=level, answer=stored))


def try_on_link(user, answer):
    turn = user.screen.inner.page.turn
    turn.attempt.change(answer)
    redraw(user)
    user.click("Lead")
    turn.stage.hurry()
    user.wait_until(lambda: not turn.attempt.is_waiting)


def redraw(user):
    user.press("x")  # It does nothing, but has the screen drawn.


def frames_of(data):
    return [np.asarray(each.convert("RGB")) for each in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]


def test_a_pass_offers_an_animation_and_a_link_and_is_on_home(user, tmp_path):
    user.shell.enter_level(STOPS["not"])
    redraw(user)
    assert "Show it off" not in user.text
    user.screen.page.bench.editor.change(solution("not").design)
    user.click("Test")
    user.wait_until(lambda: "Show it off" in user.text)
    user.click("show-off")
    assert not user.layout_faults()
    user.click("show-off/link")
    assert rival_in(links.work_in(links.find_fragment(user.shell.dialog.link))).answer == solution("not")
    user.press("escape")
    user.click("show-off", "show-off/gif")
    user.type("File name", str(tmp_path / "not.gif"))
    user.finish_job()
    data = (tmp_path / "not.gif").read_bytes()
    assert len({frame[80:470].tobytes() for frame in frames_of(data)}) > 60 and len(data) < 1_000_000
    user.shell.go(Place.HOME)
    user.wait_until(lambda: "Your workshop" in user.text)
    assert STOPS["not"].level.in_words(STOPS["not"].level.par) in user.text and not user.layout_faults()
    user.click("home/level")
    assert not user.screen.page.stop.is_done(user.shell.progress)


@pytest.mark.parametrize(
    ("level", "words"),
    [
        ("half-adder", "a = 1, b = 1  →  s = 0, c = 1"),
        pytest.param("own-computer", "Tick 37.  Output: 9 8 7 6 5 4 3 2 1  (halted)", marks=pytest.mark.slow),
        pytest.param("maximum", "In: 3, 9  →  Out: 9", marks=pytest.mark.slow),
    ],
)
def test_an_animation_ends_on_what_the_cells_show(user, level, words):
    show = finish(rehearse(user.shell, STOPS[level], solution(level)))
    with closing(show.board):
        said = [each for each in show.script if each is not None]
    assert said[-1] == words and len(said) == show.scenes


def test_a_dives_cut_out_shows_what_the_whole_board_would():
    board = Topology(1600, 1200)
    gun = catalogue.load("gosper-glider-gun").centred()
    with closing(make_engine("big-integer", board, gun.rule)) as engine:
        engine.write(gun.bitmap(gun.box))
        shots = shots_down_to(Viewpoint.of(board.box, 60, 40), 5, 2, 30)
        *_, (last, passed) = dive(engine, shots, Look())
        engine.step(passed)
        assert passed > 30 and last.any() and np.array_equal(last, photograph(engine, shots[-1], Look()))


def test_the_browsers_gifs_are_read_back_exactly_or_closely_with_too_many_colours():
    dice = np.random.default_rng(1)
    palette = dice.integers(0, 256, (40, 3), np.uint8)
    noisy = palette[dice.integers(0, 40, (120, 50)).repeat(3, axis=1)]  # It fills the table several times.
    banded = noisy.copy()
    banded[30:90] = 7
    rich = dice.integers(0, 256, noisy.shape, np.uint8)
    *exact, close = frames_of(finish(gif.encode(iter([noisy, banded, banded, rich]), [50] * 4)))
    assert np.array_equal(exact, [noisy, banded, banded])
    assert np.abs(close.astype(int) - rich).max() < 64


def test_a_friend_hears_whether_they_beat_a_link_and_keeps_the_pass(user):
    stop = STOPS["nand"]
    user.app.screens.open_link(link("nand", wasteful_nand()))
    redraw(user)
    assert "Can you beat 3 blocks?" in user.text and not user.layout_faults()
    assert not user.screen.inner.page.turn.view.bench.editor.design.pieces
    try_on_link(user, wasteful_nand())
    assert "A draw" in user.text
    try_on_link(user, solution("nand"))
    assert "You beat it! 2 blocks against 3." in user.text
    assert stop.best(user.shell.progress) == 2 and stop.saved_answer(user.shell.progress) == solution("nand")


@pytest.mark.parametrize("has_passed", [False, True])
def test_copying_the_answer_in_a_link_earns_no_mark_and_no_best(user, has_passed):
    stop, progress = STOPS["nand"], user.shell.progress
    user.app.screens.open_link(link("nand", solution("nand")))
    redraw(user)
    if has_passed:
        try_on_link(user, wasteful_nand())
        assert "Not yet" in user.text
    user.click("rival/see", "Show it")
    assert "Their answer: 2 blocks" in user.text
    user.click("rival/mine")
    try_on_link(user, solution("nand"))
    assert stop.best(progress) == (3 if has_passed else None)
    assert progress.of(stop.lesson, stop.step).has_lost_its_mark != has_passed


@pytest.mark.parametrize("level", ["own-computer", "primes"])
def test_the_largest_answers_fit_in_a_link_and_show_in_a_gallery(level):
    stop, answer = STOPS[level], solution(level)
    if level == "own-computer":
        named = tuple(
            replace(block, label=f"Block number {block.id} of mine") for block in answer.design.pieces
        )
        answer = stop.answer(replace(answer.design, pieces=named))
    fragment = link(level, answer)
    assert len(fragment) < 2000 and rival_in(links.work_in(fragment)).answer == answer
    assert display_of_sent(Sent(link=fragment)).title == stop.step.title


@pytest.mark.parametrize(
    ("level", "answer", "cause"),
    [
        ("nowhere", {}, "no level"),
        ("gate-sandbox", {}, "no level"),
        ("nand", {}, "does not pass"),
        ("nand", {"design": {"wires": {"x": "y"}}}, "does not fit"),
        ("nand", {"design": 7, "score": 1}, "does not fit"),
        ("maximum", ProgramAnswer(text="top BRA top"), "does not pass"),
        ("maximum", ProgramAnswer(text="what?"), "does not pass"),
    ],
)
def test_a_link_that_only_claims_a_pass_is_refused(level, answer, cause):
    with pytest.raises(LifeError, match=cause):
        rival_in(links.work_in(link(level, answer)))
