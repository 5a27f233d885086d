"""Mark a folder of hand-ins. Every answer is judged again, as the lesson player judged it."""

import json
import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from time import thread_time
from typing import Any

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.core.work import Work
from lifeedu.course import release_1, syllabus
from lifeedu.course.files import bundled_files, released_files
from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.tasks.base import Feedback
from lifeedu.engines.catalogue import AUTO
from lifeedu.homework.handin import HandIn, read_handin
from lifeedu.homework.listings import Listing, listings

_NOT_FROM_PUPILS = re.compile(
    r"[.~].*|thumbs\.db|desktop\.ini|marks(-\d+)?(\.csv|-report\.html)", re.IGNORECASE
)

_MOST_NAMES = 5  # In one note.
_LONGEST_NAME = 60

StepId = tuple[Lesson, str]  # A lesson, and the id of one of its steps.


@dataclass(frozen=True)
class Outcome:
    """Of one pupil at one step."""

    tries: tuple[Feedback, ...]
    was_shown: bool

    @property
    def is_right(self) -> bool:
        return not self.was_shown and any(feedback.right for feedback in self.tries)

    @property
    def is_right_at_once(self) -> bool:
        return self.is_right and self.tries[0].right


@dataclass
class Paper:
    """One file. If it could not be read, it has only notes."""

    file: str
    handin: HandIn | None = None
    outcomes: dict[StepId, Outcome] = field(default_factory=dict)
    reported: dict[StepId, Outcome] = field(default_factory=dict)  # Of code. These earn no marks.
    notes: list[str] = field(default_factory=list)
    excused: set[StepId] = field(default_factory=set)  # Questions that this pupil was never asked.
    code: list[Listing] = field(default_factory=list)
    answers: str = ""  # As they were in the file, for spotting a copy.
    counts: bool = False  # Towards the class's figures.

    @property
    def name(self) -> str:
        return self.handin.name if self.handin else ""


@dataclass(frozen=True)
class Marks:
    papers: list[Paper]
    lessons: list[Lesson]  # Those that anyone worked on.

    @property
    def counted_papers(self) -> list[Paper]:
        """One for each pupil."""
        return [paper for paper in self.papers if paper.counts]

    @property
    def noted_papers(self) -> list[Paper]:
        return [paper for paper in self.papers if paper.notes]


def questions(lesson: Lesson) -> list[Step]:
    """The steps that earn a mark which can be checked."""
    return [
        step for step in lesson.steps if step.earns_a_mark and step.task and not step.task.IS_SELF_REPORTED
    ]


def mark_folder(
    folder: Path, own_lessons: Iterable[Lesson] = (), ignore: Collection[Path] = ()
) -> Work[Marks]:
    """`own_lessons` are the teacher's. The course is always known."""
    lessons = {id: syllabus.bundled_lesson(id) for id in bundled_files()}
    marker = _Marker(lessons | {lesson.id: lesson for lesson in own_lessons})
    paths, papers = _files_in(folder, ignore), list[Paper]()
    for path in paths:
        papers.append(Paper(path.relative_to(folder).as_posix()))
        for _ in marker.mark(path, papers[-1]):
            yield len(papers) / len(paths)
    _note_duplicates(papers)
    papers.sort(key=lambda paper: (not paper.handin, paper.name.casefold(), not paper.counts, paper.file))
    worked_on = {lesson for paper in papers for lesson, _ in paper.outcomes}
    handins = [paper.handin for paper in papers if paper.handin]
    known = dict.fromkeys(lesson for handin in handins for lesson in marker.lessons_for(handin).values())
    marks = Marks(papers, [lesson for lesson in known if lesson in worked_on])
    for paper in papers:
        if paper.handin:
            paper.excused = _excused(paper.handin, marks.lessons, marker.lessons_for(paper.handin).values())
    return marks


def _excused(handin: HandIn, lessons: list[Lesson], pupils_own: Collection[Lesson]) -> set[StepId]:
    return {
        (lesson, step.id)
        for lesson in lessons
        for step in questions(lesson)
        if lesson not in pupils_own or handin.excuses(lesson, step)
    }


def _files_in(folder: Path, ignore: Collection[Path]) -> list[Path]:
    """In folders inside it too, as learning platforms hand them out."""
    if not os.path.isdir(folder):
        raise LifeError(f"there is no folder {folder}; put the hand-ins in one, and unpack any zip file")
    skipped, found = set(map(os.path.realpath, ignore)), list[Path]()
    for place, folders, names in islice(os.walk(folder), limits.HANDINS + 1):
        folders[:] = (name for name in folders if name[0] != ".")
        paths = (Path(place, name) for name in names if not _NOT_FROM_PUPILS.fullmatch(name))
        found += (path for path in paths if os.path.realpath(path) not in skipped)
        if len(found) > limits.HANDINS:
            raise LifeError(
                f"{folder} holds more than {limits.HANDINS:,} files; choose the hand-ins’ own folder"
            )
    if not found:
        raise LifeError(f"there are no hand-ins in {folder}")
    return sorted(found)


class _Marker:
    def __init__(self, lessons: dict[str, Lesson]) -> None:
        self._lessons = lessons
        self._judged: dict[tuple[Step, str], Feedback] = {}  # A class gives few different answers.

    def lessons_for(self, handin: HandIn) -> dict[str, Lesson]:
        """By id, as that pupil's version of the app had them, so that old work keeps its marks."""
        return self._released if handin.format == 1 else self._lessons

    @cached_property
    def _released(self) -> dict[str, Lesson]:
        in_their_old_order = dict.fromkeys([*released_files(), *self._lessons])
        return {id: release_1.as_released(self._lessons[id]) for id in in_their_old_order}

    def mark(self, path: Path, paper: Paper) -> Work[None]:
        yield None
        try:
            if not os.path.isfile(path):  # Reading a pipe would wait for ever.
                raise LifeError("not a hand-in: it is no ordinary file")
            paper.handin = read_handin(path)
        except LifeError as error:
            paper.notes.append(str(error))
            return
        handin = paper.handin
        paper.answers = handin.model_dump_json(include={"lessons", "by_title", "code", "charts"})
        known = self.lessons_for(handin)
        lessons = [known[id] for id in handin.lesson_ids if id in known]
        if unknown := [id for id in handin.lesson_ids if id not in known]:
            paper.notes.append(f"not marked, for want of the lesson file: {_listed(unknown)}")
        if outdated := [name for lesson in lessons for name in handin.outdated(lesson)]:
            steps = counted(len(outdated), "step")
            paper.notes.append(
                f"answers to {steps} are kept but not marked, as the lesson has changed: {_listed(outdated)}"
            )
        paper.code = listings(handin, lessons)
        yield from self._judge_all(handin, lessons, paper)

    def _judge_all(self, handin: HandIn, lessons: list[Lesson], paper: Paper) -> Work[None]:
        spent = 0.0
        for lesson in lessons:
            for step in (step for step in lesson.steps if step.earns_a_mark):
                record, tries = handin.of(lesson, step), []
                for stored in record.tries:
                    started = thread_time()
                    tries.append(self._judge(step, stored))
                    spent += thread_time() - started
                    if spent > limits.MARKING_SECONDS:
                        paper.notes.append(
                            f"not fully marked: its boards take too long to run, from “{step.title}” on"
                        )
                        return
                    yield None
                if record.is_answered:
                    outcomes = paper.outcomes if step in questions(lesson) else paper.reported
                    outcomes[lesson, step.id] = Outcome(tuple(tries), record.shown)

    def _judge(self, step: Step, stored: dict[str, Any]) -> Feedback:
        key = step, json.dumps(stored)
        if key not in self._judged:
            self._judged[key] = _judge(step, stored)
        return self._judged[key]


def _judge(step: Step, stored: dict[str, Any]) -> Feedback:
    world = replace(step.scene.world, engine=AUTO)
    with suppress(LifeError):
        if step.task:
            return step.task.judge(step.task.read_answer(stored, world), world)
    return Feedback("gave an answer that does not fit")


def _listed(names: list[str]) -> str:
    return ", ".join(name[:_LONGEST_NAME] for name in names[:_MOST_NAMES])


def _note_duplicates(papers: list[Paper]) -> None:
    """Of one name's files, the latest counts. The others keep their marks: two pupils may share a name."""
    by_name: dict[str, Paper] = {}
    by_moment: dict[object, Paper] = {}
    readable = [(paper.handin, paper) for paper in papers if paper.handin]
    for handin, paper in sorted(readable, key=lambda pair: (pair[0].saved, -len(pair[1].file)), reverse=True):
        latest = by_name.setdefault(paper.name.casefold(), paper)
        twin = by_moment.setdefault(handin.saved, paper)
        paper.counts = latest is paper
        if not paper.counts:
            is_copy = latest.answers == paper.answers and latest is twin
            paper.notes.append(
                f"duplicate: {'a copy of' if is_copy else 'this name is also on'} {latest.file}"
            )
        elif twin is not paper and twin.answers == paper.answers:
            paper.notes.append(f"the same answers, saved at the same instant, as {twin.file}")
