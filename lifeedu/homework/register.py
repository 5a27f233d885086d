"""Finding the pupils in a register. Where the column is in doubt, the teacher is asked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.homework.names import tidy
from lifeedu.homework.sheets import Rows, read_rows

# A heading is matched by its letters alone, in lower case.
_WHO = r"(?:(?:pupil|student|learner|child|preferred|legal)s?)*"
_GIVEN = r"(?:firstname|first|forenames?|givennames?|vorname|prénom|voornaam|förnamn|imię)"
_FAMILY = r"(?:lastname|last|surname|familyname|nachname|apellidos?|achternaam|cognome|efternamn|nazwisko)"
_IS_GIVEN = re.compile(_WHO + _GIVEN)
_IS_FAMILY = re.compile(_WHO + _FAMILY)
_IS_FAMILY_FIRST = re.compile(rf"{_WHO}(name)?{_FAMILY}(and)?{_GIVEN}")
_IS_NAME = re.compile(
    rf"{_WHO}((full|display)?names?|nom|nombre|nome|naam|namn)|nameof{_WHO}|{_GIVEN}(and)?{_FAMILY}"
)
_IS_PUPIL = re.compile("(pupil|student|learner|child)s?")
_NO_PUPIL = re.compile(
    r"(class |grand )?(totals?|average|mean|median|count|date|due( date)?|(max(imum)? )?points( possible)?"
    r"|out of|boys|girls|males?|females?)[\s\d=()]*"
    r"|(total|number of|printed|page \d)\b.*|.*:.*|\d+ (pupil|student)s.*",
    re.IGNORECASE,
)
_CODE = re.compile(r"[\W\d]*|\S*[\d@]\S*|[A-Z]")  # A number, a class, an address or a single letter.
_HEADINGS_WITHIN = 20  # Rows. A register may start with its title and date.
_MOST_LISTED = 12


@dataclass(frozen=True)
class Register:
    file: str
    rows: Rows
    heading_row: int | None
    columns: tuple[int, ...]  # That make up a name. With none, they are in doubt.

    @property
    def headings(self) -> dict[int, str]:
        """Of each column that holds anything. Where there are no headings, its first cell."""
        top = self.rows[_first_full_row(self.rows) if self.heading_row is None else self.heading_row]
        return {index: cell for index, cell in enumerate(top) if cell}

    @property
    def names(self) -> list[str]:
        headings = None if self.heading_row is None else self.rows[self.heading_row]
        below = self.rows[0 if self.heading_row is None else self.heading_row + 1 :]
        found = (" ".join(_cells(row, self.columns)) for row in below if row != headings)
        names = [name for name in map(tidy, found) if name and not _NO_PUPIL.fullmatch(name)]
        if headings and _IS_FAMILY_FIRST.fullmatch(_letters("".join(_cells(headings, self.columns)))):
            return names if len(self.columns) > 1 else list(map(_given_name_first, names))
        return names

    def checked_names(self) -> list[str]:
        if not self.columns:
            raise LifeError(
                f"it is not clear which column of {self.file} holds the names; "
                f"give --name-column with one of {self._listed_headings}, or twice for two halves"
            )
        if not 0 < len(names := self.names) <= limits.NAMES:
            raise LifeError(f"{self.file} has {len(names):,} names; a class has from 1 to {limits.NAMES:,}")
        return names

    def headed(self, wanted: Sequence[str]) -> Self:
        """With the columns that have these headings."""
        keys = [heading.strip().casefold() for heading in wanted]
        for number, row in enumerate(self.rows[:_HEADINGS_WITHIN]):
            cells = [cell.casefold() for cell in row]
            if set(keys) <= set(cells):
                return replace(self, heading_row=number, columns=tuple(map(cells.index, keys)))
        asked = " and ".join(map(quoted, wanted))
        raise LifeError(f"{self.file} has no column headed {asked}; it has {self._listed_headings}")

    def with_headings(self, has_them: bool) -> Self:
        return replace(self, heading_row=_first_full_row(self.rows) if has_them else None)

    @property
    def _listed_headings(self) -> str:
        return ", ".join(map(quoted, list(self.headings.values())[:_MOST_LISTED]))


def read_register(path: Path) -> Register:
    rows = read_rows(path)
    if not any(map(any, rows)):
        raise LifeError(f"{path.name} is empty")
    found = {
        number: columns
        for number, row in enumerate(rows[:_HEADINGS_WITHIN])
        if row and row not in rows[:number] and (columns := _name_columns(row, rows[number + 1 :]))
    }
    if not found:
        columns = _unheaded_columns([row for row in rows if any(row)])
        return Register(path.name, rows, None if columns else _first_full_row(rows), columns)

    def likelihood(number: int) -> tuple[int, int, int]:
        """A title may read like a heading, but it has fewer cells, or a blank row below it."""
        return len(found[number]), _filled(rows[number]), len([row for row in rows[:number] if not any(row)])

    top = max(found, key=likelihood)
    if len(rows[top]) == 1:  # In a plain list, a comma is part of the name.
        rows = [[", ".join(row)] for row in rows]
    return Register(path.name, rows, top, found[top])


def read_names(path: Path, headings: Sequence[str] = ()) -> list[str]:
    register = read_register(path)
    return (register.headed(headings) if headings else register).checked_names()


def _name_columns(row: list[str], below: Rows) -> tuple[int, ...]:
    """If this is a row of headings."""

    def headed(kind: re.Pattern[str]) -> list[int]:
        matches = (index for index, cell in enumerate(row) if kind.fullmatch(_letters(cell)))
        return [index for index in matches if not _mostly(below, index, _CODE.fullmatch)]

    if row[0].endswith(":") and not all(cell.endswith(":") for cell in row if cell):  # A label and its value.
        return ()
    if row[0].isdigit():  # A numbered row is a pupil's.
        return ()
    given, family = headed(_IS_GIVEN), headed(_IS_FAMILY)
    if given and family:
        return given[0], family[0]
    named = headed(_IS_FAMILY_FIRST) + headed(_IS_NAME)
    if not any(re.fullmatch(r"\d+[A-Za-z]+", cell) for cell in row):  # Beside a class, it is a pupil's name.
        named += headed(_IS_PUPIL)
    whole = [index for index in named if _mostly(below, index, _has_several_words)]
    if whole and ("full" in row[whole[0]].casefold() or not family or _repeats(below, whole[0], family[0])):
        return (whole[0],)
    if given or family:  # Beside a column for half of the name, one headed "Name" is the other half.
        return tuple((given or named)[:1] + (family or named)[:1])
    return tuple(named[:1])


def _unheaded_columns(rows: Rows) -> tuple[int, ...]:
    """None, if the first row may be headings that are not known."""
    width = max(map(len, rows))
    used = [index for index in range(width) if any(_cells(row, (index,)) for row in rows)]
    codes = [index for index in used if _mostly(rows[1:] or rows, index, _CODE.fullmatch)]
    words = [index for index in used if index not in codes]
    if len(used) == 1:
        return tuple(used)
    if not words or not all(map(_CODE.fullmatch, _cells(rows[0], codes))) or _filled(rows[0]) < len(words):
        return ()
    if _mostly(rows, words[0], _has_several_words):
        return (words[0],) if all(map(_has_several_words, _cells(rows[0], words[:1]))) else ()
    return tuple(words) if len(words) <= 2 else ()


def _given_name_first(name: str) -> str:
    family, _, given = name.partition(",") if "," in name else name.rpartition(" ")
    return tidy(f"{given} {family}")


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, heading.casefold()))


def _cells(row: list[str], columns: Sequence[int]) -> list[str]:
    return [row[index] for index in columns if index < len(row) and row[index]]


def _filled(row: list[str]) -> int:
    return len([cell for cell in row if cell])


def _first_full_row(rows: Rows) -> int:
    widths = [_filled(row) for row in rows]
    return next(number for number, width in enumerate(widths) if 2 * width > max(widths))


def _has_several_words(cell: str) -> bool:
    return len(cell.split()) > 1


def _mostly(rows: Rows, column: int, holds: Callable[[str], object]) -> bool:
    cells = [cell for row in rows for cell in _cells(row, (column,))]
    return 2 * len(list(filter(holds, cells))) > len(cells)


def _repeats(rows: Rows, whole: int, part: int) -> bool:
    pairs = [cells for row in rows if len(cells := _cells(row, (whole, part))) == 2]
    return all(piece in name for name, piece in pairs)
