import csv
import socket
import sys
from unittest.mock import patch
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pygame
import pytest
import segno

from lifeedu import system
from lifeedu.core.errors import LifeError
from lifeedu.core.work import finish
from lifeedu.school.classroom import site
from lifeedu.school.classroom.protocol.agenda import Activity, Spot
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.classroom.teacher import hosting
from lifeedu.school.classroom.teacher.room import Member, Room
from lifeedu.school.course import syllabus
from lifeedu.school.progress.records import STEP
from lifeedu.screens.classroom.activities import KINDS
from lifeedu.screens.classroom.teacher.invitation import PATIENCE, Invitation, InvitationExits
from lifeedu.screens.frame.places import Place
from lifeedu.system.abilities import NO_ABILITIES
from tests.screens.classroom.hosting import Host, adapters, is_listening


@pytest.fixture
def host(open_app, monkeypatch, tmp_path):
    host = Host(open_app, monkeypatch, tmp_path)
    yield host
    host.close()


def marks_in(home):
    latest = max(home.glob("teaching/*/marks*.csv"), key=lambda path: len(path.name))
    return {row["Name"]: row["Right"] for row in csv.DictReader(latest.read_text("utf-8-sig").splitlines())}


def toasts(user):
    return " ".join(toast.text for toast in user.shell.notices.toasts)


def test_two_presses_start_a_first_class_and_ending_it_frees_the_port(host, home):
    user = host.user
    user.shell.change(is_teacher=True)
    host.do("tab/learn", "teachers", "Start a class", "start/go")
    [taught] = host.classes
    assert host.room.code in user.text and f"127.0.0.1:{taught.port}" in user.text
    assert taught.key not in user.text + repr(taught)
    assert build_opener(ProxyHandler({})).open(host.room.address).read() == b"the site"
    assert sys.platform == "win32" or (home / "teaching/classes.json").stat().st_mode & 0o077 == 0
    ada = host.join("Ada")
    assert "Ada" in user.text
    host.end()
    host.until(lambda: ada.attendance is Attendance.OUT)
    assert host.room is None and not is_listening(taught.port)
    assert "1 pupil came" in user.text and not host.classes[0].is_unended


def test_the_gradebook_is_never_projected_unasked_and_can_be_had_later(host, home, monkeypatch):
    host.do("start/go")
    host.answer_a_question(host.join("Ada"))
    host.join("Ben")
    host.end()
    host.user.press("page down", "page down")
    host.do("ended/gradebook")
    assert "Ben" not in host.user.text and not list(home.rglob("marks*"))
    host.do("Confirm")
    assert "Marked 1 pupil" in host.user.text and "No answers\nBen" in host.user.text
    assert marks_in(home) == {"Ada": "1", "Ben": ""}
    assert not host.user.shell.store.journal.subjects(STEP)

    host.open_app()
    monkeypatch.delattr(hosting, "Hub")  # It needs no port.
    host.do("start/gradebook")
    assert len(list(home.rglob("marks*.csv"))) == 2 and marks_in(home) == {"Ada": "1", "Ben": ""}


def test_after_a_kill_the_class_carries_on_with_its_code_its_port_and_its_step(host):
    host.do("start/go")
    ada, ben = host.join("Ada"), host.join("Ben")
    host.answer_a_question(ben)
    step = syllabus.bundled_lesson("rules").steps[2]
    host.room.tell(spot=Spot(lesson="rules", step=step.id))
    host.until(lambda: ada.agenda.spot)
    ben.leave()
    before = host.room.code, host.room.address
    host.open_app()
    assert host.room is None and not is_listening(host.classes[0].port)
    host.do("Carry on")
    assert (host.room.code, host.room.address) == before
    host.until(lambda: host.room.here)
    host.do("class/end")
    assert "1 pupil is away" in host.user.text and "Ben" in host.user.text and "Ada" not in host.user.text
    host.do("class/lesson")
    assert host.user.screen.step is step


def test_at_a_later_meeting_one_press_lets_in_all_but_the_doubtful(host):
    host.do("start/go")
    first = [host.join(name) for name in ("Ada", "Ben", "Cy", "Di")]
    host.answer_a_question(first[0])
    host.end()
    host.do("ended/classes", "start/go")
    di = host.join("Di")
    host.do("join/let-in")
    host.until(lambda: di.attendance is Attendance.IN)
    di.look_at(None, is_in_view=False)
    host.until(lambda: not host.room.here)
    ada, ben, *doubtful = [host.join(name) for name in ("Ada", "Ben", "Cy", "Cy", "Di")]
    host.user.press("page down")
    host.until(lambda: ada.seated and ben.seated and len(host.room.knocks) == 3)
    assert list(ada.journal) == list(first[0].journal) != []
    host.do("class/room", "class/knocks")
    assert "2 devices ask" in host.user.text and "connected on another device" in host.user.text
    assert not host.user.find("knocks/all") and not any(each.seated for each in doubtful)
    assert host.user.layout_faults() == []
    one, other, last = host.room.knocks
    host.do(f"knock/{one.id}/yes", f"knock/{other.id}/no", f"knock/{last.id}/no")
    host.until(lambda: Attendance.KNOCKING not in [each.attendance for each in doubtful])
    assert [bool(each.seated) for each in doubtful] == [True, False, False] and not host.user.shell.dialog


def test_a_knock_is_noticed_from_a_lesson_and_covers_none_of_it(host):
    user = host.user
    host.do("start/go")
    host.join("Ada")
    user.press("page down", "page down")
    assert user.shell.showing is Place.LESSON and user.screen.lesson.id == syllabus.course_ids()[0]
    host.join("Ada")
    assert tuple(user.app.photograph()[300, 2]) == user.ui.theme.helped
    assert not user.shell.dialog and not user.shell.notices.toasts


def test_a_click_removes_a_name_but_asks_first_if_work_would_go(host):
    host.do("start/go")
    rude, ada = host.join("Rude"), host.join("Ada")
    host.answer_a_question(ada)
    host.do("Rude")
    host.until(lambda: rude.attendance is Attendance.OUT and len(host.room.members) == 1)
    host.do("Ada")
    assert "The work that Ada has sent" in host.user.text
    host.do("cancel", "join/door")
    host.until(lambda: not host.room.is_door_open)
    assert host.join("Late").attendance is Attendance.OUT and ada.attendance is Attendance.IN


def test_a_port_in_use_has_a_way_on(host, home, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        monkeypatch.setattr(hosting, "USUAL_PORT", port)
        host.do("start/go")
        assert f"Port {port} is in use" in host.user.text
        assert host.classes == [] and not list(home.glob("teaching/*"))
        host.do("Use another port")
        assert host.room.is_open and host.classes[0].port not in (0, port)


def test_a_second_window_cannot_start_or_delete_a_running_class(host, home):
    host.do("start/go")
    [taught] = host.classes
    folder = home / "teaching" / taught.id
    for work in hosting.start_here(taught, folder, home, print, True), hosting.delete_class(taught, folder):
        with pytest.raises(LifeError, match="open in another lifeedu window"):
            finish(work)


def test_the_site_is_built_first_if_there_is_none(host, monkeypatch):
    outcomes = [LifeError("the site was not built"), site.ready_site()]

    def build():
        yield 0.5
        if isinstance(outcome := outcomes.pop(0), LifeError):
            raise outcome
        return outcome

    monkeypatch.setattr(site, "ready_site", lambda: None)
    monkeypatch.setattr(site, "build_site", build)
    host.do("start/go")
    assert "The site was not built" in host.user.text and host.room is None
    host.do("start/go")
    assert host.room.is_open


def test_closing_the_app_asks_first(host):
    user = host.user
    host.do("start/go")
    user.send(pygame.QUIT)
    user.wait(0)
    assert user.shell.running and "is still running" in user.text
    host.do("End it, and close")
    assert not user.shell.running and host.room is None and not host.classes[0].is_unended


@pytest.mark.parametrize("is_on_a_server", [False, True])
def test_deleting_a_class_deletes_its_work_and_its_gradebooks(host, rig, home, tmp_path, is_on_a_server):
    def files_that_name_her():
        return [path for path in tmp_path.rglob("*") if path.is_file() and b"Lovelace" in path.read_bytes()]

    if is_on_a_server:
        host.do("start/server")
        host.user.send(pygame.TEXTINPUT, text=rig.address)
    host.do("start/go")
    assert (host.room.address == rig.address) is is_on_a_server
    host.answer_a_question(host.join("Lovelace"))
    host.end()
    host.do("ended/classes", "start/gradebook")
    assert marks_in(home) == {"Lovelace": "1"}
    host.user.press("escape")
    host.do("start/delete", "cancel")
    assert files_that_name_her()
    host.do("start/delete", "Confirm")
    assert host.classes == [] and files_that_name_her() == []
    assert not list(rig.folder.glob("*/*.jsonl")) and "Start a class" in host.user.text


def test_a_server_must_be_private_and_one_that_is_lost_can_be_left_and_forgotten(host, rig):
    user = host.user
    host.do("start/server")
    with patch.object(system.current(), "connect", side_effect=AssertionError("it tried to connect")):
        user.type("start/address", "http://school.invalid/")
        host.until(lambda: not user.shell.job)
    assert "starts with https://" in user.text
    user.type("start/address", rig.address)
    host.until(lambda: host.room)
    rig.hub.stop()
    host.until(lambda: "The hub is out of reach" in user.text)
    host.do("class/end", "end/leave", "Carry on")
    assert "No lifeedu hub answers" in user.text and host.room is None
    host.do("start/delete", "Confirm")
    assert len(host.classes) == 1
    host.do("Forget it")
    assert host.classes == []


def test_a_class_that_another_window_takes_over_is_put_down(rig, user):
    rig.room.tell(activity=Activity(kind="unheard-of"))
    rig.teach_in(user)
    rig.ends.append(Room(rig.address, rig.key, "9B"))
    rig.until(lambda: user.shell.room is None)
    assert "another window" in toasts(user)


def test_the_likeliest_address_is_chosen_and_a_new_class_needs_a_name_of_its_own(host, monkeypatch):
    user = host.user
    host.do("start/go")
    host.end()
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(docker0="172.17.0.1", wlan0="192.168.1.20"))
    host.do("ended/classes", "start/new")
    assert user.find("start/192.168.1.20").is_on and user.layout_faults() == []
    host.do("start/127.0.0.1")
    for typed, words in (" my  CLASS", "You have a class called"), (" ", "needs a name"):
        user.type("start/name", typed)
        assert words in user.text and host.room is None


def invitation_at(address, rig, user):
    """Show the page as it is for a hub with a network address, though that listens only on loopback."""
    rig.teach_in(user)
    running = user.screen._running
    exits = InvitationExits(lambda: None, lambda: None)
    running.pages["join"] = Invitation(user.shell, rig.room, running.keeper, address, exits)
    user.app.photograph()


def test_when_nobody_joins_it_says_why_and_offers_a_note(rig, user, monkeypatch):
    copied = []
    monkeypatch.setattr(system.current(), "write_clipboard", copied.append)
    user.shell.projector.on = True
    invitation_at("http://192.168.1.20:8023/", rig, user)
    assert "firewall" not in user.text
    user.screen.tick(PATIENCE - 0.1)
    user.wait(0.25)
    assert "firewall" in user.text and user.layout_faults() == []
    user.click("join/note", "note/copy")
    assert "TCP port 8023" in copied[0] and rig.room.code not in copied[0] and rig.key not in copied[0]
    rig.join("Ada")
    rig.until(lambda: "firewall" not in user.text and "Ada" in user.text)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_qr_code_is_black_on_white_with_a_quiet_zone(rig, user, theme):
    user.shell.change(theme=theme)
    invitation_at("http://192.168.1.20:8023/", rig, user)
    link = f"http://192.168.1.20:8023/?join={rig.room.code}"
    wanted = list(segno.make_qr(link, error="L").matrix_iter(border=4))
    pixels = user.app.photograph()
    rows, columns = (pixels == 0).all(axis=2).nonzero()
    size = (rows.max() + 1 - rows.min()) // (len(wanted) - 8)
    top, left, side = (
        rows.min() - 4 * size + size // 2,
        columns.min() - 4 * size + size // 2,
        size * len(wanted),
    )
    seen = pixels[top : top + side : size, left : left + side : size, 0]
    assert size >= 8 and seen.tolist() == [[0 if is_dark else 255 for is_dark in row] for row in wanted]


def test_the_tabs_and_any_number_of_names_fit_a_projector(rig, user):
    user.shell.projector.on = True
    invitation_at("https://apps.a-rather-long-school-name.example/computing/life/", rig, user)
    for number in range(300):
        member = rig.room.members[str(number)] = Member(str(number))
        member.name, member.is_connected = f"Łucja {number}" if number else "W" * 100, True
        if number in (0, 29, 299):
            user.app.photograph()
            assert user.layout_faults() == []
            assert number == 0 or f"Łucja {number}\n" in user.text
            assert (number == 29) is ("Łucja 1\n" in user.text)
    assert all(user.find(f"class/{name}") for name in ("join", "room", "lesson", *KINDS, "end"))
    user.wait(5)
    assert not user.app.frame(0.1)


def test_a_browser_says_that_teaching_needs_the_desktop_app(user, monkeypatch):
    monkeypatch.setattr(system.current(), "abilities", NO_ABILITIES)
    user.shell.go(Place.CLASS)
    user.app.photograph()
    assert "Needs the desktop app" in user.text and "teaching" in user.text
