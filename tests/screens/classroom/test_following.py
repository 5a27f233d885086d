from lifeedu.school.classroom.protocol.agenda import Spot
from lifeedu.school.course import syllabus


def test_a_pupil_follows_the_projector(rig, user):
    lesson = syllabus.bundled_lesson("rules")
    rig.attend_in(user, "Ada")
    rig.room.set_work(lesson)
    rig.room.tell(spot=Spot(lesson="rules", step=lesson.steps[2].id))
    rig.settle()
    assert user.screen.step is lesson.steps[2]
