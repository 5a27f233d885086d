"""The scenes on HashLife's squares and on the adder, by mouse and by clicker."""

from lifeedu.school import measures
from lifeedu.school.course import syllabus
from tests.screens.pupil import click_cells, open_lesson, watch_to_the_end


def open_step(user, lesson, id):
    user.shell.change(motion=False)
    ids = [step.id for step in syllabus.bundled_lesson(lesson).steps]
    return open_lesson(user, lesson, ids.index(id) + 1).turn


def texts_after(user, label, count=1):
    texts = [text for text, _ in user.ui.canvas.texts]
    return "".join(texts[texts.index(label) + 1 :][:count])


def by_clicker(user):
    user.press("page down")
    watch_to_the_end(user)


def test_spoiling_a_copy_makes_another_kind_of_square(user):
    open_step(user, "deep-time", "cut-it-up")
    by_clicker(user)
    assert (texts_after(user, "Squares"), texts_after(user, "Different")) == ("16", "4")
    click_cells(user, [(1, 1)])
    assert texts_after(user, "Different") == "5"


def test_choosing_a_square_lights_its_copies_and_no_others(user):
    turn = open_step(user, "deep-time", "cut-it-up")
    view, (left, top) = turn.stage.live.view, turn.attempt.world.corner

    def edge_of(x, y):
        across, down = view.point_of(left + x + 0.1, top + y + 2)
        scale = user.ui.canvas.scale
        return tuple(user.app.photograph()[round(down * scale), round(across * scale)])

    copy, other = edge_of(12, 12), edge_of(8, 8)
    click_cells(user, [(1, 1)])
    user.point("Lead")
    assert edge_of(12, 12) != copy and edge_of(8, 8) == other


def test_the_count_is_hidden_while_it_is_being_asked_for(user):
    user.shell.change(is_teacher=True)
    open_step(user, "deep-time", "what-must-be-stored")
    assert texts_after(user, "Different") == "?" and not user.ui.find("Square 1")
    by_clicker(user)
    assert texts_after(user, "Different") == "5"


def test_the_size_changes_by_mouse_and_by_clicker(user):
    open_step(user, "deep-time", "squares-of-squares")
    user.click("square/8")
    assert texts_after(user, "Squares") == "16"
    by_clicker(user)
    assert texts_after(user, "Squares") == "4"


def test_a_hurried_run_stores_every_generation_and_reset_forgets_them(user):
    turn = open_step(user, "deep-time", "remember-the-future")
    by_clicker(user)
    assert texts_after(user, "New") == "0"
    assert texts_after(user, "Stored") == str(measures.value("worked-out:4,32", turn.attempt.world))
    turn.stage.live.rewind()
    user.wait(0)
    assert texts_after(user, "Stored") == "0" and texts_after(user, "New") != "0"


def test_flipped_bits_go_through_the_adder(user):
    open_step(user, "race", "rows-of-bits")
    assert texts_after(user, "count", 8) == "01302002"
    click_cells(user, [(1, 0)])
    assert (texts_after(user, "twos", 8), texts_after(user, "ones", 8)) == ("01101001", "00100000")
    by_clicker(user)
    assert texts_after(user, "count", 8) == "02302302"


def test_the_gates_wait_for_the_guess(user):
    open_step(user, "race", "a-wider-board")
    assert "Instructions used: 0" in user.text and texts_after(user, "count") == "?"
    by_clicker(user)
    assert "Instructions used: 5" in user.text and texts_after(user, "count") == "2"
