"""Marking from the window: what to mark, and what it is out of."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment, assignments_in, lessons_set, read_assignment
from lifeedu.school.marking.marker import mark_folder
from lifeedu.school.marking.papers import Marks, Paper
from lifeedu.school.marking.report import Held
from lifeedu.school.marking.results import next_gradebook, save_results
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.teach.lesson_lists import own_lessons
from lifeedu.screens.teach.marked import Marked, NextSteps
from lifeedu.screens.teach.registers import ask_for_register
from lifeedu.screens.teach.work_picker import WorkPicker
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, caption, list_row


class Marking(Dialog):
    """Asks what to mark, and marks it. It keeps its choices, for the hand-ins that come late."""

    def __init__(
        self, shell: Shell, project: Callable[[Held], object], set_practice: Callable[[Held], object]
    ) -> None:
        self._shell = shell
        self._project = project
        self._set_practice = set_practice
        self._source: Path | None = None
        self._register: list[str] = []
        self._work_label = ""
        self._work: list[Lesson] | None = None  # With None, marks are out of whatever anyone did.
        self._choosing = ChoosingWork(shell, self)
        self._results: Marked | None = None

    def show(self) -> None:
        self._shell.notices.clear_news()
        self._shell.show_dialog(self)

    def suggest(self, assignment: Assignment) -> None:
        """Offer the latest assignment, unless some hand-ins have been marked against other work."""
        if self._results is None:
            self._work_label = assignment.title
            self._work = assignment.lessons()

    def use_work(self, label: str, lessons: list[Lesson] | None) -> None:
        self._work_label = label
        self._work = lessons
        self.show()

    def use_source(self, source: Path) -> None:
        self._source = source
        self.show()

    def draw(self, ui: Ui, area: Area) -> None:
        shell = self._shell
        space = dialog_frame(shell, "Mark hand-ins", 1000, 570)
        footer = Space(space.bottom(ROW))
        sources: dict[str, Command] = {
            "A folder…": partial(shell.ask_for_folder, "Choose the folder of hand-ins", self.use_source),
            "A zip…": partial(shell.ask_for_file, "Choose the zip of hand-ins", self.use_source),
        }
        self._draw_choice(ui, space, "The hand-ins", self._source.name if self._source else "", sources)
        self._draw_choice(ui, space, "Marks are out of", self._work_label, {"Choose…": self._choosing.show})
        register: dict[str, Command] = {
            "A register…": partial(ask_for_register, shell, self._use_names, self.show)
        }
        if self._register:
            register["None"] = partial(self._use_names, [])
        names = counted(len(self._register), "name") if self._register else "No register"
        self._draw_choice(ui, space, "The class, to list who sent nothing", names, register)
        button(ui, footer.right(200), "Mark", self._mark, kind="primary", id="Confirm")
        if self._results:
            button(ui, footer.left, "The last results", self._results.show, id="last-results")

    def _draw_choice(self, ui: Ui, space: Space, heading: str, chosen: str, ways: dict[str, Command]) -> None:
        ui.canvas.text(heading, space.top(28, gap=0), SMALL, ui.theme.muted)
        row = Space(space.top(ROW, gap=24))
        for label, command in reversed(ways.items()):
            button(ui, row.right, label, command, id=f"marking/{label}")
        ink = ui.theme.text if chosen else ui.theme.second
        ui.canvas.text(chosen or "Not chosen yet", row.rest, CONTROL.bold, ink, may_cut=True)

    def _use_names(self, names: list[str]) -> None:
        self._register = names
        self.show()

    def _mark(self, gradebook: Path | None = None) -> None:
        """Mark into a new gradebook, or else into the one that is given."""
        if self._source is None:
            raise LifeError("choose the folder or the zip of hand-ins first")
        if not self._work_label:
            raise LifeError("choose what the marks are out of first")
        own = own_lessons(self._shell)
        choices = self._shell.store.classes.value.choices_for(self._register)
        ours = [lesson.path for lesson in own]
        work = mark_folder(self._source, own, ours, self._work, self._register, choices)
        folder = self._source if self._source.is_dir() else self._source.parent
        self._shell.start("Marking", work, partial(self._save, folder, gradebook))

    def _save(self, folder: Path, gradebook: Path | None, marks: Marks) -> None:
        gradebook, earlier = (gradebook, None) if gradebook else next_gradebook(folder)
        save_results(marks, gradebook, earlier)
        steps = NextSteps(partial(self._settle, gradebook), self._project, self._set_practice)
        self._results = Marked(self._shell, marks, self._work_label, self._register, gradebook, steps)
        self._results.show()

    def _settle(self, gradebook: Path, paper: Paper, name: str | None) -> None:
        if paper.cover:
            key, register = paper.cover.key, self._register
            self._shell.store.classes.change(lambda classes: classes.with_choice(register, key, name))
            self._mark(gradebook)


class ChoosingWork(Dialog):
    """A dialog that asks what the marks are out of: an assignment, ticked lessons, or whatever was done."""

    def __init__(self, shell: Shell, marking: Marking) -> None:
        self._shell = shell
        self._marking = marking
        self._picker = WorkPicker(shell, self)
        self._scroller = Scroller("assignments")
        self._assignments: list[Assignment] = []

    def show(self) -> None:
        self._picker.refresh()
        self._assignments = assignments_in(self._shell.store.journal)
        self._shell.show_dialog(self)

    def draw(self, ui: Ui, area: Area) -> None:
        shell, marking = self._shell, self._marking
        space = dialog_frame(shell, "What was set?", 1180, 1000)
        footer = Space(space.bottom(ROW, gap=12))
        left, right = space.rest.columns(2, 48)
        with self._scroller.column(ui, left) as column:
            caption(ui, column, "An assignment")
            for number, each in enumerate(self._assignments):
                list_row(
                    ui, column.top(ROW), each.title, "star", partial(self._use, each), f"assignment/{number}"
                )
            ask = partial(shell.ask_for_file, "Choose the assignment", self._open)
            list_row(ui, column.top(ROW), "Open its file…", "folder", ask, "assignment/open")
            caption(ui, column, "Or, if nothing was set")
            everything = partial(marking.use_work, "Every lesson that anyone worked on", None)
            list_row(ui, column.top(ROW), "Whatever anyone did", "shapes", everything, "assignment/none")
        self._picker.draw(ui, right)
        use = self._use_ticked if self._picker.marked else None
        button(ui, footer.right, "Use the ticked ones", use, kind="primary", id="Confirm")
        button(ui, footer.left, "Back", marking.show, icon="left", id="cancel")

    def _use(self, assignment: Assignment) -> None:
        self._marking.use_work(assignment.title, assignment.lessons())

    def _open(self, path: Path) -> None:
        self.show()  # In case it cannot be read.
        self._use(read_assignment(path))

    def _use_ticked(self) -> None:
        lessons = lessons_set(self._picker.marked)
        self._marking.use_work(", ".join(lesson.title for lesson in lessons), lessons)
