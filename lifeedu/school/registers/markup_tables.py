"""This reads the tables in HTML and in Excel 2003's XML, which school systems often export as ".xls"."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

_ROWS = {"tr", "row"}
_CELLS = {"td", "th", "cell"}
_BREAKS = {"br", "p", "div"}
_UNSEEN = {"script", "style", "comment"}


@dataclass
class MarkupTable:
    """A table's cells, and the place that the reading of it has reached."""

    name: str
    rows: list[list[str]] = field(default_factory=list)
    is_in_cell: bool = False
    covered_until: dict[int, int] = field(default_factory=dict)  # The row, for a column under a merged cell.


def read_tables(text: str, most_columns: int) -> list[MarkupTable]:
    """Give each table, with its cells where a spreadsheet would show them. Damaged text has none."""
    reader = _Reader(most_columns)
    # It is not closed: that adds only what is cut off at the end, and is very slow if that is much.
    try:
        reader.feed(text)
    except AssertionError:  # This is how the parser rejects a damaged declaration.
        return []
    return reader.tables


class _Reader(HTMLParser):
    """Collects the tables in HTML or in Excel's XML. The two differ only in what they call things."""

    def __init__(self, most_columns: int) -> None:
        super().__init__()
        self.tables: list[MarkupTable] = []
        self._most_columns = most_columns
        self._open: list[MarkupTable] = []
        self._sheet_name = ""
        self._is_unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = _local(tag)
        details = {_local(key): value or "" for key, value in attrs}
        if tag == "worksheet":
            self._sheet_name = details.get("name", "")
        elif tag == "table":
            self.tables.append(MarkupTable(self._sheet_name or f"Table {len(self.tables) + 1}"))
            self._open.append(self.tables[-1])
        elif tag in _UNSEEN:
            self._is_unseen = True
        elif tag in _BREAKS:
            self.handle_data(" ")
        elif tag in _ROWS and self._open:
            self._open[-1].rows.append([])
            self._open[-1].is_in_cell = False
        elif tag in _CELLS and self._open and self._open[-1].rows:
            self._start_cell(self._open[-1], details)

    def handle_endtag(self, tag: str) -> None:
        tag = _local(tag)
        if tag in _UNSEEN:
            self._is_unseen = False
        elif tag == "table" and self._open:
            self._open.pop()
        elif tag in _CELLS and self._open:
            self._open[-1].is_in_cell = False

    def handle_data(self, data: str) -> None:
        if self._open and self._open[-1].is_in_cell and not self._is_unseen:
            self._open[-1].rows[-1][-1] += data

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))

    def _start_cell(self, table: MarkupTable, details: dict[str, str]) -> None:
        def number(key: str, otherwise: int) -> int:
            digits = details.get(key, "")
            return int(digits[:6]) if digits.isdecimal() else otherwise

        row = table.rows[-1]
        here = len(table.rows)
        column = max(len(row), number("index", 1) - 1)
        while table.covered_until.get(column, 0) >= here:
            column += 1
        table.is_in_cell = column < self._most_columns
        if table.is_in_cell:
            row += [""] * (column + 1 - len(row))
            end = min(column + number("colspan", number("mergeacross", 0) + 1), self._most_columns)
            last_row = here + number("rowspan", number("mergedown", 0) + 1) - 1
            table.covered_until.update(dict.fromkeys(range(column, end), last_row))


def _local(name: str) -> str:
    return name.rpartition(":")[2]
