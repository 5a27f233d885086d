"""Handing in."""

from functools import partial
from pathlib import Path

from lifeedu import platform
from lifeedu.core.words import counted
from lifeedu.homework import handin
from lifeedu.homework.attachments import Attachment
from lifeedu.platform.files import Saving
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.attaching import detach
from lifeedu.screens.learn.own_work import save_work
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, write

_MOST_ROWS = 5  # Of attachments in view.


class HandingIn(Dialog):
    def __init__(self, shell: Shell, still_to_do: str) -> None:
        self._shell, self._still_to_do = shell, still_to_do
        name = shell.progress.records.carried_on_from
        self._name = Field("Your name", name, self._choose_file, hint="Your full name", takes_focus=True)
        self._scroller = Scroller("attachments")
        self._to_remove: Attachment | None = None

    def draw(self, ui: Ui, area: Area) -> None:
        store = self._shell.store
        attachments, lessons = store.attachments.value.attachments, store.progress.records.lesson_ids
        height = 420 + min(len(attachments), _MOST_ROWS) * (ROW + GAP)
        space = dialog_frame(self._shell, "Hand in your work", 900, height)
        row = Space(space.bottom(ROW))
        save = row.right(160)
        parts = [f"your answers from {counted(len(lessons), 'lesson')}"] if lessons else []
        if store.code.value.own_work():
            parts.append("your code")
        if attachments:
            parts.append(counted(len(attachments), "attachment"))
        self._name.draw(ui, row.rest)
        label = "Download" if platform.current().downloads else "Save…"
        button(ui, save, label, lambda: self._choose_file(self._name.text), kind="primary", id="Confirm")
        with self._scroller.column(ui, space.rest) as column:
            write(
                ui,
                column,
                f"This saves one file with {', and '.join(parts)}. Send that file to your teacher.",
            )
            if self._still_to_do:
                write(ui, column, self._still_to_do, CONTROL, ui.theme.second)
            write(
                ui,
                column,
                "To carry on at another computer, choose Learn → Open there.",
                SMALL,
                ui.theme.muted,
            )
            for number, attachment in enumerate(attachments):
                line = Space(column.top(ROW))
                label = "Remove for good" if attachment == self._to_remove else "Remove"
                remove = partial(self._remove, attachment)
                button(ui, line.right, label, remove, id=f"detach/{number}", once=True)
                ui.canvas.icon("clip", line.left(32), ui.theme.accent)
                ui.canvas.text(attachment.caption, line.rest, CONTROL, ui.theme.text, may_cut=True)

    def _remove(self, attachment: Attachment) -> None:
        """At the second press, since there is no undo."""
        if attachment == self._to_remove:
            detach(self._shell, attachment)
        self._to_remove = attachment

    def _choose_file(self, text: str) -> None:
        name = handin.pupil_name(text)
        saving = Saving(name, {handin.ENDING: "Hand-in"})
        self._shell.ask_where_to_save("Save your hand-in", partial(self._save, name), saving)

    def _save(self, name: str, path: Path) -> None:
        save_work(self._shell.store, name, path)
        self._shell.say(f"Saved {path}. Send it to your teacher.")
