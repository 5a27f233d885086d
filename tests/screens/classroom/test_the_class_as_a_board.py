"""The class as a board: on the projector with a clicker, in the tour, and on a pupil's phone."""

from pathlib import Path
from random import Random

import pytest

from lifeedu import system
from lifeedu.core.errors import LifeError
from lifeedu.core.files import bundled
from lifeedu.school.classroom.activities.cells.conductor import Conductor
from lifeedu.school.classroom.activities.cells.game import ROUNDS, CellPhase, Chip, MachineSpeed
from lifeedu.school.course import syllabus
from lifeedu.school.reading.lessons import lesson_from
from lifeedu.screens.chaos.comparison import damage_colour
from lifeedu.screens.classroom.activities.cells.ending import shader_parts
from lifeedu.screens.frame.places import Place
from lifeedu.system.abilities import NO_ABILITIES
from tests.school.classroom.test_cells import hand_of, press, round_of, say
from tests.screens.test_upright import SIZES, faults_of

A_CARD = MachineSpeed(
    chip=Chip.GPU, cells_a_second=8.88e10, about="GeForce RTX 3060 Laptop GPU, timed just now."
)


def teach(rig, user, names=("Ada", "Boris", "Cyrus")):
    pupils = [rig.join(name) for name in names]
    rig.teach_in(user)
    user.shell.projector.on = True
    user.screen.show_page("cells")
    user.screen.page.conductor = Conductor(rig.room, Random(1))
    user.press("escape")
    return user.screen.page.conductor, pupils


def click_on(rig, user, times=1, key="page down"):
    for _ in range(times):
        press(rig, lambda: user.press(key))
        assert not user.layout_faults()
        assert not any(member.name in user.text for member in rig.room.members.values())


def pink_pixels(user):
    return int((user.app.photograph() == damage_colour(user.shell.look)).all(axis=2).sum())


def test_a_clicker_runs_it_all_and_one_slip_spreads_in_pink(rig, user):
    conductor, pupils = teach(rig, user)
    assert "3 pupils are here" in user.text
    click_on(rig, user)
    say(pupils[0], slips=1)
    say(pupils[1])
    rig.settle()
    assert "8 of 12 cells answered" in user.text and not pink_pixels(user)
    click_on(rig, user)
    at_first = pink_pixels(user)
    assert "1 slip" in user.text and "1 cell differs" in user.text and at_first
    click_on(rig, user, 2 * ROUNDS - 1)
    user.wait(10, frame=0.25)
    assert "From 1 slip to" in user.text and "generation 12" in user.text and pink_pixels(user) > 5 * at_first
    assert not user.app.frame(0.25)
    click_on(rig, user)
    user.wait_until(lambda: conductor.game.machine)
    rig.settle()
    is_software = user.shell.window.device.software
    assert conductor.game.machine.chip is (Chip.IMITATION if is_software else Chip.GPU)
    assert ("no real GPU" in user.text) == is_software and ("teacher’s GPU" in user.text) != is_software
    assert "8 cells in" in user.text and "One second of its work" in user.text and not user.layout_faults()
    click_on(rig, user)
    assert "fragment shader" in user.text and "next = lives ? ALIVE : DEAD;" in user.text
    click_on(rig, user)
    assert pupils[0].agenda.activity is None and "Deal the cells" in user.text
    click_on(rig, user, key="page up")
    assert "fragment shader" in user.text


def test_a_class_with_no_slip_is_praised_and_offered_one(rig, user):
    conductor, (pupil,) = teach(rig, user, ["Ada"])
    click_on(rig, user)
    for _ in range(ROUNDS):
        say(pupil)
        click_on(rig, user, 2)
    assert "Not one slip!" in user.text and "12 cells" in user.text and not pink_pixels(user)
    click_on(rig, user)
    assert "on purpose" in user.text and "1 cell differs" in user.text
    click_on(rig, user)
    assert "From 1 slip to" in user.text
    click_on(rig, user, key="page up")
    user.click("cells/speed")
    assert conductor.game.phase is CellPhase.SPEED


def test_with_no_pupils_and_no_opengl_nothing_untrue_is_said(rig, open_app):
    user = open_app(has_opengl=False)
    conductor, _ = teach(rig, user, ())
    click_on(rig, user, 2 * ROUNDS + 1)
    assert "The app did every cell" in user.text
    user.click("cells/speed")
    user.wait_until(lambda: conductor.game.machine)
    assert "no OpenGL" in user.text and "teacher’s CPU" in user.text and "would take" not in user.text
    assert not user.layout_faults()


def test_the_lines_that_are_shown_are_the_real_shader_s():
    real = (bundled("life/shaders") / "rgba_step.frag").read_text("utf-8")
    assert " ".join(shader_parts()).split() == real.partition("void main() {")[2].split()[:-1]
    marks = "gl_FragCoord", "neighbours++", "== 3", "next ="
    assert all(mark in part for mark, part in zip(marks, shader_parts(), strict=True))


def at_the_race(user):
    tour = syllabus.bundled_lesson("tour")
    (index,) = (index for index, step in enumerate(tour.steps) if step.activity)
    assert "GPU" in tour.steps[index].text
    user.shell.go(Place.LESSON)
    user.screen.start(tour, index)
    user.press("escape")
    return user.screen, index


def test_with_no_class_the_tour_goes_straight_on(user):
    player, index = at_the_race(user)
    user.click("Next")
    assert user.screen is player and player.index == index + 1


def own_lesson(activity):
    text = f'# Mine\n\n## One\n\nWords.\n\n```toml\nactivity = "{activity}"\n```\n\n## Two\n\nMore words.\n'
    return lesson_from(text, Path("mine.md"), None)


def test_a_clicker_leads_from_a_step_into_the_game_and_on_to_the_next(rig, user):
    _, pupils = teach(rig, user)
    user.shell.go(Place.LESSON)
    player = user.screen
    player.start(own_lesson("cells"))
    user.press("page down")
    assert "The class is the board" in user.text
    user.press("page up")
    assert user.screen is player and player.index == 0
    user.press("page down")
    click_on(rig, user)
    say(pupils[0], slips=1)
    click_on(rig, user, 2 * ROUNDS + 3)
    assert "On with the lesson" in user.text
    press(rig, lambda: user.press("page down"))
    assert user.screen is player and player.index == 1 and pupils[0].agenda.activity is None


def test_the_tour_leads_into_the_game_and_a_second_press_before_any_answer_skips_it(rig, user):
    _, pupils = teach(rig, user)
    player, index = at_the_race(user)
    user.click("Next")
    click_on(rig, user)
    assert "skip the game" in user.text
    press(rig, lambda: user.press("page down"))
    assert user.screen is player and player.index == index + 1 and pupils[0].agenda.activity is None


def test_a_lesson_that_names_no_real_activity_is_refused():
    with pytest.raises(LifeError, match=r"activity.*cells"):
        own_lesson("cell")


def test_a_pupil_answers_by_touch_or_key_and_alone_hears_of_a_slip(rig, user):
    pupil = rig.attend_in(user, "Ada")
    conductor = Conductor(rig.room, Random(1))
    press(rig, conductor.start)
    right = [bool(round_of(pupil).by_the_rules.flat[cell]) for cell in hand_of(pupil)]
    assert "2 or 3" in user.text and "What do you do next?" in user.text
    user.click("cells/alive" if right[0] else "cells/dead")
    user.press("a" if right[1] else "d", "2" if right[2] else "1")
    user.screen.page.__init__(user.shell, pupil)  # As after a reload.
    user.press("escape")
    rig.settle()
    assert user.find(f"cells/hand/{hand_of(pupil)[3]}").is_on and conductor.turnout() == (0, 1)
    press(rig, conductor.go_on)
    assert conductor.game.round.slips == hand_of(pupil)[2:3] and "a slip" in user.text
    user.press("a", "d")
    user.click("Cell 4")
    assert "stood in for you" in user.text
    user.click("Cell 1 ✓")
    assert "that was right" in user.text
    press(rig, conductor.go_back)
    user.click("Cell 3 ✓", "cells/alive" if right[2] else "cells/dead")
    press(rig, conductor.go_on)
    assert (conductor.game.answered, conductor.game.slips) == (3, 0)


def test_every_page_fits_a_phone_and_a_chromebook(rig, user, monkeypatch):
    conductor = Conductor(rig.room, Random(1))
    conductor.start()
    pupil = rig.attend_in(user, "Ada")
    monkeypatch.setattr(system.current(), "abilities", NO_ABILITIES)

    def check(words):
        rig.settle()
        for size in (*SIZES, (1366, 768)):
            user.resize(size)
            assert not (faults_of(user) if user.ui.is_handheld else user.layout_faults()), size
            assert words in user.text

    check("You join in at the next round")
    press(rig, conductor.go_on, 2)
    say(pupil, slips=1)
    check("You can still change")
    press(rig, conductor.go_on)
    check("a slip")
    press(rig, conductor.go_on, 3)
    user.wait(10)
    check("wrong cells")
    conductor.go_on()
    conductor.report(A_CARD)
    check("88.8 billion")
    conductor.go_on()
    check("gl_FragCoord")
