"""Marking a class: reading each file, examining its journal, and finding whose it is."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.work import Work
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.course.releases import OLD_WRITER
from lifeedu.school.homework.assignment import ASSIGNMENT, with_own_notes
from lifeedu.school.homework.handin import FORMAT, HandIn, handin_from, writers_of
from lifeedu.school.homework.names import tidy
from lifeedu.school.marking.deliveries import Delivery, deliveries
from lifeedu.school.marking.examiner import Examiner
from lifeedu.school.marking.papers import Attribution, Marks, Paper, StepId
from lifeedu.school.marking.roll_call import call_the_roll
from lifeedu.school.marking.senders import sender_of
from lifeedu.school.marking.spool import Spool
from lifeedu.school.progress.records import Records
from lifeedu.storage.journal import NAME, Journal

_LITTER = re.compile(
    r"(.*/)?(\._.*|~\$.*|\.~lock.*|\.ds_store|thumbs\.db|desktop\.ini|marks(-\d+)?(\.csv|-(report|pupils)\.html))",
    re.IGNORECASE,
)
_TAG_LENGTH = 6
_NO_WORK = NAME, (ASSIGNMENT,)  # Entries with these subjects say nothing of what a pupil has done.


class SeatsWork(NamedTuple):
    """The work in one seat of a live class, under the name that the teacher knows it by."""

    id: str
    name: str
    journal: Journal
    remarks: tuple[str, ...] = ()  # What the teacher's app noticed in class.


def mark_folder(
    source: Path,
    own_lessons: Iterable[Lesson] = (),
    ignore: Collection[Path] = (),
    work_set: Sequence[Lesson] | None = None,
    register: Sequence[str] = (),
    choices: Mapping[str, str] | None = None,
) -> Work[Marks]:
    """Mark a folder or a zip. With no `work_set`, marks are out of whatever anyone worked on.

    `choices` holds what the teacher has said about whose work is whose.
    """
    if work_set is None:
        known = [*map(syllabus.bundled_lesson, bundled_files()), *own_lessons]
    else:
        known = with_own_notes(work_set, own_lessons)
    spool = Spool()
    examiner = Examiner(known, work_set is not None, spool)
    with deliveries(source, ignore) as files:
        file_of = {Paper(file.name): file for file in files}
        for done, (paper, file) in enumerate(file_of.items()):
            for _ in _mark(paper, file, examiner, register):
                yield done / len(files)
        left_out = [paper for paper in file_of if not paper.cover and _LITTER.fullmatch(paper.file)]
        papers = [paper for paper in file_of if paper not in left_out]
        _require_a_handin(papers, source)
        absent = call_the_roll(papers, register, choices or {})
        for paper in (paper for paper in papers if paper.other_parts):
            parts = [handin_from(file_of[part].read) for part in (paper, *paper.other_parts)]
            journal = Journal()
            for part in parts:
                journal.take_in(part.journal)
            paper.found = yield from examiner.examine(journal, max(part.format for part in parts))
    return _gathered(papers, absent, work_set is not None, [paper.file for paper in left_out], spool)


def mark_seats(
    seats: Sequence[SeatsWork],
    work_set: Sequence[Lesson],
    own_lessons: Iterable[Lesson] = (),
    was_asked: Callable[[Lesson, Step], bool] = lambda lesson, step: True,
) -> Work[Marks]:
    """Mark a live class. A seat is one person, so there is no doubt about whose work it holds.

    A step that the class was not asked is left out of every total, unless somebody has answered it.
    """
    spool = Spool()
    examiner = Examiner(with_own_notes(work_set, own_lessons), True, spool)
    papers, absent = [], []
    for done, (id, name, journal, remarks) in enumerate(seats):
        yield done / len(seats)
        if not any(map(Records(journal).has_work_in, work_set)):
            absent.append(Paper("", name, remarks=["no answers in the class’s lessons"]))
            continue
        cover = Attribution(name, (), datetime.now(UTC), FORMAT, None, {}, frozenset(), digest="", key=id)
        # The tag lets a teacher's own columns follow a pupil who is renamed.
        file = f"live class ({id[:_TAG_LENGTH]})"
        paper = Paper(file, name, cover, remarks=list(remarks), counts=True, is_a_seat=True)
        paper.found = yield from examiner.examine(journal, FORMAT)
        papers.append(paper)
    unasked = _leave_out_unasked(papers, was_asked)
    return replace(_gathered(papers, absent, True, [], spool), unasked=unasked)


def _leave_out_unasked(papers: list[Paper], was_asked: Callable[[Lesson, Step], bool]) -> frozenset[StepId]:
    """Excuse everyone from the steps that the class never got to, and drop a lesson that has no others."""
    answered: set[StepId] = set()
    for found in (paper.found for paper in papers):
        outcomes = *found.outcomes.items(), *found.reported.items(), *found.practice.items()
        answered.update((place for place, outcome in outcomes if outcome.tries), found.writing, found.scores)
    unasked = frozenset(
        (lesson, step.id)
        for lesson in {lesson for paper in papers for lesson in paper.found.lessons}
        for step in lesson.steps
        if not (was_asked(lesson, step) or (lesson, step.id) in answered)
    )
    for found in (paper.found for paper in papers):
        found.excused |= unasked
        found.outcomes = {place: each for place, each in found.outcomes.items() if place not in unasked}
        found.lessons = [
            lesson
            for lesson in found.lessons
            if any((lesson, step.id) not in unasked for step in lesson.steps)
        ]
    return unasked


def _gathered(
    papers: list[Paper], absent: list[Paper], was_work_set: bool, left_out: list[str], spool: Spool
) -> Marks:
    """Give each paper the lessons that it is out of, and put the class in order."""
    worked_on = {lesson for paper in papers for lesson, _ in (*paper.found.outcomes, *paper.found.writing)}
    for paper in papers:
        paper.lessons = [lesson for lesson in paper.found.lessons if was_work_set or lesson in worked_on]
    lessons = list(dict.fromkeys(lesson for paper in papers for lesson in paper.lessons))
    rows = [*papers, *absent]
    rows.sort(key=lambda paper: (not paper.name, paper.name.casefold(), not paper.counts, paper.file))
    return Marks(rows, lessons, left_out, spool)


def _mark(paper: Paper, file: Delivery, examiner: Examiner, register: Sequence[str]) -> Work[None]:
    yield None
    try:
        handin = handin_from(file.read)
    except LifeError as error:
        paper.remarks.append(str(error))
        return
    paper.cover = _cover_of(handin, file.name, register)
    paper.found = yield from examiner.examine(handin.journal, handin.format)


def _cover_of(handin: HandIn, path: str, register: Sequence[str]) -> Attribution:
    journal = handin.journal
    sender = sender_of(path, register)
    entries = list(journal)
    work = [entry for entry in entries if entry.subject[:1] not in _NO_WORK]
    digest = sha256(" ".join(entry.id for entry in work).encode()).hexdigest()
    namings = [entry.id for entry in journal.about(NAME) if not entry.writer.startswith(OLD_WRITER)]
    names = (tidy(name[: limits.NAME_LENGTH]) for name in journal.names)
    return Attribution(
        name=handin.name,
        earlier_names=tuple(name for name in names if name != handin.name),
        saved=handin.saved,
        format=handin.format,
        sender=sender,
        clocks={entry.writer: entry.clock for entry in work},
        writers=frozenset(writers_of(entries)),
        digest=digest,
        key="/".join([namings[-1] if namings else digest, handin.name, sender.name if sender else ""]),
    )


def _require_a_handin(papers: list[Paper], source: Path) -> None:
    if not any(paper.cover for paper in papers):
        cause = f"; {papers[0].file} is {papers[0].notes[0]}" if papers else ""
        raise LifeError(f"there are no hand-ins in {source}{cause}")
