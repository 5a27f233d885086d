"""The note that a teacher passes to their technician, when nobody can join."""

from functools import partial
from pathlib import Path

from lifeedu import system
from lifeedu.core.files import save_bytes
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.system.files import Saving
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import button, write

_SAVING = Saving("lifeedu-note", {".txt": "Text"})


class TechniciansNote(Dialog):
    """A dialog that shows the note, and copies or saves it."""

    def __init__(self, shell: Shell, note: str) -> None:
        self._shell = shell
        self._note = note
        self._scroller = Scroller("note")

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "A note for your technician", 1080, 800)
        row = Space(space.bottom(ROW, gap=16))
        with self._scroller.column(ui, space.rest) as column:
            for paragraph in self._note.strip().split("\n\n"):
                write(ui, column, paragraph, CONTROL, gap=16)
        save = partial(self._shell.ask_where_to_save, "Save the note", self._save, _SAVING)
        button(ui, row.right, "Copy", self._copy, icon="copy", kind="primary", id="note/copy")
        button(ui, row.right, "Save…", save, icon="save", id="note/save")

    def _copy(self) -> None:
        system.current().write_clipboard(self._note)
        self._shell.show_dialog(None)
        self._shell.say("Copied. Paste it into a message to your technician.")

    def _save(self, path: Path) -> None:
        save_bytes(path, self._note.encode("utf-8-sig"))
        self._shell.say(f"Saved {path}.")
