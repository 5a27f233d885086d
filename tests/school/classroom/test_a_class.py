from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from tests.school.classroom.rig import answer


def test_an_answer_reaches_the_teacher_and_is_judged_again(rig):
    lesson = syllabus.bundled_lesson("rules")
    step = questions(lesson)[0]
    pupil = rig.join("Ada")
    rig.room.set_work(lesson)
    rig.room.tell(pacing=Pacing.OWN, chosen=("rules",))
    answer(pupil, lesson, step)
    rig.settle()
    [tried] = rig.member(pupil).records.of(lesson, step).tries
    rig.until(lambda: rig.room.verdicts.on(pupil.seated.seat, step, tried))
    assert rig.room.verdicts.on(pupil.seated.seat, step, tried).feedback.right
    assert pupil.agenda.chosen == ("rules",)


def test_a_new_device_gets_its_work_back_after_the_teachers_yes(rig):
    lesson = syllabus.bundled_lesson("rules")
    rig.room.set_work(lesson)
    first = rig.join("Ada")
    answer(first, lesson, questions(lesson)[0])
    rig.settle()
    second = rig.join("ada")
    rig.until(lambda: rig.room.knocks)
    assert (second.attendance, list(second.journal)) == (Attendance.KNOCKING, [])
    rig.room.admit(rig.room.knocks[0], is_yes=True)
    rig.until(lambda: second.attendance is Attendance.IN)
    assert list(second.journal) == list(first.journal)
