"""The class as a board. `school/classroom/activities/cells` has the game itself, and explains its words.

`projected.py` is the teacher's screen, and `handheld.py` a pupil's. Both draw the same `show.py`.
`interlude.py` leads from a lesson into the game, and back.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifeedu.school.classroom.activities.cells.game import CELLS
from lifeedu.screens.classroom.activities.cells.handheld import CellScreen
from lifeedu.screens.classroom.activities.kinds import ActivityKind
from lifeedu.screens.frame.shell import Screen, Shell

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import Room


def _teachers_screen(shell: Shell, room: Room) -> Screen:
    from lifeedu.screens.classroom.activities.cells.projected import CellsPage  # No pupil needs it.

    return CellsPage(shell, room)


KIND = ActivityKind(CELLS, "Be the board", "Each pupil is a cell.", _teachers_screen, CellScreen)
