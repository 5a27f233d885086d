"""A pupil's lesson player in a live class."""

import pytest

from lifeedu.school.classroom.polls.pollster import Pollster
from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.pupil.membership import Membership
from lifeedu.school.course import syllabus
from lifeedu.school.progress.standing import Standing, standing_of
from lifeedu.school.tasks.base import CellsAnswer
from lifeedu.school.tasks.questions import ChoiceAnswer, NumberAnswer
from lifeedu.screens.frame.places import Place
from lifeedu.screens.learn.map.set_work import Shelf
from lifeedu.storage.journal import Journal
from tests.school.classroom.rig import answer
from tests.screens.pupil import give, submit, watch_to_the_end

LESSON = syllabus.bundled_lesson("neighbours")
GUESS = LESSON.steps[0]
CHECK, PICKING = (
    next(s for s in LESSON.steps if s.task and kind == s.task.NAME) for kind in ("number", "click")
)
RIGHT = NumberAnswer(number=CHECK.task.answer)


@pytest.fixture
def pupil(rig, user):
    user.shell.change(motion=False)
    rig.attend_in(user, "Ada")
    return user


def ask(rig, step, lesson=LESSON, journal=None):
    pollster = Pollster(rig.room, journal or Journal(), lesson, step)
    pollster.enter(resumes=False)
    rig.settle()
    assert rig.user.screen.step.id == step.id
    return pollster


def reveal(rig, pollster):
    pollster.close()
    rig.settle()
    pollster.reveal()
    rig.settle()
    watch_to_the_end(rig.user)


def standing(user, step, lesson=LESSON):
    return standing_of(user.shell.progress.of(lesson, step))


def test_a_guess_can_be_changed_and_runs_only_with_the_projectors(rig, pupil):
    pollster = ask(rig, GUESS)
    right = GUESS.task.solution(GUESS.scene.world)
    wrong = ChoiceAnswer(option=next(id for id in GUESS.task.choices if id != right.option))
    submit(pupil, right)
    submit(pupil, wrong)
    pupil.press("page down", "page down", "page up", "e", "n")
    assert pupil.shell.showing is Place.LESSON and pupil.screen.step.id == GUESS.id
    assert "Your guess is in" in pupil.text and not pupil.screen.turn.has_run
    assert not any(map(pupil.find, ("Next", "Back", "Step 2", "show-me", "all-lessons", "notes")))
    rig.settle()
    pollster.close()
    rig.settle()
    submit(pupil, right)
    assert pollster.tally().answers == (wrong,) == (pupil.screen.turn.attempt.answer,)
    reveal(rig, pollster)
    assert "Surprise!" in pupil.text and pupil.screen.turn.has_run
    pupil.press("page down")
    assert pupil.screen.step.id == GUESS.id and not pupil.find("Next")


def test_a_verdict_is_held_across_a_reload(rig, pupil, open_app):
    pollster = ask(rig, CHECK)
    submit(pupil, RIGHT)
    rig.settle()
    pupil.shell.store.flush()
    pupil.shell.membership.leave()
    again = rig.user = open_app()
    again.app.screens.course_map.begin(LESSON, LESSON.steps.index(CHECK))  # As the page's address does.
    again.shell.membership = Membership(pupil.shell.membership.ticket, again.shell.store.journal)
    again.app.frame(0)
    assert not again.screen.turn.has_begun and again.screen.steering.is_led
    rig.until(lambda: again.shell.showing is Place.LESSON and again.find("Answer"))
    assert "Your answer is in" in again.text and standing(again, CHECK) is Standing.TO_DO
    reveal(rig, pollster)
    assert "Yes!" in again.text and "Right first time" in again.text


def test_work_from_home_is_hidden_and_asking_again_keeps_the_vote(rig, pupil):
    answer(pupil.shell.membership, LESSON, CHECK)
    pollster = ask(rig, CHECK)
    assert pupil.screen.turn.view.field.text == "" and "Right first time" not in pupil.text
    submit(pupil, NumberAnswer(number=1))
    rig.settle()
    pollster.close()
    pollster.ask_again()
    rig.settle()
    assert "asks again" in pupil.text and pupil.screen.turn.view.field.text == "1"
    submit(pupil, NumberAnswer(number=2))
    rig.settle()
    reveal(rig, pollster)
    assert pollster.tally() == ((NumberAnswer(number=2),), (NumberAnswer(number=1),))
    assert "You answered “2”" in pupil.text and standing(pupil, CHECK) is Standing.FIRST_TIME


@pytest.mark.parametrize("answers", [True, False])
def test_wrong_cells_or_none_end_with_the_answer_shown(rig, pupil, answers):
    pollster = ask(rig, PICKING)
    if answers:
        submit(pupil, CellsAnswer(cells=frozenset({(0, 0)})))
    rig.settle()
    reveal(rig, pollster)
    assert ("Not this time" in pupil.text) == answers and pupil.screen.turn.attempt.revealed
    assert standing(pupil, PICKING) is Standing.SHOWN and pupil.layout_faults() == []


@pytest.mark.parametrize("is_asked_again", [False, True])
def test_cells_that_were_not_sent_are_sent_as_the_poll_closes(rig, pupil, is_asked_again):
    pollster = ask(rig, PICKING)
    if is_asked_again:
        submit(pupil, first := CellsAnswer(cells=frozenset({(0, 0)})))
        rig.settle()
        pollster.close()
        pollster.ask_again()
        rig.settle()
        assert pupil.screen.turn.attempt.answer == first
    right = PICKING.task.solution(PICKING.scene.world)
    pupil.screen.turn.attempt.change(right)
    reveal(rig, pollster)
    assert pollster.tally().answers == (right,) and standing(pupil, PICKING) is Standing.FIRST_TIME


def test_with_the_hub_gone_an_answer_is_not_said_to_be_in(rig, pupil):
    ask(rig, CHECK)
    rig.hub.stop()
    rig.until(lambda: not pupil.shell.membership.line.is_up)
    submit(pupil, RIGHT)
    assert "saved here" in pupil.text and "answer is in" not in pupil.text


def test_a_lesson_is_set_work_only_as_far_as_the_class_got(rig, pupil):
    shelf, progress = Shelf(pupil.shell.store), pupil.shell.progress
    tour = syllabus.bundled_lesson("tour")
    ask(rig, tour.steps[0], tour)
    assert shelf.work == []
    ask(rig, CHECK)
    [work] = shelf.work
    assert work.lessons == [LESSON] and work.tasks_left(progress) == [(LESSON, CHECK)]


def test_at_their_own_pace_a_held_answer_gets_its_verdict(rig, pupil):
    ask(rig, CHECK)
    submit(pupil, RIGHT)
    rig.room.tell(pacing=Pacing.OWN, chosen=(LESSON.id,))
    rig.settle()
    pupil.app.screens.course_map.begin(LESSON, LESSON.steps.index(CHECK))
    watch_to_the_end(pupil)
    assert "Yes!" in pupil.text and pupil.find("Next") and pupil.find("Back")


def test_at_home_a_held_answer_gets_its_verdict(rig, pupil, open_app):
    ask(rig, CHECK)
    submit(pupil, RIGHT)
    pupil.shell.store.flush()
    at_home = open_app()
    at_home.app.screens.course_map.begin(LESSON, LESSON.steps.index(CHECK))
    at_home.wait_until(lambda: "Yes!" in at_home.text)
    assert standing(at_home, CHECK) is Standing.FIRST_TIME


def test_a_poll_that_the_class_leaves_and_comes_back_to_costs_nothing(rig, pupil):
    journal = Journal()
    ask(rig, CHECK, journal=journal)
    submit(pupil, NumberAnswer(number=1))
    pupil.shell.go(Place.HOME)
    rig.room.tell(spot=None, poll=None)
    rig.settle()
    ask(rig, GUESS)
    pollster = ask(rig, CHECK, journal=journal)
    assert "Your answer is in" in pupil.text
    pupil.click("digit/7")
    assert "Press Send" in pupil.text
    submit(pupil, RIGHT)
    reveal(rig, pollster)
    assert standing(pupil, CHECK) is Standing.FIRST_TIME


def test_a_sketch_goes_to_the_class_with_the_guess(rig, pupil):
    lesson = syllabus.bundled_lesson("forest-fire")
    pollster = ask(rig, next(step for step in lesson.steps if step.title == "The whole curve"), lesson)
    submit(pupil, pupil.screen.step.task.solution(None))
    x, y = pupil.pixel("sketch")
    pupil.drag_pixels((x - 60, y + 40), (x + 60, y - 40))
    rig.settle()
    assert pollster.sketches() == ()
    pollster.close()
    (sketch,) = pollster.sketches()
    assert sketch == pupil.screen.turn.stage.chart.guess and sketch[0][1] < sketch[-1][1]


def test_a_step_that_asks_nothing_is_revealed_with_the_projectors_and_then_done(rig, pupil):
    lesson, step = next(
        (lesson, step)
        for lesson in map(syllabus.bundled_lesson, syllabus.course_ids())
        for step in lesson.steps[:-1]
        if step.explanation and not step.task
    )
    pollster = ask(rig, step, lesson)
    pupil.press("page down", "page down")
    assert not pupil.screen.turn.has_begun
    reveal(rig, pollster)
    assert pupil.screen.turn.attempt.revealed
    plain = next(each for each in LESSON.steps if not each.task and each.id != step.id)
    ask(rig, plain)
    assert standing(pupil, plain) is Standing.TO_DO
    ask(rig, GUESS)
    assert standing(pupil, plain) is Standing.TO_DO  # The class has only gone back.
    ask(rig, plain)
    rules = syllabus.bundled_lesson("rules")
    ask(rig, rules.steps[0], rules)
    assert standing(pupil, plain) is standing(pupil, step, lesson) is Standing.DONE


@pytest.mark.parametrize("is_shown_first", [False, True])
def test_something_made_is_judged_at_once_and_earns_nothing_after_the_projectors(rig, pupil, is_shown_first):
    lesson = syllabus.bundled_lesson("still-lifes")
    step = next(step for step in lesson.steps if step.earns_a_mark and step.task.NAME == "draw")
    pollster = ask(rig, step, lesson)
    if is_shown_first:
        reveal(rig, pollster)
    give(pupil, step.task.solution(step.scene.world))
    assert "Yes!" in pupil.text and not pupil.find("Next")
    assert standing(pupil, step, lesson) is (Standing.SHOWN if is_shown_first else Standing.FIRST_TIME)
