"""What every task has: an answer of its own type, a solution, and a judgement."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import ValidationError

from lifeedu.core.errors import LifeError
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.world import World
from lifeedu.school.writing.fields import MisconceptionId, Places, Table

_SMALL_SIDE = 64  # For the tasks that go through the board cell by cell.
_MOST_UPDATES = 2 * 10**8  # What judging an answer may simulate: under a second.
_LEAST_COST = 100 * 100  # A generation of a smaller board takes no less time than one of this many cells.


class Answer(Table):
    def fits(self, world: World) -> bool:
        return True


class CellsAnswer(Answer):
    cells: Places = frozenset()

    def fits(self, world: World) -> bool:
        return all(world.box.has(*cell) for cell in self.cells)


AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


@dataclass(frozen=True)
class Feedback:
    mistake: str = ""  # Its short name. There is none if the answer is right.
    words: str = ""
    explained: Cell | None = None  # The cell that the words are about.
    score: int | None = None  # In a challenge.
    misconception: str = ""  # The id of the idea behind a wrong answer. A mere slip has none.

    @property
    def right(self) -> bool:
        return not self.mistake


class Task(Table, Generic[AnyAnswer]):
    NAME: ClassVar[str]  # Of its table in a lesson.
    UNTOUCHED: ClassVar[str]  # How to begin, for a pupil who presses Check first.
    NEEDS_CLICKS: ClassVar[bool] = False  # It is answered on the board's cells.
    KEEPS_DRAFTS: ClassVar[bool] = False  # An answer takes so long that it is saved before it is checked.
    IS_SELF_REPORTED: ClassVar[bool] = False  # Marking cannot check the answer again.
    HAS_SOLUTION: ClassVar[bool] = True

    hints: tuple[str, ...] = ()
    praise: str = ""  # Said to a pupil who got it right, and never after "Show me".
    fresh: str = ""  # The topic of the fresh board that is offered after a miss.
    misconception: MisconceptionId = ""  # Behind a wrong answer that shows none more particular.

    @property
    def is_prediction(self) -> bool:
        """It is guessed once, before the idea is taught. The other tasks are checks."""
        return False

    @property
    def is_played_out(self) -> bool:
        """The board runs first, and only then comes the verdict."""
        return self.is_prediction

    @property
    def earns_a_mark(self) -> bool:
        return not self.is_prediction

    @property
    def needs_a_board(self) -> bool:
        return True

    @property
    def cheer(self) -> str:
        """How the reply to a right answer starts."""
        return "**You called it!**" if self.is_prediction else "**Yes!**"

    def objection(self, answer: AnyAnswer, world: World) -> str:
        """Why this is no answer yet, and so no try. Nothing, if it can be judged."""
        return self.UNTOUCHED if answer == self.blank(world) else ""

    def verdict(self, answer: AnyAnswer, world: World) -> Feedback:
        """The judgement, with anything else that the pupil is told."""
        return self.judge(answer, world)

    def miss(self, mistake: str, words: str, explained: Cell | None = None, shows: str = "") -> Feedback:
        """The feedback on a real try that is wrong. A blank or careless answer shows no misconception."""
        return Feedback(mistake, words, explained, misconception=shows or self.misconception)

    @abstractmethod
    def blank(self, world: World) -> AnyAnswer:
        """The answer before the pupil has touched anything."""

    @abstractmethod
    def solution(self, world: World) -> AnyAnswer:
        """What "Show me" shows."""

    @abstractmethod
    def judge(self, answer: AnyAnswer, world: World) -> Feedback: ...

    @abstractmethod
    def meaning(self) -> object:
        """As JSON, what decides the right answer, and none of the wording. See `Step.question`."""

    def built(self, answer: AnyAnswer, world: World) -> World:
        """The board as an answer leaves it."""
        return world

    def validate_on(self, world: World) -> None:
        """Raise, naming the field, if the task cannot be set on this board."""

    def faults(self, world: World) -> Iterator[str]:
        """Where simulation disagrees with the lesson's author."""
        if not (feedback := self.judge(self.solution(world), world)).right:
            yield f"solution: it does not pass. {feedback.words}"
        if self.judge(self.blank(world), world).right:
            yield "the untouched board passes already"

    def replies(self) -> Iterator[str]:
        """All that the author has it say."""
        yield from (*self.hints, self.praise)

    def unchecked(self) -> Iterator[str]:
        """What simulation could not hold its author to."""
        yield from ()

    def read_answer(self, stored: dict[str, Any], world: World) -> AnyAnswer:
        try:
            answer = type(self.blank(world)).model_validate(stored)
        except ValidationError as error:
            raise LifeError("the answer is of another kind") from error
        if not answer.fits(world):
            raise LifeError("the answer does not fit the board")
        return answer


def require_small_board(world: World) -> None:
    if world.box.area > _SMALL_SIDE**2:
        raise LifeError(
            f"board: this kind of step needs a board of at most {_SMALL_SIDE}×{_SMALL_SIDE} cells"
        )


def require_short_run(field: str, world: World, generations: int) -> None:
    if generations > (most := _MOST_UPDATES // max(world.box.area, _LEAST_COST)):
        raise LifeError(f"{field}: on this board the limit is {most:,} generations")
