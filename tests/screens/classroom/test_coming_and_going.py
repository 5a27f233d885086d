"""What each end is shown when a pupil steps out, a line drops, or the class is between two things."""

from lifeedu.school.classroom.protocol.agenda import Pacing
from tests.school.classroom.rig import answer
from tests.screens.classroom.hosting import Host
from tests.screens.classroom.test_joining import AT_COUNTING, COUNTING, LESSON, ask_to_join, join


def test_stepping_out_asks_first_and_the_teacher_sees_that_they_left(rig, user):
    member = join(rig, user, "Ada")
    user.click("settings")
    assert not user.find("settings/is_teacher")
    user.press("escape")
    user.click("who", "guest")
    assert "Leave the class?" in user.text and user.shell.membership
    user.click("Confirm")
    rig.until(lambda: not member.is_connected)
    assert member.has_left


def test_a_lost_connection_moves_nothing(rig, user, monkeypatch):
    join(rig, user, "Ada")
    before = user.find("class/leave").area
    monkeypatch.setattr("lifeedu.screens.classroom.pupil.silence.BLIP", 0)
    rig.hub.stop()
    rig.until(lambda: "No connection" in user.text)
    assert user.find("class/leave").area == before


def test_after_a_followed_lesson_a_pupil_sees_their_result_and_need_send_no_file(rig, user):
    join(rig, user, "Ada")
    rig.room.set_work(LESSON)
    rig.room.tell(spot=AT_COUNTING)
    rig.settle()
    answer(user.shell.membership, LESSON, COUNTING)
    rig.room.tell(spot=None)
    rig.settle()
    assert "You solved 1 of" in user.text.replace("\n", " ")
    user.click("hand-in")
    assert "Your teacher has your class work" in user.text.replace("\n", " ")


def test_a_teacher_hides_names_pauses_on_any_tab_and_moves_on_to_own_pace(rig, user):
    rig.join("Rude")
    rig.teach_in(user)
    user.click("join/names")
    assert "Rude" not in user.text and "1 here" in user.text
    user.press("p")
    assert rig.room.agenda.pacing is Pacing.PAUSE and "Paused" in user.text
    user.click("class/end", "class/go-on", "class/join")
    assert rig.room.agenda.pacing is Pacing.FOLLOW
    user.press("page down", "page up", "page down")
    rig.settle()
    assert rig.room.agenda.spot.lesson == "rules"  # The second lesson.
    user.click("to-class", "class/room", "pace/own", "Confirm")
    assert rig.room.agenda.chosen == ("rules",) and user.find("pace/pause")


def test_a_class_that_was_not_ended_is_offered_on_home_and_learn(open_app, monkeypatch, tmp_path):
    host = Host(open_app, monkeypatch, tmp_path)
    host.user.shell.change(is_teacher=True)
    host.do("start/go")
    code = host.room.code
    host.open_app()
    for tab in ("Learn", "tab/home"):
        host.do(tab)
        assert "Carry on with My class" in host.user.text and not host.user.layout_faults()
    host.do("class/carry-on")
    assert host.room.code == code
    host.end()
    host.do("tab/home")
    assert not host.user.find("class/carry-on")


def test_claiming_anothers_work_under_a_new_name_knocks(rig, user):
    rig.room.set_work(LESSON)
    ann = join(rig, user, "Ann")
    answer(user.shell.membership, LESSON, COUNTING)
    rig.settle()
    user.click("class/leave", "Confirm")
    ask_to_join(rig, user, "Cy")
    user.click("All of it is mine")
    rig.until(lambda: rig.room.knocks and "Ask your teacher" in user.text)
    assert [(each.name, each.own_seat) for each in rig.room.knocks] == [("Cy", ann.seat)]
