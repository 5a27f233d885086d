"""Who sent a file, as a learning platform records it in the file's path."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.homework.names import matches, tidy

# Sam Reed_104_assignsubmission_file/work.lifeedu. Under blind marking, the name is Participant.
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_")
# reedsam_LATE_15_905_work.lifeedu: the family name and the given name, the user, and the file.
_CANVAS = re.compile(
    r"(?:^|/)(?P<name>[^\W\d_A-Z][^\W\d_A-Z-]*(?:-[^\W\d_A-Z]+)*)_(?:LATE_|late_)?(?P<id>\d+)_\d+_"
)
# Submitted files/Sam Reed/Week 1/Version 2/work.lifeedu
_TEAMS = re.compile(r"(?:^|/)(?P<name>(?P<id>[^/]+))/[^/]+/Version \d+/")
_NO_NAME = "Participant"


class Sender(NamedTuple):
    name: str
    id: str  # It is the same on all of one sender's files, even where two senders share a name.
    is_run_together: bool = False  # Its words have no spaces between them, so it is not fit to show.


def sender_of(path: str, register: Sequence[str]) -> Sender | None:
    """Read the sender from a path in Moodle's, Canvas's or Teams's download, or from a pupil's own folder.

    >>> sender_of("Sam Reed_104_assignsubmission_file/a.lifeedu", [])
    Sender(name='Sam Reed', id='104', is_run_together=False)
    """
    for layout in (_MOODLE, _TEAMS, _CANVAS):
        if (found := layout.search(path)) and found["name"] != _NO_NAME:
            name = tidy(found["name"][: limits.NAME_LENGTH])
            if layout is _MOODLE and not matches(name, register):
                name = _without_group(name, register)
            return Sender(name, found["id"], layout is _CANVAS)
    folders = (tidy(folder[: limits.NAME_LENGTH]) for folder in path.split("/")[:-1])
    return next((Sender(folder, folder) for folder in folders if matches(folder, register)), None)


def _without_group(name: str, register: Sequence[str]) -> str:
    """Moodle may put a group's name and a hyphen in front."""
    tails = (name[hyphen.end() :] for hyphen in re.finditer("-", name))
    return next((tail for tail in tails if matches(tail, register)), name)
