"""The teacher's lesson player in a live class."""

import pytest

from lifeedu.school.classroom.polls.votes import Vote, is_polled, spot_of
from lifeedu.school.classroom.protocol.agenda import Pacing, PollPhase
from lifeedu.school.course import syllabus
from lifeedu.screens.frame.places import Place
from lifeedu.screens.learn.presenting.cues import next_press
from tests.school.classroom.rig import answer
from tests.screens.classroom.voting import phases_of_a_poll, press_until, project, seat_a_crowd
from tests.screens.pupil import watch_to_the_end
from tests.screens.test_playing_the_course import too_far_off, too_small

LESSON = syllabus.bundled_lesson("neighbours")
GUESS = LESSON.steps[0]


def index_of(lesson, kind):
    return next(index for index, step in enumerate(lesson.steps) if step.task and kind == step.task.NAME)


def become_teacher(rig, user):
    user.shell.change(motion=False, is_teacher=True)
    user.shell.projector.on = True
    rig.teach_in(user)
    return user


@pytest.fixture
def teacher(rig, open_app):
    return become_teacher(rig, open_app((1024, 768)))


def choose(rig, choices):
    rig.settle()
    for pupil, place in choices.items():
        pupil.contribute(pupil.agenda.poll.id, Vote(answer={"option": GUESS.task.shown_order[place]}))
    rig.settle()


def test_a_clicker_runs_a_whole_question_and_asks_it_again(rig, teacher):
    ada, ben, _ = (rig.join(name) for name in ("Ada", "Ben", "Cy"))
    player = project(teacher, LESSON, 0)
    right = GUESS.task.shown_order.index(GUESS.task.solution(GUESS.scene.world).option)
    choose(rig, {ada: right, ben: right - 1})
    assert ada.agenda.spot == spot_of(LESSON, GUESS) and [each.id for each in ada.lessons] == [LESSON.id]
    assert "2 of 3 have answered" in teacher.text and "×" not in teacher.text
    assert "no names" in next_press(teacher.shell, player.turn, False)
    teacher.click(f"option/{GUESS.task.shown_order[0]}")
    teacher.press("page down")
    assert teacher.text.count("×1") == 2 and not player.turn.has_begun and "Ada" not in teacher.text
    teacher.press("page up")
    assert "0 of 3 have answered again" in teacher.text and "×" not in teacher.text
    choose(rig, {ada: right, ben: right})
    teacher.press("page down")
    assert {"1 → 2", "1 → 0"} <= set(teacher.text.split("\n"))
    teacher.press("page down")
    assert rig.room.agenda.poll.phase is PollPhase.REVEALED and "2 of 2 say" in teacher.text
    watch_to_the_end(teacher)
    rig.settle()
    assert "1 → 2" in teacher.text and "2 of 2 were right" in teacher.text
    teacher.press("page up")
    assert rig.room.agenda.poll.phase is PollPhase.BARS and not player.turn.has_begun
    assert "1 → 2" in teacher.text and "right" not in teacher.text
    assert not teacher.find("ask-again")
    teacher.press("page up")
    assert teacher.shell.showing is Place.CLASS and rig.room.agenda.poll.phase is PollPhase.BARS


def test_the_end_of_a_lesson_leads_to_the_tabs(rig, teacher):
    rig.join("Ada")
    tour = syllabus.bundled_lesson("tour")
    player = project(teacher, tour, len(tour.steps) - 1)
    assert "0 of 1 have scored" in teacher.text or "0 of 1 scored" in teacher.text
    player.go_to(len(tour.steps))
    assert teacher.shell.showing is Place.CLASS and teacher.shell.dialog is None


def test_a_restarted_app_takes_up_the_poll_where_it_was(rig, open_app, home):
    teacher = become_teacher(rig, open_app((1024, 768)))
    ada = rig.join("Ada")
    index = index_of(LESSON, "number")
    project(teacher, LESSON, index)
    rig.settle()
    ada.contribute(ada.agenda.poll.id, Vote(answer={"number": 3}))
    rig.settle()
    teacher.press("page down")
    ada.contribute(ada.agenda.poll.id, Vote(answer={"number": 7}))
    rig.settle()
    agenda = rig.room.agenda
    teacher.shell.store.flush()
    rig.room.close()
    teacher.shell.room = rig.user = None
    rig.room = rig.open_room(rig.key)
    again = become_teacher(rig, open_app((1024, 768)))
    again.shell.go(Place.LESSON)
    again.wait(0)
    assert again.screen.index == index and rig.room.agenda == agenda
    assert again.screen.turn.view.class_answers() == ["3"]


def test_at_the_pupils_own_pace_the_teacher_moves_nobody_until_they_follow_again(rig, teacher):
    player = project(teacher, LESSON, 0)
    rig.room.tell(pacing=Pacing.OWN)
    project(teacher, LESSON, index_of(LESSON, "number"))
    teacher.press("page down")
    assert player.turn.has_begun and rig.room.agenda.spot == spot_of(LESSON, GUESS)
    teacher.press("p")
    assert rig.room.agenda.pacing is Pacing.PAUSE and "Paused" in teacher.text
    teacher.press("p")
    assert rig.room.agenda.pacing is Pacing.OWN
    teacher.click("to-class")
    assert teacher.shell.showing is Place.CLASS
    rig.room.tell(pacing=Pacing.FOLLOW)
    teacher.wait(0)
    agenda = rig.room.agenda
    assert agenda.spot == spot_of(LESSON, player.step) and agenda.poll.phase is PollPhase.ASKING
    assert not (agenda.shown or player.turn.has_begun)


def test_a_paused_class_can_be_shown_its_bars(rig, teacher):
    ada = rig.join("Ada")
    project(teacher, LESSON, 0)
    choose(rig, {ada: 0})
    teacher.press("p", "page down")
    assert "×1" in teacher.text and rig.room.agenda.pacing is Pacing.PAUSE


def test_the_projector_counts_who_has_made_something(rig, teacher):
    lesson = syllabus.bundled_lesson("still-lifes")
    ada, _ = rig.join("Ada"), rig.join("Ben")
    player = project(teacher, lesson, index_of(lesson, "draw"))
    answer(ada, lesson, player.step)
    rig.settle()
    assert rig.room.agenda.poll is None and "1 of 2 " in teacher.text
    assert not teacher.app.frame(0)


def test_the_class_button_has_the_code_and_any_news(rig, teacher):
    rig.join("Ada")
    project(teacher, LESSON, 0)
    assert rig.room.code in teacher.text.replace(" ", "")
    rig.join("Ada")
    rig.until(lambda: "1 waiting" in teacher.text)
    rig.hub.stop()
    rig.until(lambda: "Hub lost" in teacher.text)
    assert teacher.layout_faults() == []


@pytest.mark.parametrize(
    "id",
    ["neighbours", *(pytest.param(id, marks=pytest.mark.slow) for id in ("rules", "colours", "epidemic"))],
)
def test_the_back_row_can_see_each_phase_of_a_poll(rig, teacher, id):
    lesson, faults = syllabus.bundled_lesson(id), []
    seat_a_crowd(rig.room, 28)
    last_of_each_kind = {step.task.NAME: index for index, step in enumerate(lesson.steps) if is_polled(step)}
    for index in last_of_each_kind.values():
        player = project(teacher, lesson, index)
        for phase in phases_of_a_poll(teacher, asks_again=index % 2):
            found = [*teacher.layout_faults(), *too_small(teacher)]
            if phase == "running":
                found += too_far_off(teacher)
            elif not player.panel.fits:
                found.append("scrolls")
            faults += [(player.step.id, phase, fault) for fault in found]
    assert not faults


def test_an_answer_that_came_after_the_reveal_has_a_note_in_the_gradebook_and_the_room(rig, teacher, home):
    ada, index = rig.join("Ada"), index_of(LESSON, "number")
    player = project(teacher, LESSON, index)
    rig.settle()
    press_until(teacher, lambda: rig.room.agenda.is_revealed)
    answer(ada, LESSON, player.step)
    rig.settle()
    teacher.click("to-class", "class/room", f"seat/{ada.seated.seat}")
    teacher.press(*["left"] * len(LESSON.steps), *["right"] * index)
    assert "came only after the class was shown it" in teacher.text
    teacher.click("class/end", "end/gradebook", "Confirm")
    teacher.finish_job()
    [gradebook] = home.rglob("marks.csv")
    assert "came only after the class was shown it" in gradebook.read_text("utf-8-sig")
