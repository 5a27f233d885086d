"""A journal on disk: a folder with a file for each writer, and a line of JSON for each entry.

A writer adds to its own file alone, so no lock is needed, and a network drive will do. A file is removed only
once all that it holds has been saved in another.
"""

import secrets
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from lifeedu.storage.folder import Folder, OutOfReachError
from lifeedu.storage.journal import Entry, Journal, Subject
from lifeedu.storage.outbox import RETRY_SECONDS
from lifeedu.system.background import in_background

ENDING = ".jsonl"
_LOOK_SECONDS = 0.5  # Between two looks for other writers' entries.
_SLACK = 64_000  # Bytes of replaced versions that are not worth writing a file again for.
MOST_FILES = 24  # With more, the older ones are gathered into one.
_LEFT_ALONE = 8  # The newest files, whose writers may still be running.
_HEAD = TypeAdapter(tuple[int, str, int, str, Subject])  # All of an entry but its details.


class JournalFiles:
    """Keeps a journal and its folder in step. The disk is used beside the frames, so it never holds one up.

    An entry that cannot be saved stays here, and is tried again.
    """

    def __init__(self, folder: Folder, place: str) -> None:
        self._own = _OwnFile(folder, place)
        self._others = _OtherFiles(folder, place)
        self.journal = Journal(self._others.read_news())
        self.journal.on_added = self._note_unsaved
        self._unsaved: list[Entry] = []
        self._under_way: Future[list[Entry]] | None = None
        self._wait = _LOOK_SECONDS

    def tick(self, seconds: float) -> bool:
        """Go on with saving and looking. Return whether another writer's entries have come in."""
        self._wait -= seconds
        has_news = self._under_way is not None and self._under_way.done() and self._take_news()
        if self._under_way is None and (self._wait <= 0 or (self._unsaved and self._own.is_saved)):
            self._start_exchange()
        return has_news

    def flush(self) -> bool:
        """Save and look now. Return whether everything is saved."""
        self._take_news()
        self._start_exchange()
        self._take_news()
        return self._own.is_saved

    def withdraw(self, entries: list[Entry]) -> None:
        """Take some of this writer's entries out of the folder, once they are safe in another journal."""
        self.flush()
        self._own.drop(entries)

    def _note_unsaved(self, entries: list[Entry]) -> None:
        self._unsaved += entries

    def _start_exchange(self) -> None:
        entries, self._unsaved = self._unsaved, []
        self._wait = _LOOK_SECONDS if self._own.is_saved else RETRY_SECONDS
        self._under_way = in_background(lambda: self._exchange(entries))

    def _exchange(self, entries: list[Entry]) -> list[Entry]:
        """Save this writer's new entries, and return the other writers'. This runs in the background."""
        self._own.add(entries)
        news = self._others.read_news(own=self._own.name)
        self._others.gather_if_many()
        return news

    def _take_news(self) -> bool:
        under_way, self._under_way = self._under_way, None
        return under_way is not None and bool(self.journal.take_in(under_way.result()))


class _OwnFile:
    """The one file that this writer adds to."""

    def __init__(self, folder: Folder, place: str) -> None:
        self._folder = folder
        self._place = place
        self._contents = Journal()
        self.name = ""  # There is no file until there is an entry.
        self._next_name = _new_name(place)
        self._size = 0
        self._size_when_new = 0
        self.is_saved = True

    def add(self, entries: list[Entry]) -> None:
        """Save some entries, and any that failed before. Afterwards, `is_saved` says whether it worked."""
        self._contents.take_in(entries)
        try:
            # Its size is wrong if a write was torn, or if another writer has gathered the file.
            is_intact = (
                self.is_saved and self._folder.size_of(self.name) == self._size if self.name else False
            )
            if is_intact and self._size <= 2 * self._size_when_new + _SLACK:
                self._append(entries)
            elif entries or self.name or not self.is_saved:
                self._write_afresh()
            self.is_saved = True
        except OutOfReachError:
            self.is_saved = False

    def drop(self, entries: list[Entry]) -> None:
        ids = {entry.id for entry in entries}
        self._contents = Journal(entry for entry in self._contents if entry.id not in ids)
        with suppress(OutOfReachError):
            self._write_afresh()

    def _append(self, entries: list[Entry]) -> None:
        if lines := lines_of(entries):
            self._folder.append(self.name, lines)
            self._size += len(lines)

    def _write_afresh(self) -> None:
        """Write a new file, with no replaced versions in it. Readers know by its name to read it all."""
        lines = lines_of(self._contents)
        self._folder.write(self._next_name, lines)
        if self.name:
            self._folder.remove(self.name)
        self.name = self._next_name
        self._next_name = _new_name(self._place)
        self._size = self._size_when_new = len(lines)


class _OtherFiles:
    """The other writers' files, and how far each has been read."""

    def __init__(self, folder: Folder, place: str) -> None:
        self._folder = folder
        self._place = place
        self._sizes: dict[str, int] = {}  # When each was last read, the oldest file first.
        self._read_to: dict[str, int] = {}  # The end of its last whole line.
        self._has_gathered = False

    def read_news(self, own: str = "") -> list[Entry]:
        """Read the entries that have been added since the last look, in every file but `own`."""
        news: list[Entry] = []
        with suppress(OutOfReachError):
            sizes = self._folder.sizes_in(self._place, ENDING)
            sizes.pop(own, None)
            for name, size in list(sizes.items()):
                try:
                    news += self._read_on(name, size)
                except OutOfReachError:
                    del sizes[name]
            self._sizes = sizes
        return news

    def gather_if_many(self) -> None:
        """Put the older files' entries into one file, so that a year's journal is still quick to open."""
        if self._has_gathered or len(self._sizes) <= MOST_FILES:
            return
        self._has_gathered = True
        gathered = Journal()
        sizes = {}
        with suppress(OutOfReachError):
            for name in list(self._sizes)[:-_LEFT_ALONE]:
                data = self._folder.read_from(name, 0)
                lines = data.split(b"\n")[:-1]
                entries = entries_in(lines)
                # A line that cannot be read may yet be mended by hand, and a file that has grown is in use.
                if len(entries) == len(lines) and len(data) == self._sizes[name]:
                    gathered.take_in(entries)
                    sizes[name] = len(data)
            if len(sizes) < 2:
                return
            data = lines_of(gathered)
            name = _new_name(self._place)
            self._folder.write(name, data, is_needed=False)
            self._sizes[name] = self._read_to[name] = len(data)
            for name, size in sizes.items():
                if self._folder.size_of(name) == size:
                    self._folder.remove(name)

    def _read_on(self, name: str, size: int) -> list[Entry]:
        if size == self._sizes.get(name):
            return []
        start = self._read_to.get(name, 0) if size > self._sizes.get(name, size) else 0
        data = self._folder.read_from(name, start)
        *lines, unfinished = data.split(b"\n")
        self._read_to[name] = start + len(data) - len(unfinished)
        return entries_in(lines)


def _new_name(place: str) -> str:
    return f"{place}/{secrets.token_hex(8)}{ENDING}"


def lines_of(entries: Iterable[Entry]) -> bytes:
    """Write each entry as a list. JSON has no tab in its text, so one can mark where the details start."""
    return b"".join([b"%s,\t%s]\n" % (to_json(entry[:-1])[:-1], entry.text) for entry in entries])


def entries_in(lines: list[bytes]) -> list[Entry]:
    """Read each line by itself, so that a damaged one costs no other."""
    entries = []
    read_head = _HEAD.validator.validate_json
    for line in lines:
        head, _, details = line.partition(b",\t")
        try:
            entries.append(Entry._make((*read_head(head + b"]"), details.rstrip()[:-1])))
        except ValidationError:
            continue
    return entries
