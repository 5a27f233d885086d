"""The Teachers button's menu."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from lifeedu.core.errors import LifeError
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment, assignments_in
from lifeedu.school.homework.presets import practice_on
from lifeedu.school.marking.report import Held
from lifeedu.screens.frame.app_commands import toggle_projector
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.questions import Choices, Menu
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.learn.presenting.scripts import save_script
from lifeedu.screens.teach.lesson_lists import LessonChooser
from lifeedu.screens.teach.marking import Marking
from lifeedu.screens.teach.printing import print_unit_plan, print_worksheets
from lifeedu.screens.teach.setting import SettingWork
from lifeedu.ui.events import Command


class Teachers:
    """The teacher's menu. It owns the dialogs for setting and marking, so they keep their choices."""

    def __init__(self, shell: Shell, course_map: CourseMap, teach: Command) -> None:
        self._shell = shell
        self._map = course_map
        self._teach = teach
        self.setting = SettingWork(shell, self._was_set)
        self.marking = Marking(shell, self.project, self.set_practice)
        for latest in assignments_in(shell.store.journal)[:1]:
            with suppress(LifeError):  # The map says why.
                self.marking.suggest(latest)

    def set_lesson(self, lesson: Lesson) -> None:
        self.setting.show_with(lesson, self._map.shelf)

    def show_menu(self) -> None:
        shell = self._shell
        open_lesson = partial(shell.ask_for_file, "Open a lesson", self._map.open_file)
        live = "Back to your class" if shell.room else "Start a class"
        choices: Choices = {
            live: ("Live, with every pupil on their own device.", self._teach),
            "The 45-minute tour": (
                "From the rules to logic gates, for a class.",
                partial(self._map.begin, syllabus.bundled_lesson("tour")),
            ),
            "The unit plan": ("Nine lessons and a test, to print.", partial(print_unit_plan, shell)),
            "Set work": ("Lessons and levels, as one file to send.", self.setting.show),
            "Mark hand-ins": ("A gradebook, and a page for each pupil.", self.marking.show),
            "Write a lesson": ("In an editor, beside a live preview.", partial(shell.go, Place.EDITOR)),
            "Open a lesson": ("One of your own, to take or to project.", open_lesson),
            "Print a script": (
                "A lesson’s steps, answers and notes.",
                self._for_one("Print a script", save_script),
            ),
            "Print worksheets": (
                "For each pupil, with a key.",
                self._for_one("Print worksheets", print_worksheets),
            ),
        }
        shell.show_dialog(Menu(shell, "For teachers", choices))

    def _for_one(self, title: str, act: Callable[[Shell, Lesson], object]) -> Command:
        shell = self._shell
        return lambda: shell.show_dialog(LessonChooser(shell, title, partial(act, shell)))

    def project(self, held: Held) -> None:
        """Put the step that teaches a misconception on the projector, unanswered."""
        if not self._shell.projector.on:
            toggle_projector(self._shell)
        self._map.begin(*held.taught_at)

    def set_practice(self, held: Held) -> None:
        lesson, index = held.taught_at
        self.setting.show_practice(practice_on(held.misconception, lesson.steps[index].title))

    def _was_set(self, assignment: Assignment) -> None:
        self._map.show_assignment(assignment)
        self.marking.suggest(assignment)
