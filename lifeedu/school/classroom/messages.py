"""The messages that pass over a class's WebSocket. Each is one JSON object, whose `type` names it.

A pupil's device says `Joining`, and hears `Seated` and all the work that the hub holds for it. From then on
it sends `Entries`, and the hub answers `Saved` once they are on disk. Whatever is not `Saved` is sent again.
A journal is a set, so an entry that arrives twice counts once.

    >>> print(Saved(batch=7).model_dump_json())
    {"type":"saved","batch":7}
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import starmap
from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter

from lifeedu import __version__
from lifeedu.core import limits
from lifeedu.school.classroom.agenda import Agenda, Frozen, Spot, Word
from lifeedu.storage.journal import Entry

SOCKET = "class"  # The WebSocket's address, beside the site's own page.
AS_TEACHER = "teacher"  # The query that a teacher adds to it.
CODE_DIGITS = 6
_BATCH_BYTES = 64_000

Secret = Annotated[str, Field(min_length=32, max_length=128)]
_Whole = Annotated[int, Field(ge=0, lt=2**53)]
_Line = tuple[_Whole, Word, _Whole, Word, Annotated[tuple[Word, ...], Field(max_length=8)], dict[str, Any]]


class Reason(StrEnum):
    """A reason says why the hub refuses something. `wording.py` puts each into plain words."""

    WRONG_CODE = "wrong-code"
    DOOR_CLOSED = "door-closed"
    FULL = "full"
    NAME_IN_USE = "name-in-use"  # And the teacher said no.
    BAD_NAME = "bad-name"
    OTHER_VERSION = "other-version"
    REMOVED = "removed"
    ENDED = "ended"
    NOT_PRIVATE = "not-private"  # A teacher came over neither loopback nor TLS.
    NO_MORE_CLASSES = "no-more-classes"
    TAKEN_OVER = "taken-over"  # The teacher has opened the class in another window.
    NOT_UNDERSTOOD = "not-understood"
    TOO_MUCH_WORK = "too-much-work"  # The seat is full. Only this one leaves the connection open.


class Greeting(Frozen):
    """The first message on a connection has the sender's version. Every version must keep that field."""

    version: Word = __version__


class Ping(Frozen):
    """Either end sends this back, so that a client can tell a quiet hub from a lost one."""

    type: Literal["ping"] = "ping"


class Entries(Frozen):
    """Some entries of one pupil's journal: to the hub, back to that pupil, or on to the teacher."""

    type: Literal["entries"] = "entries"
    batch: _Whole = 0
    seat: Word = ""  # Whose they are, for the teacher. The hub takes no notice of it.
    lines: list[_Line]

    @classmethod
    def of(cls, entries: Iterable[Entry], batch: int = 0, seat: str = "") -> Self:
        return cls.model_construct(
            batch=batch, seat=seat, lines=[(*entry[:-1], entry.details) for entry in entries]
        )

    @property
    def entries(self) -> list[Entry]:
        return list(starmap(Entry.of, self.lines))


def size_of(entry: Entry) -> int:
    """Count the bytes that an entry takes in a message or a file, erring on the high side."""
    return len(entry.text) + 4 * sum(map(len, (entry.writer, entry.kind, *entry.subject))) + 64


def in_batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Split entries into lists that are each small enough for one message."""
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        if batch and size + size_of(entry) > _BATCH_BYTES:
            yield batch
            batch = []
            size = 0
        batch.append(entry)
        size += size_of(entry)
    if batch:
        yield batch


# From a pupil.


class Joining(Greeting):
    """A pupil asks for a seat. Their device makes up the token, which leads back to the same seat later."""

    type: Literal["joining"] = "joining"
    code: Word
    name: Annotated[str, Field(max_length=4 * limits.NAME_LENGTH)]
    token: Secret


class Looking(Frozen):
    """A pupil's device says which step it shows, if any, and whether it is in view at all."""

    type: Literal["looking"] = "looking"
    spot: Spot | None = None
    is_in_view: bool = True


# From a teacher.


class Opening(Greeting):
    """A teacher starts the class that their key belongs to, or a new one, or goes on with it."""

    type: Literal["opening"] = "opening"
    key: Secret
    title: Word


class Telling(Frozen):
    """The teacher sets the agenda, and the hub tells every pupil."""

    type: Literal["telling"] = "telling"
    agenda: Agenda
    age: float = 0  # Seconds since the teacher set it, so that no device's own clock need be right.


class SettingLessons(Frozen):
    """The teacher sets the class's work, and the hub passes it on. It is an assignment, as JSON."""

    type: Literal["lessons"] = "lessons"
    assignment: str


class Renaming(Frozen):
    """The teacher gives a seat another name."""

    type: Literal["renaming"] = "renaming"
    seat: Word
    name: Word


class Removing(Frozen):
    """The teacher removes a seat, and its work. The hub sends it back once that is done."""

    type: Literal["removing"] = "removing"
    seat: Word


class Admitting(Frozen):
    """The teacher answers a knock."""

    type: Literal["admitting"] = "admitting"
    knock: Word
    is_yes: bool


class Door(Frozen):
    """The teacher opens or closes the door to newcomers. The hub sends it back once that is done."""

    type: Literal["door"] = "door"
    is_open: bool


class Ending(Frozen):
    """The teacher ends the class, and so its code. Its work stays for next time, unless it is deleted."""

    type: Literal["ending"] = "ending"
    deletes: bool = False


# From the hub.


class Refusal(Frozen):
    """The hub says no. Every version must keep this message as it is."""

    type: Literal["refusal"] = "refusal"
    reason: Reason
    version: Word = __version__


class Knocking(Frozen):
    """A pupil's name is in use, so they must wait for the teacher's yes."""

    type: Literal["knocking"] = "knocking"


class Seated(Frozen):
    """A pupil has a seat, and has been sent all that it holds. It comes again if they are renamed."""

    type: Literal["seated"] = "seated"
    class_id: Word
    title: Word
    seat: Word
    name: Word


class Saved(Frozen):
    """A batch of entries is on the hub's disk."""

    type: Literal["saved"] = "saved"
    batch: int


class Opened(Frozen):
    """A teacher's class is open, and they have been sent every seat and all the work."""

    type: Literal["opened"] = "opened"
    class_id: Word
    code: Word
    seats: list[Word]
    is_door_open: bool


class SeatNews(Frozen):
    """The teacher is told of a seat, whenever its name, its presence or its step changes."""

    type: Literal["seat"] = "seat"
    id: Word
    name: Word
    is_here: bool
    is_connected: bool = False  # Even with lifeedu out of view.
    spot: Spot | None


class Knock(Frozen):
    """A knock is a device that asks to take up a name which is in use."""

    id: Word
    seat: Word


class Knocks(Frozen):
    """The teacher is told of all the knocks that are waiting."""

    type: Literal["knocks"] = "knocks"
    knocks: list[Knock]


FromPupil = Joining | Entries | Looking | Ping
FromTeacher = Opening | Telling | SettingLessons | Renaming | Removing | Admitting | Door | Ending | Ping
ToPupil = Refusal | Knocking | Seated | Saved | Entries | Telling | SettingLessons | Ping
FromHub = ToPupil | Opened | SeatNews | Knocks | Removing | Door

FROM_PUPIL: TypeAdapter[FromPupil] = TypeAdapter(Annotated[FromPupil, Field(discriminator="type")])
FROM_TEACHER: TypeAdapter[FromTeacher] = TypeAdapter(Annotated[FromTeacher, Field(discriminator="type")])
FROM_HUB: TypeAdapter[FromHub] = TypeAdapter(Annotated[FromHub, Field(discriminator="type")])
