import pytest

from lifeedu.school.classroom.activities import sending
from lifeedu.school.classroom.activities.displays import display_of_sent
from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.course import syllabus
from lifeedu.school.scenes.experiment import ExperimentScene
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.places import Place
from lifeedu.screens.sharing.dialog import Sharing
from tests.school.classroom.pieces import code
from tests.screens.test_upright import faults_of, phone  # noqa: F401


def join(rig, user, place):
    """Join a class in which pupils may go where they like."""
    rig.room.tell(pacing=Pacing.OWN)
    pupil = rig.attend_in(user, "Ada")
    rig.settle()
    user.shell.go(place)
    user.press("x")
    return pupil


def at_the_teachers(rig, pupil):
    rig.settle()
    return [sent for _, sent in sending.hanging_in(rig.member(pupil).journal, rig.room.class_id).values()]


def test_share_sends_a_board_says_that_it_has_arrived_and_takes_it_back(rig, user):
    pupil = join(rig, user, Place.EXPLORE)
    user.press("ctrl+u")
    assert at_the_teachers(rig, pupil) == []
    user.click("send-to-class")
    (sent,) = at_the_teachers(rig, pupil)
    assert display_of_sent(sent).for_explore().pattern == user.screen.workbench.board.pattern()
    assert display_of_sent(sent).run
    assert "It has arrived" in user.text
    user.click("Take back")
    assert at_the_teachers(rig, pupil) == []
    assert "out of the gallery" in user.text
    user.click("as-a-link")
    assert isinstance(user.shell.dialog, Sharing)


def test_nothing_is_said_to_have_arrived_while_the_hub_is_out_of_reach(rig, user):
    pupil = join(rig, user, Place.CIRCUITS)
    rig.hub.stop()
    rig.hub.stop = lambda: None
    rig.until(lambda: pupil.attendance is Attendance.CUT_OFF)
    user.press("ctrl+u")
    user.click("send-to-class")
    assert "Waiting for the connection" in user.text
    assert "arrived" not in user.text


def test_a_chart_can_be_sent_only_in_a_class_and_once_it_has_runs(rig, user):
    user.shell.go(Place.EXPERIMENT)
    assert actions.SHARE not in user.shell.work_commands()
    pupil = join(rig, user, Place.EXPERIMENT)
    user.press("ctrl+u")
    assert "The chart is empty" in user.text
    assert not user.find("send-to-class").on_click
    user.press("escape")
    user.screen.pose()
    user.press("ctrl+u")
    user.click("send-to-class")
    (sent,) = at_the_teachers(rig, pupil)
    assert display_of_sent(sent).chart.curves == user.screen.bench.chart.curves


@pytest.mark.parametrize("count", [0, 3])
def test_the_dialog_fits_a_phone(rig, phone, count):  # noqa: F811
    pupil = join(rig, phone, Place.CIRCUITS)
    for number in range(count):
        sending.send(pupil, code(f"a = {number}"))
    phone.press("ctrl+u")
    assert bool(phone.find("send-to-class").on_click) == (count == 0)
    assert ("Take one back first" in phone.text) == (count == 3)
    assert faults_of(phone) == []


def test_a_lesson_offers_share_only_at_a_step_with_a_chart(rig, user):
    lesson = syllabus.bundled_lesson("experiments")
    join(rig, user, Place.LEARN)
    has_chart = [isinstance(step.scene, ExperimentScene) for step in lesson.steps]
    for is_offered in (False, True):
        user.app.screens.course_map.begin(lesson, has_chart.index(is_offered))
        assert (actions.SHARE in user.shell.work_commands()) == is_offered
    user.press("ctrl+u")
    assert "The chart is empty" in user.text
