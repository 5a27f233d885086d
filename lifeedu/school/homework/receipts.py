"""A receipt says that a live class has a pupil's answers to an assignment, so that no hand-in is needed."""

from collections.abc import Iterable
from hashlib import sha256

from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import Assignment
from lifeedu.school.progress.records import STEP, Event
from lifeedu.storage.drafts import put, value_of, versions_of
from lifeedu.storage.journal import VERSION, Journal

_RECEIPT = "receipt"  # The first word of a subject in a journal.
_ANSWERS = Event.TRIED, Event.PREDICTED, Event.PRACTISED, VERSION


def keep_receipt(journal: Journal, assignment: Assignment) -> None:
    """Record that the class has every answer to its assignment that the journal holds."""
    public = assignment.for_pupils()
    if (digest := _digest(journal, public.lessons())) and not is_with_the_teacher(journal, public):
        put(journal, (_RECEIPT, public.id), digest)


def is_with_the_teacher(journal: Journal, assignment: Assignment) -> bool:
    """Tell whether a class has the pupil's answers to an assignment, and none has been given since."""
    receipts = versions_of(journal, (_RECEIPT, assignment.id))
    return bool(receipts) and _digest(journal, assignment.lessons()) in map(value_of, receipts)


def _digest(journal: Journal, lessons: Iterable[Lesson]) -> str:
    """Sum up which answers there are to these lessons, or give "" if there are none."""
    steps = {(lesson.id, step.id) for lesson in lessons for step in lesson.steps}
    subjects = (subject for subject in journal.subjects(STEP) if subject[1:3] in steps)
    ids = sorted(each.id for subject in subjects for each in journal.about(subject) if each.kind in _ANSWERS)
    return sha256(" ".join(ids).encode()).hexdigest() if ids else ""
