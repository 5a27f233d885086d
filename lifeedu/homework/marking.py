"""Mark a class's hand-ins. Every answer is judged again, as the lesson player judged it. No code is run."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from time import thread_time
from typing import Any

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.core.work import Work
from lifeedu.course import release_1, syllabus
from lifeedu.course.files import bundled_files, released_files, workshop_files
from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.tasks.base import Feedback
from lifeedu.course.tasks.writing import Explain
from lifeedu.engines.catalogue import AUTO
from lifeedu.homework.deliveries import Delivery, deliveries
from lifeedu.homework.handin import HandIn, handin_from
from lifeedu.homework.listings import listings
from lifeedu.homework.names import name_key
from lifeedu.homework.papers import Marks, Outcome, Paper, Try, questions
from lifeedu.homework.roll_call import call_the_roll, note_duplicates

_LITTER = re.compile(
    r"(.*/)?(\._.*|~\$.*|\.~lock.*|\.ds_store|thumbs\.db|desktop\.ini|marks(-\d+)?(\.csv|-(report|pupils)\.html))",
    re.IGNORECASE,
)
_MOST_NAMES = 5  # In one note.
_LONGEST_NAME = 60


def mark_folder(
    source: Path,
    own_lessons: Iterable[Lesson] = (),
    ignore: Collection[Path] = (),
    work_set: Sequence[Lesson] = (),
    register: Sequence[str] = (),
) -> Work[Marks]:
    """`source` may be a zip. With no `work_set`, marks are out of whatever anyone worked on."""
    known = work_set or (*map(syllabus.bundled_lesson, bundled_files()), *own_lessons)
    marker, papers = _Marker({lesson.id: lesson for lesson in known}, bool(work_set)), list[Paper]()
    with deliveries(source, ignore) as files:
        for file in files:
            papers.append(Paper(file.name))
            for _ in marker.mark(file, papers[-1]):
                yield len(papers) / len(files)
    left_out = [paper.file for paper in papers if not paper.handin and _LITTER.fullmatch(paper.file)]
    papers = [paper for paper in papers if paper.handin or paper.file not in left_out]
    if not papers:
        raise LifeError(f"there are no hand-ins in {source}")
    note_duplicates(papers)
    lessons = marker.settle_totals(papers) or list(work_set)
    if register:
        papers += call_the_roll(papers, register)
    papers.sort(key=lambda paper: (not paper.name, paper.name.casefold(), not paper.counts, paper.file))
    return Marks(papers, lessons, left_out)


class _Marker:
    def __init__(self, lessons: dict[str, Lesson], were_set: bool) -> None:
        self._lessons = lessons
        self._were_set = were_set
        self._judged: dict[tuple[Step, str], Try] = {}  # A class gives few different answers.

    def mark(self, file: Delivery, paper: Paper) -> Work[None]:
        yield None
        try:
            paper.handin = handin = handin_from(file.read)
        except LifeError as error:
            paper.notes.append(str(error))
            return
        handin.assignments = []  # They may be large, and the pupil could have changed them.
        paper.name = handin.name
        paper.digest = hash(handin.model_dump_json(include={"lessons", "by_title", "code", "attachments"}))
        ids = {lesson: handin.ids_of(lesson) for lesson in self._lessons_for(handin)}
        lessons = [lesson for lesson in ids if set(ids[lesson]).intersection(handin.lesson_ids)]
        if not self._were_set:
            recognised = {id for lesson in lessons for id in ids[lesson]}
            if unknown := [id for id in handin.lesson_ids if id not in recognised]:
                paper.notes.append(f"not marked, for want of the lesson file: {_listed(unknown)}")
        elif not lessons:
            paper.notes.append("it has no answers to the work that was set")
        whole = (lesson for lesson in lessons if not (self._were_set and lesson.id in workshop_files()))
        if outdated := [name for lesson in whole for name in handin.outdated(lesson)]:
            steps = counted(len(outdated), "step")
            paper.notes.append(
                f"answers to {steps} are kept but not marked, as the lesson has changed: {_listed(outdated)}"
            )
        paper.notes += _history(handin, lessons)
        paper.code = listings(handin, lessons)
        paper.writing = _writing(handin, lessons)
        yield from self._judge_all(handin, list(ids), paper)

    def settle_totals(self, papers: list[Paper]) -> list[Lesson]:
        """Tell each paper what it is out of. Returns all those lessons."""
        worked_on = {lesson for paper in papers for lesson, _ in (*paper.outcomes, *paper.writing)}
        for paper in papers:
            if handin := paper.handin:
                paper.lessons = [
                    each for each in self._lessons_for(handin) if self._were_set or each in worked_on
                ]
                asked = ((lesson, step) for lesson in paper.lessons for step in questions(lesson))
                paper.excused = {(lesson, step.id) for lesson, step in asked if handin.excuses(lesson, step)}
        return list(dict.fromkeys(lesson for paper in papers for lesson in paper.lessons))

    def _lessons_for(self, handin: HandIn) -> list[Lesson]:
        """As that pupil's version of the app had them, so that old work keeps its marks."""
        return self._released if handin.format == 1 else list(self._lessons.values())

    @cached_property
    def _released(self) -> list[Lesson]:
        in_their_old_order = dict.fromkeys([*released_files(), *self._lessons])
        return [release_1.as_released(self._lessons[id]) for id in in_their_old_order if id in self._lessons]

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
                    was_shown = handin.was_ever_shown(lesson, step)
                    outcomes = paper.outcomes if step in questions(lesson) else paper.reported
                    was_missed = handin.was_missed_before(step)
                    outcomes[lesson, step.id] = Outcome(tuple(tries), was_shown, record.hints, was_missed)

    def _judge(self, step: Step, stored: dict[str, Any]) -> Try:
        key = step, json.dumps(stored)
        if key not in self._judged:
            self._judged[key] = _judge(step, stored)
        return self._judged[key]


def _judge(step: Step, stored: dict[str, Any]) -> Try:
    world = replace(step.scene.world, engine=AUTO)
    with suppress(LifeError):
        if step.task:
            answer = step.task.read_answer(stored, world)
            return Try(answer, step.task.judge(answer, world))
    return Try(None, Feedback("gave an answer that does not fit"))


def _history(handin: HandIn, lessons: list[Lesson]) -> Iterator[str]:
    """What happened before these answers. On a shared login, it may have been another pupil."""
    answered = [
        step for lesson in lessons for step in questions(lesson) if handin.of(lesson, step).is_answered
    ]
    if shown := list(filter(handin.was_shown_before, answered)):
        yield f"before a Reset on that computer, the answer was shown in {counted(len(shown), 'step')}"
    if missed := list(filter(handin.was_missed_before, answered)):
        steps = counted(len(missed), "step")
        yield f"before a Reset on that computer, there were wrong tries or hints in {steps}"
    if handin.carried_on_from and name_key(handin.carried_on_from) != name_key(handin.name):
        yield f"it was carried on from the hand-in of {_listed([handin.carried_on_from])}"


def _writing(handin: HandIn, lessons: list[Lesson]) -> dict[tuple[Lesson, str], list[str]]:
    """What was typed and never saved counts too."""
    found = {}
    for lesson in lessons:
        for step in lesson.steps:
            record = handin.of(lesson, step)
            if isinstance(step.task, Explain):
                versions = (str(each.get("text", "")).strip() for each in (*record.tries, record.draft or {}))
                if texts := [text[: limits.WRITING_LENGTH] for text in versions if text]:
                    found[lesson, step.id] = list(dict.fromkeys([texts[-1], texts[0]]))
    return found


def _listed(names: list[str]) -> str:
    return ", ".join(name[:_LONGEST_NAME] for name in names[:_MOST_NAMES])
