"""Joining a class, coming back to it, and leaving it."""

import socket
from itertools import combinations

import pygame
import pytest

from lifeedu import system
from lifeedu.school.classroom.hub.page import as_hubs_page
from lifeedu.school.classroom.protocol.agenda import Pacing, Spot
from lifeedu.school.classroom.pupil import tickets
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.course import syllabus
from lifeedu.school.homework.assignment import assignments_in, make_assignment
from lifeedu.school.progress import workshop
from lifeedu.school.tasks.base import Feedback
from lifeedu.school.tasks.programming import ProgramAnswer
from lifeedu.screens.address import address_of, follow
from lifeedu.screens.classroom.pupil import silence
from lifeedu.screens.frame.places import Place
from lifeedu.storage.journal import Journal
from lifeedu.storage.pupils import Guest, Pupil
from lifeedu.system.events import Address, Visibility
from tests.school.classroom.rig import answer
from tests.screens.pupil import give

LESSON = syllabus.bundled_lesson("neighbours")
COUNTING = LESSON.steps[3]
AT_COUNTING = Spot(lesson=LESSON.id, step=COUNTING.id)


def fill(user, field, text):
    user.click(field)
    user.press("ctrl+a", "backspace")
    user.send(pygame.TEXTINPUT, text=text)
    user.wait(0)


def ask_to_join(rig, user, name, code=None, address=None):
    rig.user = user
    if not user.find("join"):
        user.click("class/join" if user.find("class/join") else "join-class")
    fill(user, "Address", rig.address.removeprefix("http://") if address is None else address)
    fill(user, "Code", rig.room.code if code is None else code)
    fill(user, "Name", name)
    user.click("join")


def be_seated(rig, user):
    rig.user = user
    rig.until(
        lambda: (pupil := user.shell.membership) and pupil.seated and pupil.seated.seat in rig.room.members
    )
    rig.settle()
    return rig.member(user.shell.membership)


def join(rig, user, name):
    ask_to_join(rig, user, name)
    return be_seated(rig, user)


def read(rig, words):
    rig.until(lambda: words in rig.user.text)


def typed_in(user):
    return [user.find(id).buffer.text for id in ("Address", "Code", "Name")]


def tries_of(journal):
    return [entry.details["answer"] for entry in journal if entry.kind == "tried"]


def as_a_page(monkeypatch, user, site, is_hub, query=""):
    monkeypatch.setattr(system.current(), "site", site)
    monkeypatch.setattr(system.current(), "hub", site if is_hub else "")
    with user.shell.reporting():
        follow(Address(query), user.shell, user.app.screens)
    user.app.photograph()


def test_a_pasted_link_and_a_first_name_are_enough(rig, user):
    user.click("Learn", "join-class")
    user.send(pygame.TEXTINPUT, text=f"Join at {rig.address}?join={rig.room.code}.")
    user.wait(0)
    assert typed_in(user) == [rig.address, rig.room.code, ""]
    user.send(pygame.TEXTINPUT, text="  Ада ")
    user.press("return")
    assert be_seated(rig, user).name == user.shell.store.journal.name == "Ада"
    assert "You are in 9B" in user.text and user.find("class").tip == "Your class, 9B"


@pytest.mark.parametrize("typed", ["123456", "123 456", "１２３４５６", "\u200f١٢٣\u00a0٤٥٦", "१२३-४५६"])  # noqa: RUF001
def test_a_code_may_be_typed_in_any_script(typed):
    assert tickets.code_from(typed) == "123456"


def test_each_refusal_is_put_plainly_and_what_was_typed_is_kept(rig, user, monkeypatch):
    monkeypatch.setattr(silence, "PATIENCE_AT_FIRST", 0)
    rig.room.set_door(False)
    rig.until(lambda: not rig.room.is_door_open)
    code, wrong = rig.room.code, f"{(int(rig.room.code) + 1) % 10**6:06}"
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        silent = f"127.0.0.1:{unused.getsockname()[1]}"
        for address, code_typed, name, words, field in (
            ("", code, "Ada", "Type the address", "Address"),
            ("my class", code, "Ada", "is not an address", "Address"),
            (rig.address, "12345²", "Ada", "The code has 6 digits", "Code"),
            (rig.address, code, " ", "Type your first name", "Name"),
            (rig.address, wrong, "Adda", "No class has that code", "Code"),
            (silent, code, "Ada", f"No class answers at http://{silent}/", "Address"),
            (rig.address, code, "Ada", "closed to new pupils", None),
        ):
            ask_to_join(rig, user, name, code_typed, address)
            read(rig, words)
            assert typed_in(user) == [address, code_typed, name] and user.shell.membership is None
            assert field in (None, user.ui.focus) and user.layout_faults() == []
    store = user.shell.store
    store.list_pupils_afresh()
    assert [each.name for each in store.pupils] == ["Ada"] and store.worker.desk.stay is None
    assert len({ticket.token for ticket in store.worker.desk.tickets.values()}) == 2  # One for each hub.


def test_a_name_in_use_waits_for_the_teacher_and_then_brings_its_work(rig, user):
    rig.room.set_work(LESSON)
    rig.room.tell(spot=AT_COUNTING)
    answer(rig.join("Ada"), LESSON, COUNTING)
    rig.settle()
    for is_yes in (False, True):
        ask_to_join(rig, user, "Ada")
        read(rig, "Ask your teacher to let you in")
        rig.until(lambda: rig.room.knocks)
        assert tries_of(user.shell.store.journal) == []
        rig.room.admit(rig.room.knocks[0], is_yes)
        rig.until(lambda: not rig.room.knocks)
        if not is_yes:
            read(rig, "belongs to someone else")
    be_seated(rig, user)
    assert user.screen.step is COUNTING and user.screen.turn.attempt.revealed


def test_a_restart_leads_back_to_the_step_and_the_answer_with_no_typing(rig, open_app):
    rig.room.set_work(LESSON)
    rig.room.tell(pacing=Pacing.OWN, chosen=(LESSON.id,))
    member = join(rig, user := open_app(), "Ada")
    user.click(f"Chosen {LESSON.id}", "Step 4")
    give(user, COUNTING.task.solution(user.screen.turn.attempt.world))
    user.click("Step 5")
    rig.user = user = open_app()
    user.wait(1)
    assert user.shell.membership is None  # The next at this login may be someone else.
    user.click("home/carry-on")
    assert be_seated(rig, user) is member and user.screen.step is LESSON.steps[4]
    assert len(tries_of(member.journal)) == 1 and len(rig.room.members) == 1


def test_a_class_that_ended_meanwhile_is_tried_once_and_the_next_has_the_same_seat(rig, open_app):
    seat = join(rig, open_app(), "Ada").seat
    rig.user = user = open_app()
    rig.room.end()
    rig.until(lambda: rig.room.refusal)
    user.click("home/carry-on")
    rig.until(lambda: user.shell.store.worker.desk.stay is None)
    assert "The class has ended" in user.text and user.shell.membership is None
    rig.room = rig.open_room(rig.key)
    user.click("join-class")
    assert typed_in(user) == [rig.address, "", "Ada"]
    user.type("Code", rig.room.code)
    assert be_seated(rig, user).seat == seat


def test_a_hub_that_has_gone_is_not_tried_for_ever(rig, open_app, monkeypatch):
    join(rig, open_app(), "Ada")
    rig.user = user = open_app()
    rig.hub.stop()
    monkeypatch.setattr(silence, "PATIENCE_WHEN_BACK", 0)
    user.click("home/carry-on")
    read(rig, "No class answers")
    assert user.shell.membership is None and user.shell.store.worker.desk.stay is None


def test_yesterdays_class_is_not_tried_at_all(rig, open_app):
    join(rig, user := open_app(), "Ada")
    ada = user.shell.store.worker
    ada.change_desk(stay=ada.desk.stay.model_copy(update={"since": ada.desk.stay.since - 20 * 60 * 60}))
    user = open_app()
    user.click("home/carry-on")
    assert user.shell.membership is None


def test_on_a_shared_login_nobody_sends_or_gets_anothers_work(rig, open_app):
    rig.room.set_work(LESSON)
    rig.room.tell(pacing=Pacing.OWN)
    ada = join(rig, user := open_app(), "Ada")
    answer(user.shell.membership, LESSON, COUNTING)
    user.click("who")
    user.type("New name", "Ben Cole")
    user.click("Confirm")
    assert user.shell.membership is None and "has left the class" in user.text
    rig.until(lambda: tries_of(ada.journal) and not ada.is_here)  # Her last answer still went.
    assert typed_in(user)[2] == "Ben"
    ben = join(rig, user, "Ben")
    assert ben is not ada and user.shell.store.journal.name == "Ben Cole"
    assert tries_of(ben.journal) == tries_of(user.shell.store.journal) == []

    ask_to_join(rig, user := open_app(), "ada")
    assert "Is this you?" in user.text and user.shell.membership is None
    user.click("Someone else")
    assert "Another ada has work here" in user.text
    user.click("join", "I am Ada")
    assert be_seated(rig, user) is ada and len(tries_of(user.shell.store.journal)) == 1


def test_a_guest_joins_as_a_new_pupil_without_the_work_that_they_were_looking_at(rig, user):
    rig.room.set_work(LESSON)
    looked_at = Guest(Journal())
    looked_at.journal.give_name("Ada")
    answer(looked_at, LESSON, COUNTING)
    user.shell.change_worker(looked_at)
    user.click("Learn")
    member = join(rig, user, "Ada")
    assert not isinstance(user.shell.store.worker, Guest) and tries_of(member.journal) == []


def test_a_hubs_page_opens_on_the_form_and_its_link_fills_in_the_code(rig, user, monkeypatch):
    as_a_page(monkeypatch, user, rig.address, is_hub=True)
    assert user.ui.focus == "Code" and user.find("Code").buffer.takes_digits and not user.find("Address")
    as_a_page(monkeypatch, user, rig.address, is_hub=True, query=f"join={rig.room.code}")
    assert address_of(user.shell, user.app.screens).query == f"join={rig.room.code}"
    user.send(pygame.TEXTINPUT, text="Ada")
    user.press("return")
    assert be_seated(rig, user).name == "Ada" and address_of(user.shell, user.app.screens).query == ""


def test_a_new_tab_asks_only_whether_it_is_the_same_pupil(rig, open_app, monkeypatch):
    member = join(rig, open_app(), "Ada")
    as_a_page(monkeypatch, user := open_app(), rig.address, is_hub=True)
    user.wait(1)
    assert user.shell.dialog is user.shell.membership is None and user.find("Name").buffer.text == ""
    user.click("Continue as Ada")
    assert be_seated(rig, user) is member


def test_a_tab_that_was_open_all_along_is_no_way_round_a_pause(rig, user):
    rig.room.tell(pacing=Pacing.PAUSE)
    user.click("Explore")
    in_another_tab = Pupil(user.shell.store.folder, user.shell.store.worker.id)
    tickets.take_ticket(in_another_tab, rig.address, rig.room.code, "Ada")
    user.app._handle(Visibility(True))
    assert be_seated(rig, user).name == "Ada" and user.text.startswith("Look up")


def test_a_token_goes_to_no_other_hub(rig, open_app, monkeypatch):
    join(rig, user := open_app(), "Ada")
    ada = user.shell.store.worker
    assert tickets.take_ticket(ada, "http://class.test/", "123456", "Ada").token != (
        tickets.take_ticket(ada, rig.address, rig.room.code, "Ada").token
    )
    as_a_page(monkeypatch, user := open_app(), f"{rig.address}other/", is_hub=True)
    assert not user.find("join/carry-on")
    user.shell.change_worker(user.shell.store.worker)
    user.wait(0)
    assert user.shell.membership is None


@pytest.mark.parametrize("query", ["", "join=123456", "screen=join", "screen=learn"])
def test_a_static_site_has_no_class_to_join(user, monkeypatch, query):
    as_a_page(monkeypatch, user, "https://school.example/life/", is_hub=False, query=query)
    assert user.shell.showing is not Place.JOIN and not (user.find("join-class") or user.find("class"))


@pytest.mark.parametrize("is_teacher", [False, True])
def test_the_way_to_join_fits_beside_set_work_in_large_text(user, is_teacher):
    user.shell.change(text_size=2, is_teacher=is_teacher)
    user.shell.store.journal.give_name("Ada Brook")
    user.app.screens.course_map.show_assignment(make_assignment("Week 1", "", [LESSON.id]))
    answer(user.shell.store, LESSON, COUNTING)
    for place in (Place.LEARN, Place.HOME):
        user.shell.go(place)
        assert user.layout_faults() == []
        row = [
            each
            for each in user.ui.controls
            if each.on_click and each.area.y == user.find("join-class").area.y
        ]
        assert [(one.id, other.id) for one, other in combinations(row, 2) if one.area.meets(other.area)] == []


def test_a_host_that_is_no_name_stays_out_of_the_hubs_page():
    page = b"""<meta name="hub" content="" /><meta content="default-src 'self'; script-src 'self'" />"""
    assert b"default-src 'self' ws://a.test:80 wss://a.test:80;" in as_hubs_page(page, "a.test:80")
    assert as_hubs_page(page, 'a"><script>') == page.replace(b'""', b'"yes"')


def test_a_blip_is_passed_over_and_a_lost_connection_is_told(rig, user, monkeypatch):
    rig.room.set_work(LESSON)
    join(rig, user, "Ada")
    pupil = user.shell.membership
    monkeypatch.setattr(silence, "BLIP", 1000)
    rig.hub.stop()
    rig.until(lambda: pupil.attendance is Attendance.CUT_OFF)
    assert "No connection" not in user.text
    monkeypatch.setattr(silence, "BLIP", 0)
    read(rig, "Your work is kept, and will be sent")
    answer(pupil, LESSON, COUNTING)
    monkeypatch.setattr(silence, "PATIENCE_IN_CLASS", 0)
    read(rig, "The class is out of reach")
    assert "may not have reached your teacher" in user.text and "No connection" not in user.text


def test_the_end_says_that_the_work_arrived_and_offers_it_to_take_home(rig, user):
    rig.room.set_work(LESSON)
    rig.room.tell(spot=AT_COUNTING)
    join(rig, user, "Ada")
    answer(user.shell.membership, LESSON, COUNTING)
    rig.settle()
    rig.room.end()
    read(rig, "The class has ended")
    assert "All your work has reached your teacher" in user.text and user.shell.membership is None
    assert [each.marked_ids for each in assignments_in(user.shell.store.journal)] == [[LESSON.id]]
    user.click("hand-in")
    assert "your answers from 1 lesson" in user.text


def test_work_that_the_class_has_is_not_asked_for_until_there_is_more(rig, user):
    stop = next(stop for stop in workshop.stops() if stop.step.id == "echo")
    rig.room.set_work("echo")
    join(rig, user, "Ada")
    rig.settle()
    scribe = user.shell.progress.at(stop.lesson, stop.step)
    scribe.judged(scribe.tried(right := ProgramAnswer(text="INP\nOUT")), right, Feedback())
    rig.settle()
    rig.room.end()
    read(rig, "The class has ended")
    user.shell.go(Place.HOME)
    user.wait_until(lambda: "Your teacher has it" in user.text)
    user.click("tab/learn", "tab/learn", "Hand in")  # The first click goes back to the class's page.
    assert "for you to keep" in " ".join(user.text.split())
    user.press("escape")
    scribe.tried(ProgramAnswer(text="INP\nOUT\nHLT"))
    user.click("Hand in")
    assert "Send that file to your teacher" in " ".join(user.text.split())
    user.press("escape")
    assert "Ready to hand in" in user.text


def test_leaving_sends_the_last_answer_first_and_being_removed_is_told(rig, user):
    rig.room.set_work(LESSON)
    member = join(rig, user, "Ada")
    user.click("class/leave")
    answer(user.shell.membership, LESSON, COUNTING)
    user.ui.activate("Confirm")
    read(rig, "All your work has reached")
    rig.until(lambda: tries_of(member.journal) and not member.is_here)
    assert "You have left the class" in user.text and user.shell.store.worker.desk.stay is None
    rig.room.remove(join(rig, user, "Ada"))
    read(rig, "Your teacher has removed you")
