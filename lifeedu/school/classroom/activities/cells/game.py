"""The state of a game in which the class is the board. It travels whole, in the activity's details."""

from enum import StrEnum
from math import isqrt
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field, StrictBool, ValidationError, model_validator

from lifeedu.core.arrays import Grid
from lifeedu.core.rule import LIFE
from lifeedu.school.classroom.protocol.agenda import Activity, Frozen, Word, new_id

CELLS = "cells"  # The activity's kind.
ROUNDS = 3
LAST_GENERATION = 12  # After the rounds, the app runs both boards on to here.
_MOST_TRIED = 40  # Slips, in the search for one that spreads.


def bordered(board: Grid) -> Grid:
    """Give a board a border from its far sides. Its edges are joined, so every cell has eight neighbours."""
    return np.pad(board, 1, "wrap")


def run_of(board: Grid, generations: int) -> list[Grid]:
    """List a board and the generations that follow it."""
    boards = [board]
    for _ in range(generations):
        boards.append(LIFE.next_states(bordered(boards[-1])))
    return boards


def as_text(board: Grid) -> str:
    return "".join(map(str, board.ravel().tolist()))


class CellAnswer(Frozen):
    """A pupil says whether a cell is alive in the next generation. Its topic is the round's id."""

    cell: int
    lives: StrictBool


class CellRound(Frozen):
    """A round of the game. A cell is known by its place in the board's text, which goes row by row."""

    id: Word = Field(default_factory=new_id)
    board: Annotated[str, Field(pattern="^[01]+$")]  # The class's board, before it changes.
    hands: dict[Word, tuple[int, ...]]  # By seat.
    # These are filled in when the teacher stops asking.
    answered: tuple[int, ...] = ()
    slips: tuple[int, ...] = ()
    seconds: float = 0  # Until the last answer came.

    @model_validator(mode="after")
    def _is_on_a_square_board(self) -> Self:
        cells = {*self.answered, *self.slips}.union(*self.hands.values())
        if isqrt(len(self.board)) ** 2 != len(self.board) or cells.difference(range(len(self.board))):
            raise ValueError("the cells are not on a square board")
        return self

    @property
    def before(self) -> Grid:
        cells: Grid = np.frombuffer(self.board.encode(), np.uint8) - np.uint8(ord("0"))
        return cells.reshape(isqrt(len(cells)), -1)

    @property
    def by_the_rules(self) -> Grid:
        """The board that follows, if nobody slips."""
        return run_of(self.before, 1)[-1]

    @property
    def after(self) -> Grid:
        return _flipped(self.by_the_rules, self.slips)

    def neighbourhood(self, cell: int) -> Grid:
        """Cut out a cell with its eight neighbours."""
        y, x = divmod(cell, len(self.before))
        return bordered(self.before)[y : y + 3, x : x + 3]


class CellPhase(StrEnum):
    """A game goes through these phases, one for each press of the clicker. Each round has the first two."""

    ASKING = "asking"
    CHANGED = "changed"  # All the cells have changed at once.
    OUTCOME = "outcome"  # The slips spread, or there were none.
    WHAT_IF = "what-if"  # One made-up slip spreads. It is left out if the class's own did.
    SPEED = "speed"
    SHADER = "shader"


class Chip(StrEnum):
    """A chip is what ran Life on the teacher's computer, when that was timed."""

    GPU = "gpu"
    IMITATION = "imitation"  # There is no graphics card, so the CPU ran the shader.
    CPU = "cpu"  # No shader can run.


class MachineSpeed(Frozen):
    """The speed of the teacher's computer, as it was measured during this game."""

    chip: Chip
    cells_a_second: Annotated[float, Field(gt=0)]
    about: str  # A sentence that says what was timed.


class BoardPair(NamedTuple):
    """The class's board and the true one, at one generation."""

    generation: int
    ours: Grid
    true: Grid

    @property
    def damage(self) -> int:
        return int(np.count_nonzero(self.ours != self.true))


class CellGame(Frozen):
    """A whole game. It keeps the rounds that the teacher has gone back from, so that no answer is lost."""

    rounds: Annotated[tuple[CellRound, ...], Field(min_length=1, max_length=ROUNDS)]
    number: Annotated[int, Field(ge=1)] = 1  # Of the round that is up.
    phase: CellPhase = CellPhase.ASKING
    machine: MachineSpeed | None = None

    @model_validator(mode="after")
    def _has_its_round(self) -> Self:
        if self.number > len(self.rounds) or len({len(each.board) for each in self.rounds}) > 1:
            raise ValueError("the rounds do not fit together")
        return self

    @classmethod
    def of(cls, activity: Activity | None) -> Self | None:
        """Read the game in an activity, or give None if it holds none."""
        try:
            return cls.model_validate(activity.details) if activity and activity.kind == CELLS else None
        except ValidationError:
            return None

    @property
    def round(self) -> CellRound:
        return self.rounds[self.number - 1]

    @property
    def answered(self) -> int:
        """How many cells the class has worked out. Those that the app stood in for do not count."""
        return sum(len(each.answered) for each in self.rounds)

    @property
    def slips(self) -> int:
        return sum(len(each.slips) for each in self.rounds)

    @property
    def seconds(self) -> float:
        return sum(each.seconds for each in self.rounds)

    @property
    def cells_a_second(self) -> float:
        return self.answered / self.seconds if self.seconds else 0

    @property
    def has_lasting_damage(self) -> bool:
        return self._run_on(self.round.after, self.number)[-1].damage > 0

    def film(self) -> list[BoardPair]:
        """List the boards that this phase shows, one after another."""
        if self.phase is CellPhase.ASKING:
            return self._run_on(self.round.before, self.number - 1)[:1]
        if self.phase is CellPhase.WHAT_IF:
            return self._worst_slip()
        film = self._run_on(self.round.after, self.number)
        return film if self.phase is CellPhase.OUTCOME and self.slips else film[:1]

    def _run_on(self, ours: Grid, generation: int) -> list[BoardPair]:
        true = run_of(self.rounds[0].before, LAST_GENERATION)
        later = enumerate(run_of(ours, LAST_GENERATION - generation), generation)
        return [BoardPair(number, board, true[number]) for number, board in later]

    def _worst_slip(self) -> list[BoardPair]:
        """Try a slip in some cells that the first round changed, and keep the one that spreads most."""
        first = self.rounds[0]
        right = first.by_the_rules
        cells = np.flatnonzero(first.before != right)[:_MOST_TRIED].tolist() or [0]
        films = (self._run_on(_flipped(right, (cell,)), 1) for cell in cells)
        return max(films, key=lambda film: film[-1].damage)


def _flipped(board: Grid, cells: tuple[int, ...]) -> Grid:
    flipped = board.copy()
    flipped.flat[list(cells)] ^= 1
    return flipped
