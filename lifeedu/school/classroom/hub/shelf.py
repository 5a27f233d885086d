"""What the hub keeps on disk: a folder for each class, with its roll, and a file for each seat's work.

Every name in it is made up by the hub, so nothing that a pupil types is ever a file's name. Keys and
tokens are kept only as digests, so a copy of the folder lets nobody into a seat.
"""

from hashlib import sha256
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from lifeedu.school.classroom.hub.seat_work import SeatWork
from lifeedu.school.classroom.protocol.agenda import Agenda
from lifeedu.school.classroom.protocol.lookalikes import look_alike
from lifeedu.storage.folder import Folder
from lifeedu.storage.journal_files import ENDING
from lifeedu.storage.record import Record

_ROLLS = "class.json", "class-spare.json"  # Without a roll, nobody could tell whose work a file holds.
_ID_LENGTH = 32


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()[:_ID_LENGTH]


class Seat(BaseModel):
    """A seat is one pupil's place in a class, with the digest of each token that leads to it."""

    name: str
    tokens: list[str]
    other_names: list[str] = Field(default_factory=list)  # From before a rename, or allowed after a knock.

    def answers_to(self, name: str) -> bool:
        return any(look_alike(name, each) for each in (self.name, *self.other_names))


class Roll(Record):
    """A roll is all that the hub knows of a class, apart from the pupils' work."""

    format: Literal[1] = 1
    title: str = ""
    code: str = ""  # There is none between two meetings.
    is_door_open: bool = True
    seats: dict[Annotated[str, Field(pattern=r"^[0-9a-f]+$")], Seat] = Field(default_factory=dict)
    barred: list[str] = Field(default_factory=list)  # The tokens of those removed, who must knock.
    agenda: Agenda = Agenda()
    told_at: float = 0  # When the agenda was set, in seconds since 1970.
    taught_at: float = 0  # When the teacher was last heard.
    assignment: str = ""

    def end_meeting(self) -> None:
        """Forget all that lasts for only one meeting."""
        self.code = ""
        self.barred = []
        self.is_door_open = True
        self.agenda = Agenda()

    def seat_with(self, token: str) -> str:
        """Find the seat that a token's digest leads to, or give ""."""
        return next((id for id, seat in self.seats.items() if token in seat.tokens), "")

    def seat_called(self, name: str) -> str:
        return next((id for id, seat in self.seats.items() if look_alike(seat.name, name)), "")


class ClassFolder:
    """One class's folder. Its name is the digest of the teacher's key, which is the class's id.

    Its methods use the disk, so call them from a thread. They may raise `OutOfReachError`.
    """

    def __init__(self, folder: Folder, id: str) -> None:
        self._folder = folder
        self.id = id

    def read_roll(self) -> Roll | None:
        """Read the roll, or else its spare. One that is damaged is set aside."""
        rolls = (self._folder.read(f"{self.id}/{name}", Roll.from_bytes) for name in _ROLLS)
        return next(filter(None, rolls), None)

    def write_roll(self, data: bytes) -> None:
        for name in _ROLLS:
            self._folder.write(f"{self.id}/{name}", data)

    def open_work(self, seat: str) -> SeatWork:
        return SeatWork(self._folder, self.file_of(seat))

    def file_of(self, seat: str) -> str:
        return f"{self.id}/{seat}{ENDING}"


def classes_in(folder: Folder) -> list[ClassFolder]:
    return [ClassFolder(folder, path.name) for path in folder.path.glob("[0-9a-f]" * _ID_LENGTH)]
