import pytest

from lifeedu.school.classroom.activities import contest
from lifeedu.school.classroom.activities.contest import GRACE, Entered, Terms
from lifeedu.school.classroom.protocol.agenda import Pacing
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
    rig.room.tell(chosen=(*rig.room.agenda.chosen, "wound"))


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
    assert "Time is up" in user.text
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
