"""Be the board."""

from lifeedu.screens.classroom.activities.kinds import ActivityKind
from lifeedu.screens.frame.desktop_only import NoEditor

KIND = ActivityKind(
    "cells", "Be the board", "Each pupil is a cell.", lambda *_: NoEditor(), lambda *_: NoEditor()
)
