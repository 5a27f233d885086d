"""A problem is one dealt question with its answer, made either for the screen or for paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict

from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.world import CellSet, World
from lifeedu.school.scenes.base import Scene, Then
from lifeedu.school.tasks.base import Task
from lifeedu.school.tasks.questions import WrongNumber


@dataclass(frozen=True, kw_only=True)
class ScreenProblem:
    """A problem for the screen has the same scene and task as a lesson's step. Its texts are Markdown."""

    title: str
    text: str
    scene: Scene
    task: Task[Any]
    then: Then = field(default_factory=Then)  # What changes when the answer is revealed.
    explanation: str


class OptionMarks(TypedDict, total=False):
    """These fields of an `Option` say whether it is right, and if not, why not."""

    right: bool
    misconception: str
    reply: str


def right_if(is_right: bool, misconception: str, reply: str) -> OptionMarks:
    """Mark an option as right, or else give it the misconception and the reply."""
    return OptionMarks(right=True) if is_right else OptionMarks(misconception=misconception, reply=reply)


def slip(misconception: str, reply: str) -> WrongNumber:
    """Name the idea behind a likely wrong number, and say what to tell a pupil who gives it."""
    return WrongNumber(misconception=misconception, reply=reply)


@dataclass(frozen=True)
class Figure:
    """A figure is a small grid that is printed on a worksheet."""

    size: tuple[int, int]
    alive: CellSet
    caption: str = ""
    letters: Mapping[Cell, str] = field(default_factory=dict)
    is_answer: bool = False  # The pupil gets an empty grid, and the key shows the cells.

    @staticmethod
    def of(world: World, caption: str = "", letters: Mapping[Cell, str] | None = None) -> "Figure":
        return Figure((world.box.width, world.box.height), world.alive, caption, letters or {})

    @staticmethod
    def to_draw(world: World, caption: str) -> "Figure":
        return replace(Figure.of(world, caption), is_answer=True)


@dataclass(frozen=True)
class PaperProblem:
    """A problem for paper is answered by shading figures, or by filling in blanks."""

    words: str
    figures: Sequence[Figure] = ()
    blanks: Mapping[str, object] = field(default_factory=dict)  # Each label, with its answer.


def shading(words: str, world: World, *generations: int) -> PaperProblem:
    """Print a board, with an empty grid beside it for each of these generations."""
    later = (Figure.to_draw(world.after(number), f"Generation {number}") for number in generations)
    return PaperProblem(words, [Figure.of(world, "Generation 0"), *later])
