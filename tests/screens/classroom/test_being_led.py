"""A pupil goes where the agenda says."""

import pygame
import pytest

from lifeedu import system
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol.agenda import Activity, Pacing, Spot
from lifeedu.school.course import syllabus
from lifeedu.school.progress import workshop
from lifeedu.screens.address import follow
from lifeedu.screens.classroom.activities import KINDS
from lifeedu.screens.classroom.activities.kinds import ActivityKind
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen
from lifeedu.system.abilities import NO_ABILITIES
from lifeedu.system.events import Address, Visibility
from tests.school.classroom.rig import answer
from tests.screens.classroom.test_joining import AT_COUNTING, COUNTING, LESSON, fill, read
from tests.screens.test_upright import SIZES, faults_of


class Game(Screen):
    is_closed = False

    def draw(self, ui, area):
        pass

    def close(self):
        self.is_closed = True


@pytest.fixture
def tell(rig, user):
    rig.room.set_work(LESSON)
    rig.attend_in(user, "Ada")

    def tell(**changes):
        rig.room.tell(**changes)
        rig.settle()

    tell()
    return tell


def offer(monkeypatch, name, make):
    monkeypatch.setitem(KINDS, name, ActivityKind(name, name, "", Game, make))


def test_no_tab_address_or_dialog_keeps_a_follower_from_the_class(tell, user):
    user.click("Settings")
    tell(spot=AT_COUNTING)
    turn = user.screen.turn
    assert user.screen.step is COUNTING and user.shell.dialog is None
    user.click("Explore")
    follow(Address("lesson=rules"), user.shell, user.app.screens)
    assert user.screen.turn is turn and "Stay with the class" in user.text
    user.click("class")
    assert "You are in 9B" in user.text
    user.click("class/back")
    assert user.screen.turn is turn


def test_what_a_follower_was_typing_is_sent_and_a_hand_in_is_waited_for(rig, tell, user, tmp_path):
    (tmp_path / "mine.md").write_text("# Mine\n## Why?\n```toml\n[explain]\nwords = 1\n```\n")
    mine = syllabus.find(str(tmp_path / "mine.md"))
    rig.room.set_work(mine)
    tell(spot=Spot(lesson=mine.id, step=mine.steps[0].id))
    user.click("Answer")
    user.send(pygame.TEXTINPUT, text="Three neigh")
    user.wait(0)
    tell(spot=AT_COUNTING)
    assert any(b"Three neigh" in entry.text for entry in rig.member(user.shell.membership).journal)
    user.click("class", "hand-in")
    tell(spot=Spot(lesson=LESSON.id, step=LESSON.steps[4].id))
    assert "Hand in your work" in user.text
    user.press("escape")
    assert user.screen.step is LESSON.steps[4]
    tell(spot=Spot(lesson=mine.id, step=mine.steps[0].id))
    member = rig.member(user.shell.membership)
    fill(user, "Answer", "Last words")
    rig.room.end()
    read(rig, "All your work has reached your teacher")
    rig.until(lambda: any(b"Last words" in entry.text for entry in member.journal))


def test_a_pause_covers_everything_and_loses_nothing(tell, user, tmp_path):
    tell(pacing=Pacing.OWN)
    user.click("Explore", "attach")
    user.send(pygame.TEXTINPUT, text="My gl")
    user.wait(0)
    dialog, field = user.shell.dialog, user.ui.text_field.buffer
    typed = field.text
    tell(pacing=Pacing.PAUSE)
    user.press("escape", "f1", "tab", "return", "page down")
    user.send(pygame.TEXTINPUT, text="x")
    user.send(pygame.DROPTEXT, text="o!")
    follow(Address("screen=code"), user.shell, user.app.screens)
    user.wait(1)
    assert user.text.startswith("Look up") and not any(each.on_click for each in user.ui.controls)
    tell(pacing=Pacing.OWN)
    user.send(pygame.TEXTINPUT, text="ider")
    user.wait(0)
    assert (user.shell.showing, user.shell.dialog, field.text) == (Place.EXPLORE, dialog, f"{typed}ider")


def test_a_pause_has_a_way_out_only_once_the_connection_is_lost(rig, tell, user, monkeypatch):
    tell(pacing=Pacing.PAUSE)
    monkeypatch.setattr("lifeedu.screens.classroom.pupil.silence.BLIP", 0)
    rig.hub.stop()
    read(rig, "No connection")
    user.click("class/leave")
    assert "You have left the class" in user.text


def test_at_their_own_pace_an_ending_leads_to_the_next_chosen_lesson(rig, tell, user):
    level = workshop.stops()[0]
    rig.room.set_work("rules", level.step.id)
    tell(spot=AT_COUNTING)
    tell(pacing=Pacing.OWN, chosen=(LESSON.id, level.step.id, "no-such-lesson"))
    assert user.screen.step is COUNTING
    user.click("class")
    cards = [each.id for each in user.ui.controls if each.id.startswith("Chosen")]
    assert cards == [f"Chosen {LESSON.id}", f"Chosen {level.lesson.id}"]
    user.click(cards[0], f"Step {len(LESSON.steps)}")
    user.click("Next", "way-on")
    assert user.screen.step is level.step
    for step in filter(lambda step: step.task and step.task.HAS_SOLUTION, LESSON.steps):
        answer(user.shell.membership, LESSON, step)
    answer(user.shell.membership, level.lesson, level.step)
    user.screen.go_to(1)
    user.app.photograph()
    user.click("Back to the class")
    assert "Work at your own pace" in user.text


def test_the_teacher_is_told_the_step_of_set_work_alone_and_when_the_tab_is_hidden(rig, tell, user):
    level = workshop.stops()[0]
    rig.room.set_work(level.step.id)
    member = rig.member(user.shell.membership)
    tell(spot=AT_COUNTING)
    rig.until(lambda: member.spot == AT_COUNTING)
    tell(pacing=Pacing.OWN)
    follow(Address("lesson=rules"), user.shell, user.app.screens)
    rig.until(lambda: member.spot is None)
    follow(Address(f"level={level.step.id}"), user.shell, user.app.screens)
    rig.until(lambda: member.spot == Spot(lesson=level.lesson.id, step=level.step.id))
    user.app._handle(Visibility(False))
    user.app.frame(0)
    rig.user = None  # A hidden tab has that one frame, and no more.
    rig.until(lambda: not member.is_here)


def test_an_activity_takes_over_and_gives_the_lesson_back(tell, user, monkeypatch):
    offer(monkeypatch, "game", lambda *_: Game())
    tell(spot=AT_COUNTING)
    tell(pacing=Pacing.OWN, chosen=(LESSON.id,))
    tell(activity=Activity(kind="game"))
    game = user.screen.page
    user.click("Explore", "class")
    assert user.shell.showing is Place.JOIN and user.find("class/leave")
    user.click("class/back")
    tell(pacing=Pacing.PAUSE)
    tell(pacing=Pacing.OWN)
    assert user.screen.page is game and not user.find("class/leave")
    tell(activity=None)
    assert game.is_closed and user.screen.step is COUNTING


def test_the_gallery_lets_followers_go_and_make_something(tell, user, monkeypatch):
    offer(monkeypatch, "gallery", None)
    tell(spot=AT_COUNTING)
    tell(activity=Activity(kind="gallery"))
    assert user.screen.step is COUNTING and "The gallery is open" in user.text
    user.click("class", "class/make")
    assert user.shell.showing is Place.EXPLORE
    tell(activity=None)
    assert user.screen.step is COUNTING
    tell(pacing=Pacing.OWN)
    user.click("Explore")
    for activity in (Activity(kind="gallery"), None):
        tell(activity=activity)
        assert user.shell.showing is Place.EXPLORE


def test_what_this_version_does_not_know_is_harmless(tell, user, monkeypatch):
    def refuse(*_):
        raise LifeError("bad details")

    offer(monkeypatch, "broken", refuse)
    for spot in (Spot(lesson="none", step="none"), Spot(lesson=LESSON.id, step="none")):
        tell(spot=spot)
        assert "Wait for your teacher" in user.text
    for kind in ("unheard-of", "broken"):
        tell(spot=AT_COUNTING, activity=Activity(kind=kind))
        assert user.screen.step is COUNTING


def test_a_trouble_is_told_and_an_idle_lobby_is_not_drawn_again(tell, user):
    user.shell.membership.troubles.append(LifeError("some of your work is too large"))
    user.wait(0)
    assert "Some of your work is too large." in user.text
    user.wait(10)
    assert not user.app.frame(0.25)


@pytest.mark.parametrize("size", [*SIZES, None])
def test_every_page_fits_a_phone_and_large_text(rig, user, monkeypatch, size):
    if size:
        monkeypatch.setattr(system.current(), "abilities", NO_ABILITIES)
        monkeypatch.setattr(system.current(), "site", rig.address)
        monkeypatch.setattr(system.current(), "hub", rig.address)
        user.resize(size)
    else:
        user.shell.change(text_size=2)
    faults = (lambda: faults_of(user)) if size else user.layout_faults
    user.shell.store.journal.give_name("Maximiliana Wolfeschlegelsteinhausen")
    rig.room = rig.open_room(rig.key[::-1], "Year 9 computing, set 2, on Thursday afternoons")
    rig.room.set_work(LESSON, "rules", "gates")
    found = []
    for place in (Place.HOME, Place.LEARN, Place.EXPLORE, Place.JOIN):
        user.shell.go(place)
        found += faults()
    rig.attend_in(user, user.shell.store.journal.name)
    answer(user.shell.membership, LESSON, COUNTING)
    for agenda in (
        {},
        {"spot": AT_COUNTING},
        {"pacing": Pacing.PAUSE},
        {"pacing": Pacing.OWN, "chosen": ("rules", "gates")},
    ):
        rig.room.tell(**agenda)
        rig.settle()
        found += faults()
    user.click("Explore")
    found += faults()
    rig.room.end()
    read(rig, "The class has ended")
    assert found + faults() == []
