"""The gallery: pupils' boards, circuits and charts, running, with no names.

Its page (`page.py`) has the *wall* (`wall.py`), where the teacher turns pieces over and picks some, and the
*slides* (`slides.py`), which project the picks. Both draw pieces on an *easel* (`easel.py`), which shares a
frame's time among their *sketches* (`sketches.py`).
`school/classroom/activities/gallery.py` finds the pieces.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifeedu.screens.classroom.activities.kinds import ActivityKind
from lifeedu.screens.frame.shell import Screen, Shell

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import Room


def _teachers_screen(shell: Shell, room: Room) -> Screen:
    from lifeedu.screens.classroom.activities.gallery.page import GalleryPage  # No pupil's device needs it.

    return GalleryPage(shell, room)


KIND = ActivityKind("gallery", "Gallery", "Show what pupils have made.", _teachers_screen, None)
