"""A register's names are shown before they are used."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lifeedu.core.errors import LifeError, sentence
from lifeedu.core.words import counted
from lifeedu.homework.register import Register, read_register
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, list_row, switch, write

UseNames = Callable[[list[str]], object]

_LINE = 40
_COLUMNS_WIDTH = 400


def ask_for_register(shell: Shell, use: UseNames, go_back: Command) -> None:
    def show(path: Path) -> None:
        go_back()  # In case it cannot be read.
        shell.show_dialog(CheckingNames(shell, read_register(path), use, go_back))

    shell.ask_for_file("Choose a register: xlsx, CSV or a list", show)


class CheckingNames(Dialog):
    def __init__(self, shell: Shell, register: Register, use: UseNames, go_back: Command) -> None:
        self._shell, self._use, self._go_back = shell, use, go_back
        self._columns_scroller, self._names_scroller = Scroller("columns"), Scroller("names")
        self._take(register)

    def draw(self, ui: Ui, area: Area) -> None:
        register = self._register
        title = "Are these your pupils?" if register.columns else "Which column holds the names?"
        space = dialog_frame(self._shell, title, 1060, 900)
        footer = Space(space.bottom(ROW, gap=12))
        self._draw_columns(ui, Space(space.left(_COLUMNS_WIDTH, gap=48)))
        with self._names_scroller.column(ui, space.rest) as column:
            if self._trouble:
                write(ui, column, self._trouble, CONTROL, ui.theme.muted)
            for index, row in Scroller.rows(column, space.rest, len(self._names), _LINE):
                line = Space(row, gap=16)
                ui.canvas.text(str(index + 1), line.left(56), SMALL, ui.theme.muted, "right")
                ui.canvas.text(self._names[index], line.rest, CONTROL, ui.theme.text, may_cut=True)
        use = partial(self._use, self._names) if self._names else None
        button(
            ui, footer.right, f"Use {counted(len(self._names), 'name')}", use, kind="primary", id="Confirm"
        )
        button(ui, footer.left, "Back", self._go_back, icon="left", id="cancel")

    def _draw_columns(self, ui: Ui, space: Space) -> None:
        register = self._register
        has_headings = register.heading_row is not None
        flip = partial(self._take, register.with_headings(not has_headings))
        switch(ui, space.bottom(ROW), "It has a row of headings", has_headings, flip, id="has-headings")
        write(ui, space, "Tick one column, or two in the order of the name.", SMALL, ui.theme.muted)
        with self._columns_scroller.column(ui, space.rest) as column:
            for index, heading in register.headings.items():
                is_used = index in register.columns
                icon, pick = "tick" if is_used else "box", partial(self._pick, index)
                list_row(ui, column.top(ROW, gap=2), heading, icon, pick, f"column/{index}", chosen=is_used)

    def _pick(self, index: int) -> None:
        columns = self._register.columns
        others = tuple(each for each in columns if each != index)
        self._take(replace(self._register, columns=others if index in columns else (*others, index)))

    def _take(self, register: Register) -> None:
        self._register, self._names, self._trouble = register, [], "The names will show here."
        try:
            if register.columns:
                self._names, self._trouble = register.checked_names(), ""
        except LifeError as error:
            self._trouble = sentence(str(error))
