"""A pupil's tickets: reading a class's code, and keeping what leads back to their seat."""

import re
import secrets
import time
import unicodedata

from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol.messages import CODE_DIGITS
from lifeedu.storage.pupils import Pupil, Stay, Ticket

_LINK = re.compile(rf"(\S+?)\?(?:\S*&)?join=(\d{{{CODE_DIGITS}}})")
_LONGEST_STAY = 6 * 60 * 60  # Seconds. No class lasts longer than a school day.
_SPACING = "Z", "C", "P"  # Unicode's categories for spaces, invisible marks and punctuation.


def code_from(typed: str) -> str:
    """Read a class's code, with any spaces, and in the digits of any script.

    >>> code_from(" 123 456"), code_from("١٢٣-٤٥٦")
    ('123456', '123456')
    """
    digits = [each for each in typed if not unicodedata.category(each).startswith(_SPACING)]
    if len(digits) != CODE_DIGITS or not all(map(str.isdecimal, digits)):
        raise LifeError(f"the code has {CODE_DIGITS} digits", "copy it from the projector")
    return "".join(str(int(digit)) for digit in digits)


def split_link(text: str) -> tuple[str, str] | None:
    """Find a class's link in a message, and give its address and its code.

    >>> split_link("Open http://192.168.1.20:8023/?join=123456 now")
    ('http://192.168.1.20:8023/', '123456')
    """
    found = _LINK.search(text) if "join=" in text else None
    return (found[1], found[2]) if found else None


def take_ticket(pupil: Pupil, address: str, code: str, name: str) -> Ticket:
    """Save a ticket on a pupil's desk. It keeps their token for that hub, so it leads to the same seat."""
    pupil.desk_file.catch_up()  # Another window may have been there first.
    earlier = pupil.desk.tickets.get(address)
    token = earlier.token if earlier else secrets.token_urlsafe(32)
    ticket = Ticket(address=address, code=code, name=name, token=token)
    others = {each: kept for each, kept in pupil.desk.tickets.items() if each != address}
    pupil.change_desk(tickets={**others, address: ticket}, stay=Stay(address=address, since=int(time.time())))
    return ticket


def latest_ticket(pupil: Pupil) -> Ticket | None:
    return next(reversed(pupil.desk.tickets.values()), None)


def ticket_in_use(pupil: Pupil) -> Ticket | None:
    """Find the ticket of the class that a pupil has not left, unless that class must be over by now."""
    stay = pupil.desk.stay
    is_recent = stay is not None and abs(time.time() - stay.since) < _LONGEST_STAY
    return pupil.desk.tickets.get(stay.address) if stay and is_recent else None


def put_away(pupil: Pupil, ticket: Ticket) -> None:
    """Note that a pupil is out of this ticket's class. In another window they may have joined the next."""
    pupil.desk_file.catch_up()
    in_use = ticket_in_use(pupil)
    if in_use is None or (in_use.address, in_use.code) == (ticket.address, ticket.code):
        pupil.change_desk(stay=None)
