"""Tables as CSV files that a spreadsheet opens properly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Row = Sequence[str | float]

_NOT_TEXT = re.compile(r"\s*([=+@-]|(\d[\d\s.,/:%e-]*|true|false)$)", re.IGNORECASE)


class AsTyped(str):
    """A cell that the spreadsheet's owner typed, which goes back as it came."""


def csv_bytes(rows: Iterable[Row]) -> bytes:
    """Write rows as a CSV file in UTF-8. Without its byte order mark, Excel would misread every accent."""
    file = io.StringIO()
    for row in rows:
        # Unless it is told not to, LibreOffice also splits at a semicolon or a tab that is not in quotes.
        would_split = any(isinstance(value, str) and re.search("[;\t]", value) for value in row)
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC if would_split else csv.QUOTE_MINIMAL)
        writer.writerow(map(_escaped, row))
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _escaped(value: str | float) -> str | float:
    """Put an apostrophe before text that a spreadsheet would run as a formula, or convert, as 007 to 7."""
    is_users_text = isinstance(value, str) and not isinstance(value, AsTyped)
    return f"'{value}" if is_users_text and _NOT_TEXT.match(str(value)) else value
