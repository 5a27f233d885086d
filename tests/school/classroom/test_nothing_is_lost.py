import errno
import os
import shutil
import stat
import sys
from threading import Event

import pytest

from lifeedu.school.classroom.hub import meeting
from lifeedu.school.classroom.protocol import hub_line
from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.protocol.messages import Reason
from lifeedu.school.classroom.pupil import dispatch
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.course import syllabus
from lifeedu.storage.drafts import Draft, value_of
from tests.school.classroom.wires import arrive, on_disk, restart, vote, votes_of


def test_work_done_with_the_hub_stopped_arrives_once_it_is_back(rig):
    pupil, code = rig.join("Ada"), rig.room.code
    rig.room.tell(pacing=Pacing.PAUSE)
    vote(pupil, "before")
    rig.settle()

    def meanwhile():
        assert (pupil.attendance, pupil.is_all_sent) == (Attendance.CUT_OFF, True)
        vote(pupil, "during")
        assert not pupil.is_all_sent

    restart(rig, meanwhile)
    rig.settle()
    assert (rig.room.code, pupil.agenda.pacing) == (code, Pacing.PAUSE)
    assert votes_of(rig.room, "Ada") == ["before", "during"]


def test_an_answer_whose_acknowledgement_is_lost_counts_once(rig, wifi):
    pupil = arrive(rig, "Ada", wifi.address)
    rig.until(lambda: pupil.seated)
    wifi.swallows_down = True
    vote(pupil, "once")
    rig.until(lambda: votes_of(rig.room, "Ada"))
    assert not pupil.is_all_sent
    wifi.cut()
    rig.until(lambda: pupil.is_all_sent)
    assert (votes_of(rig.room, "Ada"), on_disk(rig).count("once")) == (["once"], 1)


def test_a_reloaded_tab_sends_what_it_had_not_and_an_emptied_one_gets_it_back(rig):
    pupil = rig.join("Ada")
    vote(pupil, "unsent")
    pupil.leave()
    rig.join("Ada", pupil.journal, token=pupil.ticket.token)
    rig.settle()
    emptied = rig.join("Ada", token=pupil.ticket.token)
    assert votes_of(rig.room, "Ada") == ["unsent"]
    assert list(emptied.journal) == list(pupil.journal)


def test_nothing_is_acknowledged_or_shown_until_the_disk_has_it(rig, monkeypatch):
    pupil, other = rig.join("Ada"), rig.join("Bo")
    is_syncing, may_finish, fsync = Event(), Event(), os.fsync

    def slow_once(descriptor):
        if not is_syncing.is_set():
            is_syncing.set()
            may_finish.wait(30)
        fsync(descriptor)

    rig.room.set_door(False)  # Once it is answered, the roll has been saved.
    rig.until(lambda: not rig.room.is_door_open)
    monkeypatch.setattr(os, "fsync", slow_once)
    vote(pupil, 1)
    rig.until(is_syncing.is_set)
    vote(other, 2)
    rig.until(lambda: other.is_all_sent and votes_of(rig.room, "Bo"))
    assert (pupil.is_all_sent, votes_of(rig.room, "Ada")) == (False, [])
    may_finish.set()
    rig.until(lambda: pupil.is_all_sent)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_a_new_files_name_is_on_the_disk_too(rig, monkeypatch):
    pupil, synced = rig.join("Ada"), []
    folder = rig.folder / rig.room.class_id

    def note(descriptor):
        status = os.fstat(descriptor)
        if stat.S_ISDIR(status.st_mode) and any(folder.glob("*.jsonl")):
            synced.append(status.st_ino)

    monkeypatch.setattr(os, "fsync", note)
    vote(pupil, 1)
    rig.until(lambda: pupil.is_all_sent)
    assert folder.stat().st_ino in synced


def test_with_a_full_disk_the_class_goes_on_and_the_work_waits(rig, monkeypatch):
    reports = []
    restart(rig, report=reports.append)
    pupil = rig.join("Ada")
    vote(pupil, 1)
    rig.settle()
    monkeypatch.setattr(dispatch, "_RETRY_SECONDS", 0.02)

    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", fail)
        late = rig.join("Bo")
        vote(pupil, 2), vote(late, 3)
        rig.room.tell(pacing=Pacing.PAUSE)
        rig.until(lambda: pupil.troubles and late.troubles and late.agenda.pacing is Pacing.PAUSE)
        assert (pupil.attendance, pupil.is_all_sent, late.is_all_sent) == (Attendance.IN, False, False)
        assert votes_of(rig.room, "Ada") == [1]
    rig.settle()
    assert (votes_of(rig.room, "Ada"), votes_of(rig.room, "Bo")) == ([1, 2], [3])
    assert [each.cause for each in pupil.troubles] == ["the class cannot save your work just now"]
    assert "disk is full" in str(rig.room.troubles[0])
    assert "No space left" in reports[0] and "Hand in" not in reports[0]
    assert "Bo" in on_disk(rig)


def test_a_class_that_cannot_be_saved_does_not_start(rig, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert rig.open_room("another key" * 4).refusal.reason is Reason.NO_DISK


def _edit(pattern, change):
    def damage(folder):
        [path] = folder.glob(pattern)
        path.write_bytes(change(path.read_bytes()))

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(_edit("*.jsonl", lambda data: data[:-9]), id="a torn line"),
        pytest.param(_edit("*.jsonl", lambda data: data.replace(b'"one"', b"\0\0")), id="a damaged line"),
        pytest.param(lambda folder: next(folder.glob("*.jsonl")).unlink(), id="a lost file"),
        pytest.param(_edit("class.json", lambda data: data[:50]), id="a damaged roll"),
        pytest.param(_edit("class.json", lambda data: data.replace(b'"seats"', b'"x"')), id="a lost seat"),
    ],
)
def test_what_the_hubs_disk_has_lost_is_filled_in_again(rig, damage):
    pupil = rig.join("Ada")
    vote(pupil, "one"), vote(pupil, "two")
    rig.settle()
    restart(rig, lambda: damage(rig.folder / rig.room.class_id))
    vote(pupil, "three")
    rig.until(lambda: pupil.is_all_sent)
    pupil.leave()
    restart(rig)
    assert votes_of(rig.open_room(rig.key), "Ada") == ["one", "two", "three"]


def test_a_seat_that_is_edited_all_day_keeps_a_small_file(rig):
    lesson = syllabus.bundled_lesson("rules")
    rig.room.set_work(lesson)
    pupil = rig.join("Ada")
    subject = "step", lesson.id, lesson.steps[0].id, ""
    draft = Draft(pupil.journal, subject)
    for number in range(30):
        draft.save(f"{number:020000}")
        rig.settle()
    pupil.leave()
    assert len(on_disk(rig)) < 200_000
    restart(rig)
    [member] = rig.open_room(rig.key).members.values()
    assert [value_of(each)[-2:] for each in member.journal] == ["29"]


def test_the_end_of_a_class_waits_for_the_last_answers(rig, monkeypatch):
    monkeypatch.setattr(meeting, "LAST_CALL_SECONDS", 60)
    slow, quick = rig.join("Ada"), rig.join("Bo")
    rig.ends.remove(slow)
    for number in range(4):  # More than may be in flight at once.
        vote(slow, f"{number:060000}")
    rig.room.end()
    vote(quick, "late")
    rig.until(lambda: votes_of(rig.room, "Bo"))
    rig.ends.append(slow)
    rig.until(lambda: rig.room.refusal and slow.refusal)
    assert (rig.room.refusal.reason, slow.refusal.reason) == (Reason.ENDED, Reason.ENDED)
    assert (len(votes_of(rig.room, "Ada")), slow.is_all_sent) == (4, True)


def test_a_tab_that_reads_nothing_does_not_keep_the_class_from_ending(rig, monkeypatch):
    monkeypatch.setattr(meeting, "LAST_CALL_SECONDS", 0.05)
    hidden = rig.join("Ada")
    rig.ends.remove(hidden)
    vote(hidden, "next week")
    rig.room.end()
    rig.until(lambda: rig.room.refusal)
    rig.ends.append(hidden)
    rig.until(lambda: hidden.refusal)
    assert (hidden.refusal.reason, hidden.is_all_sent) == (Reason.ENDED, False)
    rig.room = rig.open_room(rig.key)
    rig.join("Ada", hidden.journal, token=hidden.ticket.token)
    rig.settle()
    assert votes_of(rig.room, "Ada") == ["next week"]


@pytest.mark.parametrize("lost", ["swallows_up", "swallows_down"])
@pytest.mark.parametrize("deletes", [False, True])
def test_a_teacher_who_is_cut_off_as_they_end_the_class_still_ends_it(rig, wifi, lost, deletes):
    room = Room(wifi.address, rig.key, "9B")
    rig.ends.append(room)
    rig.until(lambda: room.is_open)
    rig.room = room
    pupil = rig.join("Ada")
    setattr(wifi, lost, True)
    vote(pupil, "last")
    rig.until(lambda: pupil.is_all_sent)
    room.end(deletes)
    if lost == "swallows_down":
        rig.until(lambda: pupil.refusal)
    wifi.cut()
    rig.until(lambda: room.refusal and pupil.refusal)
    assert (room.refusal.reason, pupil.refusal.reason) == (Reason.ENDED, Reason.ENDED)
    assert ("last" in on_disk(rig)) != deletes
    assert deletes or (votes_of(room, "Ada") == ["last"] and '"code": ""' in on_disk(rig))


def test_a_teacher_who_comes_back_while_a_room_joins_misses_nobody(rig):
    pupils = [arrive(rig, f"Pupil {number}") for number in range(30)]
    for count in (1, 10, 20):
        rig.until(lambda count=count: sum(each.seated is not None for each in pupils) >= count)
        for pupil in pupils:
            vote(pupil, count)
        rig.room = rig.open_room(rig.key)
    rig.until(lambda: len(rig.room.here) == 30 and all(pupil.seated for pupil in pupils))
    rig.settle()
    assert all(list(rig.member(pupil).journal) == list(pupil.journal) for pupil in pupils)


def test_a_hub_whose_class_has_gone_does_not_start_it_again_unasked(rig):
    pupil = rig.join("Ada")
    restart(rig, lambda: shutil.rmtree(rig.folder))
    assert (rig.room.refusal.reason, pupil.refusal.reason, on_disk(rig)) == (Reason.ENDED, Reason.ENDED, "")


def test_a_line_that_goes_silent_is_given_up_and_the_work_is_sent_again(rig, wifi, monkeypatch):
    pupil = arrive(rig, "Ada", wifi.address)
    rig.until(lambda: pupil.seated)
    wifi.swallows_up = wifi.swallows_down = True
    vote(pupil, "again")
    rig.ends.remove(rig.room)
    with monkeypatch.context() as hasty:
        hasty.setattr(hub_line, "_LOST", 0.05)
        rig.until(lambda: pupil.attendance is Attendance.CUT_OFF)
    wifi.cut()
    rig.ends.append(rig.room)
    rig.until(lambda: votes_of(rig.room, "Ada") == ["again"])


def test_an_agenda_that_waited_in_a_hidden_tab_is_given_its_true_age(rig, monkeypatch):
    monkeypatch.setattr(hub_line, "_ASLEEP", 0.5)
    hidden = rig.join("Ada")
    rig.ends.remove(hidden)
    rig.room.tell(pacing=Pacing.PAUSE)
    rig.until(lambda: rig.room.agenda_age > 1)
    rig.ends.append(hidden)
    rig.until(lambda: hidden.agenda.pacing is Pacing.PAUSE)
    rig.until(lambda: abs(hidden.agenda_age - rig.room.agenda_age) < 0.6)
