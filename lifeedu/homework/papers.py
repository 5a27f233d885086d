"""What marking finds: a paper for each file and each missing pupil, and the marks of a class."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lifeedu.course.lesson import Lesson, Step
from lifeedu.course.tasks.base import Answer, Feedback
from lifeedu.homework.handin import HandIn
from lifeedu.homework.listings import Listing

StepId = tuple[Lesson, str]  # A lesson, and the id of one of its steps.


class Try(NamedTuple):
    answer: Answer | None  # None if it does not fit the step.
    feedback: Feedback


@dataclass(frozen=True)
class Outcome:
    """Of one pupil at one step."""

    tries: tuple[Try, ...]
    was_shown: bool
    hints: int = 0
    was_missed_before: bool = False  # A Reset cleared wrong tries, or hints.

    @property
    def is_right(self) -> bool:
        return not self.was_shown and any(each.feedback.right for each in self.tries)

    @property
    def is_right_at_once(self) -> bool:
        return self.is_right and self.tries[0].feedback.right and not (self.hints or self.was_missed_before)


@dataclass
class Paper:
    """One file. If it could not be read, it has only notes. A pupil who sent nothing has one with no file."""

    file: str
    name: str = ""
    handin: HandIn | None = None
    lessons: list[Lesson] = field(default_factory=list)  # That were set, as this pupil's app had them.
    outcomes: dict[StepId, Outcome] = field(default_factory=dict)
    reported: dict[StepId, Outcome] = field(default_factory=dict)  # Of code. These earn no marks.
    writing: dict[StepId, list[str]] = field(default_factory=dict)  # The last version, then the first.
    notes: list[str] = field(default_factory=list)
    excused: set[StepId] = field(default_factory=set)  # Questions that this pupil was never asked.
    code: list[Listing] = field(default_factory=list)
    digest: int = 0  # Of the answers, for spotting a copy.
    counts: bool = False  # Towards the class's figures.
    is_copy: bool = False  # Of another file, so it gets no marks of its own.

    @property
    def right(self) -> int:
        return len([outcome for outcome in self.outcomes.values() if outcome.is_right])

    @property
    def right_with_hints(self) -> int:
        return len([outcome for outcome in self.outcomes.values() if outcome.is_right and outcome.hints])

    @property
    def out_of(self) -> int:
        return sum(len(questions(lesson)) for lesson in self.lessons) - len(self.excused)


@dataclass(frozen=True)
class Marks:
    papers: list[Paper]
    lessons: list[Lesson]  # Those that have a column.
    left_out: list[str]  # Files that a system or an earlier marking made.

    @property
    def counted_papers(self) -> list[Paper]:
        """One for each pupil who handed in."""
        return [paper for paper in self.papers if paper.counts]

    @property
    def noted_papers(self) -> list[Paper]:
        return [paper for paper in self.papers if paper.notes and paper.file]

    @property
    def missing(self) -> list[str]:
        """Each name, and any file that may be that pupil's."""
        absent = (paper for paper in self.papers if not paper.file)
        return [", ".join([paper.name, *paper.notes[1:]]) for paper in absent]


def questions(lesson: Lesson) -> list[Step]:
    """The steps that earn a mark which can be checked."""
    return [
        step for step in lesson.steps if step.earns_a_mark and step.task and not step.task.IS_SELF_REPORTED
    ]
