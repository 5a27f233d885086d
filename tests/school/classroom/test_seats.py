import os
import re
import time
from pathlib import Path
from threading import Event

import pytest

from lifeedu.core import limits
from lifeedu.school.classroom.hub import admissions, switchboard
from lifeedu.school.classroom.protocol.agenda import Pacing, Spot
from lifeedu.school.classroom.protocol.messages import Reason, Refusal
from lifeedu.school.classroom.protocol.wording import error_for
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import questions
from lifeedu.storage.drafts import put
from lifeedu.storage.journal import Journal
from tests.school.classroom.rig import answer
from tests.school.classroom.wires import BareClient, arrive, on_disk, restart, vote, votes_of


def words(end):
    return str(error_for(end.refusal))


def test_a_device_sends_only_set_work_and_contributions_to_this_class(rig):
    lesson, unset = syllabus.bundled_lesson("rules"), syllabus.bundled_lesson("gates")
    journal = Journal()
    journal.give_name("Ada PRIVATE")
    for subject in (("code", "life"), ("attachment", "1"), ("class", "another", "votes")):
        put(journal, subject, "PRIVATE")
    put(journal, ("step", unset.id, unset.steps[0].id, ""), "PRIVATE")
    put(journal, ("step", lesson.id, "a-step-that-was-not-set", ""), "PRIVATE")
    pupil = rig.join("Ada", journal)
    step = questions(lesson)[0]
    answer(pupil, lesson, step)
    vote(pupil, "mine")
    rig.settle()
    assert [entry.kind for entry in rig.member(pupil).journal] == ["contributed"]
    rig.room.set_work(lesson)
    rig.settle()
    assert rig.member(pupil).records.of(lesson, step).is_answered
    assert "mine" in on_disk(rig) and "PRIVATE" not in on_disk(rig)


def test_a_pupil_can_neither_read_nor_add_to_anothers_work(rig):
    ada = rig.join("Ada")
    vote(ada, "secret")
    rig.settle()
    mal = BareClient(rig).greet()
    mal.hear("seated")
    line = [9, "w", 0, "contributed", ["class", rig.room.class_id, "votes"], {"says": "forged"}]
    mal.send(type="entries", batch=1, seat=ada.seated.seat, lines=[line])
    vote(ada, "secret too")
    rig.until(lambda: votes_of(rig.room, "Mal") and ada.is_all_sent)
    mal.send(type="removing", seat=ada.seated.seat)
    assert mal.hear("refusal")["reason"] == Reason.NOT_UNDERSTOOD
    rig.settle()
    assert votes_of(rig.room, "Ada") == ["secret", "secret too"]
    assert not re.search(f"secret|Ada|{ada.seated.seat}", str(mal.heard))


def test_a_knock_hears_nothing_adds_nothing_and_can_be_turned_away(rig):
    ada = rig.join("Ada")
    vote(ada, "secret")
    mal = BareClient(rig).greet(" ADA\u200b")
    mal.send(type="entries", lines=[[9, "w", 0, "contributed", ["class", rig.room.class_id, "votes"], {}]])
    mal.send(type="ping")
    mal.hear("ping")
    rig.room.tell(pacing=Pacing.PAUSE)
    rig.settle()
    rig.until(lambda: rig.room.knocks)
    rig.room.admit(rig.room.knocks[0], is_yes=False)
    assert mal.hear("refusal")["reason"] == Reason.NAME_IN_USE
    rig.until(lambda: not rig.room.knocks)
    assert [each["type"] for each in mal.heard] == ["knocking", "ping", "refusal"]
    assert len(list(rig.member(ada).journal)) == 1


def test_of_two_who_give_one_name_at_once_one_knocks_and_a_rename_seats_them(rig):
    sams = [arrive(rig, "Sam"), arrive(rig, "sam")]
    rig.until(lambda: rig.room.knocks)
    member = rig.room.members[rig.room.knocks[0].seat]
    rig.until(lambda: {each.attendance for each in sams} == {Attendance.IN, Attendance.KNOCKING})
    rig.room.rename(member, "Sam B")
    rig.until(lambda: {each.seated and each.seated.name.lower() for each in sams} == {"sam b", "sam"})
    assert len({each.seated.seat for each in sams}) == 2
    rig.until(lambda: not rig.room.knocks)


def test_one_yes_serves_two_tabs_and_a_second_answer_changes_nothing(rig):
    rig.join("Ada")
    tab = rig.join("Ada")
    bare = BareClient(rig).greet("Ada", token=tab.ticket.token)
    bare.hear("knocking")
    rig.until(lambda: rig.room.knocks)
    [knock] = rig.room.knocks
    for is_yes in (True, True, False):
        rig.room.admit(knock, is_yes)
    rig.room.tell(pacing=Pacing.PAUSE)
    bare.hear("telling", 2)
    rig.settle()
    assert (tab.attendance, len(bare.has_heard("seated")), rig.room.knocks) == (Attendance.IN, 1, [])


def test_a_seat_has_only_so_many_devices(rig):
    first = rig.join("Ada")
    others = [rig.join("Ada", token=first.ticket.token) for _ in range(admissions.MOST_DEVICES)]
    rig.until(lambda: first.refusal)
    vote(others[0], "shared")
    rig.until(lambda: all(list(each.journal) for each in others))
    assert first.refusal.reason is Reason.TAKEN_OVER


def test_the_teacher_sees_who_is_here_and_where(rig):
    pupil = rig.join("Ada")
    member, spot = rig.member(pupil), Spot(lesson="rules", step="one")
    pupil.look_at(spot)
    rig.until(lambda: member.spot == spot and member.is_here)
    pupil.look_at(spot, is_in_view=False)
    rig.until(lambda: not member.is_here)
    pupil.look_at(spot)
    rig.until(lambda: member.is_here)
    pupil.leave()
    rig.until(lambda: not member.is_here)


def test_a_closed_door_and_a_full_class_keep_out_only_newcomers(rig, monkeypatch):
    ada = rig.join("Ada")
    with monkeypatch.context() as small:
        small.setattr(limits, "SEATS", 1)
        assert "the class is full" in words(rig.join("Bo"))
    rig.room.set_door(False)
    rig.until(lambda: not rig.room.is_door_open)
    restart(rig)
    assert "ask your teacher to open the door" in words(rig.join("Bo"))
    assert ada.attendance is Attendance.IN


def test_a_pupil_who_is_removed_in_mid_save_leaves_nothing_and_must_knock(rig, monkeypatch):
    pupil, knocker = rig.join("Rude"), rig.join("Rude")
    rig.room.set_door(False)  # Once it is answered, the roll has been saved.
    rig.until(lambda: not rig.room.is_door_open)
    is_syncing, may_finish = Event(), Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: (is_syncing.set(), may_finish.wait(30)))
    vote(pupil, "rude words")
    rig.until(is_syncing.is_set)
    rig.room.remove(rig.member(pupil))
    rig.until(lambda: pupil.refusal)
    may_finish.set()
    rig.until(lambda: not rig.room.members and knocker.refusal)
    assert (pupil.is_all_sent, rig.room.knocks, "rude" in on_disk(rig).lower()) == (False, [], False)
    restart(rig)
    refused = rig.join("Kind", token=pupil.ticket.token)
    assert answer_the_knock(rig, refused, False).was_removed and "not let you in" in words(refused)
    back = rig.join("Kind", token=pupil.ticket.token)
    answer_the_knock(rig, back, True)
    assert rig.member(back).name == "Kind"


def answer_the_knock(rig, pupil, is_yes):
    assert pupil.attendance is Attendance.KNOCKING
    rig.until(lambda: rig.room.knocks)
    [knock] = rig.room.knocks
    rig.room.admit(knock, is_yes)
    rig.until(lambda: (pupil.seated or pupil.refusal) and not rig.room.knocks)
    return knock


def test_a_device_knocks_under_another_name_but_not_after_a_rename(rig):
    ann, bo = rig.join("Ann"), rig.join("Bo")
    token, seat = ann.ticket.token, ann.seated.seat
    rig.room.rename(rig.member(ann), "Ann B")
    rig.until(lambda: ann.seated.name == "Ann B")
    assert [rig.join(name, token=token).seated.seat for name in ("ann", "Ann B")] == [seat, seat]
    knock = answer_the_knock(rig, rig.join("Cy", token=token), True)
    assert (knock.name, knock.seat, knock.own_seat) == ("Cy", seat, seat)
    assert rig.join("Cy", token=token).seated.seat == seat
    knock = answer_the_knock(rig, moved := rig.join("Bo", token=token), True)
    assert (knock.own_seat, moved.seated.seat) == (seat, bo.seated.seat)
    assert rig.join("Ann B", token=token).attendance is Attendance.KNOCKING


def test_a_name_that_looks_like_another_knocks(rig):
    rig.join("Ann")
    for name in ("\u0410nn", "\u0391\u039d\u039d", "\uff21nn", "An\u200dn\u3164"):
        assert rig.join(name).attendance is Attendance.KNOCKING, ascii(name)
    assert rig.join("Änn").seated and rig.join("Anna").seated


@pytest.mark.parametrize("name", ["../../x", "CON", "<b>a</b>", "a\\b:c\0d", "=1+1", "李 \ud800", "{0}%s"])
def test_a_name_is_never_a_files_name(rig, tmp_path, name):
    pupil = rig.join(name)
    vote(pupil, 1)
    rig.settle()
    assert rig.member(pupil).name == name.replace("\0", " ").replace("\ud800", "?")
    made = {path.name for path in tmp_path.rglob("*") if rig.folder in path.parents}
    usual = {rig.room.class_id, "class.json", "class-spare.json", f"{pupil.seated.seat}.jsonl"}
    assert {name for name in made if not name.endswith((".part", ".lock"))} == usual


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 101, "x" * 5000])
def test_a_name_that_is_none_gets_a_plain_message(rig, name):
    assert words(rig.join(name)) == "a name has from 1 to 100 letters"


def test_another_version_gets_a_plain_message(rig):
    refusal = Refusal(**BareClient(rig).greet(version="0.0.1").hear("refusal"))
    assert refusal.reason is Reason.OTHER_VERSION
    assert "the class uses lifeedu 9.9" in str(error_for(refusal.model_copy(update={"version": "9.9"})))


def test_every_refusal_has_words():
    assert len({str(error_for(Refusal(reason=reason))) for reason in Reason}) == len(Reason)


def test_one_teacher_cannot_see_or_lead_anothers_class(rig):
    ada = rig.join("Ada")
    vote(ada, "secret")
    rig.settle()
    other = rig.open_room("another key" * 4, "7C")
    other.remove(rig.member(ada))
    other.tell(pacing=Pacing.PAUSE)
    bo = rig.join("Bo", code=other.code, token=ada.ticket.token)
    rig.until(lambda: other.members and bo.agenda.pacing is Pacing.PAUSE)
    assert ([member.name for member in other.members.values()], list(bo.journal)) == (["Bo"], [])
    other.end(deletes=True)
    rig.until(lambda: other.refusal)
    assert (ada.attendance, ada.agenda.pacing) == (Attendance.IN, Pacing.FOLLOW)
    assert "secret" in on_disk(rig)
    assert rig.key not in on_disk(rig) and ada.ticket.token not in on_disk(rig)
    thief = rig.open_room(ada.seated.class_id)  # It is what a pupil knows of the key.
    assert thief.members == {}


def test_a_teachers_own_hub_opens_no_other_class_and_a_server_only_so_many(rig, monkeypatch):
    with monkeypatch.context() as small:
        small.setattr(limits, "CLASSES", 1)
        assert rig.open_room("another key" * 4).refusal.reason is Reason.NO_MORE_CLASSES
    restart(rig, only_key=rig.key)
    assert rig.open_room("another key" * 4).refusal.reason is Reason.NO_MORE_CLASSES


def test_a_code_ends_with_its_class_but_the_work_stays(rig):
    pupil, old_code = rig.join("Ada"), rig.room.code
    vote(pupil, "kept")
    rig.room.end()
    rig.until(lambda: rig.room.refusal)
    restart(rig)
    assert words(rig.join("Bo")) == "no class has that code; check it against the projector"
    rig.room = rig.open_room(rig.key)
    assert votes_of(rig.room, "Ada") == ["kept"]
    assert rig.join("Ada", code=old_code, token=pupil.ticket.token).refusal.reason is Reason.WRONG_CODE


def test_a_class_whose_teacher_has_gone_home_ends_by_itself(rig, monkeypatch):
    pupil = rig.join("Ada")
    rig.room.close()
    monkeypatch.setattr(switchboard, "ABANDONED_SECONDS", -1)
    deadline = time.monotonic() + 30
    while not rig.join("Ada").refusal:  # The hub may not yet have seen the teacher go.
        assert time.monotonic() < deadline
    rig.until(lambda: pupil.refusal)
    assert pupil.refusal.reason is Reason.ENDED


def test_deleting_a_class_deletes_all_of_it_even_while_pupils_work_and_join(rig):
    pupils = [rig.join(f"Pupil {number}") for number in range(5)]
    for pupil in pupils:
        vote(pupil, "work")
    pupils += [arrive(rig, f"Late {number}") for number in range(10)]
    rig.until(lambda: any(pupil.is_all_sent for pupil in pupils))
    rig.room.end(deletes=True)
    rig.until(lambda: all(end.refusal for end in rig.ends))
    rig.hub.stop()
    assert (rig.room.refusal.reason, list(rig.folder.iterdir())) == (Reason.ENDED, [])


def test_a_deletion_that_fails_says_so_and_one_that_was_cut_short_is_finished(rig, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    rig.join("Ada")
    with monkeypatch.context() as held_open:
        held_open.setattr(Path, "rename", refuse)
        rig.room.end(deletes=True)
        rig.until(lambda: rig.room.refusal)
    assert "could not be deleted" in words(rig.room) and "Ada" in on_disk(rig)
    folder = rig.folder / rig.room.class_id
    restart(rig, lambda: folder.rename(folder.with_suffix(".deleted")))
    assert on_disk(rig) == ""
