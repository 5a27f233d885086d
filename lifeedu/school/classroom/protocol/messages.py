"""The messages that pass over a class's WebSocket. Each is one JSON object, whose `type` names it.

A pupil's device says `Joining`, and hears `Seated` and all the work that the hub holds for it. From then on
it sends `Entries`, and the hub answers `Saved` once they are on disk. Whatever is not `Saved` is sent again.
A journal is a set, so an entry that arrives twice counts once.

    >>> print(Saved(batch=7).model_dump_json())
    {"type":"saved","batch":7,"left_out":[]}
"""

from collections.abc import Iterable
from enum import StrEnum
from itertools import starmap
from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter

from lifeedu import __version__
from lifeedu.core import limits
from lifeedu.school.classroom.protocol.agenda import Agenda, Frozen, Spot, Word
from lifeedu.storage.journal import Entry

SOCKET = "class"  # The WebSocket's address, beside the site's own page.
AS_TEACHER = "teacher"  # The query that a teacher adds to it.
CODE_DIGITS = 6
# The longest message from each, in bytes. Inside a message, an assignment's quotation marks are escaped.
MOST_FROM_PUPIL = 2 * limits.SENT_ENTRY_BYTES
MOST_FROM_TEACHER = 2 * limits.ASSIGNMENT_BYTES + 1024

Secret = Annotated[str, Field(min_length=32, max_length=128)]
_Whole = Annotated[int, Field(ge=0, lt=2**53)]
_Line = tuple[_Whole, Word, _Whole, Word, Annotated[tuple[Word, ...], Field(max_length=8)], dict[str, Any]]


class Reason(StrEnum):
    """A reason says why the hub refuses something. `wording.py` puts each into plain words."""

    WRONG_CODE = "wrong-code"
    DOOR_CLOSED = "door-closed"
    FULL = "full"
    NAME_IN_USE = "name-in-use"  # And the teacher said no.
    NOT_LET_IN = "not-let-in"  # The teacher said no to any other knock.
    BAD_NAME = "bad-name"
    OTHER_VERSION = "other-version"
    REMOVED = "removed"
    ENDED = "ended"
    NOT_PRIVATE = "not-private"  # A teacher came over neither loopback nor TLS.
    NO_MORE_CLASSES = "no-more-classes"
    TAKEN_OVER = "taken-over"  # The teacher has opened the class in another window.
    NOT_UNDERSTOOD = "not-understood"
    NO_DISK = "no-disk"  # The class cannot be read from the hub's disk, or written to it.
    NOT_DELETED = "not-deleted"  # The class has ended, but its work is still there.


class Greeting(Frozen):
    """The first message on a connection has the sender's version. Every version must keep that field."""

    version: Word = __version__


class Ping(Frozen):
    """A client sends this, and the hub sends it back, so that a quiet hub is not taken for a lost one."""

    type: Literal["ping"] = "ping"
    agenda_age: float = 0  # For a pupil: a `Telling` that waited in a hidden tab is older than it says.


class Entries(Frozen):
    """Some entries of one pupil's journal: to the hub, back to that pupil, or on to the teacher."""

    type: Literal["entries"] = "entries"
    batch: _Whole = 0
    seat: Word = ""  # Whose they are, for the teacher. The hub takes no notice of a pupil's.
    lines: list[_Line]

    @classmethod
    def of(cls, entries: Iterable[Entry], batch: int = 0, seat: str = "") -> Self:
        return cls.model_construct(
            batch=batch, seat=seat, lines=[(*entry[:-1], entry.details) for entry in entries]
        )

    @property
    def entries(self) -> list[Entry]:
        return list(starmap(Entry.of, self.lines))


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
    has_left: bool = False  # The pupil has chosen to go.


# From a teacher.


class Opening(Greeting):
    """A teacher starts the class that their key belongs to, or a new one, or goes on with it."""

    type: Literal["opening"] = "opening"
    key: Secret
    title: Word
    code: Word = ""  # Of the meeting that they were cut off from. If that has ended, no other is started.


class Telling(Frozen):
    """The teacher sets the agenda, and the hub tells every pupil."""

    type: Literal["telling"] = "telling"
    agenda: Agenda
    age: float = 0  # Seconds since the teacher set it, so that no device's own clock need be right.


class SettingLessons(Frozen):
    """The teacher sets the class's work, and the hub passes it on. It is an assignment, as JSON."""

    type: Literal["lessons"] = "lessons"
    assignment: str
    has_more: bool = False  # Pupils get it in pieces, so that slow Wi-Fi is not taken for a cut line.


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


class EndingClass(Frozen):
    """The teacher ends the class, and so its code. Its work stays for next time, unless it is deleted.

    The hub passes it on, and gives each pupil's device a moment to send its last work, and then this back.
    """

    type: Literal["ending"] = "ending"
    deletes: bool = False


# From the hub.


class Refusal(Frozen):
    """The hub says no, and hangs up. Every version must keep this message as it is."""

    type: Literal["refusal"] = "refusal"
    reason: Reason
    version: Word = __version__


class Knocking(Frozen):
    """A pupil has knocked, so they must wait for the teacher's yes."""

    type: Literal["knocking"] = "knocking"


class Seated(Frozen):
    """A pupil has a seat, and has been sent all that it holds. It comes again if they are renamed."""

    type: Literal["seated"] = "seated"
    class_id: Word
    title: Word
    seat: Word
    name: Word


class Saved(Frozen):
    """A batch of entries is on the hub's disk, but for any that the seat has no room for."""

    type: Literal["saved"] = "saved"
    batch: int
    left_out: list[int] = Field(default_factory=list)  # Their indexes in the batch.


class Unsaved(Frozen):
    """The hub's disk has failed. A pupil's device must send the batch again, and the teacher is told too."""

    type: Literal["unsaved"] = "unsaved"
    batch: int = 0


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
    has_left: bool = False
    spot: Spot | None


class Knock(Frozen):
    """A knock is a device that asks for a name in use, or has changed its name, or was removed."""

    id: Word
    seat: Word  # The one that a yes gives it. With none, it gets a new one.
    name: Word  # As it was typed.
    own_seat: Word = ""  # The one that it has under another name.
    was_removed: bool = False


class Knocks(Frozen):
    """The teacher is told of all the knocks that are waiting."""

    type: Literal["knocks"] = "knocks"
    knocks: list[Knock]


FromPupil = Joining | Entries | Looking | EndingClass | Ping
FromTeacher = Opening | Telling | SettingLessons | Renaming | Removing | Admitting | Door | EndingClass | Ping
ToPupil = (
    Refusal | Knocking | Seated | Saved | Unsaved | Entries | Telling | SettingLessons | EndingClass | Ping
)
FromHub = ToPupil | Opened | SeatNews | Knocks | Removing | Door

FROM_PUPIL: TypeAdapter[FromPupil] = TypeAdapter(Annotated[FromPupil, Field(discriminator="type")])
FROM_TEACHER: TypeAdapter[FromTeacher] = TypeAdapter(Annotated[FromTeacher, Field(discriminator="type")])
FROM_HUB: TypeAdapter[FromHub] = TypeAdapter(Annotated[FromHub, Field(discriminator="type")])
