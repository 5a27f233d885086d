"""Ticking lessons and levels."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from lifeedu.core.words import counted
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import is_bundled
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import lessons_set
from lifeedu.school.homework.workload import tasks_in, tasks_in_words
from lifeedu.school.progress import workshop
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.teach.lesson_lists import course_by_unit, own_lessons
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import SMALL
from lifeedu.ui.widgets import button, list_row, write

_ROW = 48
_WIDE_ENOUGH = 800  # For two columns.
_USE_WIDTH = 132


class WorkPicker:
    """A list of lessons and levels to tick, inside the dialog `owner`.

    If it `has_together`, each ticked lesson is either marked, or done together for no marks.
    """

    def __init__(
        self, shell: Shell, owner: Screen, has_together: bool = False, has_tour: bool = False
    ) -> None:
        self._shell = shell
        self._owner = owner
        self._has_together = has_together
        self._has_tour = has_tour
        self._is_marked: dict[str, bool] = {}  # By id, in the order in which they were ticked.
        self._own: dict[str, Lesson] = {}
        self._made_here: dict[str, Lesson] = {}  # Lessons that have no file, such as practice.
        self._scroller = Scroller("work")

    def refresh(self) -> None:
        self._own = self._made_here | {lesson.id: lesson for lesson in own_lessons(self._shell)}
        known = {*self._own, *(id for group in self._groups().values() for id in group)}
        self._is_marked = {id: is_marked for id, is_marked in self._is_marked.items() if id in known}

    @property
    def marked(self) -> list[str | Lesson]:
        return [self._own.get(id, id) for id, is_marked in self._is_marked.items() if is_marked]

    @property
    def together(self) -> list[str | Lesson]:
        return [self._own.get(id, id) for id, is_marked in self._is_marked.items() if not is_marked]

    @property
    def summary(self) -> str:
        if not self._is_marked:
            return "Nothing is ticked yet"
        minutes = sum(lesson.cover.minutes for lesson in lessons_set([*self.together, *self.marked]))
        tasks = tasks_in_words(tasks_in(lessons_set(self.marked)))
        return f"{len(self._is_marked)} ticked: {tasks}. About {counted(minutes, 'minute')}"

    def tick(self, marked: Iterable[str], together: Iterable[str] = ()) -> None:
        self._is_marked |= dict.fromkeys(together, False) | dict.fromkeys(marked, True)

    def untick_all(self) -> None:
        self._is_marked = {}

    def offer(self, lesson: Lesson) -> None:
        """List a lesson that has no file of its own."""
        self._made_here[lesson.id] = lesson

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
        """Give the labels of the course's lessons and levels, by heading and then by id."""
        groups = {
            title: {lesson.id: label for label, lesson in unit.items()}
            for title, unit in course_by_unit().items()
        }
        for whole in syllabus.workshop():
            stops = (stop for stop in workshop.stops() if stop.lesson is whole and not stop.level.is_sandbox)
            groups[f"Workshop levels: {whole.title}"] = {stop.step.id: stop.step.title for stop in stops}
        if self._has_tour:
            groups["The tour"] = {"tour": syllabus.bundled_lesson("tour").title}
        return groups

    def _draw_group(self, ui: Ui, column: Space, labels: dict[str, str], across: int) -> None:
        places = (place for _ in labels for place in column.top(_ROW, gap=2).columns(across))
        for (id, label), place in zip(labels.items(), places, strict=False):
            is_ticked = id in self._is_marked
            icon = "tick" if is_ticked else "box"
            row = Space(place, gap=0)
            use = row.right(_USE_WIDTH, gap=4) if is_ticked and self._has_together else None
            list_row(ui, row.rest, label, icon, partial(self._flip, id), f"work/{id}", chosen=is_ticked)
            if use:
                self._draw_use(ui, use, id)
        column.top(0)

    def _draw_use(self, ui: Ui, area: Area, id: str) -> None:
        if self._is_marked[id]:
            label, tip = "Alone", "Pupils do it by themselves. Press to do it together, for no marks"
        else:
            label, tip = "Together", "It earns no marks. Press if pupils will do it by themselves"
        flip = partial(self._is_marked.update, {id: not self._is_marked[id]})
        button(ui, area, label, flip, tip=tip, id=f"use/{id}", style=SMALL)

    def _flip(self, id: str) -> None:
        if self._is_marked.pop(id, None) is None:
            self.tick([id])

    def _add_own(self, path: Path) -> None:
        self._shell.show_dialog(self._owner)
        lesson = read_lesson(path)
        if not is_bundled(path):
            self._shell.update_settings(lambda settings: settings.with_lesson(path))
        self.tick([lesson.id])
        self.refresh()
