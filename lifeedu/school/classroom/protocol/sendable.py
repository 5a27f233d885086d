"""Which entries may go to a class, and how they are packed. A device and the hub use the same rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import from_json

from lifeedu.core import limits
from lifeedu.school.classroom.protocol.contributions import CLASS
from lifeedu.school.progress.records import RESETS, STEP
from lifeedu.storage.journal import Entry, Subject

BATCH_BYTES = 64_000
_DEEPEST = 32  # Lists and objects, one inside another. Writing JSON fails at about 100 on some machines.
_LONGEST_WORD = 255
_LATEST_TIME = 2**34  # The year 2514. Windows cannot show a date after 3000.
_HIGHEST_CLOCK = 2**53


def is_class_work(subject: Subject) -> bool:
    """Tell whether a subject is of a kind that a class holds: a step, a contribution, or the Resets."""
    return subject == RESETS or (subject[:1], len(subject)) in (((STEP,), 3), ((STEP,), 4), ((CLASS,), 3))


def is_sendable(entry: Entry) -> bool:
    """Tell whether an entry is class work, whole, and small and plain enough for any device to read."""
    if not (
        is_class_work(entry.subject)
        and size_of(entry) <= limits.SENT_ENTRY_BYTES
        and 0 <= entry.clock < _HIGHEST_CLOCK
        and 0 <= entry.time < _LATEST_TIME
        and max(map(len, (entry.writer, entry.kind, *entry.subject))) <= _LONGEST_WORD
    ):
        return False
    try:
        details = from_json(entry.text)
    except ValueError:
        return False
    has_few_brackets = entry.text.count(b"[") + entry.text.count(b"{") <= _DEEPEST
    return isinstance(details, dict) and (has_few_brackets or _is_shallow(details))


def size_of(entry: Entry) -> int:
    """Count roughly the bytes that an entry takes in a message or a file, erring on the high side."""
    return len(entry.text) + 4 * sum(map(len, (entry.writer, entry.kind, *entry.subject))) + 64


def in_batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Split entries into lists that are each small enough for one message."""
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        if batch and size + size_of(entry) > BATCH_BYTES:
            yield batch
            batch = []
            size = 0
        batch.append(entry)
        size += size_of(entry)
    if batch:
        yield batch


def _is_shallow(details: object) -> bool:
    level: list[Any] = [details]
    for _ in range(_DEEPEST):
        insides = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for inside in insides for each in inside if isinstance(each, dict | list)]
    return not level
