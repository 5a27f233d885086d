"""How a step went for a pupil, in the words that every screen and the teacher's pages use."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from lifeedu.school.course.lesson import Lesson
from lifeedu.school.progress.records import Records, StepRecord


class Standing(StrEnum):
    """A standing says how one step went. Its value is its words.

    The last three are for checks alone, and agree with the gradebook. *Help* is a hint, or the reply to a
    wrong try, even from before a Reset.
    """

    TO_DO = "To do"
    TRYING = "Not right yet"
    DONE = "Done"  # It has nothing to get right: it is read, guessed, written, or played for a score.
    FIRST_TIME = "Right first time"
    WITH_HELP = "Right with help"
    SHOWN = "Shown"

    @property
    def is_result(self) -> bool:
        return self in RESULTS


RESULTS = Standing.FIRST_TIME, Standing.WITH_HELP, Standing.SHOWN  # The ways in which a check can end.


def standing_of(record: StepRecord) -> Standing:
    if not record.is_check:
        return Standing.DONE if record.done else Standing.TO_DO
    tries = record.fresh_tries if record.is_practice else record.own_tries
    tries = tuple(each for each in tries if each.id not in record.held)  # Its verdict is still to come.
    given = [each for each in tries if not each.board or each.answer is not None]  # Or Show me.
    if any(each.has_passed and not each.is_after_shown for each in given):
        had_help = record.hints or record.was_missed_before_reset or not given[0].has_passed
        return Standing.WITH_HELP if had_help else Standing.FIRST_TIME
    if len(given) < len(tries) or (record.done and record.shown_id):
        return Standing.SHOWN
    if record.done:  # It was done in an earlier release, which asked something else.
        return Standing.DONE
    return Standing.TRYING if given else Standing.TO_DO


def standings_in(records: Records, lesson: Lesson) -> list[Standing]:
    return [standing_of(records.of(lesson, step)) for step in lesson.steps]


def results_among(standings: Iterable[Standing]) -> dict[Standing, int]:
    """Count each of the `RESULTS`, leaving out any that did not happen."""
    counts = Counter(standings)
    return {standing: counts[standing] for standing in RESULTS if counts[standing]}
