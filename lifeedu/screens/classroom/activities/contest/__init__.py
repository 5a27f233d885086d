"""A contest's screens: the `scoreboard` for the teacher, and `entering` for each pupil."""

from lifeedu.school.classroom.activities.contest import CONTEST
from lifeedu.screens.classroom.activities.contest.entering import ContestEntry
from lifeedu.screens.classroom.activities.contest.scoreboard import Scoreboard
from lifeedu.screens.classroom.activities.kinds import ActivityKind

KIND = ActivityKind(CONTEST, "Contest", "A challenge, against the clock.", Scoreboard, ContestEntry)
