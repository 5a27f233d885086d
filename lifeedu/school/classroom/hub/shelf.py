"""What the hub keeps on disk: a folder for each class, with its roll, and a journal for each seat.

Every name in it is made up by the hub, so nothing that a pupil types is ever a file's name. Keys and
tokens are kept only as digests, so a copy of the folder lets nobody in.
"""

import shutil
from contextlib import suppress
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel, Field

from lifeedu.core import limits
from lifeedu.school.classroom.agenda import Agenda
from lifeedu.school.classroom.messages import size_of
from lifeedu.storage.folder import Folder, OutOfReachError
from lifeedu.storage.journal import Entry
from lifeedu.storage.journal_files import JournalFiles
from lifeedu.storage.record import Record

_ROLL = "class.json"
_ID_LENGTH = 32


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()[:_ID_LENGTH]


class Seat(BaseModel):
    """A seat is one pupil's place in a class, with the digest of each token that leads to it."""

    name: str
    tokens: list[str]


class Roll(Record):
    """A roll is all that the hub knows of a class, apart from the pupils' work."""

    format: Literal[1] = 1
    title: str = ""
    code: str = ""  # There is none between two meetings.
    is_door_open: bool = True
    seats: dict[str, Seat] = Field(default_factory=dict)
    barred: list[str] = Field(default_factory=list)  # The tokens of those removed from this meeting.
    agenda: Agenda = Agenda()
    told_at: float = 0  # Seconds since 1970.
    assignment: str = ""


class SeatFullError(Exception):
    """A seat holds as much work as it may."""


class SeatWork:
    """The work in one seat. Its methods use the disk, so call them from a thread, one at a time."""

    def __init__(self, folder: Folder, place: str) -> None:
        self._files = JournalFiles(folder, place)
        self._unsaved: list[Entry] = []

    def add(self, entries: list[Entry]) -> list[Entry]:
        """Put entries on disk, and return those that were new. If that fails, raise `OutOfReachError`."""
        journal = self._files.journal
        held = {(entry.subject, entry.id): size_of(entry) for entry in journal}
        # An entry that the seat has already stays as it is, so a wrong answer cannot be written over.
        new = [entry for entry in entries if (entry.subject, entry.id) not in held]
        if sum(held.values()) + sum(map(size_of, new)) > limits.SEAT_BYTES:
            raise SeatFullError
        journal.join(new)
        self._unsaved += new
        if not self._files.flush():
            raise OutOfReachError
        saved, self._unsaved = self._unsaved, []
        return saved

    def saved(self) -> list[Entry]:
        unsaved = set(self._unsaved)
        return [entry for entry in self._files.journal if entry not in unsaved]


class ClassFolder:
    """One class's folder. Its name is the digest of the teacher's key, which is the class's id."""

    def __init__(self, folder: Folder, id: str) -> None:
        self._folder = folder
        self.id = id

    def read_roll(self) -> Roll | None:
        return self._folder.read(f"{self.id}/{_ROLL}", Roll.from_bytes)

    def write_roll(self, data: bytes) -> None:
        self._folder.write(f"{self.id}/{_ROLL}", data)

    def open_work(self, seat: str) -> SeatWork:
        return SeatWork(self._folder, f"{self.id}/{seat}")

    def delete(self, seat: str = "") -> None:
        """Delete one seat's work, or the whole class."""
        with suppress(FileNotFoundError):
            shutil.rmtree(self._folder.path / self.id / seat)


def classes_in(folder: Folder) -> list[ClassFolder]:
    return [ClassFolder(folder, path.parent.name) for path in folder.path.glob(f"*/{_ROLL}")]
