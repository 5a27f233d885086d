"""Handing in, and marking what was handed in."""

import os
from functools import partial
from itertools import chain, count
from pathlib import Path

from lifeedu import platform
from lifeedu.core.words import counted
from lifeedu.course.lesson import Lesson
from lifeedu.homework import handin
from lifeedu.homework.marking import Marks, mark_folder
from lifeedu.homework.results import commonest_mistakes, report_path, save_results
from lifeedu.platform.files import Saving
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, caption, write


class HandingIn(Dialog):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._name = Field("Your name", submit=self._choose_file, hint="Your full name", takes_focus=True)

    def draw(self, ui: Ui, area: Area) -> None:
        space, records = (
            dialog_frame(self._shell, "Hand in your work", 860, 350),
            self._shell.progress.records,
        )
        row = Space(space.bottom(ROW))
        save = row.right(160)
        parts = (
            [f"your answers from {counted(len(records.lesson_ids), 'lesson')}"] if records.lesson_ids else []
        )
        if self._shell.store.code.value.own_work():
            parts.append("your code")
        if charts := self._shell.store.charts.value.charts:
            parts.append(counted(len(charts), "chart"))
        write(
            ui,
            space,
            f"This saves one file with {', and '.join(parts)}. Send that file to your teacher.",
            CONTROL,
        )
        self._name.draw(ui, row.rest)
        button(ui, save, "Save…", lambda: self._choose_file(self._name.text), kind="primary", id="Confirm")

    def _choose_file(self, text: str) -> None:
        name = handin.pupil_name(text)
        saving = Saving(name, {handin.ENDING: "Hand-in"})
        self._shell.ask_where_to_save("Save your hand-in", partial(self._save, name), saving)

    def _save(self, name: str, path: Path) -> None:
        store = self._shell.store
        handin.save_handin(
            path, name, store.progress.records, store.code.value.own_work(), store.charts.value.charts
        )
        self._shell.say(f"Saved {path}. Send it to your teacher.")


def choose_to_mark(shell: Shell, own_lessons: list[Lesson]) -> None:
    def save(folder: Path, marks: Marks) -> None:
        """Under a new name, since the teacher may have worked on the last one."""
        names = chain(["marks.csv"], (f"marks-{number}.csv" for number in count(2)))
        gradebook = next(folder / name for name in names if not os.path.exists(folder / name))
        save_results(marks, gradebook)
        shell.show_dialog(Marked(shell, marks, gradebook))

    def mark(folder: Path) -> None:
        work = mark_folder(folder, own_lessons, [lesson.path for lesson in own_lessons])
        shell.start("Marking", work, partial(save, folder))

    shell.ask_for_folder("Choose the folder of hand-ins", mark)


class Marked(Dialog):
    def __init__(self, shell: Shell, marks: Marks, gradebook: Path) -> None:
        self._shell, self._gradebook, self._mistakes = shell, gradebook, commonest_mistakes(marks)[:4]
        self._pupils, self._noted = len(marks.counted_papers), len(marks.noted_papers)
        self._has_more = any(paper.code or (paper.handin and paper.handin.charts) for paper in marks.papers)

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, f"Marked {counted(self._pupils, 'pupil')}", 1000, 700)
        files = {"Open the gradebook": self._gradebook, "Open the report": report_path(self._gradebook)}
        for (label, path), place in zip(files.items(), space.bottom(ROW).columns(2, 16), strict=True):
            button(ui, place, label, partial(self._open, path), id=f"open{path.suffix}")
        ui.canvas.text(f"Saved as {self._gradebook}", space.bottom(32), SMALL, ui.theme.muted, may_cut=True)
        if self._has_more:
            write(ui, space, "The report also has code or charts, which earn no marks.", CONTROL)
        if self._noted:
            write(
                ui,
                space,
                f"See the gradebook’s notes on {counted(self._noted, 'file')}.",
                CONTROL,
                ui.theme.bad,
            )
        caption(ui, space, "The commonest mistakes" if self._mistakes else "There were no mistakes")
        for mistake in self._mistakes:
            row = Space(space.top(64), gap=16)
            ui.canvas.text(str(len(mistake.pupils)), row.left(80), SUBHEADING.mono, ui.theme.accent, "right")
            upper, lower = row.rest.rows(2, 0)
            ui.canvas.text(
                mistake.name[0].upper() + mistake.name[1:], upper, CONTROL, ui.theme.text, may_cut=True
            )
            ui.canvas.text(f"{mistake.lesson}: {mistake.step}", lower, SMALL, ui.theme.muted, may_cut=True)

    def _open(self, path: Path) -> None:
        if not platform.current().open_elsewhere(path):
            self._shell.say(f"No program here opens it. It is saved as {path}.", is_error=True)
