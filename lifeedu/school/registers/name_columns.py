"""This finds a register's row of headings, and the columns that make up a name."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar
from unicodedata import east_asian_width

from lifeedu.school.registers.headings import HEADINGS_WITHIN, NAME_KINDS, Holds, holds
from lifeedu.school.registers.sheets import Row, Rows

Item = TypeVar("Item")
Columns = tuple[int, ...]  # In the order of a name's parts. It is empty while they are in doubt.

EMAIL = re.compile(r"[^\s@]+@[^\s@.]+\.[^\s@]+")
_CODE = re.compile(r"[\W\d]*|[^\s\d@]*[\d@]\S*|[A-Z]")  # A number, a class, an address or a single letter.
_FEW_WORDS = 8


def find_columns(rows: Rows) -> tuple[int | None, Columns]:
    """Give the row of headings, if there is one, and the columns of names, if they are beyond doubt."""
    top = known_heading_row(rows)
    if top is not None:
        return top, _headed_columns(rows[top], rows[top + 1 :])
    if len(used := used_columns(rows)) == 1:
        return None, used
    top = first_full_row(rows)
    if not _is_like_the_rest(rows[top], rows[top + 1 :]):
        return top, ()
    return None, () if any(map(any, rows[:top])) else _unheaded_columns(rows)


def known_heading_row(rows: Rows) -> int | None:
    """Find the row that has a known heading for names."""
    found: dict[tuple[tuple[int, Holds], ...], int] = {}
    for number, row in enumerate(rows[:HEADINGS_WITHIN]):
        if kinds := _name_headings(row, rows[number + 1 :]):
            found.setdefault(tuple(kinds.items()), number)  # Headings may be repeated for each page or class.

    def likelihood(kinds: tuple[tuple[int, Holds], ...]) -> tuple[int, int, int]:
        """Rank a row. A title may read like a heading, but it has fewer cells, or a blank row below it."""
        number = found[kinds]
        return len(kinds), _filled(rows[number]), sum(not any(row) for row in rows[:number])

    return found[max(found, key=likelihood)] if found else None


def first_full_row(rows: Rows) -> int:
    """Find the first row that is too wide to be a title."""
    widths = list(map(_filled, rows))
    widest = max(widths)
    return next(number for number, width in enumerate(widths) if 2 * width > widest)


def used_columns(rows: Rows) -> Columns:
    return tuple(index for index, cells in enumerate(zip(*rows, strict=True)) if any(cells))


def column_cells(rows: Rows, column: int) -> list[str]:
    return [row[column] for row in rows if row[column]]


def mostly(test: Callable[[Item], object], items: Iterable[Item]) -> bool:
    results = [bool(test(item)) for item in items]
    return 2 * sum(results) > len(results)


def is_whole_name(cell: str) -> bool:
    """Tell a whole name from half of one. Chinese, Japanese and Korean names need no space."""
    return " " in cell or "," in cell or (len(cell) > 1 and east_asian_width(cell[0]) == "W")


def _name_headings(row: Row, below: Rows) -> dict[int, Holds]:
    """Give the columns that this row heads as names. A pupil's row or a label heads none."""
    cells = [cell for cell in row if cell]
    is_label = bool(cells) and cells[0].endswith(":") and not all(cell.endswith(":") for cell in cells)
    if is_label or any(map(EMAIL.fullmatch, cells)):
        return {}
    kinds = {
        index: kind
        for index, kind in enumerate(map(holds, row))
        if kind in NAME_KINDS and not mostly(_CODE.fullmatch, column_cells(below, index))
    }
    # A pupil may be called Child or Last, or have the role of Student.
    may_be_a_pupil = list(kinds.values()) in ([Holds.PUPIL], [Holds.GIVEN], [Holds.FAMILY])
    if may_be_a_pupil:
        (index,) = kinds
        cells = column_cells(below, index)
        if _is_like_the_rest(row, below) or not cells or mostly(lambda cell: cell == row[index], cells):
            return {}
    return kinds


def _headed_columns(headings: Row, below: Rows) -> Columns:
    kinds = _name_headings(headings, below)

    def headed(*wanted: Holds) -> list[int]:
        """Give the fullest columns of these kinds. Pupils sign with the name in use, not the legal one."""
        sizes = {index: len(column_cells(below, index)) for index, kind in kinds.items() if kind in wanted}
        fullest = [index for index, size in sizes.items() if size == max(sizes.values())]
        return [index for index in fullest if "legal" not in headings[index].casefold()] or fullest

    def are_whole(index: int) -> bool:
        return mostly(is_whole_name, column_cells(below, index))

    def repeats(whole: int, half: int) -> bool:
        return mostly(lambda row: row[half].casefold() in row[whole].casefold(), filter(any, below))

    given, family = headed(Holds.GIVEN), headed(Holds.FAMILY)
    named = headed(Holds.NAME, Holds.PUPIL)
    if not (given and family):
        whole = headed(Holds.FULL_NAME, Holds.FAMILY_FIRST) or [
            index
            for index in named
            if are_whole(index) and all(repeats(index, half) for half in given + family)
        ]
        if whole:
            return tuple(whole) if len(whole) == 1 else ()
    if len(alone := given + family + named) == 1:
        # Given names may do alone, unless another column of words could be the other half.
        others = set(_word_columns(below)) - set(alone)
        return () if others or family else tuple(alone)
    given, family = given or named, family or named  # Beside one half, "Name" is the other.
    if len(given) != 1 or len(family) != 1:
        return ()
    particles = [index for index, cell in enumerate(headings) if holds(cell) is Holds.PARTICLE]
    return *given, *particles, *family


def _unheaded_columns(rows: Rows) -> Columns:
    """Give the only column of words, or two of single words that stand side by side."""
    words = _word_columns(rows)
    are_halves = len(words) == 2 and words[1] == words[0] + 1
    if are_halves and not any(mostly(is_whole_name, column_cells(rows, index)) for index in words):
        return words
    return words if len(words) == 1 else ()


def _word_columns(rows: Rows) -> Columns:
    return tuple(index for index in used_columns(rows) if _has_varied_words(rows, index))


def _has_varied_words(rows: Rows, column: int) -> bool:
    """Tell whether a column could hold names: it has no codes, and not the few words of a house or a role."""
    cells = column_cells(rows, column)
    different = len(set(cells))
    return not mostly(_CODE.fullmatch, cells) and (different > _FEW_WORDS or 2 * different > len(cells))


def _is_like_the_rest(row: Row, below: Rows) -> bool:
    """Tell whether a row has numbers, classes or addresses where those below do, as headings do not."""

    def shape(cell: str) -> tuple[bool, bool, bool]:
        return bool(_CODE.fullmatch(cell)), "@" in cell, any(map(str.isalpha, cell))

    columns = ((cell, column_cells(below, index)) for index, cell in enumerate(row) if cell)
    codes = [(cell, cells) for cell, cells in columns if mostly(_CODE.fullmatch, cells)]
    return bool(codes) and all(shape(cell) in map(shape, cells) for cell, cells in codes)


def _filled(row: Row) -> int:
    return sum(map(bool, row))
