"""How a level's table is written: a column of digits for each switch and lamp, with a digit for each row."""

from typing import Annotated

from pydantic import AfterValidator, Field

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.words import counted
from lifeedu.labs.workshop.puzzle import Bits


def _hexadecimal(column: str) -> str:
    if column.strip("0123456789ABCDEF"):
        raise LifeError("a digit is 0 to 9, or A to F for 10 to 15")
    return column


Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9]{0,4}$")]
Column = Annotated[str, Field(max_length=32), AfterValidator(_hexadecimal)]
Columns = dict[str, str]


def rows_of(columns: Columns) -> tuple[Bits, ...]:
    rows = zip(*columns.values(), strict=True)
    return tuple(dict(zip(columns, (int(digit, 16) for digit in digits), strict=True)) for digits in rows)


def check_table(
    inputs: tuple[str, ...], outputs: Columns, ticks: Columns, rows: Columns, wide: tuple[str, ...]
) -> None:
    """Raise a `LifeError` that names the field, if these do not make one table."""
    if ticks and rows:
        raise LifeError("a level has `ticks` or `rows`, and not both", place="rows")
    given, field = (ticks, "ticks") if ticks else (rows, "rows")
    if given and tuple(given) != inputs:
        raise LifeError("it needs digits for each of the inputs, in their order", place=field)
    if unknown := [name for name in wide if name not in (*inputs, *outputs)]:
        raise LifeError(f"there is no switch or lamp {quoted(unknown[0])}", place="wide")
    if not given and set(inputs) & set(wide):
        raise LifeError("a wide switch needs `rows` or `ticks`, to say what the table shows", place="wide")
    count = max(map(len, given.values()), default=2 ** len(inputs))
    for place, columns in (
        (field, given),
        ("outputs", outputs if any(outputs.values()) else {}),
    ):
        if any(len(column) != count or not column for column in columns.values()):
            raise LifeError(f"each needs {counted(max(count, 1), 'digit')}, one for each row", place=place)
        for name, column in columns.items():
            if name not in wide and set(column) - {"0", "1"}:
                raise LifeError(f"{quoted(name)} has only 0 and 1, unless it is in `wide`", place=place)
