"""How each pupil stands, by the teacher's own verdicts, and who is stuck."""

from time import monotonic

import pytest

from lifeedu.school import practice
from lifeedu.school.classroom.protocol.agenda import Activity, Pacing, Poll, PollPhase, Spot
from lifeedu.school.classroom.teacher import overview, room
from lifeedu.school.classroom.teacher.latest_work import latest_work
from lifeedu.school.classroom.teacher.overview import Overview, steps_of, summaries
from lifeedu.school.classroom.teacher.pace import set_own_pace, toggle_pause
from lifeedu.school.course import syllabus
from lifeedu.school.progress.records import FreshBoard
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.standing import Standing
from lifeedu.school.tasks.base import CellsAnswer, Feedback
from tests.school.classroom.rig import answer
from tests.school.classroom.seats import miss, scribe, seat, step_of

RULES = syllabus.bundled_lesson("rules")
GUESS, READING, BIRTHS, MAKING = (
    step_of(RULES, id) for id in ("all-alone", "in-slow-motion", "find-the-births", "one-for-three")
)


@pytest.fixture
def let_pass(monkeypatch):
    """Put the teacher's clock forward by some seconds."""
    passed = []
    for module in (overview, room):
        monkeypatch.setattr(module, "monotonic", lambda: monotonic() + sum(passed))
    return passed.append


def rows_of(rig, lesson=RULES):
    view = Overview(rig.room)
    rig.until(lambda: view.rows(steps_of(lesson)) and not rig.room.verdicts.is_busy)
    return {row.name: row for row in view.rows(steps_of(lesson))}


def standings_at(rig, step, lesson=RULES):
    return {name: row.standings[lesson.steps.index(step)] for name, row in rows_of(rig, lesson).items()}


def troubles(rig):
    return {name: row.trouble for name, row in rows_of(rig).items() if row.trouble}


def test_each_way_of_ending_a_check_reaches_the_teacher(rig):
    rig.room.set_work(RULES)
    ada, bo, cy, di, _ = map(rig.join, ("Ada", "Bo", "Cy", "Di", "Ed"))
    miss(bo, RULES, BIRTHS)
    miss(di, RULES, BIRTHS)
    scribe(cy, RULES, BIRTHS).shown()
    scribe(cy, RULES, BIRTHS).finished()
    for pupil in (ada, bo, cy):
        answer(pupil, RULES, BIRTHS)
    rig.settle()
    assert list(standings_at(rig, BIRTHS).values()) == [
        Standing.FIRST_TIME,
        Standing.WITH_HELP,
        Standing.SHOWN,
        Standing.TRYING,
        Standing.TO_DO,
    ]
    assert summaries(list(rows_of(rig).values()), steps_of(RULES))[RULES.steps.index(BIRTHS)].finished == 3


def test_a_claim_to_have_passed_counts_for_nothing_and_a_right_answer_needs_none(rig):
    liar, quitter, modest = (seat(rig.room, name) for name in ("Liar", "Quitter", "Modest"))
    wrong = CellsAnswer(cells=frozenset({(0, 0)}))
    writer = scribe(liar, RULES, BIRTHS)
    writer.judged(writer.tried(wrong), wrong, Feedback())
    assert liar.records.of(RULES, BIRTHS).done
    scribe(quitter, RULES, BIRTHS).finished()
    scribe(modest, RULES, BIRTHS).tried(BIRTHS.task.solution(BIRTHS.scene.world))
    assert list(standings_at(rig, BIRTHS).values()) == [Standing.TRYING, Standing.TO_DO, Standing.FIRST_TIME]


def test_a_review_s_board_is_dealt_again_and_an_easier_one_earns_nothing(rig):
    review = syllabus.bundled_lesson("unit-rules")
    step = step_of(review, "paint")
    for name, topic in (("Ada", "paint"), ("Sly", "neighbours")):
        dealt = practice.fresh_step(topic, 7)
        writer = Progress(seat(rig.room, name).journal).at(review, step, FreshBoard(topic, 7, dealt.digest))
        right = dealt.task.solution(dealt.scene.world)
        writer.judged(writer.tried(right), right, Feedback())
    assert standings_at(rig, step, review) == {"Ada": Standing.FIRST_TIME, "Sly": Standing.TRYING}


def test_a_wrong_guess_looks_like_a_right_one(rig):
    for option in GUESS.task.choices:
        given = GUESS.task.blank(GUESS.scene.world).model_copy(update={"option": option})
        answer(seat(rig.room, option), RULES, GUESS, given)
    assert set(standings_at(rig, GUESS).values()) == {Standing.DONE}


def test_a_vote_shows_no_verdict_until_it_is_released(rig):
    writers = [scribe(seat(rig.room, name), RULES, BIRTHS) for name in ("Right", "Wrong")]
    votes = BIRTHS.task.solution(BIRTHS.scene.world), CellsAnswer(cells=frozenset({(0, 0)}))
    ids = [writer.tried(vote, is_held=True) for writer, vote in zip(writers, votes, strict=True)]
    assert set(standings_at(rig, BIRTHS).values()) == {Standing.DONE}
    for writer, id in zip(writers, ids, strict=True):
        writer.released(id)
    assert standings_at(rig, BIRTHS) == {"Right": Standing.FIRST_TIME, "Wrong": Standing.TRYING}


def test_wrong_tries_and_used_up_hints_make_a_pupil_stuck_until_they_solve_it_or_leave(rig):
    set_own_pace(rig.room, [RULES])
    pupils = {
        name: seat(rig.room, name, RULES, BIRTHS) for name in ("Two", "Three", "Hints", "Solved", "Away")
    }
    for name, pupil in pupils.items():
        miss(pupil, RULES, BIRTHS, 2 if name in ("Two", "Hints") else 3)
    scribe(pupils["Hints"], RULES, BIRTHS).hinted(len(BIRTHS.task.hints))
    answer(pupils["Solved"], RULES, BIRTHS)
    pupils["Away"].is_here = False
    miss(seat(rig.room, "Moved on", RULES, MAKING), RULES, BIRTHS, 3)
    assert troubles(rig) == {"Three": "3 wrong tries", "Hints": "Out of hints"}


def test_four_different_wrong_boards_make_a_maker_stuck(rig):
    set_own_pace(rig.room, [RULES])
    for name, columns in (("Four", (0, 1, 2, 3)), ("Repeats", (0, 1, 0, 1, 0))):
        pupil = seat(rig.room, name, RULES, MAKING)
        for x in columns:
            scribe(pupil, RULES, MAKING).tried(CellsAnswer(cells=[(x, 0)]))
    assert troubles(rig) == {"Four": "4 wrong tries"} and rows_of(rig)["Repeats"].misses == 2


def test_a_long_silence_at_a_question_counts_but_not_reading_a_pause_or_an_activity(rig, let_pass):
    set_own_pace(rig.room, [RULES])
    for name, step in (("Ada", BIRTHS), ("Reader", READING), ("Maker", MAKING)):
        seat(rig.room, name, RULES, step)
    for halt, go_on in (
        (lambda: toggle_pause(rig.room), lambda: toggle_pause(rig.room)),
        (lambda: rig.room.tell(activity=Activity(kind="gallery")), lambda: rig.room.tell(activity=None)),
    ):
        halt()
        let_pass(600)
        assert not troubles(rig)
        go_on()
        assert not troubles(rig)
    let_pass(185)
    assert troubles(rig) == {"Ada": "Quiet for 3 minutes"}
    toggle_pause(rig.room)
    assert list(troubles(rig)) == ["Ada"], "a teacher pauses in order to help them"


def test_followers_are_quiet_only_from_when_half_had_answered_until_the_bars(rig, let_pass):
    rig.room.set_work(RULES)
    rig.room.tell(spot=Spot(lesson=RULES.id, step=BIRTHS.id), poll=Poll())
    quick, _ = (seat(rig.room, name, RULES, BIRTHS) for name in ("Quick", "Slow"))
    let_pass(600)
    assert not troubles(rig), "the teacher may be talking"
    answer(quick, RULES, BIRTHS)
    quick.worked_at = room.monotonic()
    assert not troubles(rig)
    let_pass(185)
    assert list(troubles(rig)) == ["Slow"]
    rig.room.tell(poll=Poll(phase=PollPhase.BARS))
    assert not troubles(rig)


def test_the_latest_work_is_a_draft_only_if_it_came_after_the_last_try(rig):
    ada = seat(rig.room, "Ada")
    miss(ada, RULES, BIRTHS, 2)

    def latest():
        rig.until(lambda: len(latest_work(rig.room.verdicts, ada, RULES, BIRTHS).tries) == 2)
        work = latest_work(rig.room.verdicts, ada, RULES, BIRTHS)
        return work.answer.cells, work.is_draft

    assert latest() == ({(1, 0)}, False)
    scribe(ada, RULES, BIRTHS).drafted(CellsAnswer(cells=frozenset({(3, 3)})))
    assert latest() == ({(3, 3)}, True)


def test_a_pause_goes_back_to_the_pace_before_even_after_the_teacher_s_app_restarts(rig):
    ada = rig.join("Ada")
    set_own_pace(rig.room, ["rules", "nand"])
    toggle_pause(rig.room)
    rig.settle()
    assert ada.agenda.pacing is Pacing.PAUSE
    rig.room.close()
    rig.room = rig.open_room(rig.key)
    toggle_pause(rig.room)
    rig.settle()
    assert ada.agenda.pacing is Pacing.OWN
    assert ada.agenda.chosen == tuple(lesson.id for lesson in ada.lessons) == ("rules", "workshop-gates")
