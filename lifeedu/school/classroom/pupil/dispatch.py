"""Sending a pupil's entries to the hub, again and again until it has acknowledged them."""

from collections.abc import Callable, Iterable
from time import monotonic

from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol.hub_line import HubLine
from lifeedu.school.classroom.protocol.messages import Entries
from lifeedu.school.classroom.protocol.sendable import in_batches, is_sendable
from lifeedu.school.classroom.protocol.wording import NOT_SAVED_FOR_PUPIL, TOO_MUCH_WORK
from lifeedu.storage.journal import Entry, Subject

_IN_FLIGHT = 2  # The most batches that may wait for the hub at once.
_RETRY_SECONDS = 1  # After the hub's disk has failed.

_Key = tuple[Subject, str]


class Dispatch:
    """A dispatch knows which of a pupil's entries the hub holds, and which are on their way.

    On each new connection it believes only what the hub gives back. So if the hub has lost a seat, or part
    of one, the device fills it again. `warn` hears once of each trouble.
    """

    def __init__(self, line: HubLine, warn: Callable[[LifeError], None]) -> None:
        self._line = line
        self._warn = warn
        self._acknowledged: set[_Key] = set()
        self._given_back: set[_Key] = set()  # On this connection.
        self._left_out: set[_Key] = set()  # These are over a limit, so sending them again is no use.
        self._in_flight: dict[int, list[Entry]] = {}
        self._batch = 0
        self._retry_at = 0.0  # It is 0 while the hub's disk is in order.

    @property
    def is_idle(self) -> bool:
        return not self._in_flight

    def is_acknowledged(self, entry: Entry) -> bool:
        return _key(entry) in self._acknowledged

    def send(self, entries: Iterable[Entry]) -> bool:
        """Send those of the entries that are due. Return False if some must wait for a later call."""
        if len(self._in_flight) >= _IN_FLIGHT or monotonic() < self._retry_at:
            return False
        flying = {_key(entry) for batch in self._in_flight.values() for entry in batch}
        unacknowledged = (entry for entry in entries if not self.is_acknowledged(entry))
        due = sorted(each for each in unacknowledged if _key(each) not in flying)
        for batch in in_batches(filter(self._can_send, due)):
            if len(self._in_flight) >= _IN_FLIGHT:
                return False
            self._batch += 1
            self._in_flight[self._batch] = batch
            self._line.send(Entries.of(batch, self._batch))
        return True

    def note_cut(self) -> None:
        self._in_flight.clear()
        self._given_back.clear()

    def note_held(self, entries: list[Entry]) -> None:
        """Note entries that the hub has sent, and so must hold."""
        self._given_back.update(map(_key, entries))
        self._acknowledged.update(map(_key, entries))

    def start_again(self) -> None:
        """Take it that the hub holds just what it has given back on this connection."""
        self._acknowledged = set(self._given_back)

    def note_saved(self, batch: int, left_out: list[int]) -> None:
        self._retry_at = 0
        for index, entry in enumerate(self._in_flight.pop(batch, [])):
            if index in left_out:
                self._leave_out(entry)
            else:
                self._acknowledged.add(_key(entry))

    def note_unsaved(self, batch: int) -> None:
        if not self._retry_at:
            self._warn(NOT_SAVED_FOR_PUPIL)
        self._retry_at = monotonic() + _RETRY_SECONDS
        self._in_flight.pop(batch, None)

    def _can_send(self, entry: Entry) -> bool:
        if _key(entry) not in self._left_out and not is_sendable(entry):
            self._leave_out(entry)
        return _key(entry) not in self._left_out

    def _leave_out(self, entry: Entry) -> None:
        if not self._left_out:
            self._warn(TOO_MUCH_WORK)
        self._left_out.add(_key(entry))


def _key(entry: Entry) -> _Key:
    return entry.subject, entry.id
