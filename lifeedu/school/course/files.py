"""Where the bundled lessons are, and the id of a lesson's file."""

import re
from functools import cache
from pathlib import Path

from lifeedu.core.files import bundled

_FIRST_ID = re.compile(r'^```toml\nid = "(.+)"$', re.MULTILINE)


def lesson_files(folder: Path) -> list[Path]:
    """A README is no lesson, and nor is a file that an editor or macOS keeps beside one."""
    found = (path for path in folder.glob("*") if path.suffix.lower() == ".md")
    return sorted(path for path in found if path.stem.lower() != "readme" and path.name[0] not in ".~")


def is_bundled(path: Path) -> bool:
    """Only such a lesson's code is ever run unasked."""
    return path.resolve().is_relative_to(bundled("lessons").resolve())


@cache
def course_files() -> dict[str, Path]:
    """By id. The number in front of a file's name sets the order."""
    return _by_id(bundled("lessons"))


@cache
def unit_files() -> dict[str, Path]:
    """Each names its lessons, and holds its review and its challenge."""
    return _by_id(bundled("lessons") / "units")


@cache
def workshop_files() -> dict[str, Path]:
    """Each step of these is a level."""
    return _by_id(bundled("lessons") / "workshop")


@cache
def bundled_files() -> dict[str, Path]:
    return course_files() | unit_files() | workshop_files() | _by_id(bundled("lessons") / "tours")


@cache
def released_files() -> dict[str, Path]:
    """Release 1's lessons, which never change. Step numbers and old answers refer to them."""
    return {_released_id(path): path for path in lesson_files(bundled("lessons") / "release-1")}


def lesson_id(path: Path, declared: str) -> str:
    """A teacher's copy of a bundled lesson is a lesson of its own, so it cannot keep that one's id."""
    if is_bundled(path):
        return declared or _released_id(path)
    return declared if declared and declared not in bundled_files() else path.name


def _released_id(path: Path) -> str:
    return re.sub(r"^\d+-", "", path.stem)


def _by_id(folder: Path) -> dict[str, Path]:
    """Reading a whole lesson is slow, so a bundled one starts its TOML with its id."""
    return {_FIRST_ID.findall(path.read_text("utf-8"))[0]: path for path in lesson_files(folder)}
