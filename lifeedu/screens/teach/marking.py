"""Marking from the window: what to mark, what it is out of, and what came of it."""

from functools import partial
from pathlib import Path

from lifeedu import platform
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.course.lesson import Lesson
from lifeedu.homework.assignment import Assignment, lessons_set, read_assignment
from lifeedu.homework.marking import mark_folder
from lifeedu.homework.papers import Marks
from lifeedu.homework.results import commonest_mistakes, result_paths, save_results, unused_gradebook
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.teach.lesson_lists import own_lessons
from lifeedu.screens.teach.registers import ask_for_register
from lifeedu.screens.teach.work_picker import WorkPicker
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, caption, list_row, write

_MOST_MISTAKES = 4
_MOST_NOTES = 30


class Marking(Dialog):
    """It keeps its choices, for the hand-ins that come late."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._source: Path | None = None
        self._register: list[str] = []
        self._work_label = ""
        self._work: list[Lesson] = []  # With none, marks are out of whatever anyone did.
        self._choosing = ChoosingWork(shell, self)

    def show(self) -> None:
        self._shell.show_dialog(self)

    def suggest(self, assignment: Assignment) -> None:
        self._work_label, self._work = assignment.title, assignment.lessons()

    def use_work(self, label: str, lessons: list[Lesson]) -> None:
        self._work_label, self._work = label, lessons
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

    def _mark(self) -> None:
        if self._source is None:
            raise LifeError("choose the folder or the zip of hand-ins first")
        if not self._work_label:
            raise LifeError("choose what the marks are out of first")
        own = own_lessons(self._shell)
        work = mark_folder(self._source, own, [lesson.path for lesson in own], self._work, self._register)
        folder = self._source if self._source.is_dir() else self._source.parent
        self._shell.start("Marking", work, partial(self._save, folder))

    def _save(self, folder: Path, marks: Marks) -> None:
        gradebook = unused_gradebook(folder)
        save_results(marks, gradebook)
        self._shell.show_dialog(Marked(self._shell, marks, gradebook))


class ChoosingWork(Dialog):
    def __init__(self, shell: Shell, marking: Marking) -> None:
        self._shell, self._marking = shell, marking
        self._picker = WorkPicker(shell, self)
        self._scroller = Scroller("assignments")

    def show(self) -> None:
        self._picker.refresh()
        self._shell.show_dialog(self)

    def draw(self, ui: Ui, area: Area) -> None:
        shell, marking = self._shell, self._marking
        space = dialog_frame(shell, "What was set?", 1180, 1000)
        footer = Space(space.bottom(ROW, gap=12))
        left, right = space.rest.columns(2, 48)
        with self._scroller.column(ui, left) as column:
            caption(ui, column, "An assignment")
            for number, each in enumerate(shell.store.assignments.value.assignments):
                list_row(
                    ui, column.top(ROW), each.title, "star", partial(self._use, each), f"assignment/{number}"
                )
            ask = partial(shell.ask_for_file, "Choose the assignment", self._open)
            list_row(ui, column.top(ROW), "Open its file…", "folder", ask, "assignment/open")
            caption(ui, column, "Or, if nothing was set")
            everything = partial(marking.use_work, "Every lesson that anyone worked on", [])
            list_row(ui, column.top(ROW), "Whatever anyone did", "shapes", everything, "assignment/none")
        self._picker.draw(ui, right)
        use = self._use_ticked if self._picker.parts else None
        button(ui, footer.right, "Use the ticked ones", use, kind="primary", id="Confirm")
        button(ui, footer.left, "Back", marking.show, icon="left", id="cancel")

    def _use(self, assignment: Assignment) -> None:
        self._marking.use_work(assignment.title, assignment.lessons())

    def _open(self, path: Path) -> None:
        self.show()  # In case it cannot be read.
        self._use(read_assignment(path))

    def _use_ticked(self) -> None:
        lessons = lessons_set(self._picker.parts)
        self._marking.use_work(", ".join(lesson.title for lesson in lessons), lessons)


class Marked(Dialog):
    def __init__(self, shell: Shell, marks: Marks, gradebook: Path) -> None:
        self._shell, self._marks, self._gradebook = shell, marks, gradebook
        self._mistakes = commonest_mistakes(marks)[:_MOST_MISTAKES]
        self._scroller = Scroller("marked")

    def draw(self, ui: Ui, area: Area) -> None:
        marks = self._marks
        space = dialog_frame(self._shell, f"Marked {counted(len(marks.counted_papers), 'pupil')}", 1060, 860)
        labels = "Open the gradebook", "Open the report", "Open pupils’ pages"
        places = space.bottom(ROW).columns(len(labels), 12)
        for label, path, place in zip(labels, result_paths(self._gradebook), places, strict=True):
            button(ui, place, label, partial(self._open, path), id=label)
        ui.canvas.text(f"Saved as {self._gradebook}", space.bottom(32), SMALL, ui.theme.muted, may_cut=True)
        with self._scroller.column(ui, space.rest) as column:
            if marks.missing:
                caption(ui, column, "Nothing handed in")
                write(ui, column, "; ".join(marks.missing), CONTROL, ui.theme.bad, gap=20)
            self._draw_mistakes(ui, column)
            if marks.noted_papers:
                caption(ui, column, f"The gradebook has notes on {counted(len(marks.noted_papers), 'file')}")
            for paper in marks.noted_papers[:_MOST_NOTES]:
                write(ui, column, f"{paper.file}: {'; '.join(paper.notes)}", SMALL)

    def _draw_mistakes(self, ui: Ui, column: Space) -> None:
        caption(ui, column, "The commonest mistakes" if self._mistakes else "There were no mistakes")
        for mistake in self._mistakes:
            row = Space(column.top(64), gap=16)
            ui.canvas.text(str(len(mistake.pupils)), row.left(80), SUBHEADING.mono, ui.theme.accent, "right")
            upper, lower = row.rest.rows(2, 0)
            name = mistake.name[0].upper() + mistake.name[1:]
            ui.canvas.text(name, upper, CONTROL, ui.theme.text, may_cut=True)
            ui.canvas.text(f"{mistake.lesson}: {mistake.step}", lower, SMALL, ui.theme.muted, may_cut=True)
        column.top(8)

    def _open(self, path: Path) -> None:
        if not platform.current().open_elsewhere(path):
            self._shell.say(f"No program here opens it. It is saved as {path}.", is_error=True)
        else:
            self._shell.say(f"Opening {path}.")
