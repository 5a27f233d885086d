"""Mark a folder of hand-ins. Every answer is judged again, as the lesson player judged it."""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from time import thread_time

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.work import Work
from lifeedu.course import syllabus
from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.tasks import Answer, Choose, Feedback
from lifeedu.homework.handin import HandIn, read_handin

_NOT_FROM_PUPILS = re.compile(
    r"[.~].*|thumbs\.db|desktop\.ini|marks(-\d+)?(\.csv|-report\.html)", re.IGNORECASE
)

StepId = tuple[str, str]  # The lesson's id, and the step's title.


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
    notes: list[str] = field(default_factory=list)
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
    """The steps that earn a mark."""
    return [
        step for step in lesson.steps if step.task and not (isinstance(step.task, Choose) and step.task.poll)
    ]


def mark_folder(
    folder: Path, own_lessons: Iterable[Lesson] = (), ignore: Collection[Path] = ()
) -> Work[Marks]:
    """`own_lessons` are the teacher's. The course is always known."""
    lessons = {id: syllabus.bundled_lesson(id) for id in syllabus.bundled_files()}
    marker = _Marker(lessons | {lesson.id: lesson for lesson in own_lessons})
    paths, papers = _files_in(folder, ignore), list[Paper]()
    for path in paths:
        papers.append(Paper(path.relative_to(folder).as_posix()))
        for _ in marker.mark(path, papers[-1]):
            yield len(papers) / len(paths)
    _note_duplicates(papers)
    papers.sort(key=lambda paper: (not paper.handin, paper.name.casefold(), not paper.counts, paper.file))
    worked_on = {id for paper in papers for id, _ in paper.outcomes}
    return Marks(papers, [lesson for id, lesson in marker.lessons.items() if id in worked_on])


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
        self.lessons = lessons
        self._judged: dict[tuple[StepId, Answer], Feedback] = {}  # A class gives few different answers.

    def mark(self, path: Path, paper: Paper) -> Work[None]:
        yield None
        try:
            if not os.path.isfile(path):  # Reading a pipe would wait for ever.
                raise LifeError("not a hand-in: it is no ordinary file")
            paper.handin = read_handin(path)
        except LifeError as error:
            paper.notes.append(str(error))
            return
        spent = 0.0
        for id, records in paper.handin.lessons.items():
            steps = questions(self.lessons[id]) if id in self.lessons else []
            for step in (step for step in steps if step.title in records):
                record, tries = records[step.title], []
                for answer in record.tries:
                    started = thread_time()
                    tries.append(self._judge((id, step.title), step, answer))
                    if (spent := spent + thread_time() - started) > limits.MARKING_SECONDS:
                        paper.notes.append(
                            f"not fully marked: its boards take too long to run, from “{step.title}” on"
                        )
                        return
                    yield None
                if tries or record.shown:
                    paper.outcomes[id, step.title] = Outcome(tuple(tries), record.shown)
        if unknown := [id[:60] for id in paper.handin.lessons if id not in self.lessons]:
            paper.notes.append(f"not marked, for want of the lesson file: {', '.join(unknown[:5])}")

    def _judge(self, place: StepId, step: Step, answer: Answer) -> Feedback:
        if (place, answer) not in self._judged:
            world, unfit = (
                replace(step.scene.world, engine="cpu"),
                Feedback("gave an answer that does not fit"),
            )
            try:
                fits = step.task is not None and all(world.box.has(*cell) for cell in answer.cells)
                self._judged[place, answer] = step.task.judge(answer, world) if step.task and fits else unfit
            except LifeError:
                self._judged[place, answer] = unfit
        return self._judged[place, answer]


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
            is_copy = latest.handin == handin
            paper.notes.append(
                f"duplicate: {'a copy of' if is_copy else 'this name is also on'} {latest.file}"
            )
        elif twin is not paper and twin.handin and twin.handin.lessons == handin.lessons:
            paper.notes.append(f"the same answers, saved at the same instant, as {twin.file}")
