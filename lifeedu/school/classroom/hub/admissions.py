"""Letting pupils into a meeting: to their own seat, to a new one, or after a knock."""

from collections import defaultdict

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.hub.allowance import Ration
from lifeedu.school.classroom.hub.audience import Audience, Visitor
from lifeedu.school.classroom.hub.clerk import Clerk
from lifeedu.school.classroom.hub.connection import Connection
from lifeedu.school.classroom.hub.shelf import Seat, digest
from lifeedu.school.classroom.protocol import messages
from lifeedu.school.classroom.protocol.agenda import new_id
from lifeedu.school.classroom.protocol.messages import Reason
from lifeedu.school.homework.names import tidy

MOST_DEVICES = 4  # Connected to one seat at once, or knocking for it.
_MOST_TOKENS = 50  # A seat forgets the devices that it took in longest ago.
_LONGEST_DEBT = 1  # Seconds of its ration that a seat may owe, and still be given its work back.
_GIVING_BACK = 8  # Giving a seat's work back costs this many times less than sending it.


class Admissions:
    """Admissions decide who has which seat. A knock waits here, and hears nothing of the class."""

    def __init__(self, clerk: Clerk, audience: Audience) -> None:
        self._clerk = clerk
        self._roll = clerk.roll
        self._audience = audience
        self._knocking: list[Visitor] = []
        # A seat's devices share one, so connecting again, or more often, gains nothing.
        self._rations: dict[str, Ration] = defaultdict(Ration)

    async def let_in(self, connection: Connection, joining: messages.Joining) -> Visitor | None:
        """Seat a pupil, or have them knock, or refuse them."""
        token, name = digest(joining.token), usable_name(joining.name)
        own, namesake = self._roll.seat_with(token), self._roll.seat_called(name)
        is_back = bool(own) and self._roll.seats[own].answers_to(name)
        must_knock = not is_back and bool(own or namesake or token in self._roll.barred)
        seat = own if is_back else (namesake or own) if must_knock else new_id()
        visitor = Visitor(connection, token, seat, name)
        if not is_back and (reason := self._why_not(visitor, must_knock)):
            connection.refuse(reason)
            return None
        if must_knock:
            self._knocking.append(visitor)
            connection.send(messages.Knocking())
            self._audience.tell_of(seat)  # It may have been made only just now.
            self.tell_of_knocks()
            return visitor
        if own:
            work = self._clerk.work_of(own)
            ration = self._rations[own]
            if ration.spend(0, messages=0) > _LONGEST_DEBT:  # It will try again by itself.
                connection.hang_up()
                return None
            ration.spend(work.size // _GIVING_BACK if work else 0)
            await self._clerk.catch_up()  # Its first connection may be waiting for the roll to be saved.
        else:
            self._roll.seats[visitor.seat] = Seat(name=name, tokens=[token])
            await self._clerk.save_roll()
        self._seat(visitor)
        return visitor

    async def answer(self, knock: str, is_yes: bool) -> None:
        """Answer a knock. One that has gone, or has been answered, is passed over."""
        visitors = [visitor for visitor in self._knocking if _knock_of(visitor) == knock]
        if not visitors:
            return
        self._knocking = [visitor for visitor in self._knocking if visitor not in visitors]
        if seat := self._give_seat(visitors[0]) if is_yes else "":
            await self._clerk.save_roll()
        for visitor in visitors:
            if not is_yes:
                is_a_namesake = self._roll.seat_called(visitor.name)
                visitor.connection.refuse(Reason.NAME_IN_USE if is_a_namesake else Reason.NOT_LET_IN)
            elif seat:
                visitor.seat = seat
                self._seat(visitor)
            else:  # Meanwhile its name, or the last seat, has been taken. It will try again.
                visitor.connection.hang_up()
        self.tell_of_knocks()

    def withdraw(self, visitor: Visitor) -> None:
        if visitor in self._knocking:
            self._knocking.remove(visitor)
            self.tell_of_knocks()

    def free_name_of(self, seat: str) -> None:
        """Hang up on those who knock for a seat whose name is free again. They will try again at once."""
        for visitor in [each for each in self._knocking if each.seat == seat]:
            visitor.connection.hang_up()
            self.withdraw(visitor)

    def end(self) -> None:
        for visitor in list(self._knocking):
            visitor.connection.refuse(Reason.ENDED)
            self.withdraw(visitor)

    def tell_of_knocks(self) -> None:
        waiting = {_knock_of(visitor): visitor for visitor in self._knocking}
        knocks = [
            messages.Knock(
                id=id,
                seat=visitor.seat,
                name=visitor.name,
                own_seat=self._roll.seat_with(visitor.token),
                was_removed=visitor.token in self._roll.barred,
            )
            for id, visitor in waiting.items()
        ]
        self._audience.tell_teacher(messages.Knocks(knocks=knocks))

    def _why_not(self, visitor: Visitor, must_knock: bool) -> Reason | None:
        if not visitor.name:
            return Reason.BAD_NAME
        if must_knock:  # Even a closed door may be knocked on.
            rivals = sum(
                (each.seat or each.token) == (visitor.seat or visitor.token) for each in self._knocking
            )
            has_room = rivals < MOST_DEVICES and len(self._knocking) < limits.SEATS
            return None if has_room else Reason.NAME_IN_USE
        if not self._roll.is_door_open:
            return Reason.DOOR_CLOSED
        return Reason.FULL if len(self._roll.seats) >= limits.SEATS else None

    def _give_seat(self, visitor: Visitor) -> str:
        """Make a device's token lead to the seat that it knocked for, or to a new one. Give that, or ""."""
        roll, token = self._roll, visitor.token
        roll.barred = [each for each in roll.barred if each != token]
        if not visitor.seat and (roll.seat_called(visitor.name) or len(roll.seats) >= limits.SEATS):
            return ""
        if own := roll.seat_with(token):
            roll.seats[own].tokens.remove(token)
        id = visitor.seat or new_id()
        seat = roll.seats.setdefault(id, Seat(name=visitor.name, tokens=[]))
        seat.tokens = [*seat.tokens, token][-_MOST_TOKENS:]
        if not seat.answers_to(visitor.name):
            seat.other_names.append(visitor.name)
        return id

    def _seat(self, visitor: Visitor) -> None:
        """Give a pupil their work back, and then tell them that they are in."""
        connection = visitor.connection
        if visitor.seat not in self._roll.seats or not self._roll.code:  # Much may happen during a save.
            connection.refuse(Reason.REMOVED if self._roll.code else Reason.ENDED)
        elif not connection.is_over:
            connection.ration = self._rations[visitor.seat]
            connection.send_each(self._clerk.messages_of(visitor.seat))
            self._audience.add(visitor)
            for oldest in self._audience.at(visitor.seat)[:-MOST_DEVICES]:
                self._audience.refuse(oldest, Reason.TAKEN_OVER)


def usable_name(typed: str) -> str:
    """Tidy a name, or give "" if it is none."""
    try:
        return tidy(typed)
    except LifeError:
        return ""


def _knock_of(visitor: Visitor) -> str:
    """Give a knock's id. It is the same for a second tab, or after a reload, so one yes serves them all."""
    return digest(visitor.token + visitor.seat + visitor.name.casefold())
