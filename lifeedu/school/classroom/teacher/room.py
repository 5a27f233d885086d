"""The teacher's end of a class: a copy of every pupil's seat, and the ways to lead them."""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol import messages
from lifeedu.school.classroom.protocol.addresses import is_private, socket_address
from lifeedu.school.classroom.protocol.agenda import Activity, Agenda, Pacing, Spot
from lifeedu.school.classroom.protocol.contributions import Model, contributions_in
from lifeedu.school.classroom.protocol.hub_line import HubLine
from lifeedu.school.classroom.protocol.lookalikes import look_alike
from lifeedu.school.classroom.protocol.messages import AS_TEACHER, FromHub, Knock, Reason, Refusal
from lifeedu.school.classroom.protocol.wording import NOT_SAVED_FOR_TEACHER, UNREADABLE_LESSONS, error_for
from lifeedu.school.classroom.teacher.verdicts import Verdicts
from lifeedu.school.course.files import bundled_files
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.homework.assignment import Assignment, make_assignment
from lifeedu.school.homework.handin import pupil_name
from lifeedu.school.homework.workload import tasks_in
from lifeedu.school.progress.records import Records
from lifeedu.storage.journal import Entry, Journal, Subject


class Member:
    """A member is a pupil as the teacher's app knows them. All in their journal is only what they claim."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.name = ""
        self.is_here = False  # They are connected, and lifeedu is in view.
        self.is_connected = False
        self.has_come = False  # They have been connected in this meeting.
        self.has_left = False  # By choice.
        self.spot: Spot | None = None
        self.journal = Journal()
        self.records = Records(self.journal)
        self.arrived_at = monotonic()  # When they came to this spot, by the teacher's clock.
        self.worked_at = monotonic()  # When their last entry came.
        # The class's clock when each entry came, by subject and id, if the teacher was connected then.
        self.arrivals: dict[tuple[Subject, str], float] = {}


class PastActivity(NamedTuple):
    """A past activity is one as it stood when it was finished, or when something else took its place."""

    activity: Activity
    clock: float  # The class's clock at that moment,
    ended_at: float  # and the teacher's.


class Room:
    """A class as its teacher has it open. Call `tick` in every frame.

    The agenda and the lessons may be changed at any time: they are sent again whenever the line comes back.
    The other commands raise a `LifeError` while it is cut.
    """

    def __init__(self, address: str, key: str, title: str) -> None:
        if not is_private(address):
            raise error_for(Refusal(reason=Reason.NOT_PRIVATE))
        self.address = address
        self.title = title
        self.class_id = ""
        self.code = ""
        self.is_open = False  # The hub has sent everything, and is still connected.
        self.is_door_open = True
        self.refusal: Refusal | None = None  # Why it is over. After `end`, the reason is `ENDED`.
        self.members: dict[str, Member] = {}  # By seat, in the order of joining.
        self.knocks: list[Knock] = []
        self.agenda = Agenda()
        self.past: dict[str, PastActivity] = {}  # The last of each kind, so that its tab can offer it back.
        self.assignment: Assignment | None = None
        self.lessons: list[Lesson] = []  # All that have been set.
        self.verdicts = Verdicts()
        self.revision = 0  # It grows whenever anything here changes, so screens can keep what they work out.
        self.resumed_at = monotonic()  # When pupils were last set to work at their lessons,
        self.halted_at = monotonic()  # and when they were last stopped.
        self.troubles: list[LifeError] = []  # For a screen to take, and to tell once.
        self._told_at = monotonic()
        self._ending: messages.EndingClass | None = None
        greeting = messages.Opening(key=key, title=title)
        self.line = HubLine(
            f"{socket_address(address)}?{AS_TEACHER}", lambda: greeting.model_copy(update={"code": self.code})
        )

    @property
    def here(self) -> list[Member]:
        return [member for member in self.members.values() if member.is_here]

    @property
    def agenda_age(self) -> float:
        """The seconds since the agenda was last changed."""
        return monotonic() - self._told_at

    @property
    def clock(self) -> float:
        return self.agenda.clock_after(self.agenda_age)

    def contributions(self, topic: str, model: type[Model]) -> Iterator[tuple[Member, Entry, Model]]:
        """List all that has been contributed to a topic, with each member's in order."""
        for member in self.members.values():
            for entry, contribution in contributions_in(member.journal, self.class_id, topic, model):
                yield member, entry, contribution

    def tell(self, **changes: object) -> None:
        """Change some fields of the agenda."""
        agenda = self.agenda.model_copy(update=changes)
        if agenda != self.agenda:
            if len(agenda.model_dump_json().encode()) > limits.AGENDA_BYTES:
                raise LifeError("this is too large to send to the class", "choose something smaller")
            if self.agenda.pacing is not Pacing.PAUSE:
                agenda = agenda.model_copy(update={"before_pause": self.agenda.pacing})
            if agenda.is_halted and not self.agenda.is_halted:
                self.halted_at = monotonic()
            elif not agenda.is_halted and (self.agenda.is_halted or agenda.pacing != self.agenda.pacing):
                self.resumed_at = monotonic()
            if (before := self.agenda.activity) and before.id != (agenda.activity and agenda.activity.id):
                self.past[before.kind] = PastActivity(before, self.clock, monotonic())
            self.agenda = agenda = agenda.model_copy(update={"clock": self.clock})
            self._told_at = monotonic()
            self.revision += 1
            self._send_if_open(messages.Telling(agenda=agenda))

    def set_work(self, *parts: str | Lesson) -> None:
        """Add lessons or levels to the class's work. Pupils' devices then send what they do in those."""
        whole = {part if isinstance(part, str) else part.id for part in parts}
        reached = self.assignment.reached if self.assignment else {}
        self._set(parts, {id: steps for id, steps in reached.items() if id not in whole})

    def follow(self, lesson: Lesson, step: Step | None = None) -> None:
        """Add a lesson to the class's work, to be marked only on the steps that the projector gets to."""
        reached = dict(self.assignment.reached) if self.assignment else {}
        if not (self.assignment and lesson.id in self.assignment.marked_ids):
            reached[lesson.id] = ()
        is_work = step and (step.practice or (lesson, step) in tasks_in([lesson]))
        if step and is_work and lesson.id in reached and step.id not in reached[lesson.id]:
            reached[lesson.id] += (step.id,)
        self._set([lesson], reached)

    def _set(self, parts: Sequence[str | Lesson], reached: dict[str, tuple[str, ...]]) -> None:
        by_id: dict[str, str | Lesson] = {}
        for part in (*(self.assignment.marked_parts() if self.assignment else ()), *parts):
            id = part if isinstance(part, str) else part.id
            by_id[id] = id if id in bundled_files() else part
        assignment = make_assignment(self.title, "", list(by_id.values()), id=self.class_id)
        assignment = assignment.model_copy(update={"reached": reached})
        if assignment != self.assignment:
            self._take_lessons(assignment)
            self._send_if_open(messages.SettingLessons(assignment=assignment.model_dump_json()))

    def rename(self, member: Member, typed: str) -> None:
        name = pupil_name(typed)
        others = (other for other in self.members.values() if other is not member)
        if any(look_alike(other.name, name) for other in others):
            raise LifeError(f"the class has a {name} already")
        self._command(messages.Renaming(seat=member.seat, name=name))

    def remove(self, member: Member) -> None:
        self._command(messages.Removing(seat=member.seat))

    def admit(self, knock: Knock, is_yes: bool) -> None:
        self._command(messages.Admitting(knock=knock.id, is_yes=is_yes))

    def set_door(self, is_open: bool) -> None:
        self._command(messages.Door(is_open=is_open))

    def end(self, deletes: bool = False) -> None:
        """Ask the hub to end the class. It is over once there is a `refusal`."""
        self._command(ending := messages.EndingClass(deletes=deletes))
        self._ending = ending

    def tick(self) -> bool:
        """Hear the hub, and go on with judging. Return whether anything has changed."""
        before = self.is_open, self.line.failures
        heard = [message for message in self.line.receive() if not isinstance(message, messages.Ping)]
        for message in heard:
            self._hear(message)
        self.is_open &= self.line.is_up
        has_changed = self.verdicts.tick() or bool(heard) or before != (self.is_open, self.line.failures)
        self.revision += has_changed
        return has_changed

    def close(self) -> None:
        """Hang up. Unless the class has been ended, it goes on at the hub."""
        self.is_open = False
        self.line.close()

    def _hear(self, message: FromHub) -> None:
        match message:
            case Refusal():
                self.refusal = message
                self.close()
            case messages.SeatNews(id=seat, name=name, is_here=is_here, spot=spot):
                member = self.members.setdefault(seat, Member(seat))
                if (spot, is_here) != (member.spot, member.is_here):
                    member.arrived_at = monotonic()
                member.name, member.is_here, member.spot = name, is_here, spot
                member.has_come |= message.is_connected
                member.is_connected, member.has_left = message.is_connected, message.has_left
            case messages.Entries(seat=seat, entries=entries) if seat in self.members:
                self._take_work(self.members[seat], entries)
            case messages.Removing(seat=seat):
                self.members.pop(seat, None)
            case messages.Knocks(knocks=knocks):
                self.knocks = knocks
            case messages.Door(is_open=is_open):
                self.is_door_open = is_open
            case messages.Telling(agenda=agenda, age=age) if not self.class_id:
                self.agenda = agenda
                self._told_at = monotonic() - age
            case messages.SettingLessons(assignment=text) if not self.class_id:
                try:
                    self._take_lessons(Assignment.model_validate_json(text))
                except (ValidationError, LifeError):  # Another version set them.
                    self.troubles.append(UNREADABLE_LESSONS)
            case messages.Unsaved():
                self.troubles.append(NOT_SAVED_FOR_TEACHER)
            case messages.Opened():
                self._open(message)

    def _take_work(self, member: Member, entries: list[Entry]) -> None:
        for entry in member.journal.take_in(entries):
            member.worked_at = monotonic()
            if self.is_open:
                member.arrivals[entry.subject, entry.id] = self.clock

    def _open(self, opened: messages.Opened) -> None:
        """Take up the class. Its agenda and lessons are the hub's the first time, and ours after that."""
        self.class_id = opened.class_id
        self.code = opened.code
        self.is_door_open = opened.is_door_open
        self.members = {seat: self.members[seat] for seat in opened.seats}
        self.is_open = True
        if self.assignment:
            self.line.send(messages.SettingLessons(assignment=self.assignment.model_dump_json()))
        self.line.send(messages.Telling(agenda=self.agenda, age=self.agenda_age))
        if self._ending:  # The line was cut before the hub heard of it.
            self.line.send(self._ending)

    def _take_lessons(self, assignment: Assignment) -> None:
        self.lessons = assignment.lessons()
        self.assignment = assignment
        self.revision += 1

    def _send_if_open(self, message: BaseModel) -> None:
        if self.is_open:
            self.line.send(message)

    def _command(self, message: BaseModel) -> None:
        if not self.is_open:
            raise LifeError("the hub is out of reach just now", "try again once it is back")
        self.line.send(message)
