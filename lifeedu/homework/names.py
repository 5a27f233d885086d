"""Pupils' names: as typed, in a plain list, or in a register saved from a spreadsheet."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import read_text_file

_WHO = r"((pupil|student|learner|child|preferred|legal)s?)?"
_GIVEN = re.compile(rf"{_WHO}(first|firstname|forenames?|givennames?|vorname|prénom)")
_FAMILY = re.compile(rf"{_WHO}(last|lastname|surname|familyname|nachname|nom)")
_WHOLE = re.compile(rf"{_WHO}(full)?names?|nameof{_WHO}|(pupil|student|learner)s?")
_HEADINGS_WITHIN = 10  # Rows. A register may start with its title and date.


def tidy(name: str) -> str:
    """One line, with single spaces and nothing invisible that could pass for another name."""
    words = (unicodedata.normalize("NFC", word) for word in re.split(r"[\s\x00-\x1f\x7f]+", name))
    name = re.sub("[\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]", "", " ".join(words)).strip()
    if len(name) > limits.NAME_LENGTH:
        raise LifeError(f"a name has at most {limits.NAME_LENGTH} letters, and {quoted(name)} has more")
    return name


def read_names(path: Path) -> list[str]:
    text = read_text_file(path, limits.MB)
    if "\ufffd" in text or "\0" in text:
        raise LifeError(
            f"{path.name} is not UTF-8 text, so its accents would be lost; save it as “CSV UTF-8”"
        )
    text = re.sub(r'\A"?sep=."?', "", text)
    try:
        rows = list(csv.reader(io.StringIO(text, newline=None), delimiter=max(",;\t", key=text.count)))
    except csv.Error as error:
        raise LifeError(f"cannot read {path.name} as a register: {error}") from error
    found = _under_headings(rows)
    if found is None:
        is_table = path.suffix.lower() in (".csv", ".tsv") or "\t" in text
        found = list(map(_without_headings, rows)) if is_table else text.splitlines()
    names = [name for name in map(tidy, found) if name]
    if not 0 < len(names) <= limits.NAMES:
        raise LifeError(f"{path.name} has {len(names):,} names; a class has from 1 to {limits.NAMES:,}")
    return names


def _under_headings(rows: list[list[str]]) -> list[str] | None:
    for number, row in enumerate(rows[:_HEADINGS_WITHIN], 1):
        if any(cell.strip().isdigit() for cell in row[:1]):
            continue
        headings = ["".join(filter(str.isalpha, cell.casefold())) for cell in row]
        given, family, whole = (
            [index for index, heading in enumerate(headings) if kind.fullmatch(heading)]
            for kind in (_GIVEN, _FAMILY, _WHOLE)
        )
        whole.sort(key=lambda index: "name" not in headings[index])
        named = [index for index in whole[:1] if "name" in headings[index]]
        # Beside a column for half of the name, one headed "Name" is the other half.
        columns = (given[:1] or named) + (family[:1] or named) if given or family else whole[:1]
        if columns and len(row) == 1:
            return [",".join(cells) for cells in rows[number:]]
        if columns:
            return [
                " ".join(cells[index] for index in columns if index < len(cells)) for cells in rows[number:]
            ]
    return None


def _without_headings(row: list[str]) -> str:
    """The first two cells that are no number, class or address."""
    words = [cell for cell in row if cell.strip() and not re.search(r"[\d@]", cell)]
    return " ".join(words[:2] or row[:1])
