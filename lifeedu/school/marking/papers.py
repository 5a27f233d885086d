"""What marking finds: a paper for each file and each missing pupil, and the marks of a class."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from lifeedu.school.course.lesson import Lesson, Step, questions
from lifeedu.school.marking.listings import Listing
from lifeedu.school.marking.senders import Sender
from lifeedu.school.marking.spool import Spool, Spooled
from lifeedu.school.tasks.base import Answer, Feedback

StepId = tuple[Lesson, str]  # A lesson, and the id of one of its steps.


class Judged(NamedTuple):
    """One answer, with the verdict that marking gave it."""

    step: Step  # On a fresh board, the one that was dealt.
    answer: Answer | None  # None if it does not fit the step.
    feedback: Feedback
    is_after_shown: bool = False


@dataclass(frozen=True)
class Outcome:
    """How one pupil did at one step."""

    tries: tuple[Judged, ...]
    saw_the_answer: bool = False
    hints: int = 0
    was_missed_before: bool = False  # A Reset cleared wrong tries, or hints.

    @property
    def is_right(self) -> bool:
        return any(each.feedback.right and not each.is_after_shown for each in self.tries)

    @property
    def was_shown(self) -> bool:
        return self.saw_the_answer and not self.is_right

    @property
    def is_right_at_once(self) -> bool:
        return self.is_right and self.tries[0].feedback.right and not (self.hints or self.was_missed_before)


@dataclass
class Findings:
    """All that marking found in one journal."""

    lessons: list[Lesson] = field(default_factory=list)  # All that it was marked against.
    outcomes: dict[StepId, Outcome] = field(default_factory=dict)  # Only these earn marks.
    reported: dict[StepId, Outcome] = field(default_factory=dict)  # Of code, which is never run.
    predictions: dict[StepId, Judged] = field(default_factory=dict)
    earlier_votes: dict[StepId, list[Judged]] = field(default_factory=dict)  # Replaced, in a poll.
    practice: dict[StepId, Outcome] = field(default_factory=dict)  # On fresh boards, as in a review.
    scores: dict[StepId, int] = field(default_factory=dict)  # The best in each challenge.
    puzzle_scores: dict[tuple[StepId, str], int] = field(default_factory=dict)  # Also by what is counted.
    writing: dict[StepId, list[tuple[str, str]]] = field(default_factory=dict)  # Versions, each with a label.
    code: list[Listing] = field(default_factory=list)
    attachments: list[Spooled] = field(default_factory=list)
    excused: set[StepId] = field(default_factory=set)  # Questions that this pupil was never asked.
    retired: dict[StepId, Step] = field(default_factory=dict)  # Answered before they left the lesson.
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Attribution:
    """What a hand-in says about whose it is."""

    name: str  # As the pupil typed it.
    earlier_names: tuple[str, ...]
    saved: datetime
    format: int
    sender: Sender | None
    clocks: dict[str, int]  # For each writer, the clock of its latest entry of work.
    writers: frozenset[str]  # The writers that tell this journal from any other.
    digest: str  # A hash of the ids of all its entries of work.
    key: str  # It is the same on this pupil's next hand-in, so a teacher's choice is remembered under it.

    def includes(self, other: "Attribution") -> bool:
        """Tell whether this journal has all the work that the other has."""
        return all(self.clocks.get(writer, -1) >= clock for writer, clock in other.clocks.items())


@dataclass(eq=False)
class Paper:
    """A paper is one row of the gradebook: a file, whose it is, and what marking found in it.

    A file that could not be read has only notes. A pupil who sent nothing has a paper with no file.
    """

    file: str
    name: str = ""
    cover: Attribution | None = None
    found: Findings = field(default_factory=Findings)
    lessons: list[Lesson] = field(default_factory=list)  # Those set, as this pupil's app had them.
    remarks: list[str] = field(default_factory=list)  # About the file, and about whose it is.
    counts: bool = False  # Whether it counts towards the class's figures.
    is_copy: bool = False  # Another row has all of its work, so it gets no marks of its own.
    candidates: list[str] | None = None  # If it is in doubt whose it is: the likely pupils, if any.
    is_settled: bool = False  # The teacher has said whose it is.
    other_parts: list["Paper"] = field(default_factory=list)  # This pupil's files with work that it lacks.
    is_a_seat: bool = False  # It is from a live class, and its `file` names a seat there.

    @property
    def source(self) -> str:
        """What a note about it is headed with."""
        return self.name if self.is_a_seat else self.file

    @property
    def notes(self) -> list[str]:
        return self.remarks if self.is_copy else [*self.found.notes, *self.remarks]

    @property
    def has_marks(self) -> bool:
        return self.cover is not None and not self.is_copy

    @property
    def right(self) -> int:
        return len([outcome for outcome in self.found.outcomes.values() if outcome.is_right])

    @property
    def right_with_hints(self) -> int:
        return len(
            [outcome for outcome in self.found.outcomes.values() if outcome.is_right and outcome.hints]
        )

    @property
    def out_of(self) -> int:
        asked = ((lesson, step.id) for lesson in self.lessons for step in questions(lesson))
        return len([place for place in asked if place not in self.found.excused]) + len(self.found.retired)


@dataclass(frozen=True)
class Marks:
    """The marks of a class are all its papers, with the lessons that they were marked on."""

    papers: list[Paper]
    lessons: list[Lesson]  # Those that have a column.
    left_out: list[str]  # Files that a system or an earlier marking made.
    spool: Spool  # It holds the attachments.
    unasked: frozenset[StepId] = frozenset()  # The steps that a live class never got to.

    def asked_among(self, lesson: Lesson, steps: Iterable[Step]) -> list[Step]:
        return [step for step in steps if (lesson, step.id) not in self.unasked]

    @property
    def counted_papers(self) -> list[Paper]:
        """List the papers that count towards the class's figures: one for each pupil who handed in."""
        return [paper for paper in self.papers if paper.counts]

    @property
    def noted_papers(self) -> list[Paper]:
        return [paper for paper in self.papers if paper.notes and paper.file]

    @property
    def is_live(self) -> bool:
        """Tell whether these are the marks of a live class, in which nobody hands in a file."""
        return any(paper.is_a_seat for paper in self.papers)

    @property
    def is_unanswered(self) -> bool:
        """Tell whether there were marks to earn and nobody tried, as when the wrong work was chosen."""
        tried = (
            paper.found.outcomes or paper.found.practice or paper.found.predictions for paper in self.papers
        )
        has_practice = any(step.practice for lesson in self.lessons for step in lesson.steps)
        return (has_practice or any(map(questions, self.lessons))) and not any(tried)

    @property
    def doubts(self) -> list[Paper]:
        """List the papers whose owner is in doubt. They are no pupil's until the teacher says whose."""
        return [paper for paper in self.papers if paper.candidates is not None]

    @property
    def missing(self) -> list[str]:
        """Name each pupil who sent nothing, with any file that may be theirs."""
        absent = (paper for paper in self.papers if not paper.file)
        return [", ".join([paper.name, *paper.notes[1:]]) for paper in absent]
