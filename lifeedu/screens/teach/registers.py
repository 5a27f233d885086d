"""A register's names are shown before they are used, and the teacher settles any doubt about them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lifeedu.core.errors import LifeError, sentence
from lifeedu.core.words import counted
from lifeedu.school.registers.register import Register, likeliest, read_registers
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import button, caption, list_row, switch, write

UseNames = Callable[[list[str]], object]

_COLUMNS_WIDTH = 400


def ask_for_register(shell: Shell, use: UseNames, go_back: Command) -> None:
    def show(path: Path) -> None:
        go_back()  # In case it cannot be read.
        shell.show_dialog(CheckingNames(shell, read_registers(path), use, go_back))

    shell.ask_for_file("Choose a register: xlsx, CSV or a list", show)


class CheckingNames(Dialog):
    """A dialog in which a teacher checks the names that were read from a register, before they are used.

    The file's sheets and columns are on the left, and the rows that they give are on the right.
    """

    def __init__(self, shell: Shell, registers: list[Register], use: UseNames, go_back: Command) -> None:
        self._shell = shell
        self._registers = registers
        self._use = use
        self._go_back = go_back
        self._columns_scroller = Scroller("columns")
        self._names_scroller = Scroller("names")
        self._notes: list[str] = []
        register, self._is_sheet_settled = likeliest(registers)
        self._take(register)

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, self._question, 1060, 900)
        footer = Space(space.bottom(ROW, gap=12))
        self._draw_choices(ui, Space(space.left(_COLUMNS_WIDTH, gap=48)))
        self._draw_entries(ui, space.rest)
        use = partial(self._use, self._names) if self._names else None
        button(
            ui, footer.right, f"Use {counted(len(self._names), 'name')}", use, kind="primary", id="Confirm"
        )
        button(ui, footer.left, "Back", self._go_back, icon="left", id="cancel")

    @property
    def _question(self) -> str:
        if not self._is_sheet_settled:
            return "Which sheet holds your class?"
        return "Are these your pupils?" if self._register.columns else "Which column holds the names?"

    def _draw_choices(self, ui: Ui, space: Space) -> None:
        register = self._register
        has_headings = register.heading_row is not None
        flip = partial(self._flip_headings, not has_headings)
        switch(ui, space.bottom(ROW), "It has a row of headings", has_headings, flip, id="has-headings")
        with self._columns_scroller.column(ui, space.rest) as column:
            if len(self._registers) > 1:
                caption(ui, column, "Choose a sheet.")
                for index, each in enumerate(self._registers):
                    is_shown = each.sheet is register.sheet
                    pick = partial(self._pick_sheet, each)
                    row = column.top(ROW, gap=2)
                    list_row(ui, row, each.sheet.name, "", pick, f"sheet/{index}", chosen=is_shown)
                column.top(8)
            caption(ui, column, "Tick one column, or two in the order of the name.")
            for index, label in self._labels.items():
                is_used = index in register.columns
                icon = "tick" if is_used else "box"
                pick = partial(self._pick_column, index)
                list_row(ui, column.top(ROW, gap=2), label, icon, pick, f"column/{index}", chosen=is_used)

    def _draw_entries(self, ui: Ui, area: Area) -> None:
        entries = self._register.entries
        with self._names_scroller.column(ui, area) as column:
            for note in self._notes:
                write(ui, column, note, CONTROL, ui.theme.text)
            caption(
                ui, column, "Untick any row that is not a pupil." if entries else "The names will show here."
            )
            for index, row in Scroller.rows(column, area, len(entries), ROW):
                entry = entries[index]
                flip = partial(self._flip_row, entry.row)
                list_row(ui, row, entry.name, "tick" if entry.is_pupil else "box", flip, f"row/{entry.row}")

    def _pick_sheet(self, register: Register) -> None:
        self._is_sheet_settled = True
        self._names_scroller.offset = 0
        self._take(register)

    def _pick_column(self, index: int) -> None:
        columns = self._register.columns
        others = tuple(each for each in columns if each != index)
        self._is_sheet_settled = True
        self._take(
            replace(
                self._register,
                columns=others if index in columns else (*others, index),
                overruled=frozenset(),
            )
        )

    def _flip_headings(self, has_them: bool) -> None:
        self._take(self._register.with_headings(has_them))

    def _flip_row(self, row: int) -> None:
        # The notes stay, or the rows would move from under the pointer.
        notes = self._notes
        self._take(replace(self._register, overruled=self._register.overruled ^ {row}))
        self._notes = notes

    def _take(self, register: Register) -> None:
        notes = [register.doubt, register.warning]
        try:
            self._names = register.checked_names() if register.columns else []
        except LifeError as error:
            self._names = []
            notes = [str(error)]
        self._register = register
        self._labels = register.labels
        self._notes = [sentence(note) for note in notes if note]
