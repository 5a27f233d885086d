from contextlib import closing

import numpy as np
import pytest

from lifeedu.core.pattern import Pattern
from lifeedu.core.topology import Topology
from lifeedu.school.classroom.activities import sending
from lifeedu.school.classroom.activities.displays import UNREADABLE, Display, display_of_answer
from lifeedu.school.classroom.activities.gallery import is_for_making
from lifeedu.school.classroom.activities.sending import Sent
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files
from lifeedu.school.marking.papers import Judged
from lifeedu.school.tasks.base import Feedback
from lifeedu.screens.classroom.activities.gallery.sketches import BoardSketch, sketch_of
from lifeedu.screens.frame.places import Place
from lifeedu.ui.area import Area
from tests.school.classroom.pieces import GLIDER, board, chart, circuit, code, drawing, vast_board
from tests.school.classroom.rig import answer

TORUS = Pattern(GLIDER, topology=Topology(12, 12, "torus"))


class Teacher:
    """A teacher at the gallery's page, and pupils who have each sent up to three of some works."""

    def __init__(self, rig, user, works, names=("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")):
        self.rig, self.user = rig, user
        self.pupils = [rig.join(name) for name in names[: max(-(-len(works) // 3), 1)]]
        for number, work in enumerate(works):
            sending.send(self.pupils[number // 3], work)
        rig.teach_in(user)
        user.screen.show_page("gallery")
        self.page = user.screen.page
        self.gallery = self.page.gallery
        self.press("x")  # It does nothing, but has the page drawn.

    def wait(self):
        rig = self.rig
        rig.settle()
        rig.until(lambda: not (self.gallery.is_reading or rig.room.verdicts.is_busy))
        self.user.wait(0)
        rig.until(lambda: self.page.easel.is_ready)
        self.user.wait(0)

    def press(self, *keys):
        self.user.press(*keys)
        self.wait()

    def click(self, *ids):
        self.user.click(*ids)
        self.wait()

    def pick(self, count):
        self.press("t")
        self.click(*(f"piece/{piece.id}" for piece in self.gallery.pieces[:count]))


def words(count):
    return [code(f"word{number}") for number in range(count)]


def test_the_empty_page_says_how_to_send_and_the_clicker_starts_making_time(rig, any_size):
    teacher = Teacher(rig, any_size, [])
    assert "Send to the class" in any_size.text
    assert any_size.layout_faults() == []
    teacher.press("page down", "page down")
    assert teacher.pupils[0].agenda.activity.kind == "gallery"
    teacher.click("gallery/making")
    assert teacher.pupils[0].agenda.activity is None


def test_nothing_shows_until_it_is_turned_over_and_nor_does_what_comes_later(rig, user):
    teacher = Teacher(rig, user, words(1))
    assert "word0" not in user.text
    teacher.press("page down")
    assert "word0" not in user.text
    teacher.click("gallery/turn")
    sending.send(teacher.pupils[0], code("later"))
    teacher.wait()
    assert "word0" in user.text
    assert "Turn over 1" in user.text
    assert "later" not in user.text
    assert "Ada" not in user.text


@pytest.mark.parametrize("way", ["projector", "another page", "slides"])
def test_all_but_the_picks_go_face_down_whenever_the_class_may_be_watching(rig, user, way):
    teacher = Teacher(rig, user, words(2))
    teacher.pick(1)
    teacher.click("gallery/filter", "pick/1")
    assert "word1" in user.text
    if way == "projector":
        user.shell.projector.on = True
        user.press("x")
    elif way == "another page":
        for name in ("room", "gallery"):
            user.screen.show_page(name)
            user.press("x")
    else:
        user.press("page down", "escape")
    teacher.wait()
    assert "word0" in user.text
    assert "word1" not in user.text


def test_one_press_hides_a_piece_and_it_can_be_put_back(rig, user):
    teacher = Teacher(rig, user, words(2))
    teacher.pick(2)
    first, second = teacher.gallery.picks
    teacher.click(f"hide/{first.id}")
    assert "word0" not in user.text
    teacher.press("page down", "h")
    assert teacher.gallery.hidden == [first, second]
    assert not teacher.page.is_projecting
    teacher.click("gallery/filter", "Hidden (2)")
    assert "word" not in user.text
    teacher.click(f"hide/{first.id}")
    assert teacher.gallery.pieces == [first]


def test_the_clicker_walks_the_picks_and_a_name_goes_with_its_slide(rig, user):
    teacher = Teacher(rig, user, words(3))
    teacher.pick(2)
    teacher.press("page down")
    assert ("word0" in user.text, "word1" in user.text, "Ada" in user.text) == (True, False, False)
    teacher.press("w")
    assert "Ada" in user.text
    teacher.press("page down")
    assert ("word0" in user.text, "word1" in user.text, "Ada" in user.text) == (False, True, False)
    teacher.press("page up")
    assert ("word0" in user.text, "Ada" in user.text) == (True, False)
    teacher.press("w")
    sending.take_back(teacher.pupils[0], sending.HOOKS[0])
    teacher.wait()
    assert ("word1" in user.text, "Ada" in user.text) == (True, False)
    teacher.press("page down")
    assert not teacher.page.is_projecting


def test_up_to_six_stand_side_by_side(rig, user):
    teacher = Teacher(rig, user, words(7))
    teacher.pick(7)
    teacher.press("page down", "s")
    assert user.text.count("word") == 3
    teacher.press("page down")
    assert user.text.count("word") == 4
    teacher.click(f"hide/{teacher.gallery.picks[-1].id}")
    assert user.text.count("word") == 6


def test_only_the_tiles_in_view_run_and_a_still_wall_is_not_redrawn(rig, user):
    teacher = Teacher(rig, user, [board(TORUS.moved(x, y)) for x in range(-6, 0) for y in range(3)])
    assert not teacher.page.easel.sketches
    user.wait(1)
    assert not teacher.page.tick(1)
    teacher.press("t")
    first_page = teacher.page.easel.sketches
    assert 6 <= len(first_page) < 18
    user.wait_until(lambda: all(sketch.board.generation for sketch in first_page.values()))
    teacher.press("right")
    assert teacher.page.easel.sketches.keys() == set(teacher.gallery.pieces) - first_page.keys()


def test_the_wall_can_show_one_step(rig, user):
    lesson = syllabus.bundled_lesson("still-lifes")
    step = next(step for step in lesson.steps if step.id == "build-your-own")
    rig.room.set_work(lesson)
    teacher = Teacher(rig, user, words(1))
    answer(teacher.pupils[0], lesson, step)
    teacher.wait()
    teacher.click("gallery/filter", f"{step.title} (1)", "gallery/turn")
    assert [piece.step for piece in teacher.page.easel.sketches] == [step]


def test_a_board_opens_in_explore_with_a_way_back(rig, user):
    teacher = Teacher(rig, user, [board(TORUS, name="Rude")])
    teacher.pick(1)
    teacher.press("page down")
    user.press("e")
    rig.until(lambda: user.shell.showing is Place.EXPLORE)
    assert user.screen.workbench.board.pattern() == TORUS
    assert "Rude" not in user.text
    user.click("Back to the class")
    assert teacher.page.is_projecting


def test_a_piece_that_raises_as_it_is_drawn_costs_only_its_own_tile(rig, user, monkeypatch):
    monkeypatch.setattr(BoardSketch, "draw", lambda *_: 1 / 0)
    teacher = Teacher(rig, user, [board(TORUS), *words(1)])
    teacher.press("t")
    assert UNREADABLE.note in user.text
    assert "word0" in user.text


@pytest.mark.slow
def test_every_kind_of_piece_fits_on_the_wall_and_on_its_slide(rig, any_size):
    works = [
        board(TORUS),
        board(Pattern(np.concatenate([GLIDER, GLIDER + 10**6]))),
        vast_board(),
        circuit("a xor b and not c"),
        circuit("full-adder"),
        drawing("and"),
        drawing("counter"),
        drawing("own-computer"),
        chart(),
        code("x = 1  # " + "long " * 50 + "\n" * 90 + "y"),
        Sent(link="damaged"),
    ]
    names = ("Maximiliana " * 7 + "X", "李小龙", "محمد عبد الله", "Di")
    teacher = Teacher(rig, any_size, works, names)
    teacher.pick(len(works))
    displays = [sketch.display for sketch in teacher.page.easel.sketches.values()]
    assert (len(displays), displays.count(UNREADABLE)) == (len(works), 1)
    assert any_size.layout_faults() == []
    for key in (*["page down"] * (len(works) + 2), "s", "page down"):
        teacher.press(key, "w")
        assert any_size.layout_faults() == []
        for piece, sketch in teacher.page.easel.sketches.items():
            assert sketch.display is teacher.gallery.display_of(piece)


@pytest.mark.slow
def test_the_solution_of_every_making_step_has_a_picture(user):
    steps = {
        step for id in bundled_files() for step in syllabus.bundled_lesson(id).steps if is_for_making(step)
    }
    assert len(steps) > 70
    for step in steps:
        display = display_of_answer(Judged(step, step.task.solution(step.scene.world), Feedback()))
        assert type(display) is not Display or step.task.is_sandbox, step.id
        with closing(sketch_of(display, step.id)) as sketch:
            for area in (Area(0, 0, 250, 150), Area(0, 0, 1100, 600)):
                sketch.tick(2)
                sketch.draw(user.ui, area, user.shell.look)
