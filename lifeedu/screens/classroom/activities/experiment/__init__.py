"""Experiment."""

from lifeedu.screens.classroom.activities.kinds import ActivityKind
from lifeedu.screens.frame.desktop_only import NoEditor

KIND = ActivityKind(
    "experiment",
    "Experiment",
    "Every pupil’s runs on one chart.",
    lambda *_: NoEditor(),
    lambda *_: NoEditor(),
)
