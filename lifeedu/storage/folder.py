"""The user's lifeedu folder, and reading from it without ever losing a file."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile
from zlib import error as ZlibError

from platformdirs import user_data_path

from lifeedu import platform
from lifeedu.core.errors import LifeError
from lifeedu.core.files import DRAFTS, read_whole, write_whole

Stored = TypeVar("Stored")

DAMAGE = ValueError, KeyError, EOFError, BadZipFile, ZlibError, LifeError  # What parsing may raise.
_LONGEST_SAVE = 3600  # Seconds.


class OutOfReachError(Exception):
    """A file could not be read or written just now. It may be in perfect order, so try again later."""


class Folder:
    """`report` hears of each spell of trouble once. None of it stops the app."""

    def __init__(self, report: Callable[[str], None], path: Path | None = None) -> None:
        self.path = path or Path(os.environ.get("LIFEEDU_HOME") or user_data_path("lifeedu", appauthor=False))
        self._report = report
        self._unread: set[str] = set()
        self._unwritten: set[str] = set()
        with suppress(OSError):  # What a save that was killed left behind.
            for draft in (*self.path.glob(DRAFTS), *self.path.glob(f"*/{DRAFTS}")):
                if draft.stat().st_mtime < time.time() - _LONGEST_SAVE:
                    draft.unlink()

    @property
    def is_in_trouble(self) -> bool:
        """Something could not be written, and has not been since."""
        return bool(self._unwritten)

    def read(self, name: str, parse: Callable[[bytes], Stored]) -> Stored | None:
        """None if there is no such file. One that is damaged, or from a later version, is set aside."""
        try:
            stored = self._parsed(self.path / name, parse)
        except OSError as error:
            if not self._unread:
                self._report(
                    f"{self.path / name} cannot be read just now: {error.strerror}. "
                    "It is left as it is, and lifeedu will try again."
                )
            self._unread.add(name)
            raise OutOfReachError from error
        self._unread.discard(name)
        return stored

    def write(self, name: str, data: bytes) -> None:
        path = self.path / name
        try:
            platform.current().keep(path, data)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
        except OSError as error:
            if not self._unwritten:
                self._report(
                    f"Your work cannot be saved in {self.path} just now: {error.strerror}. "
                    "lifeedu will try again. To be safe, choose Learn → Hand in before you leave."
                )
            self._unwritten.add(name)
            raise OutOfReachError from error
        self._unwritten.discard(name)

    def _parsed(self, path: Path, parse: Callable[[bytes], Stored]) -> Stored | None:
        try:
            data = read_whole(path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        try:
            return parse(data)
        except DAMAGE:
            names = (path.with_name(f"{path.stem}-unreadable-{number}{path.suffix}") for number in count(1))
            aside = next(name for name in names if not name.exists())
            platform.current().keep(aside, data)
            platform.current().keep(path, None)
            path.rename(aside)
            self._report(f"{path.name} is damaged or from a later version. It was set aside as {aside}.")
            return None
