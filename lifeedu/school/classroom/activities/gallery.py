"""A class's gallery: what pupils have made in its lessons or sent in, and what the teacher has picked.

Each of those things is a *piece*. A piece never changes: work that is edited is another piece. Finding the
pieces is cheap. Unpacking one into a *display* (`displays.py`) is done beside the frames, once it is in view.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from time import perf_counter

from lifeedu.school.classroom.activities.displays import Display, display_of_answer, display_of_sent, safely
from lifeedu.school.classroom.activities.sending import hanging_in
from lifeedu.school.classroom.protocol.agenda import Activity, Pacing
from lifeedu.school.classroom.teacher.room import Member, Room
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress.made import best_first, found_alone
from lifeedu.school.progress.records import Try
from lifeedu.school.tasks.logic import Switches
from lifeedu.storage.folder import Folder
from lifeedu.storage.record import Record
from lifeedu.storage.saved_file import SavedFile

NAME = "gallery"  # Of its kind of activity.
FILE = "gallery.json"
_REMEMBERED = 2000  # The most picks, and the most hidden pieces, that the file keeps.
_SECONDS_A_TICK = 0.004  # For reading journals.
_ID_LENGTH = 20


@dataclass(frozen=True)
class Piece:
    """A piece is one thing that one pupil made at a step, or else sent in. Its id is a digest of both."""

    id: str
    seat: str
    source: str  # The step or the hook that it comes from.
    step: Step | None = field(compare=False)
    unpack: Callable[[], Display] = field(compare=False)


class Curation(Record):
    """The teacher's choices, as pieces' ids. They hold no name and no work."""

    picks: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()


class ClassGallery:
    """The pieces of one class. Call `tick` in each frame that shows them.

    A piece keeps its place as others arrive, and a pupil's better answer takes the place of their last. One
    that is picked stays as it was, unless its pupil takes it back or is removed from the class.
    """

    def __init__(self, room: Room, folder: Folder) -> None:
        self._room = room
        self._file = SavedFile(folder, FILE, Curation)
        self.revision = 0  # It grows whenever any of these three lists changes.
        self.pieces: list[Piece] = []  # All but the hidden ones.
        self.picks: list[Piece] = []  # In the order of picking.
        self.hidden: list[Piece] = []
        self._by_seat: dict[str, list[Piece]] = {}
        self._places: dict[tuple[str, str], int] = {}  # By seat and source.
        self._read: dict[str, tuple[int, list[Lesson]]] = {}  # Each journal's revision, with the lessons.
        self._due: list[str] = []
        self._looked_at = -1  # The room's revision.
        self._is_list_stale = False

    @property
    def is_reading(self) -> bool:
        return bool(self._due) or self._looked_at != self._room.revision

    @property
    def is_making_time(self) -> bool:
        """Whether the gallery is the class's activity. Pupils may then go to any screen, to make things."""
        activity = self._room.agenda.activity
        return activity is not None and activity.kind == NAME

    @property
    def needs_making_time(self) -> bool:
        """Whether pupils can make nothing to send, because the projector or an activity holds them."""
        agenda = self._room.agenda
        return not self.is_making_time and (agenda.activity is not None or agenda.pacing is Pacing.FOLLOW)

    def toggle_making_time(self) -> None:
        if self.is_making_time or self.needs_making_time:
            self._room.tell(activity=None if self.is_making_time else Activity(kind=NAME))

    def tick(self) -> bool:
        """Read some of the journals that have changed. Return whether the pieces have."""
        room = self._room
        if not self._due and self._looked_at != room.revision:
            self._looked_at = room.revision
            # Seats' ids are random, so a piece's place says nothing of who joined when.
            self._due = sorted(room.members.keys() | self._by_seat.keys(), reverse=True)
        deadline = perf_counter() + _SECONDS_A_TICK
        while self._due and perf_counter() < deadline:
            self._read_seat(self._due.pop())
        if not self._is_list_stale:
            return False
        self._list()
        return True

    def display_of(self, piece: Piece) -> Display | None:
        """Give a piece's display, or None while it is being unpacked."""
        return self._room.verdicts.of(piece.seat, (NAME, piece.id), partial(safely, piece.unpack))

    def maker_of(self, piece: Piece) -> str:
        member = self._room.members.get(piece.seat)
        return member.name if member else ""

    def set_picked(self, piece: Piece, is_picked: bool) -> None:
        self._choose(piece, is_picked, is_hidden=False)

    def set_hidden(self, piece: Piece, is_hidden: bool) -> None:
        self._choose(piece, is_picked=False, is_hidden=is_hidden)

    def clear_picks(self) -> None:
        ids = {piece.id for piece in self.picks}
        self._file.change(
            lambda old: old.model_copy(update={"picks": tuple(id for id in old.picks if id not in ids)})
        )
        self._list()

    def _choose(self, piece: Piece, is_picked: bool, is_hidden: bool) -> None:
        def changed(ids: tuple[str, ...], is_in: bool) -> tuple[str, ...]:
            return (*(id for id in ids if id != piece.id), *([piece.id] if is_in else []))[-_REMEMBERED:]

        self._file.change(
            lambda old: old.model_copy(
                update={"picks": changed(old.picks, is_picked), "hidden": changed(old.hidden, is_hidden)}
            )
        )
        self._list()

    def _list(self) -> None:
        found = [piece for pieces in self._by_seat.values() for piece in pieces]
        found.sort(key=lambda piece: self._places[piece.seat, piece.source])
        by_id = {piece.id: piece for piece in found}
        hidden = set(self._file.value.hidden)
        self.pieces = [piece for piece in by_id.values() if piece.id not in hidden]
        self.hidden = [piece for piece in by_id.values() if piece.id in hidden]
        self.picks = [by_id[id] for id in self._file.value.picks if id in by_id]
        self._is_list_stale = False
        self.revision += 1

    def _read_seat(self, seat: str) -> None:
        member = self._room.members.get(seat)
        if member is None:
            self._read.pop(seat, None)
            self._is_list_stale |= bool(self._by_seat.pop(seat, None))
            return
        state = member.journal.revision, self._room.lessons
        if self._read.get(seat) == state:
            return
        self._read[seat] = state
        before = self._by_seat.get(seat, [])
        picks = set(self._file.value.picks)
        pieces = [piece for piece in before if piece.step and piece.id in picks]
        for lesson in self._room.lessons:
            for step in filter(is_for_making, lesson.steps):
                source = f"{lesson.id}/{step.id}"
                made = list(self._made_at(member, lesson, step, source, picks))
                if None in made:  # The last piece stays until the verdict is in.
                    self._read.pop(seat, None)
                    pieces += (piece for piece in before if piece.source == source)
                pieces += filter(None, made)
        for hook, (entry, sent) in hanging_in(member.journal, self._room.class_id).items():
            pieces.append(
                Piece(_id_of(seat, "", entry.text), seat, hook, None, partial(display_of_sent, sent))
            )
        self._by_seat[seat] = pieces = list(dict.fromkeys(pieces))
        for piece in pieces:
            self._places.setdefault((seat, piece.source), len(self._places))
        self._is_list_stale |= pieces != before

    def _made_at(
        self, member: Member, lesson: Lesson, step: Step, source: str, picks: set[str]
    ) -> Iterator[Piece | None]:
        """Yield any picked answers to a step, and the best, if they are right. None awaits its verdict."""

        def id_of(tried: Try) -> str:
            return _id_of(member.seat, source, tried.text)

        record = member.records.of(lesson, step)
        picked = {id: each for each in found_alone(record) if (id := id_of(each)) in picks} if picks else {}
        for id, tried in (picked | {id_of(each): each for each in best_first(record)[:1]}).items():
            judged = self._room.verdicts.on(member.seat, step, tried.answer)
            if judged is None:
                yield None
            elif judged.feedback.right:
                yield Piece(id, member.seat, source, step, partial(display_of_answer, judged))


def is_for_making(step: Step) -> bool:
    return step.task is not None and step.task.HAS_MANY_SOLUTIONS and not isinstance(step.task, Switches)


def _id_of(seat: str, source: str, work: bytes) -> str:
    return sha256(f"{seat}/{source}/".encode() + work).hexdigest()[:_ID_LENGTH]
