"""Who has solved a step, by the teacher's own judging of their answers."""

from functools import partial

from lifeedu.school import practice
from lifeedu.school.classroom.teacher.room import Member, Room
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.marking.examiner import verdict_on
from lifeedu.school.progress.records import Try


def solvers_of(room: Room, lesson: Lesson, step: Step) -> set[str]:
    """Give the seats that have a right answer so far. The set grows as the verdicts come in."""
    return {
        seat
        for seat, member in room.members.items()
        if any(_is_right(room, member, step, each) for each in _worth_judging(member, lesson, step))
    }


def _worth_judging(member: Member, lesson: Lesson, step: Step) -> list[Try]:
    """Choose the first try that a member's device passed, and their last."""
    record = member.records.of(lesson, step)
    tries = record.fresh_tries if step.practice else record.own_tries
    return [*[each for each in tries if each.has_passed][:1], *tries[-1:]]


def _is_right(room: Room, member: Member, step: Step, tried: Try) -> bool:
    if step.practice:
        key = step, tried.board, tried.text
        return bool(room.verdicts.of(member.seat, key, partial(_is_right_on_its_board, step, tried)))
    judged = room.verdicts.on(member.seat, step, tried.answer)
    return judged is not None and judged.feedback.right


def _is_right_on_its_board(step: Step, tried: Try) -> bool:
    if tried.board is None:
        return False
    return verdict_on(practice.fresh_step(step.practice, tried.board.seed), tried.answer).feedback.right
