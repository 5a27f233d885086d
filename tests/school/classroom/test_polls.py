import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeedu.school.classroom.polls.pollster import Pollster
from lifeedu.school.classroom.polls.solvers import solvers_of
from lifeedu.school.classroom.polls.tally import MOST_BINS, Bin, bins_for, set_apart
from lifeedu.school.classroom.polls.voter import Voter
from lifeedu.school.classroom.polls.votes import Vote, spot_of
from lifeedu.school.classroom.protocol.agenda import PollPhase
from lifeedu.school.course import syllabus
from lifeedu.school.marking.examiner import Examiner
from lifeedu.school.marking.spool import Spool
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.records import Records
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.standing import Standing, standing_of
from lifeedu.school.tasks.questions import NumberAnswer
from lifeedu.storage.journal import Journal
from tests.school.classroom.rig import answer

LESSON = syllabus.bundled_lesson("neighbours")
GUESS = next(step for step in LESSON.steps if step.task and step.task.is_prediction)
CHECK = next(step for step in LESSON.steps if step.task and step.task.NAME == "number")
RIGHT = CHECK.task.answer


def ask(rig, step=CHECK, journal=None, resumes=False):
    pollster = Pollster(rig.room, journal or Journal(), LESSON, step)
    pollster.enter(resumes)
    rig.settle()
    return pollster


def vote(pupil, **given):
    pupil.contribute(pupil.agenda.poll.id, Vote(answer=given))


def numbers(answers):
    return sorted(each.number for each in answers)


class Device:
    """A pupil who answers as the lesson player does."""

    def __init__(self, rig):
        self.pupil = rig.join("Ada")
        self.progress = Progress(self.pupil.journal)
        self.voter = Voter(self.pupil, self.progress)

    def answers(self, *given):
        attempt = self.voter.attempt_at(LESSON, CHECK, self.pupil.agenda.poll)
        for number in given:
            attempt.change(NumberAnswer(number=number))
            attempt.submit()

    def looks_up(self):
        self.voter.note_showings(spot_of(LESSON, CHECK))
        self.progress.note_verdicts(waits=True)

    @property
    def standing(self):
        return standing_of(self.progress.of(LESSON, CHECK))


def marked(rig, pupil):
    """The outcome at the check, as the gradebook finds it in the teacher's copy of the journal."""
    rig.settle()
    work = Examiner([LESSON], True, Spool()).examine(rig.member(pupil).journal, format=0)
    with pytest.raises(StopIteration) as end:
        while True:
            next(work)
    return end.value.value.outcomes[LESSON, CHECK.id]


def test_each_pupils_last_real_vote_counts_and_a_late_one_does_not(rig):
    ada, ben, cy = (rig.join(name) for name in ("Ada", "Ben", "Cy"))
    pollster = ask(rig)
    vote(ada, number=3)
    vote(ada, number=5)
    vote(ben, number=4)
    for malformed in ({"number": "many"}, {"number": None}, {"option": "x"}):
        vote(ben, **malformed)
        vote(cy, **malformed)
    rig.settle()
    pollster.close()
    vote(ada, number=9)
    vote(cy, number=9)
    rig.settle()
    assert numbers(pollster.tally().answers) == [4, 5]


def test_a_choice_that_was_not_offered_is_no_vote(rig):
    ada, ben = rig.join("Ada"), rig.join("Ben")
    pollster = ask(rig, GUESS)
    vote(ada, option="made-up")
    vote(ben, option=GUESS.task.shown_order[0])
    rig.settle()
    assert list(pollster.votes()) == [ben.seated.seat]


def test_votes_are_the_same_after_a_restart_and_on_coming_back(rig):
    ada, journal = rig.join("Ada"), Journal()
    pollster = ask(rig, journal=journal)
    vote(ada, number=3)
    rig.settle()
    pollster.close()
    pollster.ask_again()
    rig.settle()
    vote(ada, number=4)
    rig.settle()
    pollster.close()
    pollster.reveal()
    vote(ada, number=5)
    rig.settle()
    tally, agenda = pollster.tally(), rig.room.agenda
    assert (numbers(tally.earlier), numbers(tally.answers)) == ([3], [4])
    rig.room.close()
    rig.room = rig.open_room(rig.key)
    assert ask(rig, journal=journal, resumes=True).tally() == tally and rig.room.agenda == agenda
    ask(rig, GUESS, journal)
    assert ask(rig, journal=journal).tally() == tally
    assert rig.room.agenda.poll.phase is PollPhase.BARS and not rig.room.agenda.is_revealed


def test_a_vote_that_is_not_given_again_stands(rig):
    ada, ben = rig.join("Ada"), rig.join("Ben")
    pollster = ask(rig)
    vote(ada, number=3)
    vote(ben, number=4)
    rig.settle()
    pollster.close()
    pollster.ask_again()
    rig.settle()
    vote(ben, number=5)
    rig.settle()
    assert len(pollster.votes()) == 1
    pollster.close()
    assert [numbers(answers) for answers in pollster.tally()] == [[3, 5], [3, 4]]


def test_asking_again_in_vain_loses_no_votes(rig):
    ada = rig.join("Ada")
    pollster = ask(rig)
    vote(ada, number=3)
    rig.settle()
    pollster.close()
    pollster.ask_again()
    pollster.close()
    assert numbers(pollster.tally().answers) == [3]


@pytest.mark.parametrize(
    ("given", "standing"),
    [((1, 2, RIGHT), Standing.FIRST_TIME), ((RIGHT, 1), Standing.SHOWN), ((1,), Standing.SHOWN)],
)
def test_only_the_last_answer_before_the_reveal_is_marked(rig, given, standing):
    device = Device(rig)
    pollster = ask(rig)
    device.answers(*given)
    assert device.standing is Standing.TO_DO
    pollster.reveal()
    rig.settle()
    device.looks_up()
    pollster.ask_again()
    rig.settle()
    device.answers(RIGHT)
    outcome = marked(rig, device.pupil)
    assert device.standing is standing
    assert outcome.is_right == outcome.is_right_at_once == (standing is Standing.FIRST_TIME)


@pytest.mark.parametrize(("before", "after", "is_right"), [((RIGHT,), (1,), True), ((1,), (RIGHT,), False)])
def test_a_device_that_was_cut_off_is_marked_on_what_it_gave_in_time(rig, before, after, is_right):
    device = Device(rig)
    pollster = ask(rig)
    device.answers(*before)
    pollster.reveal()
    device.answers(*after)  # It has heard nothing yet.
    ask(rig, GUESS)
    agenda = device.pupil.agenda  # The class moved on a minute ago.
    device.pupil.agenda = agenda.model_copy(update={"clock": agenda.clock + 60})
    first = device.progress.of(LESSON, CHECK).held[0]
    device.voter._given_at[first] = tuple(time - 120 for time in device.voter._given_at[first])
    device.voter.note_showings(None)
    device.pupil.agenda = agenda
    assert marked(rig, device.pupil).is_right == is_right


def test_a_mark_from_home_outlasts_a_wrong_vote(rig):
    device = Device(rig)
    answer(device.pupil, LESSON, CHECK)
    pollster = ask(rig)
    device.answers(RIGHT, 1)
    pollster.reveal()
    rig.settle()
    device.looks_up()
    assert marked(rig, device.pupil).is_right_at_once and device.standing is Standing.FIRST_TIME


def test_an_answer_whose_verdict_has_been_heard_cannot_be_replaced(rig):
    device = Device(rig)
    ask(rig)
    device.answers(1)
    scribe = device.progress.at(LESSON, CHECK)
    Attempt(CHECK, scribe).resume(scribe.record.held[-1], {"number": 1})
    device.answers(RIGHT)
    outcome = marked(rig, device.pupil)
    assert outcome.is_right and not outcome.is_right_at_once


def test_a_pupil_who_was_not_there_can_still_earn_the_mark(rig):
    device = Device(rig)
    ask(rig).reveal()
    ask(rig, GUESS)
    device.voter.note_showings(spot_of(LESSON, GUESS))
    answer(device.pupil, LESSON, CHECK)
    assert marked(rig, device.pupil).is_right_at_once


def test_solvers_are_judged_again_and_not_believed(rig):
    ada, ben = rig.join("Ada"), rig.join("Ben")
    rig.room.set_work(LESSON)
    answer(ada, LESSON, CHECK)
    answer(ben, LESSON, CHECK, NumberAnswer(number=1))
    scribe = Progress(ben.journal).at(LESSON, CHECK)
    ben.journal.record("passed", scribe.subject, of=scribe.record.own_tries[0].id)
    assert Records(ben.journal).of(LESSON, CHECK).done
    rig.settle()
    solvers_of(rig.room, LESSON, CHECK)
    rig.settle()
    assert solvers_of(rig.room, LESSON, CHECK) == {ada.seated.seat}


@given(st.lists(st.integers(0, 30) | st.integers(-(10**40), 10**40), max_size=40), st.integers(0, 30))
def test_each_number_is_in_one_of_a_few_bins(numbers, right):
    bins = bins_for(numbers)
    assert len(bins) <= MOST_BINS and all(len(bin.name) < 50 for bin in bins)
    for each in (bins, set_apart(Bin(right, right), bins)):
        assert all(sum(bin.has(number) for bin in each) == 1 for number in numbers)
