"""Tables as CSV files that a spreadsheet opens properly."""

import csv
import io
from collections.abc import Iterable, Sequence

Row = Sequence[str | float]


def csv_bytes(rows: Iterable[Row]) -> bytes:
    """Without the byte order mark, Excel would misread every accent."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _inert(value: str | float) -> str | float:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")) else value
