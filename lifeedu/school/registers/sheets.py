"""This turns a workbook, a CSV file, a web page's tables or a plain list into rows of text."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import DOCUMENT_STARTS, ZIP_START, read_file_bytes
from lifeedu.school.registers.headings import HEADINGS_WITHIN, NAME_KINDS, holds
from lifeedu.school.registers.markup_tables import read_tables

Row = list[str]
Rows = list[Row]

_MOST_ROWS = 10 * limits.NAMES  # Some exports have a row for each pupil and assignment.
_MOST_COLUMNS = 100
_MOST_SHEETS = 50
_SAVE_AS = "save it from your spreadsheet as .xlsx or CSV"
_COPY_OUT = "copy the names to a new spreadsheet"
# A register gives chardet little text to guess from, so the list of code pages is kept short. With the
# Baltic, Japanese or Mac ones on it, chardet misreads Western names such as "Zoë" or "Één".
_UNICODE = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"
_CODE_PAGES = (
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp874",
    "cp949",
    "gb18030",
    "big5",
)
_MARKUP = re.compile(
    r"\s*<(\?xml|!doctype|!--|html|head|meta|body|style|div|table|[ou]l|workbook)", re.IGNORECASE
)
_SEPARATOR_HINT = re.compile(r'\A"?sep=(.)"?')  # It is meant for Excel.
_ONE_NAME = re.compile(r'(?!")[^,]*(, [^,\d@]+)?')  # "Ada Brook" or "Brook, Ada".


@dataclass(frozen=True)
class Spreadsheet:
    """A sheet is a grid of text. All its rows are equally long, and at least one cell holds something."""

    name: str
    rows: Rows
    guessed_encoding: str = ""  # The code page, if the file was not Unicode.


def read_sheets(path: Path) -> list[Spreadsheet]:
    """Give the sheets of a file that show anything. There is at least one."""
    data = read_file_bytes(path, limits.REGISTER_BYTES)
    sheets = _workbook_sheets(data, path) if data.startswith(ZIP_START) else _text_sheets(data, path)
    if not (sheets := [sheet for sheet in sheets if any(sheet.rows)]):
        raise LifeError(f"{path.name} is empty; choose the file that lists your class")
    return sheets


def _grid(cells: Iterable[Sequence[object]], path: Path) -> Rows:
    rows: Rows = []
    width = 0
    for found in cells:
        row = ["" if cell is None else " ".join(str(cell).split()) for cell in found[:_MOST_COLUMNS]]
        while row and not row[-1]:
            row.pop()
        if len(rows) < _MOST_ROWS:
            rows.append(row)
            width = max(width, len(row))
        elif row:
            raise LifeError(f"{path.name} has too many rows; a class has at most {limits.NAMES:,} names")
    while rows and not rows[-1]:
        rows.pop()
    return [row + [""] * (width - len(row)) for row in rows]


def _check_sheet_count(count: int, path: Path) -> None:
    if count > _MOST_SHEETS:
        raise LifeError(f"{path.name} has more than {_MOST_SHEETS} sheets or tables; {_COPY_OUT}")


def _workbook_sheets(data: bytes, path: Path) -> list[Spreadsheet]:
    import openpyxl  # It is slow to load.

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > limits.WORKBOOK_BYTES:
            raise LifeError(f"{path.name} is too large for a register; {_COPY_OUT}")
        with warnings.catch_warnings(action="ignore"):  # Of styles and charts.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            _check_sheet_count(len(shown), path)
            sheets = []
            for sheet in shown:
                cells = sheet.iter_rows(max_row=_MOST_ROWS + 1, max_col=_MOST_COLUMNS, values_only=True)
                sheets.append(Spreadsheet(sheet.title, _grid(cells, path)))
            return sheets
    except LifeError:
        raise
    except Exception as error:  # A damaged workbook fails in many ways.
        raise LifeError(f"{path.name} is a zip or an Office file, but no workbook; {_SAVE_AS}") from error


def decoded(data: bytes, path: Path) -> tuple[str, str]:
    """Give the text of a spreadsheet's file, and its code page if that had to be guessed."""
    import chardet  # It is slow to load.

    encoding = chardet.detect(
        data, max_bytes=limits.REGISTER_BYTES, include_encodings=_UNICODE + _CODE_PAGES, compat_names=False
    )["encoding"]
    if encoding is None or data.startswith((*DOCUMENT_STARTS, b"%PDF")):
        raise LifeError(f"{path.name} is not a kind of file that holds a register; {_SAVE_AS}")
    return data.decode(encoding, "replace"), "" if encoding in _UNICODE else encoding


def _text_sheets(data: bytes, path: Path) -> list[Spreadsheet]:
    text, guessed = decoded(data, path)
    if not _MARKUP.match(text):
        return [Spreadsheet("", _grid(_text_rows(text, path), path), guessed)]
    if not (tables := read_tables(text, _MOST_COLUMNS)):
        raise LifeError(
            f"{path.name} is a web page (HTML) or XML with no table that can be read; {_COPY_OUT}"
        )
    _check_sheet_count(len(tables), path)
    return [Spreadsheet(table.name, _grid(table.rows, path), guessed) for table in tables]


def _text_rows(text: str, path: Path) -> Rows:
    hint = _SEPARATOR_HINT.match(text)
    lines = io.StringIO(_SEPARATOR_HINT.sub("", text), newline=None).readlines()
    unquoted = [re.sub(r'"[^"]*"', '""', line).strip() for line in lines if line.strip()]

    def lines_with(separator: str) -> int:
        return sum(separator in line for line in unquoted)

    # Where commas are in every name or mark too, the rarer sign is the separator.
    separator = hint[1] if hint else max("\t;|,", key=lines_with)
    if separator == "," and _is_list_of_names(unquoted):
        return [[line] for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: Rows = []
    try:  # If it were not strict, a quote that is never closed would swallow the pupils below it.
        for row in reader:
            rows.append(row)
    except csv.Error as error:
        raise LifeError(
            f"cannot read row {len(rows) + 1} of {path.name}: {error}; check its quotation marks"
        ) from error
    return rows


def _is_list_of_names(lines: list[str]) -> bool:
    """Tell whether the commas are those of "Brook, Ada", and so divide no columns."""
    starts = [line.partition(",")[0] for line in lines[:HEADINGS_WITHIN] if "," in line]
    names = [line for line in lines if _ONE_NAME.fullmatch(line)]
    return 2 * len(names) > len(lines) and not any(holds(start) in NAME_KINDS for start in starts)
