"""When a pupil counts as stuck, and why."""

from lifeedu.core.words import counted
from lifeedu.school.classroom.teacher.assessment import Assessment
from lifeedu.school.course.lesson import Step

_MISSES = 3
_MISSES_IN_MAKING = 4  # Different ones. A board, a circuit or a program is meant to be found by trying.
_MISSES_WITH_EVERY_HINT = 2
# Seconds with nothing new.
_QUIET = 120
_QUIET_IN_MAKING = 240
_QUIET_WITH_EVERY_HINT = 60
_READING_A_WORD = 0.6  # At 100 words a minute, for a pupil who is learning English.


def misses_at(step: Step, assessment: Assessment) -> int:
    """Count the wrong tries at a step that is not over. A challenge is for trying things, so it has none."""
    task = step.task
    if task is None or step.challenge or assessment.is_over:
        return 0
    return assessment.different_misses if task.HAS_MANY_SOLUTIONS or task.IS_WRITING else assessment.misses


def why_stuck(step: Step, assessment: Assessment, quiet: float) -> str:
    """Say why a pupil who is at this step needs help, or give "" if they do not.

    `quiet` is the seconds in which they could have worked, and nothing has come from them. Nobody is stuck at
    a step that asks nothing, or that is over.
    """
    task = step.task
    if task is None or assessment.is_over:
        return ""
    is_making = task.HAS_MANY_SOLUTIONS or task.IS_WRITING
    misses = misses_at(step, assessment)
    if misses >= (_MISSES_IN_MAKING if is_making else _MISSES):
        return f"{misses} wrong tries"
    has_every_hint = 0 < len(task.hints) <= assessment.hints
    if has_every_hint and (misses >= _MISSES_WITH_EVERY_HINT or quiet >= _QUIET_WITH_EVERY_HINT):
        return "Out of hints"
    reading = 0 if misses else _READING_A_WORD * len(step.text.split())
    if quiet >= reading + (_QUIET_IN_MAKING if is_making else _QUIET):
        return f"Quiet for {counted(int(quiet // 60), 'minute')}"
    return ""
