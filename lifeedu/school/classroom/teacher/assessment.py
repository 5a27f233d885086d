"""How a pupil stands at one step, going by the teacher's own verdicts on their answers."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lifeedu.school import practice
from lifeedu.school.classroom.teacher.verdicts import Verdicts
from lifeedu.school.course.lesson import Step
from lifeedu.school.marking.examiner import verdict_on, worth_judging
from lifeedu.school.marking.papers import Judged
from lifeedu.school.progress.records import FreshBoard, StepRecord, Try
from lifeedu.school.progress.standing import Standing, standing_of


class Assessment(NamedTuple):
    """An assessment is what the teacher's app makes of a pupil's record at one step."""

    standing: Standing = Standing.TO_DO
    misses: int = 0  # Wrong tries. A guess is never one.
    hints: int = 0
    is_whole: bool = True  # False while a verdict is awaited. Until then, that try counts for nothing.
    different_misses: int = 0

    @property
    def is_over(self) -> bool:
        return self.standing not in (Standing.TO_DO, Standing.TRYING)


def tries_that_count(step: Step, record: StepRecord) -> list[Try]:
    """List the answers at a step: on its own board, or on fresh boards if it has none."""
    if step.practice:
        return [each for each in record.fresh_tries if each.answer is not None]
    return list(record.own_tries) if step.task else []


def judge(verdicts: Verdicts, seat: str, step: Step, tried: Try) -> Judged | None:
    """Give the teacher's verdict on a try, or None until it is in."""
    if tried.board is None:
        return verdicts.on(seat, step, tried.answer)
    return verdicts.of(seat, (step, tried.text), partial(_judge_fresh, step, tried.board, tried))


def assess(verdicts: Verdicts, seat: str, step: Step, record: StepRecord) -> Assessment:
    """Work out a standing as the gradebook would. What the pupil's own computer passed counts for nothing."""
    tries = [each for each in tries_that_count(step, record) if each.id not in record.held]
    if step.task and step.task.is_prediction and not step.practice:
        return Assessment(Standing.DONE if record.done else Standing.TO_DO)
    judged = {each.id: judge(verdicts, seat, step, each) for each in worth_judging(tries)}
    right = {id for id, verdict in judged.items() if verdict and verdict.feedback.right}
    awaited = {id for id, verdict in judged.items() if verdict is None}
    misses = len(tries) - len(right) - len(awaited)
    different = len({each.text for each in tries if each.id not in right | awaited})

    def as_judged(given: tuple[Try, ...]) -> tuple[Try, ...]:
        return tuple(each._replace(has_passed=each.id in right) for each in given if each.id not in awaited)

    if record.is_check:
        own, fresh = as_judged(record.own_tries), as_judged(record.fresh_tries)
        was_shown = record.done and bool(record.shown_id)
        standing = standing_of(replace(record, own_tries=own, fresh_tries=fresh, done=was_shown))
    elif right or (record.done and not any(each.has_passed for each in tries)):
        standing = Standing.DONE
    else:
        standing = Standing.TRYING if misses else Standing.TO_DO
    if record.held and standing in (Standing.TO_DO, Standing.TRYING):
        standing = Standing.DONE  # They have voted, and a projected grid must not say how well.
    return Assessment(standing, misses, record.hints, not awaited, different)


def _judge_fresh(step: Step, board: FreshBoard, tried: Try) -> Judged:
    """Deal the board again. An answer on a board that this step never deals is wrong."""
    if board.topic == step.fresh_topic:
        dealt = practice.fresh_step(board.topic, board.seed)
        if dealt.digest == board.question:
            return verdict_on(dealt, tried.answer)
    return verdict_on(step, None)
