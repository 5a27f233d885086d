"""A pupil's end of a class: joining it, hearing the agenda, and sending work until it is acknowledged."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from time import monotonic

from pydantic import BaseModel, ValidationError

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol import messages
from lifeedu.school.classroom.protocol.addresses import socket_address
from lifeedu.school.classroom.protocol.agenda import Agenda, Spot
from lifeedu.school.classroom.protocol.contributions import CLASS, Model, contribute, contributions_in
from lifeedu.school.classroom.protocol.hub_line import HubLine
from lifeedu.school.classroom.protocol.messages import Entries, FromHub, Looking, Reason
from lifeedu.school.classroom.protocol.sendable import is_class_work
from lifeedu.school.classroom.protocol.wording import UNREADABLE_LESSONS
from lifeedu.school.classroom.pupil.dispatch import Dispatch
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment
from lifeedu.school.progress.records import RESETS, STEP
from lifeedu.storage.journal import Entry, Journal, Subject
from lifeedu.storage.pupils import Ticket

_CLOSE_ENOUGH = 0.5  # Seconds by which the agenda's age may differ from the hub's count.


class Attendance(Enum):
    """An attendance says how far a pupil is in their class."""

    JOINING = auto()
    KNOCKING = auto()  # The teacher must say yes.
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
        self.on_last_call: Callable[[], object] = lambda: None  # It saves what is being typed.
        greeting = messages.Joining(
            code=_as_sent(ticket.code, 2 * messages.CODE_DIGITS),
            name=_as_sent(" ".join(ticket.name.split()), 4 * limits.NAME_LENGTH),
            token=ticket.token,
        )
        self.line = HubLine(socket_address(ticket.address), lambda: greeting)
        self._told_at = monotonic()
        self._looking = Looking()
        self._dispatch = Dispatch(self.line, lambda trouble: self.troubles.append(trouble))
        self._pieces: list[str] = []  # Of the assignment that is arriving.
        self._lessons_text = ""
        self._is_last_call = False  # The class is ending, and the hub waits to hear that all has been sent.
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
        return self.seated is not None and all(map(self._dispatch.is_acknowledged, self._entries()))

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
        before = self.attendance, self.line.failures, len(self.troubles)
        heard = self.line.receive()
        for message in heard:
            if self.attendance is not Attendance.OUT:
                self._hear(message)
        if not self.line.is_up:
            self._pieces.clear()
            self._dispatch.note_cut()
            if self.attendance in (Attendance.IN, Attendance.KNOCKING):
                self.attendance = Attendance.CUT_OFF if self.seated else Attendance.JOINING
        if self.attendance is Attendance.IN:
            self._send_work()
        has_heard = not all(isinstance(message, messages.Ping) for message in heard)
        return has_heard or before != (self.attendance, self.line.failures, len(self.troubles))

    def say_goodbye(self) -> None:
        """Tell the teacher that the pupil has chosen to go, so that it is not taken for a lost connection."""
        if self.attendance is Attendance.IN:
            self.line.send(Looking(is_in_view=False, has_left=True))

    def leave(self) -> None:
        self.attendance = Attendance.OUT
        self.line.close()

    def _hear(self, message: FromHub) -> None:
        match message:
            case messages.Refusal():
                # A code that worked is wrong only if the class ended while this device was cut off.
                has_ended = message.reason is Reason.WRONG_CODE and self.seated
                self.refusal = messages.Refusal(reason=Reason.ENDED) if has_ended else message
                self.leave()
            case messages.Knocking():
                self.attendance = Attendance.KNOCKING
            case messages.Seated():
                if self.attendance is not Attendance.IN:
                    self._dispatch.start_again()
                self.seated = message
                self.attendance = Attendance.IN
                self.line.send(self._looking)
                self._looked_at = -1
            case Entries(entries=entries):
                revision = self.journal.revision
                self.journal.join(entry for entry in entries if is_class_work(entry.subject))
                self.has_news |= self.journal.revision != revision
                self._dispatch.note_held(entries)
            case messages.Saved(batch=batch, left_out=left_out):
                self._dispatch.note_saved(batch, left_out)
            case messages.Unsaved(batch=batch):
                self._dispatch.note_unsaved(batch)
                self._looked_at = -1
            case messages.EndingClass():
                self.on_last_call()
                self._is_last_call = True
            case messages.Telling(agenda=agenda, age=age):
                self.agenda = agenda
                self._told_at = monotonic() - age
            case messages.Ping(agenda_age=age) if age > self.agenda_age + _CLOSE_ENOUGH:
                self._told_at = monotonic() - age
            case messages.SettingLessons(assignment=piece, has_more=has_more):
                self._pieces.append(piece)
                if not has_more:
                    self._take_lessons("".join(self._pieces))
                    self._pieces.clear()

    def _take_lessons(self, text: str) -> None:
        if text == self._lessons_text:
            return
        self._lessons_text = text
        try:
            assignment = Assignment.model_validate_json(text)
            self.lessons = assignment.lessons()
        except (ValidationError, LifeError):
            self.troubles.append(UNREADABLE_LESSONS)
            return
        self.assignment = assignment
        self._looked_at = -1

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

    def _entries(self) -> Iterator[Entry]:
        for subject in dict.fromkeys(self._subjects()):
            yield from self.journal.about(subject)

    def _send_work(self) -> None:
        if self._looked_at != self.journal.revision and self._dispatch.send(self._entries()):
            self._looked_at = self.journal.revision
        if self._is_last_call and self._looked_at == self.journal.revision and self._dispatch.is_idle:
            self._is_last_call = False
            self.line.send(messages.EndingClass())


def _as_sent(typed: str, most: int) -> str:
    """Make typed text fit a message. If it was too long it still is, and the hub will say so."""
    return typed.encode(errors="replace").decode()[:most]
