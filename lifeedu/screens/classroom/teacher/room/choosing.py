"""Choosing what a class works on: one lesson to follow, or several to take at their own pace."""

from functools import partial
from pathlib import Path

from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.teacher.pace import lessons_at, set_own_pace
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import is_bundled, workshop_files
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.presets import Hour, hours
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.teach.lesson_lists import labelled_lessons
from lifeedu.screens.teach.work_picker import WorkPicker
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import Kind, button, list_row, segments

PACES = {Pacing.FOLLOW: "Follow me", Pacing.OWN: "Own pace"}
_ABOUT = {
    Pacing.FOLLOW: "Choose one lesson. It opens here, and every pupil follows.",
    Pacing.OWN: "Tick the lessons and levels that pupils may work in.",
}
_LIST_ROW = 48


def choose_lessons(shell: Shell, room: Room, course_map: CourseMap, pacing: Pacing | None = None) -> None:
    """Ask the teacher what the class is to work on. The dialog starts at this pacing, or at the class's."""
    if shell.projector.blank:
        shell.projector.toggle_blank()
    shell.show_dialog(ChoosingLessons(shell, room, course_map, pacing or room.agenda.working_pace))


class ChoosingLessons(Dialog):
    """A dialog in which a teacher chooses the class's lessons. Nothing changes until they have chosen."""

    def __init__(self, shell: Shell, room: Room, course_map: CourseMap, pacing: Pacing) -> None:
        self._shell = shell
        self._room = room
        self._map = course_map
        self._pacing = pacing
        self._to_follow = labelled_lessons(shell)
        self._to_follow += ((f"Workshop: {lesson.title}", lesson) for lesson in syllabus.workshop())
        self._scroller = Scroller("lessons")
        self._picker = WorkPicker(shell, self, has_tour=True)
        for lesson in lessons_at(room, Pacing.OWN) or lessons_at(room, Pacing.FOLLOW):
            is_levels = lesson.id in workshop_files()
            self._picker.tick([step.id for step in lesson.steps] if is_levels else [lesson.id])
        self._picker.refresh()

    def commands(self) -> Commands:
        """Let a clicker's buttons close it, since a clicker has no Esc."""
        return dict.fromkeys((actions.NEXT, actions.PREVIOUS), partial(self._shell.show_dialog, None))

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "What will the class work on?", 1180, 1000)
        row = Space(space.top(ROW, gap=12), gap=16)
        segments(ui, row.left, PACES, self._pacing, self._switch, id="choose")
        ui.canvas.text(_ABOUT[self._pacing], row.rest, CONTROL, ui.theme.muted)
        if self._pacing is Pacing.FOLLOW:
            self._draw_list(ui, space.rest)
            return
        footer = Space(space.bottom(ROW, gap=12))
        self._draw_hours(ui, Space(space.top(_LIST_ROW, gap=12)))
        self._picker.draw(ui, space.rest)
        start = self._set_to_work if self._picker.marked else None
        button(ui, footer.right, "Set them to work", start, kind="primary", id="Confirm")
        ui.canvas.text(self._picker.summary, footer.rest, SMALL, ui.theme.muted, may_cut=True)

    def _draw_list(self, ui: Ui, area: Area) -> None:
        with self._scroller.column(ui, area) as column:
            places = (place for _ in self._to_follow for place in column.top(_LIST_ROW, gap=2).columns(2))
            for (label, lesson), place in zip(self._to_follow, places, strict=False):
                list_row(ui, place, label, "projector", partial(self._follow, lesson), f"lessons/{lesson.id}")
            ask = partial(self._shell.ask_for_file, "Open a lesson of your own", self._follow_file)
            list_row(ui, column.top(_LIST_ROW), "Open a lesson file…", "folder", ask, "lessons-file")

    def _draw_hours(self, ui: Ui, row: Space) -> None:
        words = "An hour of the unit plan:"
        ui.canvas.text(words, row.left(ui.canvas.width_of(words, CONTROL), gap=16), CONTROL, ui.theme.muted)
        for number, (hour, place) in enumerate(zip(hours(), row.rest.columns(len(hours())), strict=True), 1):
            kind: Kind = "chosen" if self._picker.marked == [*hour.together, *hour.marked] else "plain"
            tick = partial(self._tick_hour, hour)
            button(ui, place, str(number), tick, kind=kind, tip=hour.title, id=f"hour/{number}")

    def _switch(self, pacing: Pacing) -> None:
        self._pacing = pacing

    def _tick_hour(self, hour: Hour) -> None:
        self._picker.untick_all()
        self._picker.tick([*hour.together, *hour.marked])

    def _set_to_work(self) -> None:
        set_own_pace(self._room, self._picker.marked)
        self._shell.go(Place.CLASS)

    def _follow_file(self, path: Path) -> None:
        self._follow(read_lesson(path))
        if not is_bundled(path):
            self._shell.update_settings(lambda settings: settings.with_lesson(path))

    def _follow(self, lesson: Lesson) -> None:
        """Project a lesson from its start, or from the class's step if they were following it already."""
        room = self._room
        spot = room.agenda.spot
        ids = [step.id for step in lesson.steps]
        room.follow(lesson)
        room.tell(pacing=Pacing.FOLLOW)
        is_under_way = spot is not None and spot.lesson == lesson.id and spot.step in ids
        self._map.begin(lesson, ids.index(spot.step) if spot and is_under_way else 0)
