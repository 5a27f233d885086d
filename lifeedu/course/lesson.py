"""A lesson and its steps."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from lifeedu.course.fields import Table
from lifeedu.course.logic_tasks import Expression, Switches
from lifeedu.course.scene import Dressing, Scene
from lifeedu.course.tape_task import Write
from lifeedu.course.tasks import Build, Choose, Click, Colour, Number, Paint, Task

TASKS = ("choose", "number", "click", "colour", "paint", "build", "switches", "expression", "write")

Topic = Literal[
    "neighbours", "fates", "next", "next-two", "still-lifes", "oscillator", "glider",
    "torus-neighbours", "torus", "mobius-neighbours", "mobius", "twins", "parents", "other-rule",
    "gun", "truth-table", "binary-sums", "speed", "leaps", "tape",
]  # fmt: skip


class Excerpt(Table):
    lesson: str
    steps: tuple[Annotated[int, Field(ge=1)], ...] = ()  # All of them, if none is named.


class Borrowing(Table):
    """The TOML of a step that stands for steps of the course."""

    include: Excerpt


class Settings(Table):
    """A step's TOML."""

    board: Scene
    then: Dressing = Dressing()
    seconds: Annotated[float, Field(ge=1, le=600)] = 12  # In an unattended tour.
    choose: Choose | None = None
    number: Number | None = None
    click: Click | None = None
    colour: Colour | None = None
    paint: Paint | None = None
    build: Build | None = None
    switches: Switches | None = None
    expression: Expression | None = None
    write: Write | None = None


class Cover(Table):
    """The TOML above the first step."""

    format: Annotated[int, Field(ge=1, le=1)] = 1
    minutes: Annotated[int, Field(ge=1, le=600)] = 5
    picture: str = "glider"
    worksheet: Annotated[tuple[Topic, ...], Field(min_length=1, max_length=3)] = (
        "neighbours",
        "fates",
        "next",
    )


@dataclass(frozen=True)
class Step:
    """The texts are Markdown."""

    title: str
    text: str
    explanation: str  # Shown once the step is answered, or has run.
    notes: str
    settings: Settings

    @property
    def scene(self) -> Scene:
        return self.settings.board

    @property
    def kind(self) -> str:
        return next((kind for kind in TASKS if getattr(self.settings, kind) is not None), "watch")

    @property
    def task(self) -> Task | None:
        return getattr(self.settings, self.kind, None)


@dataclass(frozen=True)
class Lesson:
    id: str
    path: Path
    title: str
    summary: str
    notes: str
    cover: Cover
    steps: tuple[Step, ...]
