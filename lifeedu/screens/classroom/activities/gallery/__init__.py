"""Gallery."""

from lifeedu.screens.classroom.activities.kinds import ActivityKind
from lifeedu.screens.frame.desktop_only import NoEditor

KIND = ActivityKind(
    "gallery", "Gallery", "Show what pupils have made.", lambda *_: NoEditor(), lambda *_: NoEditor()
)
