"""The work in one seat: a file with a line for each entry, as in a pupil's own journal."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.school.classroom.protocol.sendable import is_sendable, size_of
from lifeedu.storage.folder import Folder
from lifeedu.storage.journal import VERSION, Entry, Journal, Subject
from lifeedu.storage.journal_files import entries_in, lines_of

# The teacher's app reads a whole subject again whenever it grows, so these keep that quick.
MOST_SUBJECTS = 5000
MOST_ENTRIES = 2000  # With one subject.
MOST_VERSIONS = 100  # With one subject, that nothing has replaced.
MOST_BYTES = 1 * limits.MB  # With one subject.
_SLACK = 64_000  # Bytes of replaced versions that are not worth writing the file again for.


class Addition(NamedTuple):
    """An addition is what has become of a batch of entries."""

    entries: list[Entry]  # Those that were new, and are on disk.
    left_out: list[int]  # The indexes of those that are over a limit.


class SeatWork:
    """The work in one seat. Its `journal` holds only what is on disk.

    Making it, and `add`, use the disk, so call them from a thread. They may raise `OutOfReachError`.
    """

    def __init__(self, folder: Folder, name: str) -> None:
        self._folder = folder
        self._name = name
        data = folder.read_from(name, 0)
        *lines, torn = data.split(b"\n")
        self.journal = Journal()
        self.sizes: dict[Subject, int] = {}
        # A damaged line is as good as none: the pupil's device sees that it is missing, and sends it again.
        self.take_in(list(filter(is_sendable, entries_in(lines))))
        self._file_size = len(data)
        self._can_append = bool(data) and not torn

    @property
    def size(self) -> int:
        return sum(self.sizes.values())

    def saved(self) -> list[Entry]:
        return list(self.journal)

    def add(self, batch: list[Entry]) -> Addition:
        """Put the new entries of a batch on disk. Pass them to `take_in` before the next call."""
        new, left_out = self._choose(batch)
        if new:
            lines = lines_of(new)
            is_intact = self._can_append and self._folder.size_of(self._name) == self._file_size
            self._can_append = False  # If this write fails, it may have left half a line.
            if is_intact and self._file_size <= 2 * self.size + _SLACK:
                self._folder.append(self._name, lines)
                self._file_size += len(lines)
            else:
                lines = lines_of(self.journal) + lines
                self._folder.write(self._name, lines)
                self._file_size = len(lines)
            self._can_append = True
        return Addition(new, left_out)

    def take_in(self, saved: list[Entry]) -> None:
        self.journal.take_in(saved)
        for subject in {entry.subject for entry in saved}:
            self.sizes[subject] = sum(map(size_of, self.journal.about(subject)))

    def _choose(self, batch: list[Entry]) -> Addition:
        """Pick the entries to keep. A subject's new entries are all kept, or else all left out."""
        sendable = list(filter(is_sendable, batch))
        arrivals: dict[Subject, dict[str, Entry]] = defaultdict(dict)
        for entry in sendable:
            arrivals[entry.subject].setdefault(entry.id, entry)
        new: list[Entry] = []
        left_out = set(batch).difference(sendable)
        size, subjects = self.size, len(self.sizes)
        for subject, arriving in arrivals.items():
            held = self.journal.about(subject)
            for entry in held:  # It stays as it is, so a wrong answer cannot be written over.
                arriving.pop(entry.id, None)
            joined = Journal([*held, *arriving.values()]).about(subject)
            growth = sum(map(size_of, joined)) - self.sizes.get(subject, 0)
            has_room = size + growth <= limits.SEAT_BYTES and subjects + (not held) <= MOST_SUBJECTS
            if has_room and _is_within_limits(joined):
                new += (entry for entry in joined if arriving.get(entry.id) is entry)
                size += growth
                subjects += not held
            else:
                left_out.update(arriving.values())
        return Addition(new, [index for index, entry in enumerate(batch) if entry in left_out])


def _is_within_limits(entries: Sequence[Entry]) -> bool:
    """Tell whether one subject may have these entries."""
    versions = sum(entry.kind == VERSION for entry in entries)
    is_few = len(entries) <= MOST_ENTRIES and versions <= MOST_VERSIONS
    return is_few and sum(map(size_of, entries)) <= MOST_BYTES
