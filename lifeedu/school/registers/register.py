"""A register lists the pupils of a class. Where the reading of one is in doubt, the teacher is asked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.words import LETTERED_COLUMNS, cell_name
from lifeedu.school.registers.headings import HEADINGS_WITHIN
from lifeedu.school.registers.name_columns import (
    EMAIL,
    Columns,
    column_cells,
    find_columns,
    first_full_row,
    known_heading_row,
    used_columns,
)
from lifeedu.school.registers.pupil_rows import RegisterRow, read_entries
from lifeedu.school.registers.sheets import Row, Rows, Spreadsheet, read_sheets

_CELLS = re.compile(r"(?P<column>[A-Z])(?P<first>[1-9]\d{0,5})(:(?P=column)(?P<last>[1-9]\d{0,5}))?")
_MOST_LISTED = 12
_SAMPLES = 3


@dataclass(frozen=True)
class Register:
    """A register is one sheet of a file, with a choice of the rows and columns that hold its names.

    It never changes: each choice that the teacher makes gives a new one. It has no `columns`, and so no
    names, until it is clear which columns hold them. `doubt` says if some rows may not be pupils.
    """

    file: str
    sheet: Spreadsheet
    heading_row: int | None
    columns: Columns
    span: range | None = None  # The pupils' rows, if the teacher has named them.
    overruled: frozenset[int] = frozenset()  # The rows that the teacher has ticked or unticked.

    @cached_property
    def entries(self) -> list[RegisterRow]:
        """List the rows that have something in the columns of names, each person once."""
        if not self.columns:
            return []
        rows = self.sheet.rows
        span = range(self._first_row, len(rows)) if self.span is None else self.span
        return [
            replace(entry, is_pupil=not entry.is_pupil, is_odd=False)
            if entry.row in self.overruled
            else entry
            for entry in read_entries(rows, span, self._headings, self.columns)
        ]

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries if entry.is_pupil]

    @property
    def labels(self) -> dict[int, str]:
        """Label each column that holds anything by its heading, or else by its first few cells."""
        rows = self.sheet.rows
        below = rows[self._first_row :]
        examples = rows[max(self._first_row, _example_row(rows)) :]
        labels = {}
        for index in used_columns([self._headings, *below]):
            cells = column_cells(examples, index) or column_cells(below, index)
            labels[index] = self._headings[index] or ", ".join(cells[:_SAMPLES])
        return labels

    @property
    def doubt(self) -> str:
        """Say why some rows may not be pupils, or give "" if there is no such doubt."""
        if self.span is not None:
            return ""
        if odd := [entry for entry in self.entries if entry.is_odd]:
            return f"{quoted(odd[0].name)}, in row {odd[0].row + 1} of {self.file}, may not be a pupil"
        unknown = [entry.name for entry in self.entries if entry.is_pupil and not entry.has_id]
        repeats = len(unknown) - len(set(unknown))
        if repeats > 1 and 3 * repeats >= len(self.names):  # A class may well have a pair of namesakes.
            return f"{self.file} repeats many names, with no email or id to tell who is who"
        return ""

    @property
    def warning(self) -> str:
        """Warn that the file's encoding was guessed, if the names depend on it. Otherwise give ""."""
        if not self.sheet.guessed_encoding or "".join(self.names).isascii():
            return ""
        return (
            f"{self.file} is not Unicode, and was read as {self.sheet.guessed_encoding}; "
            "if any letters are wrong, save it as .xlsx or CSV UTF-8"
        )

    def checked_names(self) -> list[str]:
        """Give the names, if they are few enough for a class."""
        if not 0 < len(names := self.names) <= limits.NAMES:
            raise LifeError(
                f"{self.file} has {len(names):,} names", f"a class has from 1 to {limits.NAMES:,}"
            )
        return names

    def with_headings(self, has_them: bool) -> Self:
        rows = self.sheet.rows
        known = known_heading_row(rows)
        top = first_full_row(rows) if known is None else known
        return replace(self, heading_row=top if has_them else None)

    def with_columns(self, wanted: Sequence[str]) -> Self | None:
        """Choose columns by their headings, or by cells such as "B6" or "B6:B30". None if any is not here."""
        rows = self.sheet.rows
        cells = [cell for each in wanted if (cell := _CELLS.fullmatch(each))]
        if len(cells) == len(wanted):
            columns = tuple(ord(cell["column"]) - ord("A") for cell in cells)
            first = min(int(cell["first"]) for cell in cells) - 1
            span = range(len(rows))[first : max(int(cell["last"] or len(rows)) for cell in cells)]
            if not span or max(columns) >= len(rows[0]):
                return None
            top = self.heading_row if self._first_row <= first else None
            return replace(self, heading_row=top, columns=columns, span=span)
        keys = [" ".join(heading.split()).casefold() for heading in wanted]
        # A title may hold the same word as the headings do.
        for number in (self.heading_row or 0, *range(len(rows[:HEADINGS_WITHIN]))):
            headings = [cell.casefold() for cell in rows[number]]
            if set(keys) <= set(headings) and not any(map(EMAIL.fullmatch, headings)):
                return replace(self, heading_row=number, columns=tuple(map(headings.index, keys)))
        return None

    @property
    def _first_row(self) -> int:
        return 0 if self.heading_row is None else self.heading_row + 1

    @property
    def _headings(self) -> Row:
        rows = self.sheet.rows
        return [""] * len(rows[0]) if self.heading_row is None else rows[self.heading_row]


def read_registers(path: Path) -> list[Register]:
    """Read each sheet of a file as a register."""
    return [Register(path.name, sheet, *find_columns(sheet.rows)) for sheet in read_sheets(path)]


def likeliest(registers: Sequence[Register]) -> tuple[Register, bool]:
    """Give the sheet that seems to hold the class, and whether that is beyond doubt.

    It is beyond doubt if there is only one sheet. It is also beyond doubt if the longest sheet has headings
    for names, and all the sheets that have such headings list the same pupils.
    """
    headed = [each for each in registers if known_heading_row(each.sheet.rows) is not None]
    best = max(headed or registers, key=_length)
    is_longest = _length(best) == max(map(_length, registers))
    return best, len(registers) == 1 or (is_longest and _agree(headed))


def settled_register(path: Path, headings: Sequence[str] = (), sheet: str | None = None) -> Register:
    """Read a register for the command line, where a doubt is an error that names the option to settle it."""
    register = _chosen(read_registers(path), headings, sheet)
    if not register.columns:
        raise LifeError(
            f"it is not clear which column of {path.name} holds the names", f"{_ask_columns(register)}"
        )
    register.checked_names()
    if register.doubt:
        raise LifeError(
            f"{register.doubt}", f"mend the file, or give the pupils' cells, such as {_cells(register)}"
        )
    return register


def read_names(path: Path, headings: Sequence[str] = ()) -> list[str]:
    """Give a register's pupils in its own order. Two pupils of one name are both there."""
    return settled_register(path, headings).names


def _chosen(registers: list[Register], headings: Sequence[str], sheet: str | None) -> Register:
    file = registers[0].file
    sheets = [each.sheet.name for each in registers if each.sheet.name]
    if sheet is not None:
        registers = [
            each for each in registers if each.sheet.name.strip().casefold() == sheet.strip().casefold()
        ]
        if not registers:
            way_out = f"give one of {_listed(sheets)}" if sheets else "leave out --name-sheet"
            raise LifeError(f"{file} has no sheet called {quoted(sheet)}", f"{way_out}")
    best, is_sure = likeliest(registers)
    if headings:
        fitting = [found for each in registers if (found := each.with_columns(headings))]
        if not fitting:
            raise LifeError(
                f"{file} has no column {' and '.join(map(quoted, headings))}", f"{_ask_columns(best)}"
            )
        best, is_sure = fitting[0], len(fitting) == 1 or _agree(fitting)
    if not is_sure:
        raise LifeError(
            f"it is not clear which sheet of {file} holds the class",
            f"give --name-sheet with one of {_listed(sheets)}, or --name-column with a heading that only "
            "its sheet has",
        )
    return best


def _length(register: Register) -> int:
    return sum(map(any, register.sheet.rows))


def _agree(registers: Sequence[Register]) -> bool:
    return len({tuple(sorted(each.names)) for each in registers}) == 1


def _example_row(rows: Rows) -> int:
    """Find the row that is likeliest to be the first pupil's, where no headings tell."""
    with_email = (number for number, row in enumerate(rows) if any(map(EMAIL.fullmatch, row)))
    return next(with_email, first_full_row(rows))


def _ask_columns(register: Register) -> str:
    rows = register.sheet.rows
    top = register.heading_row
    if top is not None:
        return (
            f"give --name-column with one of {_listed(filter(None, rows[top]))}, or twice for two halves; "
            f"if those are not headings, give the first pupil's cell, such as {cell_name(0, top)}"
        )
    top = _example_row(rows)
    cells = [
        f"{cell_name(x, top)} ({quoted(cell)})" for x, cell in enumerate(rows[top][:_MOST_LISTED]) if cell
    ]
    return (
        f"give --name-column with the first pupil's cell, or twice for two halves, such as {', '.join(cells)}"
    )


def _cells(register: Register) -> str:
    """Word the options that take the rows from the first sure pupil to the last."""
    pupils = [entry for entry in register.entries if entry.is_pupil]
    sure = [entry for entry in pupils if not entry.is_odd] or pupils
    return " ".join(
        f"--name-column {cell_name(x, sure[0].row)}:{cell_name(x, sure[-1].row)}"
        for x in (register.columns if max(register.columns) < LETTERED_COLUMNS else (0,))
    )


def _listed(words: Iterable[str]) -> str:
    return ", ".join(map(quoted, list(words)[:_MOST_LISTED]))
