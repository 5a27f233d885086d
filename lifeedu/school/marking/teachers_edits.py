"""What a teacher has added to a gradebook, and carrying it into the next one."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import read_file_bytes
from lifeedu.core.spreadsheet import AsTyped, Row
from lifeedu.core.text import decoded
from lifeedu.school.marking.gradebook import FILE, NAME, NOTE, is_like_our_heading
from lifeedu.school.marking.papers import Paper

_SURE_HEADINGS = {NAME, "Right", "Out of", "Right first time"}
_GONE = "not in the latest marking"


class EditedGradebook(NamedTuple):
    """A gradebook that marking wrote, as a spreadsheet has saved it since. Its rows are equally long."""

    above: list[list[str]]  # Such as a title.
    headings: list[str]
    rows: list[list[str]]

    def cell(self, row: list[str], heading: str) -> str:
        return row[self.headings.index(heading)].removeprefix("'") if heading in self.headings else ""


def read_gradebook(path: Path) -> EditedGradebook | None:
    """Read a gradebook. Return None if the file is not one."""
    with suppress(LifeError, csv.Error):
        text = decoded(read_file_bytes(path, limits.GRADEBOOK_BYTES)).text
        for separator in ",;\t":
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
            for number, row in enumerate(rows):
                if _SURE_HEADINGS.issubset(row):
                    width = max(map(len, rows))
                    headings, *below = (each + [""] * (width - len(each)) for each in rows[number:])
                    return EditedGradebook(rows[:number], headings, below)
    return None


def with_edits(
    headings: list[str],
    rows: list[Row],
    papers: list[Paper],
    old: EditedGradebook,
    written: Collection[str] | None,
) -> list[Row]:
    """Add the teacher's own columns and rows to a new table. Marking wrote the columns in `written`."""
    if written is None:
        written = [heading for heading in old.headings if _seems_ours(heading, headings, old)]
    ours = {old.headings.index(heading) for heading in old.headings if heading in written}
    added = [
        index
        for index, column in enumerate(zip(old.headings, *old.rows, strict=True))
        if index not in ours and any(column)
    ]
    carried: dict[int, list[list[str]]] = defaultdict(list)  # The old rows for each new one.
    left_over: list[Row] = []
    for row in old.rows:
        theirs = [AsTyped(row[index]) for index in added]
        if not (old.cell(row, FILE) or old.cell(row, NOTE)) and any(row):  # Such as a row of averages.
            left_over.append(
                [
                    *(
                        AsTyped(row[old.headings.index(each)]) if each in old.headings else ""
                        for each in headings
                    ),
                    *theirs,
                ]
            )
        elif (place := _place_of(old.cell(row, NAME), old.cell(row, FILE), papers)) is not None:
            carried[place].append(row)
        elif any(theirs):
            left_over.append(
                [old.cell(row, NAME), *[""] * (len(headings) - 3), old.cell(row, FILE), _GONE, *theirs]
            )

    def joined(place: int, index: int) -> AsTyped:
        return AsTyped("; ".join(dict.fromkeys(row[index] for row in carried[place] if row[index])))

    return [
        *(list(map(AsTyped, row)) for row in old.above),
        [*headings, *(AsTyped(old.headings[index]) for index in added)],
        *([*row, *(joined(place, index) for index in added)] for place, row in enumerate(rows)),
        *left_over,
    ]


def _seems_ours(heading: str, new_headings: list[str], old: EditedGradebook) -> bool:
    """Guess whether marking wrote a column. Its marks are numbers, and come before its notes."""
    if heading in (NAME, FILE, NOTE):
        return True
    is_after_notes = NOTE in old.headings[: old.headings.index(heading)]
    has_words = any(re.search(r"[^\d\s]", old.cell(row, heading)) for row in old.rows if old.cell(row, FILE))
    return (heading in new_headings or is_like_our_heading(heading)) and not (is_after_notes or has_words)


def _place_of(name: str, file: str, papers: list[Paper]) -> int | None:
    """Find where an old row's remarks now belong: with the marks of its pupil, or else of its file."""
    by_file = [paper for paper in papers if _is_same(file, paper.file)]
    namesakes = [paper for paper in papers if _is_same(name, paper.name)]
    if not namesakes and by_file:
        namesakes = [paper for paper in papers if paper.name and paper.name == by_file[0].name] or by_file
    people = [paper for paper in namesakes if paper.counts or not paper.file] or namesakes
    best = min(people, key=lambda paper: paper.file != file, default=None)
    return papers.index(best) if best else None


def _is_same(saved: str, text: str) -> bool:
    """Compare a cell with what was written in it. A spreadsheet saves ? for a letter that it cannot."""
    if "?" not in saved:
        return bool(saved) and saved == text
    return len(saved) == len(text) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(saved, text, strict=True)
    )
