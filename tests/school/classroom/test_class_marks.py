"""What a live class is marked out of, and which of its answers are remarked on."""

from lifeedu.core.work import finish
from lifeedu.school.classroom.polls.pollster import Pollster
from lifeedu.school.classroom.polls.reveals import Reveals
from lifeedu.school.classroom.teacher.hosting import ClassWork
from lifeedu.school.classroom.teacher.pace import set_own_pace
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.school.marking.gradebook import gradebook_table
from lifeedu.school.marking.marker import mark_seats
from lifeedu.school.marking.pupil_pages import pupil_pages
from lifeedu.school.marking.report import hardest_steps
from lifeedu.school.progress.scribe import Progress
from lifeedu.storage.journal import Journal
from tests.school.classroom.rig import answer
from tests.school.classroom.test_polls import CHECK, LESSON, RIGHT, Device, ask

TOUR, RULES = map(syllabus.bundled_lesson, ("tour", "rules"))


def marks_of(rig):
    rig.settle()
    work = ClassWork.of(rig.room)
    return finish(mark_seats(work.seats, work.lessons, was_asked=work.assignment.asks))


def test_a_followed_lesson_is_out_of_the_questions_that_were_reached(rig):
    ada = rig.join("Ada")
    first, second, third, *_ = questions(TOUR)
    for lesson, step in ((RULES, RULES.steps[0]), (TOUR, first), (TOUR, second)):
        Pollster(rig.room, Journal(), lesson, step).enter(resumes=False)
    answer(ada, TOUR, third)
    rig.settle()
    rig.room.close()
    rig.room = rig.open_room(rig.key)
    marks = marks_of(rig)
    headings, [row] = gradebook_table(marks)
    assert [each for each in headings if "(of" in each] == [f"{TOUR.title} (of 3)"]
    assert row[1:3] == [1, 3] and marks.lessons == [TOUR] and row[-2].startswith("live class")
    set_own_pace(rig.room, [TOUR])
    Pollster(rig.room, Journal(), TOUR, first).enter(resumes=False)
    assert marks_of(rig).papers[0].out_of == len(questions(TOUR)) > 3


def test_only_an_answer_from_outside_the_class_after_the_reveal_is_remarked_on(rig):
    journal, slow = Journal(), Device(rig)
    early, leaver = rig.join("Early"), rig.join("Leaver")
    answer(early, LESSON, CHECK)
    pollster = ask(rig, journal=journal)
    leaver.leave()
    rig.until(lambda: not rig.member(leaver).is_connected)
    slow.answers(RIGHT)  # It is not sent until the network next has a turn.
    pollster.reveal()
    answer(leaver, LESSON, CHECK)
    rig.join("Leaver", leaver.journal, token=leaver.ticket.token)
    answer(rig.join("Absent"), LESSON, CHECK)
    rig.settle()
    slow.looks_up()
    assert [paper.right for paper in marks_of(rig).papers] == [1] * 4
    reveals = Reveals(journal, rig.room.class_id)
    members = rig.room.members.values()
    assert [m.name for m in members if list(reveals.remarks_on(m.seat, m.records, [LESSON]))] == ["Leaver"]


def test_the_report_has_earlier_votes_and_counts_only_those_who_tried(rig):
    ada, ben = Device(rig), rig.join("Ben")
    pollster = ask(rig)
    ada.answers(77, RIGHT)
    pollster.reveal()
    rig.settle()
    ada.looks_up()
    Progress(ben.journal).at(LESSON, CHECK).shown()
    marks = marks_of(rig)
    [tally] = hardest_steps(marks)
    assert (tally.tried, tally.right_at_once, tally.shown) == (1, 1, 1)
    assert "77" in pupil_pages(marks, "").decode().split("earlier votes")[1]
