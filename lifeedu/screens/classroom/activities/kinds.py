"""What each kind of activity has: a name, a screen for the teacher, and perhaps one for each pupil."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from lifeedu.screens.frame.shell import Screen, Shell

if TYPE_CHECKING:
    from lifeedu.school.classroom.pupil.membership import Membership
    from lifeedu.school.classroom.teacher.room import Room


class ActivityKind(NamedTuple):
    """A kind of activity. Its teacher's screen sets it up, starts it with `Room.tell`, and is projected.

    A pupil's screen is made when the agenda names an activity with a new id, and lasts as long as that id.
    """

    name: str  # As in `Activity.kind`.
    label: str
    about: str
    teachers_screen: Callable[[Shell, Room], Screen]
    pupils_screen: Callable[[Shell, Membership], Screen] | None
