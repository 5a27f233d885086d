"""The pupils who share one login. Each has a folder, which holds their journal and their desk."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from lifeedu.storage.folder import Folder, OutOfReachError
from lifeedu.storage.journal import Entry, Journal
from lifeedu.storage.journal_files import ENDING, JournalFiles
from lifeedu.storage.record import Record
from lifeedu.storage.saved_file import SavedFile

FIRST = "first"  # Every copy of the app gives a newcomer this folder, so that two new windows share it.
_PUPILS = "pupils"


class LinkedFile(BaseModel):
    """The file that a page of code was opened from, or saved as."""

    path: str
    text: str  # What it held when it was last looked at.


class Bookmark(BaseModel):
    """The step of a lesson that a pupil was at, by their ids."""

    lesson: str
    step: str
    clock: int | None = None  # The journal's, when they came to it.


class Ticket(BaseModel):
    """A ticket is what a device needs to join a class, and to find its seat there again."""

    address: str  # The hub's.
    code: str
    name: str
    token: str  # A secret that this device made up. It is sent to this hub alone.


class Stay(BaseModel):
    """A stay is a pupil's time in a class, from when they join it until they are out."""

    address: str  # Of its hub.
    since: int  # By this device's clock.


class Desk(Record):
    """How a pupil left things on this computer. Unlike the journal, it has paths, and is never handed in."""

    format: Literal[1] = 1
    names: list[str] = Field(default_factory=list)  # The journal's, so that listing pupils opens no journal.
    program: str = ""  # The one that the Computer screen shows.
    code_page: str = ""  # The one that the Code screen shows,
    third_page: str = ""  # and the one in its third tab.
    files: dict[str, LinkedFile] = Field(default_factory=dict)  # By page.
    bookmark: Bookmark | None = None
    tickets: dict[str, Ticket] = Field(default_factory=dict)  # By the hub's address, the latest last.
    stay: Stay | None = None


class Pupil:
    """One pupil's work on this login."""

    def __init__(self, folder: Folder, id: str) -> None:
        self.id = id
        self.files = JournalFiles(folder, f"{_PUPILS}/{id}")
        self.journal = self.files.journal
        self.desk_file = SavedFile(folder, f"{_PUPILS}/{id}/desk.json", Desk)

    @property
    def desk(self) -> Desk:
        return self.desk_file.value

    def change_desk(self, **fields: object) -> None:
        if any(getattr(self.desk, name) != value for name, value in fields.items()):
            self.desk_file.change(lambda desk: desk.model_copy(update=fields))

    def tick(self, seconds: float) -> bool:
        """Go on with saving. Return whether another copy of the app has added to the journal."""
        self._label_the_desk()
        return self.files.tick(seconds)

    def flush(self) -> bool:
        """Save now. Return whether the journal could be saved."""
        self._label_the_desk()
        return self.files.flush()

    def recent_work(self) -> list[Entry]:
        """The entries that this copy of the app has made."""
        return [entry for entry in self.journal if entry.writer == self.journal.writer]

    def _label_the_desk(self) -> None:
        self.change_desk(names=self.journal.names or self.desk.names)


class Guest:
    """Someone who is only looking. They have a journal and a desk as a pupil has, but neither is saved."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.desk = Desk()

    def change_desk(self, **fields: object) -> None:
        self.desk = self.desk.model_copy(update=fields)


class Listed(NamedTuple):
    """A pupil who has work on this login."""

    id: str
    names: list[str]  # Each that they have given, the latest last.
    last_worked: datetime

    @property
    def name(self) -> str:
        return self.names[-1] if self.names else ""


def new_pupil_id() -> str:
    return secrets.token_hex(4)


def list_pupils(folder: Folder, opened: Mapping[str, Pupil]) -> list[Listed]:
    """Find who has work here, in order of name, with the nameless last. Some are `opened` already."""
    pupils = []
    with suppress(OSError):
        for place in (folder.path / _PUPILS).iterdir():
            with suppress(OSError, OutOfReachError):
                sizes = folder.sizes_in(f"{_PUPILS}/{place.name}", ENDING)
                if any(sizes.values()):
                    desk = folder.read(f"{_PUPILS}/{place.name}/desk.json", Desk.from_bytes)
                    pupil = opened.get(place.name)
                    names = pupil.journal.names if pupil else desk.names if desk else []
                    last_worked = datetime.fromtimestamp((folder.path / list(sizes)[-1]).stat().st_mtime)
                    pupils.append(Listed(place.name, names, last_worked))
    return sorted(pupils, key=lambda pupil: (not pupil.name, pupil.name.casefold(), pupil.last_worked))
