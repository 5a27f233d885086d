"""What a pupil has on their screen at a step, as far as their journal shows it."""

from contextlib import suppress
from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.teacher.assessment import judge, tries_that_count
from lifeedu.school.classroom.teacher.room import Member
from lifeedu.school.classroom.teacher.verdicts import Verdicts
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.marking.papers import Judged
from lifeedu.school.progress.records import StepRecord, Try
from lifeedu.school.tasks.base import Answer

_MOST_TRIES = 5


class LatestWork(NamedTuple):
    """A pupil's latest work at a step, and the teacher's verdicts on their last few tries."""

    step: Step  # On a fresh board, the one that was dealt.
    answer: Answer | None
    is_draft: bool  # They have changed it since any try.
    tries: tuple[Judged, ...]  # The latest first. One that is still being judged is left out.


def latest_work(verdicts: Verdicts, member: Member, lesson: Lesson, step: Step) -> LatestWork:
    record = member.records.of(lesson, step)
    given = tries_that_count(step, record)[-_MOST_TRIES:]
    tries = tuple(filter(None, (judge(verdicts, member.seat, step, each) for each in reversed(given))))
    if step.task and record.draft and not step.practice and _is_draft_newer(record, given):
        with suppress(LifeError):
            return LatestWork(step, step.task.read_answer(record.draft, step.scene.world), True, tries)
    return (
        LatestWork(tries[0].step, tries[0].answer, False, tries)
        if tries
        else LatestWork(step, None, False, ())
    )


def _is_draft_newer(record: StepRecord, given: list[Try]) -> bool:
    if not given:
        return True
    clock_of_try = int(given[-1].id.partition(".")[0])
    return record.drafts[-1].clock > clock_of_try and record.draft != given[-1].answer
