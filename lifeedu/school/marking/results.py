"""Saving what marking gives a teacher: a gradebook, a report, the pupils' pages and attachments."""

import html
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import chain, count
from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.core.files import check_can_save, save_bytes
from lifeedu.core.spreadsheet import csv_bytes
from lifeedu.school.course.lesson import title_of
from lifeedu.school.marking import report
from lifeedu.school.marking.gradebook import gradebook_table
from lifeedu.school.marking.papers import Marks
from lifeedu.school.marking.pupil_pages import pupil_pages
from lifeedu.school.marking.teachers_edits import read_gradebook, with_edits
from lifeedu.school.printing.pages import page
from lifeedu.school.writing import prose

_MOST_LISTED = 12
_START_LENGTH = 400  # Bytes.
_HEADINGS = re.compile(r'data-headings="([^"]*)"')
_OWN_ATTACHMENT = re.compile(r"[0-9a-f]{16}\.(jpg|txt)")


def report_path(gradebook: Path) -> Path:
    return gradebook.with_name(f"{gradebook.stem}-report.html")


def pupils_path(gradebook: Path) -> Path:
    return gradebook.with_name(f"{gradebook.stem}-pupils.html")


def attachments_path(gradebook: Path) -> Path:
    return gradebook.with_name(f"{gradebook.stem}-attachments")


def result_paths(gradebook: Path) -> tuple[Path, Path, Path]:
    return gradebook, report_path(gradebook), pupils_path(gradebook)


def check_can_replace(gradebook: Path) -> None:
    """Refuse to write over anything but what an earlier marking wrote."""
    checks: dict[Path, Callable[[Path], bool]] = {
        gradebook: lambda path: read_gradebook(path) is not None,
        report_path(gradebook): lambda path: _has_title(path, "Class report"),
        pupils_path(gradebook): lambda path: _has_title(path, "Pupils’ work"),
    }
    for path, is_ours in checks.items():
        check_can_save(path)
        if os.path.exists(path) and not (os.path.isfile(path) and is_ours(path)):
            raise LifeError(f"{path.name} exists, and marking did not write it", "choose another name")


def _has_title(path: Path, title: str) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return f"<title>{title}</title>".encode() in file.read(_START_LENGTH)
    return False


def next_gradebook(folder: Path) -> tuple[Path, Path | None]:
    """Find a name that is not in use, and the gradebook before it, which the teacher may have open."""
    names = chain(["marks.csv"], (f"marks-{number}.csv" for number in count(2)))
    paths, last = (folder / name for name in names), None
    while any(map(os.path.lexists, result_paths(path := next(paths)))):
        last = path
    return path, last


def save_results(marks: Marks, gradebook: Path, earlier: Path | None = None) -> None:
    """Save everything. The teacher's own columns come from the gradebook itself, or else from `earlier`."""
    check_can_replace(gradebook)
    source = gradebook if os.path.exists(gradebook) else earlier
    headings, rows = gradebook_table(marks)
    table = [headings, *rows]
    if source and (old := read_gradebook(source)):
        table = with_edits(headings, rows, marks.papers, old, _headings_written(source))
    save_bytes(gradebook, csv_bytes(table))
    _save_attachments(marks, attachments_path(gradebook))
    save_bytes(pupils_path(gradebook), pupil_pages(marks, attachments_path(gradebook).name))
    held = report.held_misconceptions(marks)
    content = page(
        "report.html",
        marks=marks,
        headings=json.dumps(headings),
        work=[title_of(lesson) for lesson in marks.lessons],
        today=date.today(),
        pupils=len(marks.counted_papers),
        leading=held[: report.LEADING],
        also_held=held[report.LEADING :],
        other_mistakes=report.other_mistakes(marks)[:_MOST_LISTED],
        hardest=report.hardest_steps(marks)[:_MOST_LISTED],
        reviews=report.reviews(marks),
        predictions=report.predictions(marks),
        challenges=report.challenges(marks),
        has_code=any(paper.found.code for paper in marks.papers),
        pupils_file=pupils_path(gradebook).name,
        plain=prose.plain,
    )
    save_bytes(report_path(gradebook), content)


def _headings_written(gradebook: Path) -> list[str] | None:
    """Read which columns marking wrote, from the report beside a gradebook. The rest are the teacher's."""
    with suppress(OSError, ValueError):
        if found := _HEADINGS.search(report_path(gradebook).read_text("utf-8")):
            return list(json.loads(html.unescape(found[1])))
    return None


def _save_attachments(marks: Marks, folder: Path) -> None:
    """Each file is named after its contents, so one that is there already is right."""
    attached = [each for paper in marks.papers if paper.has_marks for each in paper.found.attachments]
    names = {name for each in attached for name in (each.picture_file, each.text_file) if name}
    try:
        if names:
            folder.mkdir(exist_ok=True)
        there = {path.name for path in folder.glob("*") if _OWN_ATTACHMENT.fullmatch(path.name)}
        for name in there - names:
            (folder / name).unlink()
    except OSError as error:
        raise LifeError(f"cannot save the attachments in {folder}: {error.strerror}") from error
    for name in sorted(names - there):
        save_bytes(folder / name, marks.spool.read(name))
