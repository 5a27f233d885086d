"""What a question on paper is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.world import CellSet, World


@dataclass(frozen=True)
class Figure:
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
class PaperPuzzle:
    words: str
    figures: Sequence[Figure] = ()
    blanks: Mapping[str, object] = field(default_factory=dict)  # Each label, with its answer.
