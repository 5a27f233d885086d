"""The rows of a spreadsheet or a plain list, as text."""

import csv
import io
import re
import warnings
from pathlib import Path
from zipfile import ZipFile

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import DOCUMENT_STARTS, ZIP_START, read_file_bytes

Rows = list[list[str]]

_MOST_ROWS = 2 * limits.NAMES
_MOST_COLUMNS = 100
_SAVE_AS = "save it from your spreadsheet as .xlsx or CSV"


def read_rows(path: Path) -> Rows:
    data = read_file_bytes(path, limits.REGISTER_BYTES)
    rows = _workbook_rows(data, path) if data.startswith(ZIP_START) else _text_rows(data, path)
    if any(map(any, rows[_MOST_ROWS:])):
        raise LifeError(f"{path.name} has too many rows; a class has at most {limits.NAMES:,} names")
    return [[cell.strip() for cell in row[:_MOST_COLUMNS]] for row in rows[:_MOST_ROWS]]


def _workbook_rows(data: bytes, path: Path) -> Rows:
    """Of the sheet that was showing when it was saved."""
    import openpyxl  # It is slow to load.

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > limits.WORKBOOK_BYTES:
            raise LifeError(f"{path.name} is too large for a register; copy the names to a new spreadsheet")
        with warnings.catch_warnings(action="ignore"):  # Of styles and charts.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet = book.active if book.active in book.worksheets else book.worksheets[0]
            cells = sheet.iter_rows(max_row=_MOST_ROWS + 1, max_col=_MOST_COLUMNS, values_only=True)
            return [["" if cell is None else str(cell) for cell in row] for row in cells]
    except LifeError:
        raise
    except Exception as error:  # A damaged workbook fails in many ways.
        raise LifeError(f"{path.name} is a zip or an Office file, but no workbook; {_SAVE_AS}") from error


def _text_rows(data: bytes, path: Path) -> Rows:
    from bs4.dammit import UnicodeDammit  # It is slow to load.

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if data.startswith((*DOCUMENT_STARTS, b"%PDF")) or "\0" in text:
        raise LifeError(f"{path.name} is not a kind of file that holds a register; {_SAVE_AS}")
    lines = io.StringIO(
        re.sub(r'\A"?sep=."?', "", text), newline=None
    ).readlines()  # That is a hint for Excel.

    def lines_with(separator: str) -> int:
        return len([line for line in lines if separator in line])

    # Where commas are in every name or mark too, the rarer sign is the separator.
    separator = max("\t;,", key=lines_with)
    if not (path.suffix.lower() in (".csv", ".tsv") or separator != "," or re.search(r",\S", text)):
        return [[line] for line in lines]
    try:
        return list(csv.reader(lines, delimiter=separator))
    except csv.Error as error:
        raise LifeError(f"cannot read {path.name} as a register: {error}") from error
