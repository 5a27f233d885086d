"""Contest."""

from lifeedu.screens.classroom.activities.kinds import ActivityKind
from lifeedu.screens.frame.desktop_only import NoEditor

KIND = ActivityKind(
    "contest", "Contest", "A challenge, against the clock.", lambda *_: NoEditor(), lambda *_: NoEditor()
)
