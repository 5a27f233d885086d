"""Tasks whose answer follows from the board: picking cells, colouring them, painting what comes next."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import PlainSerializer

from lifeedu.core.fate import Fate
from lifeedu.core.words import counted
from lifeedu.life.simulation.editing import Cell
from lifeedu.school import measures
from lifeedu.school.judging.diagnosis import MISTAKES, diagnose, why
from lifeedu.school.judging.world import CellSet, World
from lifeedu.school.tasks.base import (
    Answer,
    CellsAnswer,
    Feedback,
    Task,
    require_short_run,
    require_small_board,
)
from lifeedu.school.tasks.misreading import behind_colours, behind_next, behind_picks
from lifeedu.school.tasks.showing import MarkedCells, Slip, SolvedBoard, named_cells
from lifeedu.school.writing import prose
from lifeedu.school.writing.fields import Place, Query, within

# A reply points at one cell at most, so that checking cannot give the answer away.
_CARELESS = 6  # With this many cells too many, it points at none.


class ColoursAnswer(Answer):
    colours: Annotated[frozenset[tuple[Place, Fate]], PlainSerializer(sorted)] = frozenset()


def _first(cells: CellSet) -> Cell:
    """Find the cell that comes first in reading order."""
    return min(cells, key=lambda cell: cell[::-1])


class Picking(Task[CellsAnswer]):
    """A task whose answer is one exact set of cells, which the pupil clicks."""

    NEEDS_CLICKS = True
    HAS_DRAWN_ANSWER = True

    def blank(self, world: World) -> CellsAnswer:
        return CellsAnswer()

    def solution_in_words(self, world: World) -> str:
        return f"{named_cells(self.solution(world).cells, world)}."

    def marked_cells(self, answer: CellsAnswer, world: World) -> MarkedCells:
        chosen, wanted = answer.cells, self.solution(world).cells
        return MarkedCells(world.alive, chosen, wrong=chosen - wanted, missed=wanted - chosen)


class Click(Picking):
    """Pick the cells that fit a description, such as `born` or `around:2,2`."""

    NAME = "click"
    UNTOUCHED = "Click some cells first."

    cells: Query

    def solution(self, world: World) -> CellsAnswer:
        return CellsAnswer(cells=measures.prepare(self.cells, world, measures.CELLS)())

    def judge(self, answer: CellsAnswer, world: World) -> Feedback:
        wanted = self.solution(world).cells
        if answer.cells == wanted:
            return Feedback()
        shows = behind_picks(self.cells, world, answer.cells)
        if len(answer.cells) > len(wanted) + _CARELESS:
            words = "That is too many. Click only the cells that you are sure of."
            return Feedback("picked far too many", words, misconception=shows)
        if extra := answer.cells - wanted:
            cell = _first(extra)
            words = f"The circled cell {self._why_not(cell, world)}."
            if len(extra) > 1:
                words += " It is not the only wrong one."
            return self.miss("picked wrong cells", words, cell, shows)
        missing = len(wanted - answer.cells)
        words = f"There {'is' if missing == 1 else 'are'} {missing} more to find."
        if not answer.cells:
            return Feedback("missed cells", words)
        return self.miss("missed cells", f"Right so far. {words}", shows=shows)

    def _why_not(self, cell: Cell, world: World) -> str:
        """Finish the sentence “The circled cell …” for a cell that should not have been picked."""
        if self.cells in measures.BY_FATE:
            return why(world, cell)
        if self.cells.startswith("alive"):
            return "will be dead by then"
        if self.cells.replace(" ", "") == "around:{},{}".format(*cell):
            return "is the cell itself. A cell is not its own neighbour"
        return "is not a neighbour. Follow the arrows" if any(world.topology.sides) else "is not a neighbour"

    def meaning(self) -> object:
        return self.cells

    def answer_in_words(self, answer: CellsAnswer) -> str:
        return f"{len(answer.cells):,} picked"

    def solved_board(self, world: World) -> SolvedBoard:
        return SolvedBoard(world, ringed=self.solution(world).cells)

    def validate_on(self, world: World) -> None:
        require_small_board(world)
        with within("cells"):
            measures.prepare(self.cells, world, measures.CELLS)
        if self.cells.startswith("alive"):
            require_short_run("cells", world, max(prose.numerals(self.cells), default=0))


class Colour(Task[ColoursAnswer]):
    """Give each live cell the colour of its fate."""

    NAME = "colour"
    UNTOUCHED = "Click a cell to give it a colour."
    NEEDS_CLICKS = True

    def blank(self, world: World) -> ColoursAnswer:
        return ColoursAnswer()

    def solution(self, world: World) -> ColoursAnswer:
        return ColoursAnswer(colours=frozenset((cell, world.fate(cell)) for cell in world.alive))

    def objection(self, answer: ColoursAnswer, world: World) -> str:
        left = len(world.alive - dict(answer.colours).keys())
        return f"You still have {counted(left)} to colour." if left else ""

    def judge(self, answer: ColoursAnswer, world: World) -> Feedback:
        given = dict(answer.colours)
        if wrong := frozenset(cell for cell in world.alive & given.keys() if given[cell] != world.fate(cell)):
            words = f"The circled cell has {counted(world.neighbours(_first(wrong)), 'neighbour')}."
            if len(wrong) > 1:
                words += " It is not the only wrong one."
            return self.miss("wrong colours", words, _first(wrong), behind_colours(world, given))
        if left_out := self.objection(answer, world):
            return Feedback("left cells out", left_out)
        return Feedback()

    def meaning(self) -> object:
        return None

    def solution_in_words(self, world: World) -> str:
        return "Each live cell takes the colour of its fate, as in the picture."

    def answer_in_words(self, answer: ColoursAnswer) -> str:
        return "coloured the cells"

    def solved_board(self, world: World) -> SolvedBoard:
        return SolvedBoard(world, shows_fates=True, keeps_the_view=False)

    def marked_cells(self, answer: ColoursAnswer, world: World) -> MarkedCells:
        wrong = frozenset(
            cell for cell, fate in answer.colours if cell in world.alive and fate != world.fate(cell)
        )
        return MarkedCells(world.alive, chosen=wrong, wrong=wrong)

    def validate_on(self, world: World) -> None:
        require_small_board(world)


class Paint(Picking):
    """Paint the next generation."""

    NAME = "paint"
    UNTOUCHED = "Click cells on the empty board to make them alive."

    def solution(self, world: World) -> CellsAnswer:
        return CellsAnswer(cells=world.after(1).alive)

    def objection(self, answer: CellsAnswer, world: World) -> str:
        return "" if answer.cells or not self.solution(world).cells else self.UNTOUCHED

    def judge(self, answer: CellsAnswer, world: World) -> Feedback:
        wrong = answer.cells ^ self.solution(world).cells
        if not wrong:
            return Feedback()
        if not answer.cells:
            return Feedback("painted nothing", self.UNTOUCHED)
        if mistake := diagnose(world, answer.cells):
            return self.miss(mistake.name, mistake.advice, shows=mistake.misconception)
        shows = behind_next(world, answer.cells)
        if len(answer.cells) > len(self.solution(world).cells) + _CARELESS:
            words = "That is too many. Paint only the cells that will be alive."
            return Feedback("painted far too many", words, misconception=shows)
        words = f"{counted(len(wrong))} to change. The circled one {why(world, _first(wrong))}."
        return self.miss("slipped on some cells", words, _first(wrong), shows)

    def meaning(self) -> object:
        return None

    def answer_in_words(self, answer: CellsAnswer) -> str:
        return f"{len(answer.cells):,} live"

    def usual_slips(self, world: World) -> Iterator[Slip]:
        """List only the mistakes that would give a wrong answer on this board."""
        right = self.solution(world).cells
        yield from (Slip(each.name, each.advice) for each in MISTAKES if each.make(world) != right)

    def solved_board(self, world: World) -> SolvedBoard:
        return SolvedBoard(world.after(1), keeps_the_view=False)

    def validate_on(self, world: World) -> None:
        require_small_board(world)
