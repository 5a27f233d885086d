"""An experiment together: `class_chart` for the teacher, and `own_runs` for each pupil."""

from lifeedu.school.classroom.activities.inquiry import EXPERIMENT
from lifeedu.screens.classroom.activities.experiment.class_chart import ClassChart
from lifeedu.screens.classroom.activities.experiment.own_runs import OwnRuns
from lifeedu.screens.classroom.activities.kinds import ActivityKind

KIND = ActivityKind(EXPERIMENT, "Experiment", "Every pupil’s runs on one chart.", ClassChart, OwnRuns)
