"""Ticking lessons and levels."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from lifeedu.core.words import counted
from lifeedu.course import syllabus, workshop
from lifeedu.course.files import bundled_files, is_bundled
from lifeedu.course.lesson import Lesson
from lifeedu.course.reading import read_lesson
from lifeedu.homework.assignment import lessons_set
from lifeedu.homework.papers import questions
from lifeedu.screens.frame.desktop_only import NEEDS_DESKTOP
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.teach.lesson_lists import course_by_unit, own_lessons
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import SMALL
from lifeedu.ui.widgets import list_row, write

_ROW = 48
_WIDE_ENOUGH = 800  # For two columns.


class WorkPicker:
    """`owner` is the dialog that it is in."""

    def __init__(self, shell: Shell, owner: Screen) -> None:
        self._shell, self._owner = shell, owner
        self._ticked: list[str] = []  # Ids, in the order in which they were ticked.
        self._own: dict[str, Lesson] = {}
        self._scroller = Scroller("work")

    def refresh(self) -> None:
        self._own = {lesson.id: lesson for lesson in own_lessons(self._shell)}
        known = {*self._own, *(id for group in self._groups().values() for id in group)}
        self._ticked = [id for id in self._ticked if id in known]

    @property
    def parts(self) -> list[str | Lesson]:
        return [self._own.get(id, id) for id in self._ticked]

    @property
    def summary(self) -> str:
        if not (lessons := lessons_set(self.parts)):
            return "Nothing is ticked yet"
        marks = sum(len(questions(lesson)) for lesson in lessons)
        minutes = sum(lesson.cover.minutes for lesson in lessons)
        return f"{len(self._ticked)} ticked: {counted(marks, 'mark')}, about {counted(minutes, 'minute')}"

    @property
    def warning(self) -> str:
        titles = [f"“{lesson.title}”" for lesson in lessons_set(self.parts) if lesson.needs_desktop]
        if not titles:
            return ""
        which = titles[0] if len(titles) == 1 else f"{len(titles)} of these"
        return f"Pupils who have only a browser cannot do {which}."

    def tick(self, ids: Iterable[str]) -> None:
        self._ticked = list(dict.fromkeys([*self._ticked, *ids]))

    def draw(self, ui: Ui, area: Area) -> None:
        across = 2 if area.width > _WIDE_ENOUGH else 1
        with self._scroller.column(ui, area) as column:
            write(ui, column, "Your own", SMALL.bold, ui.theme.muted, gap=0)
            self._draw_group(ui, column, {id: lesson.title for id, lesson in self._own.items()}, across)
            ask = partial(self._shell.ask_for_file, "Add a lesson of your own", self._add_own)
            list_row(ui, column.top(_ROW), "Add a lesson file…", "plus", ask, "work/add")
            for heading, labels in self._groups().items():
                write(ui, column, heading, SMALL.bold, ui.theme.muted, gap=0)
                self._draw_group(ui, column, labels, across)

    def _groups(self) -> dict[str, dict[str, str]]:
        """Under each heading, the label of each id."""
        groups = {
            title: {lesson.id: label for label, lesson in unit.items()}
            for title, unit in course_by_unit().items()
        }
        for whole in syllabus.workshop():
            stops = (stop for stop in workshop.stops() if stop.lesson is whole and not stop.level.is_sandbox)
            groups[f"Workshop levels: {whole.title}"] = {stop.step.id: stop.step.title for stop in stops}
        return groups

    def _draw_group(self, ui: Ui, column: Space, labels: dict[str, str], across: int) -> None:
        places = (place for _ in labels for place in column.top(_ROW, gap=2).columns(across))
        for (id, label), place in zip(labels.items(), places, strict=False):
            is_ticked = id in self._ticked
            icon = "tick" if is_ticked else "box"
            row, tip = Space(place, gap=0), ""
            if self._needs_desktop(id):
                ui.canvas.icon("screen", row.right(_ROW), ui.theme.second)
                tip = f"{NEEDS_DESKTOP}: it does not run in a browser"
            list_row(ui, row.rest, label, icon, partial(self._flip, id), f"work/{id}", tip, is_ticked)
        column.top(0)

    def _needs_desktop(self, id: str) -> bool:
        if id in self._own:
            return self._own[id].needs_desktop
        return id in bundled_files() and syllabus.bundled_lesson(id).needs_desktop

    def _flip(self, id: str) -> None:
        if id in self._ticked:
            self._ticked.remove(id)
        else:
            self._ticked.append(id)

    def _add_own(self, path: Path) -> None:
        self._shell.show_dialog(self._owner)
        lesson = read_lesson(path)
        if not is_bundled(path):
            self._shell.update_settings(lambda settings: settings.with_lesson(path))
        self.tick([lesson.id])
        self.refresh()
