"""The lessons that a teacher can choose from, and choosing one."""

from collections.abc import Callable
from functools import partial

from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import list_row


def own_lessons(shell: Shell) -> list[Lesson]:
    """The teacher's lessons that were opened here, and can be read now."""
    return syllabus.readable(shell.settings.own_lessons)


def course_by_unit() -> dict[str, dict[str, Lesson]]:
    """Give each unit's lessons and its review, by the unit's title and then by each one's label."""
    units = {}
    for unit, lessons in syllabus.by_unit().items():
        units[unit.title] = {f"{syllabus.numbers()[lesson.id]}. {lesson.title}": lesson for lesson in lessons}
        units[unit.title][f"Review: {unit.title}"] = unit
    return units


def labelled_lessons(shell: Shell) -> list[tuple[str, Lesson]]:
    """List the teacher's own lessons, the tour and the course, each with its label."""
    first = [(each.title, each) for each in (*own_lessons(shell), syllabus.bundled_lesson("tour"))]
    return first + [pair for unit in course_by_unit().values() for pair in unit.items()]


class LessonChooser(Dialog):
    def __init__(self, shell: Shell, title: str, choose: Callable[[Lesson], object]) -> None:
        self._shell = shell
        self._title = title
        self._choose = choose
        self._lessons = labelled_lessons(shell)
        self._scroller = Scroller("lessons")

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, self._title, 860, 900)
        with self._scroller.column(ui, space.rest) as column:
            for label, lesson in self._lessons:
                take = partial(self._take, lesson)
                list_row(ui, column.top(ROW, gap=0), label, "notes", take, f"lessons/{lesson.id}")

    def _take(self, lesson: Lesson) -> None:
        self._shell.show_dialog(None)
        self._choose(lesson)
