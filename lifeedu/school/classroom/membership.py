"""A pupil's end of a class: joining it, hearing the agenda, and sending work until it is acknowledged."""

from collections.abc import Iterator
from enum import Enum, auto
from time import monotonic

from pydantic import BaseModel, ValidationError

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom import messages
from lifeedu.school.classroom.addresses import socket_address
from lifeedu.school.classroom.agenda import Agenda, Spot
from lifeedu.school.classroom.contributions import CLASS, Model, contribute, contributions_in
from lifeedu.school.classroom.hub_line import HubLine
from lifeedu.school.classroom.messages import Entries, FromHub, Looking, Reason, in_batches, size_of
from lifeedu.school.classroom.wording import error_for
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment
from lifeedu.school.progress.records import RESETS, STEP
from lifeedu.storage.journal import Entry, Journal, Subject
from lifeedu.storage.pupils import Ticket

_IN_FLIGHT = 2  # The most batches that may wait for the hub at once.
_TOO_LARGE = LifeError("some of your work is too large to send to the class", "hand it in as a file")


class Attendance(Enum):
    """An attendance says how far a pupil is in their class."""

    JOINING = auto()
    KNOCKING = auto()  # Their name is in use, so the teacher must say yes.
    IN = auto()
    CUT_OFF = auto()  # They were in, and the connection is lost. Their work waits in their journal.
    OUT = auto()  # They were refused, or have left. Nothing more is tried.


class Membership:
    """A pupil's place in one class. It keeps their journal and their seat on the hub in step.

    Nothing is handed to it to send. It looks in the journal for whatever belongs to the class and has not
    been acknowledged, so work from before a reload, or with no connection, is sent like any other.
    """

    def __init__(self, ticket: Ticket, journal: Journal) -> None:
        self.ticket = ticket
        self.journal = journal
        self.attendance = Attendance.JOINING
        self.seated: messages.Seated | None = None  # The class's id and title, and the pupil's seat and name.
        self.refusal: messages.Refusal | None = None  # Why they are out.
        self.troubles: list[LifeError] = []  # For a screen to take, and to tell once.
        self.agenda = Agenda()
        self.assignment: Assignment | None = None
        self.lessons: list[Lesson] = []  # All that the class has set.
        self.has_news = False  # The hub has given back work that this journal lacked.
        greeting = messages.Joining(code=ticket.code, name=ticket.name, token=ticket.token)
        self.line = HubLine(socket_address(ticket.address), lambda: greeting)
        self._told_at = monotonic()
        self._looking = Looking()
        self._settled: set[tuple[Subject, str]] = set()  # Entries that the hub has, or that it cannot take.
        self._in_flight: dict[int, list[Entry]] = {}
        self._batch = 0
        self._is_seat_full = False
        self._looked_at = -1  # The journal's revision when nothing more was to be sent.

    @property
    def agenda_age(self) -> float:
        """The seconds since the teacher set the agenda."""
        return monotonic() - self._told_at

    @property
    def clock(self) -> float:
        return self.agenda.clock_after(self.agenda_age)

    @property
    def is_all_sent(self) -> bool:
        """Whether the hub has acknowledged all of the class's work that is in the journal."""
        return self.seated is not None and next(self._unsettled(), None) is None

    def look_at(self, spot: Spot | None, is_in_view: bool = True) -> None:
        """Tell the teacher which step is on this device's screen."""
        looking = Looking(spot=spot, is_in_view=is_in_view)
        if looking != self._looking and self.attendance is Attendance.IN:
            self.line.send(looking)
        self._looking = looking

    def contribute(self, topic: str, contribution: BaseModel) -> None:
        if self.seated:
            contribute(self.journal, self.seated.class_id, topic, contribution)

    def contributions(self, topic: str, model: type[Model]) -> list[Model]:
        class_id = self.seated.class_id if self.seated else ""
        return [each for _, each in contributions_in(self.journal, class_id, topic, model)]

    def tick(self) -> bool:
        """Hear the hub, and send what is due. Return whether a screen may have changed."""
        before = self.attendance, self.line.failures
        heard = [message for message in self.line.receive() if not isinstance(message, messages.Ping)]
        for message in heard:
            self._hear(message)
        if not self.line.is_up and self.attendance in (Attendance.IN, Attendance.KNOCKING):
            self.attendance = Attendance.CUT_OFF if self.seated else Attendance.JOINING
            self._in_flight.clear()
        if self.attendance is Attendance.IN:
            self._send_work()
        return bool(heard) or before != (self.attendance, self.line.failures)

    def leave(self) -> None:
        self.attendance = Attendance.OUT
        self.line.close()

    def _hear(self, message: FromHub) -> None:
        match message:
            case messages.Refusal(reason=Reason.TOO_MUCH_WORK):
                if not self._is_seat_full:
                    self.troubles.append(error_for(message))
                self._is_seat_full = True
            case messages.Refusal():
                # A code that worked is wrong only if the class ended while this device was cut off.
                has_ended = message.reason is Reason.WRONG_CODE and self.seated
                self.refusal = messages.Refusal(reason=Reason.ENDED) if has_ended else message
                self.leave()
            case messages.Knocking():
                self.attendance = Attendance.KNOCKING
            case messages.Seated():
                self.seated = message
                self.attendance = Attendance.IN
                self.line.send(self._looking)
                self._looked_at = -1
            case Entries(entries=entries):
                revision = self.journal.revision
                self.journal.join(entries)
                self.has_news |= self.journal.revision != revision
                self._settle(entries)
            case messages.Saved(batch=batch):
                self._settle(self._in_flight.pop(batch, []))
            case messages.Telling(agenda=agenda, age=age):
                self.agenda = agenda
                self._told_at = monotonic() - age
            case messages.SettingLessons(assignment=text):
                self._take_lessons(text)

    def _take_lessons(self, text: str) -> None:
        try:
            assignment = Assignment.model_validate_json(text)
            self.lessons = assignment.lessons()
        except (ValidationError, LifeError):
            self.troubles.append(LifeError("the class’s lessons cannot be read", "tell your teacher"))
            return
        self.assignment = assignment
        self._looked_at = -1

    def _settle(self, entries: list[Entry]) -> None:
        self._settled.update((entry.subject, entry.id) for entry in entries)

    def _subjects(self) -> Iterator[Subject]:
        """List what belongs to the class: the steps that it has set, and what was made for it."""
        for lesson in self.lessons:
            ids = {step.id for step in lesson.steps}
            subjects = self.journal.subjects(STEP, lesson.id)
            yield from (subject for subject in subjects if ids.intersection(subject[2:3]))
        if self.lessons:
            yield RESETS  # It holds no work, but says which answers still stand.
        if self.seated:
            yield from self.journal.subjects(CLASS, self.seated.class_id)

    def _unsettled(self) -> Iterator[Entry]:
        for subject in dict.fromkeys(self._subjects()):
            entries = self.journal.about(subject)
            yield from (entry for entry in entries if (subject, entry.id) not in self._settled)

    def _send_work(self) -> None:
        if (
            self._looked_at == self.journal.revision
            or self._is_seat_full
            or len(self._in_flight) >= _IN_FLIGHT
        ):
            return
        flying = {entry for batch in self._in_flight.values() for entry in batch}
        due = sorted(entry for entry in self._unsettled() if entry not in flying)
        if too_large := [entry for entry in due if size_of(entry) > limits.SENT_ENTRY_BYTES]:
            self._settle(too_large)
            self.troubles.append(_TOO_LARGE)
        for batch in in_batches(entry for entry in due if entry not in too_large):
            if len(self._in_flight) >= _IN_FLIGHT:
                return
            self._batch += 1
            self._in_flight[self._batch] = batch
            self.line.send(Entries.of(batch, self._batch))
        self._looked_at = self.journal.revision
