"""Who sent a file, as a learning platform records it in the file's path."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.school.homework.names import matches, tidy

# Sam Reed_104_assignsubmission_file/work.lifeedu. Under blind marking, the name is Participant.
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_")
# reedsam_LATE_15_905_work.lifeedu: the family name and the given name, the user, and the file.
_CANVAS = re.compile(r"(?:^|/)(?P<name>(?:[^\W\d_A-Z]|-)+?)(?:[_-](?:LATE|late))?_(?P<id>\d+)_\d+_")
# Submitted files/Sam Reed/Week 1/Version 2/work.lifeedu, or the same under Working files with no version.
_TEAMS = re.compile(r"(?:^|/)(?P<name>(?P<id>[^/]+))/[^/]+/Version \d+/")
_TEAMS_UNSENT = re.compile(r"(?:^|/)Working files/(?P<name>(?P<id>[^/]+))/[^/]+/")
_BETWEEN_PARTS = re.compile(r"[/_()]| - ")
_NO_NAME = "Participant"


class Sender(NamedTuple):
    """A sender is the person who sent a file, as its path names them."""

    name: str
    id: str  # It is the same on all of one sender's files, even where two senders share a name.
    is_run_together: bool = False  # Its words have no spaces between them, so it is not fit to show.


def sender_of(path: str, register: Sequence[str]) -> Sender | None:
    """Read the sender from a path in Moodle's, Canvas's or Teams's download, or else any pupil that it names.

    >>> sender_of("Sam Reed_104_assignsubmission_file/a.lifeedu", [])
    Sender(name='Sam Reed', id='104', is_run_together=False)
    """
    for layout in (_MOODLE, _TEAMS, _TEAMS_UNSENT, _CANVAS):
        if (found := layout.search(path)) and found["name"] != _NO_NAME:
            written = tidy(found["name"][: limits.NAME_LENGTH])
            # Moodle may put a group and a hyphen in front of a name, and a school may put a class after it.
            tails = (written[hyphen.end() :] for hyphen in re.finditer("-", written) if layout is _MOODLE)
            name = _first_pupil([written, *tails, *_BETWEEN_PARTS.split(written)], register)
            return Sender(name or written, found["id"], layout is _CANVAS)
    # The last part is the file's own name, which says no more than the name inside it.
    name = _first_pupil(_BETWEEN_PARTS.split(re.sub(r" ?\(\d+\)", "", path))[:-1], register)
    return Sender(name, name) if name else None


def _first_pupil(parts: Sequence[str], register: Sequence[str]) -> str:
    names = (tidy(part[: limits.NAME_LENGTH]) for part in parts)
    return next((name for name in names if matches(name, register)), "")
