"""This module finds the files of the bundled lessons, and gives any lesson file its id."""

import re
from functools import cache
from pathlib import Path

from lifeedu.core.files import bundled

_FIRST_ID = re.compile(r'^```toml\nid = "(.+)"$', re.MULTILINE)


def lesson_files(folder: Path) -> list[Path]:
    """List a folder's lesson files. A README is left out, and so are the files that editors and macOS add."""
    found = (path for path in folder.glob("*") if path.suffix.lower() == ".md")
    return sorted(path for path in found if path.stem.lower() != "readme" and path.name[0] not in ".~")


def is_bundled(path: Path) -> bool:
    """Tell whether a lesson comes with the app. Only then is its code ever run unasked."""
    return path.resolve().is_relative_to(bundled("lessons").resolve())


@cache
def course_files() -> dict[str, Path]:
    """Find the course's lessons, by id. The number in front of a file's name sets their order."""
    return _by_id(bundled("lessons"))


@cache
def unit_files() -> dict[str, Path]:
    """Find the units, by id. A unit's file names its lessons, and holds its review and its challenge."""
    return _by_id(bundled("lessons") / "units")


@cache
def workshop_files() -> dict[str, Path]:
    """Find the workshop's lessons, by id. Each of their steps is a level."""
    return _by_id(bundled("lessons") / "workshop")


@cache
def bundled_files() -> dict[str, Path]:
    """Find the course's lessons, the units, the workshop and the tours, by id."""
    return course_files() | unit_files() | workshop_files() | _by_id(bundled("lessons") / "tours")


def lesson_id(path: Path, declared: str) -> str:
    """Choose a lesson's id: the one that it declares, or else its file's name.

    A teacher's copy of a bundled lesson is a lesson of its own, so it cannot keep that one's id.
    """
    if is_bundled(path):
        return declared or path.stem
    return declared if declared and declared not in bundled_files() else path.name


def _by_id(folder: Path) -> dict[str, Path]:
    """Index a folder's lessons. Reading one whole is slow, so a bundled one starts its TOML with its id."""
    return {_FIRST_ID.findall(path.read_text("utf-8"))[0]: path for path in lesson_files(folder)}
