"""The lessons that a teacher can choose from, and choosing one."""

from collections.abc import Callable
from functools import partial

from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import ROW, SMALL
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
    """A list of lessons to choose from. With a `suggested` id, a clicker can choose too."""

    def __init__(
        self, shell: Shell, title: str, choose: Callable[[Lesson], object], suggested: str = ""
    ) -> None:
        self._shell = shell
        self._title = title
        self._choose = choose
        self._lessons = labelled_lessons(shell)
        self._scroller = Scroller("lessons")
        ids = [lesson.id for _, lesson in self._lessons]
        self._lit = ids.index(suggested) if suggested in ids else None
        self._revealed: int | None = None

    def commands(self) -> Commands:
        if self._lit is None:
            return {}
        return {
            actions.NEXT: partial(self._take, self._lessons[self._lit][1]),
            actions.PREVIOUS: partial(self._light, self._lit + 1),
        }

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, self._title, 860, 900)
        if self._lit is not None:
            hint = "Page Down starts the one that is lit. Page Up lights the next."
            ui.canvas.text(hint, space.bottom(SMALL.line), SMALL, ui.theme.muted)
            if self._revealed != self._lit:
                self._scroller.reveal(self._lit * ROW, (self._lit + 1) * ROW, space.rest.height)
                self._revealed = self._lit
        with self._scroller.column(ui, space.rest) as column:
            for number, (label, lesson) in enumerate(self._lessons):
                take, id = partial(self._take, lesson), f"lessons/{lesson.id}"
                list_row(ui, column.top(ROW, gap=0), label, "notes", take, id, chosen=number == self._lit)

    def _light(self, number: int) -> None:
        self._lit = number % len(self._lessons)

    def _take(self, lesson: Lesson) -> None:
        self._shell.show_dialog(None)
        self._choose(lesson)
