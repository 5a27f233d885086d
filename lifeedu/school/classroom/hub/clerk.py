"""The clerk does a meeting's work on the disk, beside the messages, and in the right order."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from lifeedu.school.classroom.hub.folder import HubFolder
from lifeedu.school.classroom.hub.seat_work import Addition, SeatWork
from lifeedu.school.classroom.hub.shelf import ClassFolder, Roll
from lifeedu.school.classroom.protocol.messages import Entries
from lifeedu.school.classroom.protocol.sendable import in_batches
from lifeedu.storage.folder import OutOfReachError
from lifeedu.storage.journal import Entry

_THE_ROLL = ""  # It stands among the seats, for its lock and for its trouble.


class Clerk:
    """A clerk keeps one class's roll and work on disk. Making one reads the work, so do that in a thread.

    If the disk fails, the class goes on, but no work is acknowledged. `on_trouble` hears once of each spell.
    """

    def __init__(self, hub_folder: HubFolder, class_id: str, roll: Roll) -> None:
        self._hub_folder = hub_folder
        self.folder = ClassFolder(hub_folder, class_id)
        self.roll = roll
        self.on_trouble: Callable[[], None] = lambda: None
        self._work = {seat: self.folder.open_work(seat) for seat in roll.seats}
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._changes = self._changes_saved = 0  # To the roll.
        self._failing: set[str] = set()
        self._is_closed = False

    @property
    def is_in_trouble(self) -> bool:
        return bool(self._failing)

    def work_of(self, seat: str) -> SeatWork | None:
        return self._work.get(seat)

    def messages_of(self, seat: str, says_whose: bool = False) -> Iterator[str]:
        """Give all of the work that a seat holds just now, as messages that are made when they are needed."""
        work = self._work.get(seat)
        batches = in_batches(work.saved() if work else [])
        return (Entries.of(batch, seat=seat if says_whose else "").model_dump_json() for batch in batches)

    async def save_roll(self) -> bool:
        """Put the roll on disk as it is now, and return whether that worked. One write may serve many."""
        self._changes += 1
        change = self._changes
        async with self._locks[_THE_ROLL]:
            if self._changes_saved < change and not self._is_closed:
                self._changes_saved = self._changes
                await self._try(_THE_ROLL, self.folder.write_roll, self.roll.to_bytes())
            return _THE_ROLL not in self._failing

    async def catch_up(self) -> None:
        """Wait for any save of the roll that is under way, and try again if the last one failed."""
        async with self._locks[_THE_ROLL]:
            has_failed = _THE_ROLL in self._failing
        if has_failed:
            await self.save_roll()

    async def keep(self, seat: str, batch: list[Entry]) -> Addition | None:
        """Add entries to a seat. Give None if they are not on disk, or if the seat has gone."""
        if _THE_ROLL in self._failing and not await self.save_roll():  # Work is not safe until its seat is.
            return None
        async with self._locks[seat]:
            if seat not in self.roll.seats or self._is_closed:
                return None
            try:
                if seat not in self._work:
                    self._work[seat] = await asyncio.to_thread(self.folder.open_work, seat)
                addition = await asyncio.to_thread(self._work[seat].add, batch)
            except OutOfReachError:
                self._note_failure(seat)
                return None
            self._failing.discard(seat)
            self._work[seat].take_in(addition.entries)
            return addition

    async def forget(self, seat: str) -> None:
        """Delete the work of a seat that has been taken off the roll, and save the roll."""
        async with self._locks[seat]:
            self._work.pop(seat, None)
            await self._try(seat, self._hub_folder.delete, self.folder.file_of(seat))
            self._failing.discard(seat)
        await self.save_roll()

    async def close(self, deletes: bool) -> bool:
        """Finish what is being saved, and save no more. Return False if the class could not be deleted."""
        self._is_closed = True
        for lock in list(self._locks.values()):
            async with lock:
                pass
        # Deleting comes first, so a hub that is killed has either done it, or has the class still open.
        with suppress(OutOfReachError):
            if deletes:
                await asyncio.to_thread(self._hub_folder.delete, self.folder.id)
                return True
        await self._try(_THE_ROLL, self.folder.write_roll, self.roll.to_bytes())
        return not deletes

    async def _try(self, part: str, use_disk: Callable[..., None], argument: object) -> None:
        try:
            await asyncio.to_thread(use_disk, argument)
            self._failing.discard(part)
        except OutOfReachError:
            self._note_failure(part)

    def _note_failure(self, part: str) -> None:
        if not self._failing:
            self.on_trouble()
        self._failing.add(part)
