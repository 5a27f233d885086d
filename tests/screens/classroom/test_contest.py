import pytest

from lifeedu.school.classroom.activities import contest, inquiry
from lifeedu.school.classroom.activities.contest import GRACE, Entered, Terms
from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.protocol.messages import Telling
from lifeedu.school.course import syllabus
from lifeedu.school.progress import workshop
from lifeedu.school.progress.rivals import as_challenge
from lifeedu.school.tasks.base import CellsAnswer

CHALLENGES = contest.challenges([])
LESSON, STEP = next((lesson, step) for lesson, step in CHALLENGES if lesson.id == "unit-rules")
BRICK = [(x, y) for x in (3, 4, 5) for y in (3, 4)]  # Its six cells are six again.
ROW = [(x, 4) for x in range(1, 7)]  # These become twelve.


def enter(rig, pupil, cells, **claims):
    answer = CellsAnswer(cells=frozenset(cells)).model_dump(mode="json")
    pupil.contribute(rig.room.agenda.activity.id, Entered(answer=answer | claims))


def table(rig):
    rig.settle()
    contest.table(rig.room, STEP)
    rig.settle()
    return [(each.place, each.member.name, each.score) for each in contest.table(rig.room, STEP)]


def wind_on(rig, seconds):
    rig.room.agenda = rig.room.agenda.model_copy(update={"clock": rig.room.agenda.clock + seconds})
    rig.room.line.send(Telling(agenda=rig.room.agenda, age=rig.room.agenda_age))
    rig.room.revision += 1


def test_the_teachers_app_scores_each_answer_and_believes_no_claim(rig):
    ada, bo, cy, di = map(rig.join, ("Ada", "Bo", "Cy", "Di"))
    contest.start(rig.room, LESSON, STEP, 300)
    enter(rig, bo, ROW)
    enter(rig, bo, BRICK)
    rig.settle()
    enter(rig, ada, ROW)
    enter(rig, cy, BRICK)
    enter(rig, di, BRICK, score=999)
    enter(rig, di, [(10**6, 0)])
    assert table(rig) == [(1, "Bo", 12), (1, "Ada", 12), (3, "Cy", 6)]


def test_a_late_answer_does_not_count_and_a_pause_stops_the_clock(rig):
    ada = rig.join("Ada")
    contest.start(rig.room, LESSON, STEP, 300)
    enter(rig, ada, BRICK)
    rig.room.tell(pacing=Pacing.PAUSE)
    stopped = rig.room.clock
    rig.settle()
    assert rig.room.clock == ada.clock == stopped
    wind_on(rig, 301 + GRACE)
    enter(rig, ada, ROW)
    assert table(rig) == [(1, "Ada", 6)]


def test_the_clicker_runs_a_contest_and_takes_back_a_press_too_many(rig, user):
    ada = rig.join("Ada")
    rig.teach_in(user)
    user.click("class/contest")
    user.press("page up")
    user.press("page down")
    assert Terms.in_agenda(rig.room.agenda).spot.lesson == LESSON.id
    enter(rig, ada, ROW)
    rig.until(lambda: "Ada" in user.text)
    user.press("page down")
    assert "Stopped" in user.text and "Page Up goes on" in user.text
    user.press("page up")
    assert Terms.in_agenda(rig.room.agenda).ends_at - rig.room.clock > 200
    wind_on(rig, 400)
    rig.until(lambda: Terms.in_agenda(ada.agenda).places == {ada.seated.seat: 1})
    user.press("page down")
    assert "12 cells, by Ada" in user.text
    user.click("contest/names")
    assert "Ada" not in user.text
    user.press("page down")
    assert rig.room.agenda.activity is None
    assert not rig.room.lessons  # A contest puts no lesson into the gradebook.


def test_a_contest_that_was_put_aside_goes_on_with_its_scores_and_its_time(rig, user):
    ada = rig.join("Ada")
    rig.teach_in(user)
    contest.start(rig.room, LESSON, STEP, 300)
    enter(rig, ada, ROW)
    rig.settle()
    wind_on(rig, 100)
    inquiry.start(rig.room, "fire")
    wind_on(rig, 1000)
    user.click("class/contest")
    assert "Carry on: 3:" in user.text and not user.layout_faults()
    user.press("page down")
    assert 170 < Terms.in_agenda(rig.room.agenda).ends_at - rig.room.clock <= 200
    assert table(rig) == [(1, "Ada", 12)]
    user.click("class/experiment")
    assert "Last results" in user.text


def test_a_pupil_hears_only_of_this_contest_and_keeps_a_personal_best(rig, user):
    rig.attend_in(user, "Ada")

    def check(cells):
        attempt = user.screen.page.turn.attempt
        attempt.change(CellsAnswer(cells=frozenset(cells)))
        user.click("Lead")
        user.wait_until(lambda: not attempt.is_waiting)
        return attempt

    contest.start(rig.room, LESSON, STEP, 300)
    rig.settle()
    check(BRICK)
    rig.room.tell(activity=None)
    rig.settle()
    contest.bring_back(rig.room)
    rig.settle()
    user.wait_until(lambda: "Your best is 6" in user.text)
    contest.start(rig.room, LESSON, STEP, 300)
    rig.settle()
    assert "Your best is" not in user.text
    wind_on(rig, 400)
    rig.settle()
    attempt = check(ROW)
    assert "too late" in user.text and "personal best" not in user.text
    assert (attempt.best, attempt.scribe.record.best, table(rig)) == (None, 12, [])


@pytest.mark.parametrize(("lesson", "step"), CHALLENGES, ids=lambda each: each.id)
def test_a_pupil_can_enter_any_challenge(rig, user, lesson, step):
    rig.attend_in(user, "Ada")
    contest.start(rig.room, lesson, step, 300)
    rig.settle()
    attempt = user.screen.page.turn.attempt
    attempt.change(step.task.solution(attempt.world))
    user.screen.page.turn.view.prepare()  # A typed answer is read into its field.
    user.wait(0)
    assert not user.layout_faults()
    user.click("Lead")
    rig.until(lambda: contest.table(rig.room, step))
    [placing] = contest.table(rig.room, step)
    assert placing.score == step.task.verdict(step.task.solution(attempt.world), attempt.world).score


def test_the_lesson_says_that_a_contest_is_on_and_moving_a_step_keeps_it(rig, user):
    rig.teach_in(user)
    user.screen._begin(syllabus.bundled_lesson("rules"))
    user.wait(0)
    user.click("to-class")
    contest.start(rig.room, LESSON, STEP, 300)
    started = rig.room.agenda.activity
    user.click("class/lesson")
    assert "is still on" in user.text and rig.room.agenda.activity == started
    user.app.screens.lesson.go_to(1)
    rig.until(lambda: rig.room.agenda.activity is None)
    assert rig.room.past["contest"].activity == started


def test_the_clicker_starts_a_puzzle_by_instructions_and_shows_the_winning_program(rig, user):
    ada, bo, cy = map(rig.join, ("Ada", "Bo", "Cy"))
    rig.teach_in(user)
    user.click("class/contest")
    chapters = contest.chapters()
    number, chapter = next(each for each in enumerate(chapters) if each[1].counts == "instruction")
    place, step = next(each for each in enumerate(chapter.steps) if each[1].task.quickest)
    user.press(*["page up"] * (len(CHALLENGES) + number), "page down")
    assert not user.layout_faults()
    user.press(*["page up"] * (place + 1), "page down")
    assert "The fewest instructions wins." in user.text
    for pupil, text in ((ada, step.task.text), (bo, step.task.quickest), (cy, "HLT")):
        pupil.contribute(rig.room.agenda.activity.id, Entered(answer={"text": text, "bits": 12}))
    rig.until(lambda: len(contest.table(rig.room, step)) == 2 and not rig.room.verdicts.is_busy)
    scores = [(each.member.name, each.score) for each in contest.table(rig.room, step)]
    assert scores == [("Bo", step.task.score_kinds[1].par), ("Ada", step.task.shown_scores[1])]
    rig.until(lambda: "Ada" in user.text)
    user.press("page down", "page down")
    assert "instructions, by Bo" in user.text and not user.layout_faults()


def test_a_level_in_a_contest_starts_from_the_pupils_own_work_and_counts_in_the_workshop(rig, user):
    rig.attend_in(user, "Ada")
    stop = next(stop for stop in workshop.stops() if stop.step.id == "nand")
    user.shell.progress.at(stop.lesson, stop.step).drafted(stop.answer(stop.level.model))
    step = as_challenge(stop.step, "block")
    contest.start(rig.room, stop.lesson, step, 300)
    rig.until(lambda: "The fewest blocks wins." in user.text)
    user.click("Lead")
    rig.until(lambda: stop.best(user.shell.progress) and contest.table(rig.room, step))
    assert [each.score for each in contest.table(rig.room, step)] == [2] == [stop.best(user.shell.progress)]


def test_a_solution_that_was_shown_is_not_entered_but_one_that_beats_it_is(rig, user):
    rig.attend_in(user, "Ada")
    stop = next(stop for stop in workshop.stops() if stop.step.id == "password")
    user.shell.progress.at(stop.lesson, stop.step).shown()
    step = as_challenge(stop.step, "instruction")
    contest.start(rig.room, stop.lesson, step, 300)
    rig.until(lambda: "The fewest instructions wins." in user.text)
    attempt = user.screen.page.turn.attempt

    def check(text):
        attempt.change(attempt.answer.model_copy(update={"text": text}))
        assert attempt.submit()
        rig.until(lambda: not attempt.is_waiting)
        rig.settle()
        return len(list(rig.room.contributions(rig.room.agenda.activity.id, Entered)))

    assert check(stop.level.text) == 0 and attempt.best is None
    assert "It is not entered. You had seen a solution" in " ".join(user.text.split())
    assert check(stop.level.quickest) == 1 and attempt.best == stop.score_kinds[1].par
