"""The room: the grid, a pupil's work, the pace, and all of that in the presenter's window."""

from contextlib import closing

import pygame
import pytest

from lifeedu.school.classroom.protocol.agenda import Pacing, Spot
from lifeedu.school.classroom.pupil.membership import Attendance
from lifeedu.school.classroom.teacher.pace import set_own_pace
from lifeedu.school.course import syllabus
from lifeedu.school.progress.standing import Standing
from lifeedu.school.tasks.coding import CodeAnswer
from lifeedu.screens.classroom.teacher.room import order
from lifeedu.screens.classroom.teacher.room.page import RoomPage
from lifeedu.screens.frame.places import Place
from tests.school.classroom.rig import answer
from tests.school.classroom.seats import miss, scribe, seat, step_of
from tests.screens.test_presenter import AtTheLaptop

RULES = syllabus.bundled_lesson("rules")
BIRTHS = step_of(RULES, "find-the-births")
LONG_NAMES = "Bartholomew Featherstonehaugh-Smythe the Third", "李小龙", "محمد علي"


def open_room(rig, user, *parts):
    user.shell.change(motion=False, is_teacher=True)
    if parts:
        set_own_pace(rig.room, parts)
    rig.teach_in(user)
    user.screen.show_page("room")
    show(rig)
    assert isinstance(user.screen.page, RoomPage)
    return user.screen.page.view


def show(rig):
    """Have the window catch up with members who were put straight into the room."""
    rig.room.revision += 1
    rig.user.send(pygame.WINDOWEXPOSED)
    rig.user.wait(0)
    rig.until(lambda: not rig.room.verdicts.is_busy)
    rig.user.wait(0)


def names(view):
    return [row.name for row in view.rows]


def click_name(user, member):
    area, scale = user.find(f"seat/{member.seat}").area, user.ui.canvas.scale
    user.drag_pixels((round((area.x + 60) * scale), round(area.centre[1] * scale)))


def rows_in_view(user):
    rows = (control for control in user.ui.controls if control.id.startswith("seat/"))
    return sum(control.reachable.height > control.area.height - 1 for control in rows)


def test_an_answer_reaches_the_grid_and_an_idle_room_is_not_drawn(rig, user):
    view = open_room(rig, user, RULES)
    assert "Nobody has joined yet" in user.text
    ada = rig.join("Ada")
    answer(ada, RULES, BIRTHS)
    rig.until(lambda: view.rows and Standing.FIRST_TIME in view.rows[0].standings)
    rig.settle()
    assert "Ada" in user.text and not user.app.frame(0.1)


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_thirty_pupils_fit_and_three_hundred_scroll(rig, open_app, size):
    user = open_app(size)
    for name in (*LONG_NAMES, *(f"Pupil {number}" for number in range(27))):
        seat(rig.room, name, RULES, BIRTHS)
    open_room(rig, user)
    for parts in (["rules"], ["rules", "colours", "guns", "not", "nand"]):
        set_own_pace(rig.room, parts)
        for user.shell.projector.on in (True, False):
            show(rig)
            assert rows_in_view(user) == 30 and not user.layout_faults()
    for number in range(270):
        last = seat(rig.room, f"Pupil z{number:03}", RULES, BIRTHS)
    show(rig)
    assert not user.find(f"seat/{last.seat}") and not user.layout_faults()
    user.wheel("room/grid", -1000)
    assert last.name in user.text


def test_the_stuck_come_first_but_never_from_under_the_pointer(rig, user, monkeypatch):
    monkeypatch.setattr(order, "_AT_REST", 1000)
    _, bo, cy = (seat(rig.room, name, RULES, BIRTHS) for name in ("Ada", "Bo", "Cy"))
    view = open_room(rig, user, RULES)
    user.point(f"seat/{bo.seat}")
    miss(cy, RULES, BIRTHS, 3)
    seat(rig.room, "Abe", RULES, BIRTHS)
    show(rig)
    assert names(view) == ["Ada", "Bo", "Cy", "Abe"] and "1 stuck: Cy" in user.text
    monkeypatch.setattr(order, "_AT_REST", 0)
    user.wait(0)
    assert names(view) == ["Cy", "Bo", "Abe", "Ada"]
    user.point("pace/pause")
    assert names(view) == ["Cy", "Abe", "Ada", "Bo"]


def test_a_projector_shows_no_name_until_asked_and_forgets_that_it_was(rig, user):
    zara = seat(rig.room, "Zara", RULES, BIRTHS)
    miss(zara, RULES, BIRTHS, 3)
    user.shell.projector.on = True
    open_room(rig, user, RULES)

    def is_named():
        return "Zara" in user.text + "".join(control.label + control.tip for control in user.ui.controls)

    assert "1 stuck" in user.text and not is_named()
    click_name(user, zara)
    assert "What went wrong" in user.text and not is_named()
    user.click("room/names")
    assert is_named()
    user.shell.go(Place.LEARN)
    user.shell.go(Place.CLASS)
    user.screen.show_page("room")
    show(rig)
    assert not is_named()


def test_a_click_shows_the_work_and_keeps_up_with_it(rig, user):
    ada = seat(rig.room, "Ada", RULES, BIRTHS)
    miss(ada, RULES, BIRTHS)
    view = open_room(rig, user, RULES)
    click_name(user, ada)
    assert view.pupil.work.board.wrong == {(0, 0)} and "Picked wrong cells" in user.text
    answer(ada, RULES, BIRTHS)
    show(rig)
    assert not view.pupil.work.board.wrong and "Solved with help" in user.text
    user.press("right")
    assert "Be the computer" in user.text and "No answer has come yet" in user.text
    user.press("escape")
    assert view.pupil is None


def test_every_kind_of_answer_can_be_looked_at(rig, user):
    lessons = [*map(syllabus.bundled_lesson, syllabus.course_ids()), *syllabus.workshop()]
    kinds = {step.task.NAME: (each, step) for each in lessons for step in each.steps if step.task}
    ada = seat(rig.room, "Ada")
    view = open_room(rig, user, *{lesson.id: lesson for lesson, _ in kinds.values()}.values())
    for name, (lesson, step) in kinds.items():
        scribe(ada, lesson, step).drafted(step.task.solution(step.scene.world))
        ada.spot = Spot(lesson=lesson.id, step=step.id)
        show(rig)
        click_name(user, ada)
        with closing(view):
            assert "Their work, not yet checked" in user.text and not user.layout_faults(), name
            assert view.pupil.work.piece or not step.task.KEEPS_DRAFTS, name


def test_code_is_shown_and_never_run(rig, user, tmp_path):
    lesson = syllabus.bundled_lesson("code-life")
    step = step_of(lesson, "count-the-neighbours")
    ada = seat(rig.room, "Ada", lesson, step)
    code = CodeAnswer(text=f"my_own_name = 1\nopen({str(tmp_path / 'ran')!r}, 'w')")
    scribe(ada, lesson, step).tried(code)
    open_room(rig, user, lesson)
    click_name(user, ada)
    assert "my_own_name = 1" in user.text and not (tmp_path / "ran").exists()


def test_each_pace_is_one_press_once_it_has_lessons(rig, user):
    ada = rig.join("Ada")
    open_room(rig, user)
    user.click("pace/own")
    assert rig.room.agenda.pacing is Pacing.FOLLOW and not user.layout_faults()
    user.click("hour/6", "Confirm")
    rig.settle()
    assert (ada.agenda.pacing, ada.agenda.chosen) == (Pacing.OWN, ("gates", "workshop-gliders"))
    user.click("pace/follow")
    assert not user.layout_faults()
    user.click("lessons/rules")
    assert user.screen.lesson is RULES and RULES in rig.room.lessons
    rig.until(lambda: ada.agenda.spot == Spot(lesson=RULES.id, step=RULES.steps[0].id))
    user.shell.go(Place.CLASS)
    user.screen.show_page("room")
    show(rig)
    for press, pacing in (("own", "own"), ("pause", "pause"), ("follow", "follow"), ("pause", "pause")):
        user.click(f"pace/{press}")
        assert rig.room.agenda.pacing == pacing and not user.shell.dialog
    user.click("Go on")
    rig.settle()
    assert ada.agenda.pacing is Pacing.FOLLOW
    user.press("page down")
    assert user.screen.step is RULES.steps[0]


def test_more_lessons_than_fit_are_on_pages(rig, user):
    seat(rig.room, "Ada")
    ids = syllabus.course_ids()[:8]
    view = open_room(rig, user, *ids)
    seen = list(view.steps)
    while user.find("room/right").on_click:
        user.click("room/right")
        seen += view.steps
    assert len(seen) > len(view.steps)
    assert [each.step for each in seen] == [step for id in ids for step in syllabus.bundled_lesson(id).steps]


def test_removing_is_confirmed(rig, user):
    ada = rig.join("Ada")
    view = open_room(rig, user, RULES)
    click_name(user, rig.member(ada))
    user.click("pupil/remove")
    assert "deletes all their work" in user.text and not user.layout_faults()
    user.click("Cancel")
    rig.room.tell(pacing=Pacing.PAUSE)  # Once the hub has passed this on, it has heard any removal.
    rig.settle()
    assert ada.attendance is Attendance.IN
    user.click("pupil/remove", "pupil/confirm")
    rig.until(lambda: ada.attendance is Attendance.OUT and view.pupil is None)
    assert "Nobody has joined yet" in user.text


def test_the_presenter_s_window_has_the_names_the_work_and_the_pace(rig, user):
    ada, _ = rig.join("Ada"), rig.join("Bo")
    open_room(rig, user, RULES)
    user.click("Presenter")
    laptop = AtTheLaptop(user)
    ada.look_at(Spot(lesson=RULES.id, step=BIRTHS.id))
    miss(ada, RULES, BIRTHS, 3)
    rig.until(lambda: "1 stuck: Ada" in laptop.text)
    rig.settle()
    assert "Ada" not in user.text and not laptop.layout_faults()
    click_name(laptop, rig.member(ada))
    assert "Picked wrong cells" in laptop.text
    laptop.click("pupil/rename")
    laptop.type("pupil/name", "bo")
    assert "has a bo already" in laptop.text and "already" not in user.text
    laptop.press("n", "b")  # These are letters of a name, and no shortcuts.
    laptop.type("pupil/name", "Anna")
    rig.until(lambda: ada.seated.name == "Anna" and "Anna" in laptop.text)
    assert not user.shell.projector.blank
    laptop.click("pace/pause", "pace/lessons")
    assert rig.room.agenda.pacing is Pacing.PAUSE and "What will the class work on?" in user.text


def test_a_knock_is_answered_above_the_notes_and_the_window_outlasts_the_class(rig, user):
    rig.join("Ada")
    open_room(rig, user)
    user.press("n")
    laptop = AtTheLaptop(user)
    user.app.screens.course_map.begin(RULES, 0)
    user.wait(0)
    laptop.click("tab/notes")
    for label, attendance in (("Refuse", Attendance.OUT), ("Let in", Attendance.IN)):
        twin = rig.join("Ada")
        rig.until(lambda: "connected on another device" in laptop.text)
        assert "The class reads" in laptop.text and not laptop.layout_faults()
        laptop.click(label)
        rig.until(lambda: twin.attendance is attendance and not rig.room.knocks)  # noqa: B023
    user.shell.room = None
    user.wait(0)
    assert "The class reads" in laptop.text and not laptop.find("pace/pause")


def test_with_no_lesson_the_window_closes_with_the_class(rig, user):
    open_room(rig, user)
    user.press("n")
    user.shell.room = None
    user.shell.go(Place.LEARN)
    user.wait(0)
    assert user.app.screens.presenter.console is None and not user.shell.has_presenter


def test_nonsense_in_a_journal_is_never_solved_and_can_be_looked_at(rig, user):
    lessons = list(map(syllabus.bundled_lesson, ("colours", "unit-rules", "gates")))
    sly = seat(rig.room, "Sly")
    view = open_room(rig, user, *lessons)
    junk = {"cells": [[10**9, 0]], "design": 7, "text": ["("], "colours": [[[99, 99], 1]], "number": "x"}
    for lesson, step in ((each, step) for each in lessons for step in each.steps if step.task):
        writer = scribe(sly, lesson, step)
        for name in junk:
            for kind in ("tried", "practised"):
                tried = sly.journal.record(
                    kind, writer.subject, answer={name: junk[name]}, topic=step.practice
                )
                sly.journal.record("passed", writer.subject, of=tried.id, score=-1)
        writer.draft.save({"colours": junk["colours"]} if step.task.NAME == "colour" else junk)
        sly.spot = Spot(lesson=lesson.id, step=step.id)
        show(rig)
        click_name(user, sly)
        with closing(view):
            assert "Solved" not in user.text and step.title in user.text
