"""A lesson is a row of steps. Each step shows a scene, and may set a task on it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field

from lifeedu.school.scenes.base import Scene, Then
from lifeedu.school.tasks.base import Task
from lifeedu.school.tasks.open_ended import Challenge, OpenEnded
from lifeedu.school.writing.fields import Id, Table
from lifeedu.school.writing.mistakes import Lines

_DIGEST_LENGTH = 12
TOUR_SECONDS = 12  # How long an unattended tour shows a step, unless its author says otherwise.
Interlude = Literal["cells"]  # The activities of a live class that a step can lead into.


def _has_a_paper_problem(topic: str) -> str:
    from lifeedu.school.practice import PAPER_TOPICS  # Not at the top: that package imports `Step`.

    if topic not in PAPER_TOPICS:
        raise ValueError(f"choose from {', '.join(PAPER_TOPICS)}")
    return topic


_PaperTopic = Annotated[str, AfterValidator(_has_a_paper_problem)]


class Cover(Table):
    """A cover holds a lesson's settings, from the TOML above its first step."""

    format: Annotated[int, Field(ge=1, le=1)] = 1
    id: Id = ""
    objectives: tuple[str, ...] = ()  # What a pupil can do afterwards.
    lessons: tuple[str, ...] = ()  # In a unit's review: the lessons of that unit.
    minutes: Annotated[int, Field(ge=1, le=600)] = 5
    picture: str = "glider"
    worksheet: Annotated[tuple[_PaperTopic, ...], Field(min_length=1, max_length=3)] = (
        "neighbours",
        "fates",
        "next",
    )


class Origin(NamedTuple):
    """An origin says where a step stands in the course: its lesson's id, and its own."""

    lesson: str
    step: str


@dataclass(frozen=True, eq=False)
class Step:
    """A step is one page of a lesson: some Markdown to read, a scene to watch, and perhaps a task to do."""

    id: str
    title: str
    text: str
    explanation: str  # Shown once the step is answered, or has run.
    notes: str
    scene: Scene
    then: Then
    task: Task[Any] | None
    seconds: float = TOUR_SECONDS
    ignored: tuple[str, ...] = ()  # Fields that the author gave, and that its stage does not use.
    origin: Origin | None = None  # None in a teacher's own step.
    practice: str = ""  # The topic, if its board is made afresh each time.
    is_marked: bool = True  # False if its author has asked that it earn no mark.
    activity: Interlude | None = None  # What a live class is invited to do after this step.
    lines: Lines = field(default_factory=dict)
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # As JPEG, by the name in its text.
    lost_pictures: tuple[str, ...] = ()  # For each picture that cannot be shown, the reason.

    @property
    def earns_a_mark(self) -> bool:
        """Say whether the step counts towards a mark. Predictions and fresh boards do not."""
        return self.task is not None and self.task.earns_a_mark and self.is_marked and not self.practice

    @property
    def challenge(self) -> Challenge | None:
        return self.task.challenge if isinstance(self.task, OpenEnded) else None

    @property
    def fresh_topic(self) -> str:
        """Name the topic of the fresh board that this step offers, or give "" if it offers none."""
        return self.practice or (self.task.fresh if self.task else "")

    @property
    def question(self) -> str:
        """Give the digest under which answers are kept, or "" if the board is made afresh each time."""
        return "" if self.practice else self.digest

    @cached_property
    def digest(self) -> str:
        """Hash the board and the task, so that the result changes when the meaning of the question does.

        Rewording the title, the text, a hint or a reply leaves it alone. But it does take in the ids of the
        right options, which come from their words if they have no `id`, and all the words of a board's
        program, even its comments. Stored answers carry it, so it must be the same in every later release.
        """
        if self.task is None:
            return ""
        world = self.scene.world
        board = [sorted(world.alive), world.box, world.topology.edges, str(world.rule)]
        circuit = [world.circuit, sorted(world.inputs), world.presses]
        program = [world.program.split(), world.given] if world.program else []
        facts = [self.task.NAME, self.task.meaning(), board, circuit, *program]
        if world.fixed:
            facts += world.brush, sorted(world.fixed)
        if plan := world.plan:
            facts += str(plan.setup.rule), plan.varied, list(map(str, plan.values)), world.measure
        return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:_DIGEST_LENGTH]


@dataclass(frozen=True, eq=False)
class Lesson:
    """A lesson is all that was read from one Markdown file: its title, its cover and its steps."""

    id: str
    path: Path
    title: str
    summary: str
    notes: str
    cover: Cover
    steps: tuple[Step, ...]
    text: str = ""  # The whole file, as it was written.


@lru_cache(maxsize=256)
def questions(lesson: Lesson) -> tuple[Step, ...]:
    """List the steps that earn a mark, leaving out those whose answers marking cannot check again."""
    return tuple(
        step for step in lesson.steps if step.earns_a_mark and step.task and not step.task.IS_SELF_REPORTED
    )


def title_of(lesson: Lesson) -> str:
    """Give a lesson's title, with "Review:" before it if it is a unit's review."""
    return f"Review: {lesson.title}" if lesson.cover.lessons else lesson.title
