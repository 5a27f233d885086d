"""An answer as a teacher sees it: in words, and drawn on its question's board."""

from dataclasses import dataclass
from typing import NamedTuple

from lifeedu.core.box import Box
from lifeedu.life.pictures.look import Colour, Look
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.course.lesson import Step
from lifeedu.school.judging.world import CellSet
from lifeedu.school.marking.papers import Judged
from lifeedu.school.scenes.base import Annotations, TextScene
from lifeedu.school.tasks.base import Answer
from lifeedu.school.tasks.showing import MarkedCells

_LONGEST_ANSWER = 400  # Characters.
_LARGEST_DRAWN = 64  # Cells a side.
_MARGIN = 2  # Cells, round a pattern whose board is too large to draw whole.


@dataclass(frozen=True)
class MarkedBoard:
    """A question's board, with an answer on it. Every cell is counted from the top left of the box."""

    size: tuple[int, int]
    alive: CellSet
    colours: dict[Cell, Colour]  # Of the live cells, if the question showed their fates.
    outlined: CellSet
    labels: dict[Cell, str]
    chosen: CellSet  # The cells that the pupil picked or painted.
    wrong: CellSet  # The chosen cells that should not have been chosen.
    missed: CellSet  # The cells that should have been chosen, and were not.


class Drawn(NamedTuple):
    """A pupil's answer as a report shows it, beside the right one."""

    given: str
    right: str  # It is empty where there are many right answers, or where the board shows it.
    board: MarkedBoard | None


def drawn(judged: Judged) -> Drawn:
    """Put a judged answer into words, and onto its board if that can be drawn."""
    step = judged.step
    task = judged.step.task
    right = in_words(step, task.solution(step.scene.world)) if task and task.HAS_SHORT_ANSWER else ""
    return Drawn(in_words(step, judged.answer), right, _board_of(step, judged.answer))


def in_words(step: Step, answer: Answer | None) -> str:
    """Word a pupil's answer, and cut it short if they typed a lot."""
    if step.task is None or answer is None:
        return ""
    words = step.task.answer_in_words(answer)
    is_the_authors = any(words == option.words for option in step.task.choices.values())
    return words if is_the_authors else words[:_LONGEST_ANSWER]


def _board_of(step: Step, answer: Answer | None) -> MarkedBoard | None:
    task = step.task
    scene = step.scene
    world = step.scene.world
    marked = task.marked_cells(answer, world) if task and answer is not None else MarkedCells(world.alive)
    alive, chosen, wrong, missed = marked
    box = world.box if _can_be_drawn(world.box) else _box_round(alive | chosen | missed).overlap(world.box)
    if isinstance(scene, TextScene) or not (alive or chosen) or not _can_be_drawn(box):
        return None

    def moved(cells: CellSet) -> CellSet:
        return frozenset((x - box.x, y - box.y) for x, y in cells if box.has(x, y))

    notes = scene if isinstance(scene, Annotations) else None
    shows_fates = notes is not None and Look(notes.palette or "plain").colours_fates
    coloured = alive if shows_fates and alive == world.alive else frozenset()
    labels = notes.labels if notes else ()
    letters = {
        (round(each.at[0]), round(each.at[1])): each.text
        for each in labels
        if each.at and len(each.text) == 1
    }
    return MarkedBoard(
        size=(box.width, box.height),
        alive=moved(alive),
        colours={(x, y): Look().colour(world.fate((x + box.x, y + box.y))) for x, y in moved(coloured)},
        outlined=moved(notes.highlight if notes else frozenset()),
        labels={cell: letter for place, letter in letters.items() for cell in moved(frozenset([place]))},
        chosen=moved(chosen),
        wrong=moved(wrong),
        missed=moved(missed),
    )


def _can_be_drawn(box: Box) -> bool:
    return box.area > 0 and max(box.width, box.height) <= _LARGEST_DRAWN


def _box_round(cells: CellSet) -> Box:
    if not cells:
        return Box(0, 0, 0, 0)
    xs, ys = zip(*cells, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1).grown(_MARGIN)
