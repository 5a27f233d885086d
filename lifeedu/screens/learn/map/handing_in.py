"""The dialog in which a pupil saves their hand-in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifeedu import system
from lifeedu.core.words import counted
from lifeedu.labs.coding.saved import own_code
from lifeedu.labs.computer.saved import own_programs
from lifeedu.school.course.files import workshop_files
from lifeedu.school.homework import handin
from lifeedu.school.homework.attachments import attachments_in, detach
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.frame.who import work_under
from lifeedu.screens.learn.map.own_work import has_work
from lifeedu.screens.learn.map.set_work import Shelf
from lifeedu.storage.journal import Subject
from lifeedu.system.files import Saving
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, write

_MOST_ROWS = 5  # The most attachments that are in view at once.


class HandingIn(Dialog):
    """Says what will be handed in, and under which name. `still_to_do` gives any words about set work."""

    def __init__(self, shell: Shell, still_to_do: Callable[[], str]) -> None:
        self._shell = shell
        self._still_to_do = still_to_do
        name = shell.store.journal.name
        self._name = Field("Your name", name, self._confirm, hint="Your name", takes_focus=True)
        self._scroller = Scroller("attachments")
        self._to_remove: Subject | None = None
        self.catch_up()

    @property
    def _advice(self) -> str:
        if self._is_with_the_teacher():
            return "Your teacher has your class work, so the file is for you to keep."
        return "Send that file to your teacher."

    def _is_with_the_teacher(self) -> bool:
        if self._is_all_delivered:
            return True
        membership = self._shell.membership or self._shell.last_membership
        is_theirs = membership is not None and membership.journal is self._shell.store.journal
        is_in_class = self._shell.membership is not None or self._shell.showing is Place.JOIN
        return membership is not None and is_theirs and is_in_class and membership.is_all_sent

    def catch_up(self) -> None:
        journal = self._shell.store.journal
        self._captions = {subject: each.caption for subject, each in attachments_in(journal).items()}
        set_work = [work for work in Shelf(self._shell.store).work if work.marked]
        delivered = [work.is_delivered(self._shell.progress) for work in set_work]
        self._is_all_delivered = bool(delivered) and all(delivered)
        ids = self._shell.progress.lesson_ids
        lessons = [id for id in ids if id not in workshop_files()]
        parts = [f"your answers from {counted(len(lessons), 'lesson')}"] if lessons else []
        if len(lessons) < len(ids):
            parts.append("your work in the workshop")
        if own_code(journal) or own_programs(journal):
            parts.append("your code")
        if self._captions:
            parts.append(counted(len(self._captions), "attachment"))
        self._contents = ", and ".join(parts) or "no answers yet"

    def draw(self, ui: Ui, area: Area) -> None:
        height = 420 + min(len(self._captions), _MOST_ROWS) * (ROW + GAP)
        space = dialog_frame(self._shell, "Hand in your work", 900, height)
        row = Space(space.bottom(ROW))
        save = row.right(160)
        self._name.draw(ui, row.rest)
        label = "Download" if system.current().downloads else "Save…"
        button(ui, save, label, lambda: self._confirm(self._name.text), kind="primary", id="Confirm")
        with self._scroller.column(ui, space.rest) as column:
            write(ui, column, f"This saves one file with {self._contents}. {self._advice}")
            if words := self._still_to_do():
                write(ui, column, words, CONTROL, ui.theme.second)
            write(
                ui,
                column,
                "To continue at another computer, choose Learn → Open there.",
                SMALL,
                ui.theme.muted,
            )
            for number, (subject, caption) in enumerate(self._captions.items()):
                line = Space(column.top(ROW))
                label = "Yes, remove it" if subject == self._to_remove else "Remove"
                button(
                    ui, line.right, label, partial(self._remove, subject), id=f"detach/{number}", once=True
                )
                ui.canvas.icon("clip", line.left(32), ui.theme.accent)
                ui.canvas.text(caption, line.rest, CONTROL, ui.theme.text, may_cut=True)

    def _remove(self, subject: Subject) -> None:
        """Remove an attachment at the second press, since there is no undo."""
        if subject == self._to_remove:
            detach(self._shell.store.journal, subject)
            self.catch_up()
        self._to_remove = subject

    def _confirm(self, name: str) -> None:
        work_under(self._shell, name, partial(self._choose_file, self._shell.store.worker))

    def _choose_file(self, asked_as: object) -> None:
        shell = self._shell
        if shell.store.worker is asked_as:
            saving = Saving(shell.store.journal.name, {handin.ENDING: "Hand-in"})
            shell.ask_where_to_save("Save your hand-in", self._save, saving)
        elif has_work(shell.store.journal):  # The worker has changed, so first show what their work is.
            shell.show_dialog(HandingIn(shell, self._still_to_do))
        else:
            shell.say(f"You are now working as {shell.store.journal.name}, with nothing to hand in yet.")

    def _save(self, path: Path) -> None:
        self._shell.store.save_journals()  # This also reads the very latest from any other window.
        handin.save_handin(path, self._shell.store.journal)
        self._shell.say(
            f"Saved {path}." + ("" if self._is_with_the_teacher() else " Send it to your teacher.")
        )
