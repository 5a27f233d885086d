"""The user's lifeedu folder, and reading from it without ever losing a file."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile
from zlib import error as ZlibError

from platformdirs import user_data_path

from lifeedu import system
from lifeedu.core.errors import LifeError
from lifeedu.core.files import DRAFTS, read_whole, write_whole

Stored = TypeVar("Stored")

DAMAGE = ValueError, KeyError, EOFError, BadZipFile, ZlibError, LifeError  # What parsing may raise.
_LONGEST_SAVE = 3600  # Seconds.
_THE_PLATFORM = ""  # It stands among the names of the files that could not be written.


class OutOfReachError(Exception):
    """A file could not be read or written just now. It may be in perfect order, so try again later."""


class Folder:
    """The folder that holds all that the app keeps.

    Reading or writing a file that is out of reach raises `OutOfReachError`. A damaged file is set aside, and
    never deleted. `report` tells the user once of each spell of trouble.
    """

    CANNOT_SAVE = (
        "Your work cannot be saved in {path} just now: {cause}. "
        "lifeedu will try again. To be safe, choose Learn → Hand in before you leave."
    )

    def __init__(self, report: Callable[[str], None], path: Path | None = None) -> None:
        self.path = path or Path(os.environ.get("LIFEEDU_HOME") or user_data_path("lifeedu", appauthor=False))
        self._report = report
        self._private: set[str] = set()
        self._unread: set[str] = set()
        self._unwritten: set[str] = set()
        with suppress(OSError):  # What a save that was killed left behind.
            for draft in self.path.rglob(DRAFTS):
                if draft.stat().st_mtime < time.time() - _LONGEST_SAVE:
                    draft.unlink()

    @property
    def is_in_trouble(self) -> bool:
        """Whether something could not be written, and has not been since."""
        return bool(self._unwritten)

    def keep_private(self, name: str) -> None:
        """Write a file from now on so that other accounts cannot read it."""
        self._private.add(name)

    def read(self, name: str, parse: Callable[[bytes], Stored]) -> Stored | None:
        """Read a file, if there is one. One that is damaged, or from a later version, is set aside."""
        with self._reading(name):
            return self._parsed(self.path / name, parse)

    def read_from(self, name: str, start: int) -> bytes:
        """Read a file from some byte on. One that another copy has just removed is empty."""
        with self._reading(name), suppress(FileNotFoundError), (self.path / name).open("rb") as file:
            file.seek(start)
            return file.read()
        return b""

    def size_of(self, name: str) -> int | None:
        """A file's size in bytes, or None if it cannot be found."""
        with suppress(OSError):
            return (self.path / name).stat().st_size
        return None

    def sizes_in(self, place: str, ending: str) -> dict[str, int]:
        """The size of each such file in a folder, by name, the oldest first."""
        found = []
        with self._reading(place), suppress(FileNotFoundError, NotADirectoryError):
            for path in (self.path / place).iterdir():
                if path.suffix == ending:
                    with suppress(FileNotFoundError):
                        status = path.stat()
                        found.append((status.st_mtime_ns, f"{place}/{path.name}", status.st_size))
        return {name: size for _, name, size in sorted(found)}

    def write(self, name: str, data: bytes, is_needed: bool = True) -> None:
        """Replace a file, whole or not at all. The user hears of a failure only if the file is needed."""
        path = self.path / name
        with self._writing(name, is_needed):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data, is_private=name in self._private)
            system.current().persist(path, data)

    def append(self, name: str, data: bytes) -> None:
        path = self.path / name
        with self._writing(name), path.open("ab") as file:
            start = file.tell()
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            system.current().persist(path, data, start)

    def remove(self, name: str) -> None:
        """Remove a file that is no longer needed, if that can be done."""
        self._unwritten.discard(name)
        with suppress(OSError):
            (self.path / name).unlink()
            system.current().persist(self.path / name, None)

    def follow_platform(self) -> None:
        """Find out whether the platform has made the files last. A browser says so only afterwards."""
        if cause := system.current().storage_trouble():
            self._note_unwritten(_THE_PLATFORM, cause)
        else:
            self._unwritten.discard(_THE_PLATFORM)

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._unread:
                self._report(
                    f"{self.path / name} cannot be read just now: {error.strerror}. "
                    "It is left as it is, and lifeedu will try again."
                )
            self._unread.add(name)
            raise OutOfReachError from error
        self._unread.discard(name)

    @contextmanager
    def _writing(self, name: str, is_needed: bool = True) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if is_needed:
                self._note_unwritten(name, error.strerror)
            raise OutOfReachError from error
        self._unwritten.discard(name)

    def _note_unwritten(self, name: str, cause: str | None) -> None:
        if not self._unwritten:
            self._report(self.CANNOT_SAVE.format(path=self.path, cause=cause))
        self._unwritten.add(name)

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
            system.current().persist(aside, data)
            system.current().persist(path, None)
            path.rename(aside)
            self._report(f"{path.name} is damaged or from a later version. It was set aside as {aside}.")
            return None
