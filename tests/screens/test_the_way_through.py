"""Home knows the pupil, a step says how it went, and a lesson ends on what was made."""

import numpy as np
import pytest

from lifeedu.school.course import syllabus
from lifeedu.school.course.files import course_files
from lifeedu.school.course.lesson import questions
from lifeedu.school.homework.assignment import add_assignment, make_assignment
from lifeedu.school.progress import workshop
from lifeedu.school.progress.standing import Standing
from lifeedu.screens.frame.store import Store
from lifeedu.screens.home.screen import Home
from lifeedu.screens.learn.map.route import Route
from lifeedu.screens.panels.badges import colour_of, draw_sign
from lifeedu.ui.area import Area
from tests.school.work import NO_BIRTHS, PAINT, RULES, answer, claim, perfect, right, show
from tests.screens.pupil import open_lesson

REVIEW = syllabus.bundled_lesson("unit-rules")
DRAWN = next(step for step in RULES.steps if step.task and step.task.HAS_MANY_SOLUTIONS)


def all_done(progress, lesson):
    perfect(lesson, progress=progress)
    for step in lesson.steps:
        progress.at(lesson, step).finished()


def at_home(user):
    user.click("tab/home")
    user.wait_until(lambda: user.screen.own_page.summary.is_whole, frame=0)
    return user.text


def finish_lesson(user, lesson):
    user.app.screens.course_map.begin(lesson, len(lesson.steps) - 1)
    user.press("x")  # Any key has the screen drawn.
    user.click("Next")
    return user.shell.dialog


def test_after_a_restart_continue_leads_to_the_very_step_even_if_it_was_only_read(open_app):
    user = open_app()
    assert "The Game of Life" in user.text and not user.find("home/continue")
    answer(user.shell.progress, RULES, PAINT, right(PAINT))
    open_lesson(user, "colours", 3)
    user = open_app()
    assert "Step 3 of" in at_home(user) and not user.layout_faults()
    user.click("Learn")
    assert "Continue lesson 3" in user.text
    user.click("tab/home")
    user.press("tab", "return")
    assert (user.screen.lesson.id, user.screen.index) == ("colours", 2)


def test_home_reads_no_lesson_before_it_is_first_drawn(user, monkeypatch):
    answer(user.shell.progress, RULES, PAINT, NO_BIRTHS)
    add_assignment(user.shell.store.journal, make_assignment("Week 1", "", ["colours"]))
    read, real = [], syllabus.read_bundled
    monkeypatch.setattr(syllabus, "read_bundled", lambda path: read.append(path) or real(path))
    home = Home(user.shell, Route(user.shell), None)
    home.tick(0)
    home.draw(user.ui, user.ui.canvas.area)
    assert user.find("home/continue") and not read
    while home.tick(0):
        pass
    assert home.own_page.summary.lesson is RULES and course_files()["guns"] not in read
    home.close()


def test_home_shows_a_pupils_things_to_that_pupil_alone(open_app):
    store = Store(None)
    answer(store.progress, REVIEW, REVIEW.steps[-1], right(REVIEW.steps[-1]))
    answer(store.progress, RULES, PAINT, NO_BIRTHS, right(PAINT))
    add_assignment(store.journal, make_assignment("Week 1", "", ["rules"]))
    store.journal.give_name("Ada Brook")
    store.flush()
    own = "Week 1", "Your best: 6 cells", "1 right with help", "Lesson 2"
    user = open_app()
    assert not any(words in user.text for words in own)
    user.click("home/carry-on")
    assert all(words in at_home(user) for words in own) and not user.layout_faults()
    user.shell.projector.on = True
    user.press("x")
    assert not any(words in user.text for words in own)
    user.shell.projector.on = False
    user.press("x")
    user.click("home/who")
    user.type("New name", "Tom Nair")
    show(user.shell.progress, RULES, PAINT)
    assert "1 shown" in at_home(user) and not any(words in user.text for words in own[:3])


@pytest.mark.parametrize("way", [("click", "home/tour"), ("press", "page up")])
def test_the_tour_is_one_press_from_home(user, way):
    getattr(user, way[0])(way[1])
    assert (user.screen.lesson.id, user.screen.index) == ("tour", 0)


def test_the_signs_differ_in_shape(user):
    ui, shapes, area = user.ui, [], Area(100, 100, 16, 16)
    for standing in Standing:
        user.screen.draw = lambda ui, _, standing=standing: draw_sign(ui, area, standing)
        x, y, width, height = ui.canvas.rect(area)
        pixels = user.app.photograph()[y : y + height, x : x + width].astype(int)
        ink, paper = (np.abs(pixels - each).sum(axis=2) for each in (colour_of(ui, standing), ui.theme.page))
        shapes.append(ink < paper)
    assert min((a != b).mean() for n, a in enumerate(shapes) for b in shapes[:n]) > 0.1


def test_a_step_its_dots_and_its_card_say_how_it_went_but_not_on_a_projector(user):
    number = RULES.steps.index(PAINT) + 1
    answer(user.shell.progress, RULES, PAINT, NO_BIRTHS, right(PAINT))
    open_lesson(user, "rules", number)
    user.wait_until(lambda: "Right with help" in user.text)
    assert user.find(f"Step {number}").label.endswith("right with help") and not user.layout_faults()
    user.click("all-lessons")
    assert any("1 right with help" in text for text, _ in user.ui.canvas.all_texts)
    user.shell.projector.on = True
    user.press("x")
    assert not any("with help" in text for text, _ in user.ui.canvas.all_texts)
    open_lesson(user, "rules", number)
    assert "with help" not in user.text + user.find(f"Step {number}").label


def test_the_ending_plays_the_pupils_own_board_and_leads_on(user):
    all_done(user.shell.progress, RULES)
    ending = finish_lesson(user, RULES)
    assert "You finished" in user.text and f"{len(questions(RULES))} right first time" in user.text
    assert ending.piece.made.world.alive == right(DRAWN).cells and not user.layout_faults()
    user.wait_until(lambda: "Generation 1" in user.text)
    user.press("space")
    assert not any(user.app.frame(0.25) for _ in range(12))
    user.press("page down")
    assert (user.screen.lesson.id, user.screen.index) == ("colours", 0)


def test_the_ending_owns_up_to_steps_that_were_skipped_or_shown(user):
    show(user.shell.progress, RULES, DRAWN)
    ending = finish_lesson(user, RULES)
    assert "You finished" not in user.text and "You still have" in user.text and "1 shown" in user.text
    assert ending.piece is None and "The main ideas" in user.text
    user.click("went/1")
    assert user.shell.dialog is None and user.screen.index == 1


def test_a_projected_ending_has_nothing_of_an_earlier_pupils(open_app):
    store = Store(None)
    all_done(store.progress, RULES)
    store.flush()
    user = open_app()
    user.shell.projector.on = True
    ending = finish_lesson(user, RULES)
    assert ending.piece is None and "first time" not in user.text and not user.layout_faults()
    user.press("page up")
    assert user.screen.index == len(RULES.steps) - 1
    claim(user.shell.progress, RULES, DRAWN, type(right(DRAWN))(cells={(1, 1), (3, 1), (1, 3), (0, 0)}))
    user.click("Next")
    assert (0, 0) in user.shell.dialog.piece.made.world.alive


def test_set_work_has_one_card_a_lesson_and_ends_in_handing_in(user):
    progress = user.shell.progress
    add_assignment(progress.journal, make_assignment("Week 1", "", ["rules"]))
    stop = workshop.stops()[0]
    claim(progress, stop.lesson, stop.step, right(stop.step))
    user.click("Learn")
    assert user.find("Set 0 rules") and not user.find("Lesson rules") and user.find("Challenge unit-rules")
    finish_lesson(user, RULES)
    assert user.find("way-on").label.startswith("Go to step")
    all_done(progress, RULES)
    finish_lesson(user, RULES)
    user.click("way-on")
    assert "from 1 lesson, and your work in the workshop" in user.text
