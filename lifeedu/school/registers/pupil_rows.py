"""This tells which of a register's rows are pupils, and what each is called."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile

from lifeedu.core import limits
from lifeedu.school.homework.names import tidy
from lifeedu.school.registers.headings import Holds, holds
from lifeedu.school.registers.name_columns import EMAIL, Columns, is_whole_name, mostly
from lifeedu.school.registers.sheets import Row, Rows

_SUMMARY = re.compile(
    r"((class|grand|overall|group) )?(totals?|averages?|mean|median|count|date|due( date)?|out of"
    r"|(max(imum)? )?points( possible)?|boys|girls|males?|females?"
    r"|moyenne|promedio|durchschnitt|summe|gesamt)[\s\d=()]*"
    r"|(total|number of|printed|page \d+)\b.*|.*:.*|\d+ (pupil|student)s.*|#.*",
    re.IGNORECASE,
)
_TEST_STUDENTS = "test student", "student test", "student, test"  # Canvas adds one to every course.
_STAFF = re.compile(r".*(teacher|instructor|assistant|organi[sz]er|observer|owner).*|ta", re.IGNORECASE)
_BULLET = re.compile(r"(\(?\d{1,4}( ?[-–.):,]+ ?| )|\(?[a-z]\) |[-–—*+•·◦▪●○\uf0b7] ?(\[.\] )?)(?=[^\W\d])")
_NO_ID = re.compile(r"[\W0]*|n/?a|none|null|unknown|tb[acd]")
_NOT_IN_NAMES = re.compile(r"[@=\\\ufffd]|[^\s\d]\d|\d[^\s\d]|\b(class|register|roster)\b", re.IGNORECASE)


@dataclass(frozen=True)
class RegisterRow:
    """A register's row that has something in the columns of names: a pupil, or perhaps a title or a total."""

    row: int
    name: str
    is_pupil: bool
    is_odd: bool = False  # It is taken for a pupil, but the teacher should look.
    has_id: bool = False


def read_entries(rows: Rows, span: range, headings: Row, columns: Columns) -> list[RegisterRow]:
    """Give an entry for each person, and each other row that is not blank. `headings` may all be empty."""
    kinds = list(map(holds, headings))
    halves = [index for index in columns if kinds[index] is not Holds.PARTICLE]
    texts = {number: _text(rows[number], columns) for number in span}
    texts = {number: text for number, text in texts.items() if text and text != _text(headings, columns)}
    titles = _above_the_bullets(texts)
    names = _names(texts, kinds[columns[0]] if len(columns) == 1 else Holds.UNKNOWN)
    ids = {number: _ids(rows[number], kinds) for number in names}
    people = [
        number
        for number, name in names.items()
        if number not in titles and not _is_no_pupil(name, rows[number], kinds, columns)
    ]

    # In any language, a gradebook's dates and averages lie above or below the rows with an email or an id.
    halved = {
        number
        for number in people
        if sum(bool(rows[number][index]) for index in halves) < min(2, len(halves))
    }
    known = [number for number in people if ids[number]]
    has_ids = mostly(ids.get, set(people) - halved)
    outside = {number for number in people if has_ids and not known[0] <= number <= known[-1]}
    pupils = {number: names[number] for number in people if number not in outside & halved}

    odd = _unlike_the_rest(pupils) | {number for number in halved if not ids[number]}
    if len(columns) == 1:
        odd |= {number for number in outside if _has_marks(rows[number])}
        odd |= {number for number in pupils if _is_split(names[number], rows[number], headings)}
    repeats = _repeats(pupils, ids)
    return [
        RegisterRow(number, name, number in pupils, number in pupils and number in odd, bool(ids[number]))
        for number, name in names.items()
        if number not in repeats
    ]


def _text(row: Row, columns: Columns) -> str:
    """Join the parts of a name. A dash or an underscore stands in for a part that the pupil lacks."""
    return " ".join(row[index] for index in columns if any(map(str.isalnum, row[index])))


def _above_the_bullets(texts: dict[int, str]) -> set[int]:
    if not mostly(_BULLET.match, texts.values()):
        return set()
    return set(takewhile(lambda number: not _BULLET.match(texts[number]), texts))


def _names(texts: dict[int, str], kind: Holds) -> dict[int, str]:
    names = [tidy(text[: limits.NAME_LENGTH]) for text in texts.values()]
    if mostly(_BULLET.match, names):
        names = [name[bullet.end() :] if (bullet := _BULLET.match(name)) else name for name in names]
    if kind in (Holds.FAMILY_FIRST, Holds.PUPIL):  # Canvas has "Brook, Ada" under "Student".
        names = [name if _SUMMARY.fullmatch(name) else _given_name_first(name, kind) for name in names]
    return {number: name for number, name in zip(texts, names, strict=True) if name}


def _given_name_first(name: str, kind: Holds) -> str:
    """Turn a name round, so that the given name is first. If the join is unsure, leave it as it is.

    >>> [_given_name_first(name, Holds.FAMILY_FIRST) for name in ("Brook, Ada", "BROOK Ada", "Brook Ada May")]
    ['Ada Brook', 'Ada Brook', 'Brook Ada May']
    """
    if "," in name:
        family, given, *suffixes = name.split(",")
        return tidy(" ".join((given, family, *suffixes)))
    if kind is not Holds.FAMILY_FIRST:
        return name
    words = name.split()
    capitals = list(takewhile(str.isupper, words))
    if 0 < len(capitals) < len(words):
        return " ".join((*words[len(capitals) :], *map(str.title, capitals)))
    return " ".join(reversed(words)) if len(words) == 2 else name


def _is_no_pupil(name: str, row: Row, kinds: list[Holds], columns: Columns) -> bool:
    words = " ".join(row[index] for index in columns if any(map(str.isalpha, row[index])))
    roles = [cell for cell, kind in zip(row, kinds, strict=True) if kind is Holds.ROLE]
    return bool(
        _SUMMARY.fullmatch(name if len(columns) == 1 else words)
        or len(_text(row, columns)) > limits.NAME_LENGTH
        or (len(row) > 1 and name.casefold() in _TEST_STUDENTS)
        or any(map(_STAFF.fullmatch, roles))
    )


def _has_marks(row: Row) -> bool:
    return any(re.fullmatch(r"[\d.,%]+", cell) for cell in row)


def _is_split(name: str, row: Row, headings: Row) -> bool:
    """Tell whether a comma with no quotes round it may have pushed half of the name into the next column."""
    return any(headings) and not headings[-1] and bool(row[-1]) and not is_whole_name(name)


def _ids(row: Row, kinds: list[Holds]) -> set[str]:
    """Give the emails and ids that may tell this row's person from another of the same name."""
    found = set()
    for index, (cell, kind) in enumerate(zip(map(str.casefold, row), kinds, strict=True)):
        if EMAIL.fullmatch(cell) and kind is not Holds.ADULT:
            found.add(cell)
        elif kind is Holds.ID and not _NO_ID.fullmatch(cell):
            found.add(f"{index} {cell.lstrip('#')}")  # Brightspace may put a # before an id.
    return found


def _repeats(pupils: dict[int, str], ids: dict[int, set[str]]) -> set[int]:
    """Find the rows whose person has an earlier row. An id that several names share is nobody's own."""
    owners = defaultdict(set)
    for number, name in pupils.items():
        for id in ids[number]:
            owners[id].add(name.casefold())
    seen: set[str] = set()
    repeats = set()
    for number in pupils:
        own = {id for id in ids[number] if len(owners[id]) == 1}
        if own & seen:
            repeats.add(number)
        seen |= own
    return repeats


def _unlike_the_rest(pupils: dict[int, str]) -> set[int]:
    """Find what may be a title, such as "Year 9", or a heading in a language that is not known."""
    odd = {number for number, name in pupils.items() if _NOT_IN_NAMES.search(name) or name.isdigit()}
    numbered = {number for number, name in pupils.items() if re.search(r"\d", name)}
    if 2 * len(numbered) < len(pupils):  # A whole class may be "Pupil 1", "Pupil 2" and so on.
        odd |= numbered
    if len(pupils) > 2:
        first, *rest = pupils
        if not is_whole_name(pupils[first]) and all(is_whole_name(pupils[number]) for number in rest):
            odd.add(first)
    return odd
