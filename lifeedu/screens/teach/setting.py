"""Setting work: choosing it, and saving it as one file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifeedu.course.lesson import Lesson
from lifeedu.homework import assignment
from lifeedu.homework.assignment import Assignment
from lifeedu.platform.files import Saving
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.set_work import Shelf
from lifeedu.screens.teach.work_picker import WorkPicker
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.text_area import TextArea
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import button

_MESSAGE_HEIGHT = 96


class SettingWork(Dialog):
    """It keeps what was chosen until that has been saved."""

    def __init__(self, shell: Shell, on_saved: Callable[[Assignment], object]) -> None:
        self._shell, self._on_saved = shell, on_saved
        self._clear()

    def show(self) -> None:
        self._picker.refresh()
        self._shell.show_dialog(self)

    def show_with(self, lesson: Lesson, shelf: Shelf) -> None:
        """Any assignment that holds it is filled in, so that a mended lesson is soon sent again."""
        holding = (work for work in shelf.work if lesson.id in [each.id for each in work.lessons])
        if not self._title.text and (work := next(holding, None)):
            self._title.set(work.assignment.title)
            self._message.set(work.assignment.message)
            self._picker.tick(work.assignment.ids)
        self._picker.tick([lesson.id])
        self.show()

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Set work", 1180, 1000)
        footer = Space(space.bottom(ROW, gap=12))
        self._title.draw(ui, space.top(ROW))
        self._message.draw(ui, space.top(_MESSAGE_HEIGHT, gap=12), CONTROL)
        if warning := self._picker.warning:
            line = Space(space.bottom(CONTROL.line))
            ui.canvas.icon("screen", line.left(32), ui.theme.second)
            ui.canvas.text(warning, line.rest, CONTROL, ui.theme.second, may_cut=True)
        self._picker.draw(ui, space.rest)
        button(ui, footer.right, "Save the assignment…", self._choose_file, kind="primary", id="Confirm")
        ui.canvas.text(self._picker.summary, footer.rest, CONTROL, ui.theme.muted)

    def _clear(self) -> None:
        self._title = Field("Title", hint="A title, such as Week 1", takes_focus=True)
        hint = "A message for your pupils, such as when it is due"
        self._message = TextArea("Message", "", assignment.LONGEST_MESSAGE, hint)
        self._picker = WorkPicker(self._shell, self)

    def _choose_file(self) -> None:
        work = assignment.make_assignment(self._title.text, self._message.text, self._picker.parts)
        saving = Saving(work.title, {assignment.ENDING: "Assignment"})
        self._shell.ask_where_to_save("Save the assignment", partial(self._save, work), saving)

    def _save(self, work: Assignment, path: Path) -> None:
        path = path if path.suffix.lower() == assignment.ENDING else Path(f"{path}{assignment.ENDING}")
        assignment.save_assignment(path, work)
        self._clear()
        self._on_saved(work)
        self._shell.say(f"Saved {path}. Send it to your pupils: they open it with Learn → Open.")
