"""Who is connected to a meeting, and telling them things."""

import time
from dataclasses import dataclass, field

from pydantic import BaseModel

from lifeedu.school.classroom.hub.connection import Connection
from lifeedu.school.classroom.hub.shelf import Roll
from lifeedu.school.classroom.protocol import messages
from lifeedu.school.classroom.protocol.sendable import BATCH_BYTES


@dataclass(eq=False)
class Visitor:
    """A visitor is a pupil's connection, and the seat that it has or is knocking for, if any."""

    connection: Connection
    token: str  # Its digest.
    seat: str
    name: str  # As it was typed.
    looking: messages.Looking = field(default_factory=messages.Looking)
    has_sent_all: bool = False  # Since it heard that the class is ending.


class Audience:
    """An audience is the teacher and the seated pupils who are connected to one meeting."""

    def __init__(self, class_id: str, roll: Roll) -> None:
        self._class_id = class_id
        self._roll = roll
        self.teacher: Connection | None = None
        self.visitors: list[Visitor] = []
        self.left: set[str] = set()  # The seats whose pupils chose to go, and have not come back.
        self._lessons = _in_pieces(roll.assignment)

    def at(self, seat: str) -> list[Visitor]:
        return [visitor for visitor in self.visitors if visitor.seat == seat]

    def add(self, visitor: Visitor) -> None:
        """Tell a pupil what the class is doing, and that they are in."""
        visitor.connection.send_each(self._lessons)
        visitor.connection.send(self.agenda())
        self.tell_of_name(visitor)
        self.visitors.append(visitor)
        self.left.discard(visitor.seat)
        self.tell_of(visitor.seat)

    def remove(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            self.tell_of(visitor.seat)

    def refuse(self, visitor: Visitor, reason: messages.Reason) -> None:
        visitor.connection.refuse(reason)
        self.remove(visitor)

    def agenda(self) -> messages.Telling:
        return messages.Telling(agenda=self._roll.agenda, age=max(0, time.time() - self._roll.told_at))

    def tell_teacher(self, message: BaseModel | str) -> None:
        if self.teacher:
            self.teacher.send(message)

    def tell_pupils(self, message: BaseModel) -> None:
        text = message.model_dump_json()
        for visitor in self.visitors:
            visitor.connection.send(text)

    def tell_of_lessons(self) -> None:
        self._lessons = _in_pieces(self._roll.assignment)
        for visitor in self.visitors:
            visitor.connection.send_each(self._lessons)

    def tell_of_name(self, visitor: Visitor) -> None:
        name = self._roll.seats[visitor.seat].name
        visitor.connection.send(
            messages.Seated(class_id=self._class_id, title=self._roll.title, seat=visitor.seat, name=name)
        )

    def tell_of(self, seat: str) -> None:
        """Tell the teacher a seat's name, and whether its pupil is here, and at which step."""
        if seat in self._roll.seats:
            visitors = self.at(seat)
            spots = [visitor.looking.spot for visitor in visitors if visitor.looking.is_in_view]
            news = messages.SeatNews(
                id=seat,
                name=self._roll.seats[seat].name,
                is_here=bool(spots),
                is_connected=bool(visitors),
                has_left=seat in self.left and not spots,
                spot=spots[-1] if spots else None,
            )
            self.tell_teacher(news)


def _in_pieces(assignment: str) -> list[str]:
    """Write an assignment as messages, once for all the pupils."""
    return [
        messages.SettingLessons(
            assignment=assignment[start : start + BATCH_BYTES], has_more=start + BATCH_BYTES < len(assignment)
        ).model_dump_json()
        for start in range(0, len(assignment), BATCH_BYTES)
    ]
