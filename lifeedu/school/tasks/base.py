"""What every task has: an answer of its own type, a solution, and a judgement."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import ValidationError

from lifeedu.core.errors import LifeError
from lifeedu.core.words import counted
from lifeedu.life.simulation.editing import Cell
from lifeedu.school.judging.world import World
from lifeedu.school.tasks.option import Option
from lifeedu.school.tasks.showing import MarkedCells, Slip, SolvedBoard
from lifeedu.school.writing.fields import MisconceptionId, Places, Table

_SMALL_SIDE = 64  # For the tasks that go through the board cell by cell.
_MOST_UPDATES = 2 * 10**8  # What judging an answer may simulate: under a second.
_LEAST_COST = 100 * 100  # A generation of a smaller board takes no less time than one of this many cells.


class Answer(Table):
    """What a pupil gives for a task. It is stored as JSON in their journal, so its fields must not change."""

    def fits(self, world: World) -> bool:
        """Whether this could have been answered on the given board."""
        return True


class CellsAnswer(Answer):
    """An answer that is a set of cells."""

    cells: Places = frozenset()

    def fits(self, world: World) -> bool:
        return all(world.box.has(*cell) for cell in self.cells)


AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


@dataclass(frozen=True)
class Feedback:
    """A task's judgement of one answer. With no mistake, the answer is right."""

    mistake: str = ""  # Its short name. There is none if the answer is right.
    words: str = ""
    explained: Cell | None = None  # The cell that the words are about.
    score: int | None = None  # In a challenge.
    misconception: str = ""  # The id of the idea behind a wrong answer. A mere slip has none.
    repeats_the_answer: bool = False  # The mistake's name only says what was answered: “answered 5”.

    @property
    def right(self) -> bool:
        return not self.mistake


class ScoreKind(NamedTuple):
    """A kind of score is one thing that a workshop level counts in a right answer. Fewer is better."""

    counts: str  # In the singular, as in “block”.
    par: int

    def in_words(self, score: int) -> str:
        return counted(score, self.counts)


class Task(Table, Generic[AnyAnswer]):
    """What a step asks of a pupil. Its fields are those of its table in a lesson.

    A task never changes, and it has no screen. It judges an answer on the `World` that it is given, and it
    words and draws its own answers, so that other code asks what a task can do and not which kind it is.
    A new kind must write the abstract methods. All the others have a default that suits a plain check.
    """

    NAME: ClassVar[str]  # The name of its table in a lesson.
    UNTOUCHED: ClassVar[str]  # How to begin, for a pupil who presses Check first.
    NEEDS_CLICKS: ClassVar[bool] = False  # It is answered on the board's cells.
    KEEPS_DRAFTS: ClassVar[bool] = False  # An answer takes so long that it is saved before it is checked.
    IS_SELF_REPORTED: ClassVar[bool] = False  # Marking cannot check the answer again.
    IS_WRITING: ClassVar[bool] = False  # The answer is the pupil's own `text`, which a teacher reads.
    RUNS_CODE: ClassVar[bool] = False  # Its solution can be tried only by running the lesson's code.
    HAS_SOLUTION: ClassVar[bool] = True
    HAS_MANY_SOLUTIONS: ClassVar[bool] = False  # The pupil makes something, and `solution` is one way.
    HAS_SHORT_ANSWER: ClassVar[bool] = False  # A few words say it, so a report quotes the right one too.
    HAS_DRAWN_ANSWER: ClassVar[bool] = False  # A pupil's page shows `marked_cells` in place of words.

    hints: tuple[str, ...] = ()
    praise: str = ""  # Said to a pupil who got it right, and never after "Show me".
    fresh: str = ""  # The topic of the fresh board that is offered after a miss.
    misconception: MisconceptionId = ""  # Behind a wrong answer that shows none more particular.

    # Asking.

    @property
    def is_prediction(self) -> bool:
        """Whether it is guessed once, before the idea is taught. The other tasks are checks."""
        return False

    @property
    def is_poll(self) -> bool:
        """Whether it only collects opinions, so that no answer is wrong."""
        return False

    @property
    def can_be_tallied(self) -> bool:
        """Whether a class's answers can be counted together: as bars, or as a heat map of cells."""
        is_about_cells = self.NEEDS_CLICKS and not self.HAS_MANY_SOLUTIONS
        return self.is_prediction or self.HAS_SHORT_ANSWER or is_about_cells

    @property
    def is_played_out(self) -> bool:
        """Whether the board runs before the pupil hears the verdict."""
        return self.is_prediction

    @property
    def earns_a_mark(self) -> bool:
        return not self.is_prediction

    @property
    def choices(self) -> dict[str, Option]:
        """The options to choose from, by id, in their order on screen. Most tasks offer none."""
        return {}

    @property
    def hand_keys(self) -> dict[str, str]:
        """The key that counts a raised hand for each of the `choices`."""
        return {}

    def is_given_away_by(self, text: str, folded: Callable[[str], str]) -> bool:
        """Whether some text holds the answer. `folded` evens out spelling before words are compared."""
        return False

    # Answering.

    @abstractmethod
    def blank(self, world: World) -> AnyAnswer:
        """Give the answer as it is before the pupil has touched anything."""

    @abstractmethod
    def solution(self, world: World) -> AnyAnswer:
        """Give the answer that "Show me" shows."""

    def built(self, answer: AnyAnswer, world: World) -> World:
        """Give the board as an answer leaves it."""
        return world

    def read_answer(self, stored: dict[str, Any], world: World) -> AnyAnswer:
        """Read an answer back from a journal, or raise if it cannot be an answer to this task."""
        try:
            answer = type(self.blank(world)).model_validate(stored)
        except ValidationError as error:
            raise LifeError("the answer is of another kind") from error
        if not answer.fits(world):
            raise LifeError("the answer does not fit the board")
        return answer

    @abstractmethod
    def meaning(self) -> object:
        """Give, as JSON, what decides the right answer, and none of the wording. See `Step.digest`."""

    # Judging.

    def objection(self, answer: AnyAnswer, world: World) -> str:
        """Say why this is no answer yet, and so no try. Say nothing if it can be judged."""
        return self.UNTOUCHED if answer == self.blank(world) else ""

    @abstractmethod
    def judge(self, answer: AnyAnswer, world: World) -> Feedback:
        """Decide whether an answer is right, and name its mistake if it is not."""

    def verdict(self, answer: AnyAnswer, world: World) -> Feedback:
        """Judge an answer, and add anything else that the pupil is told, such as a score."""
        return self.judge(answer, world)

    def miss(self, mistake: str, words: str, explained: Cell | None = None, shows: str = "") -> Feedback:
        """Make the feedback on a real try that is wrong. A blank or careless one shows no misconception."""
        return Feedback(mistake, words, explained, misconception=shows or self.misconception)

    def score(self, answer: AnyAnswer, feedback: Feedback) -> int | None:
        """Give the score to record for a right answer, if the task keeps one."""
        return feedback.score

    @property
    def par(self) -> int | None:
        """The solution's score, if pupils compare their own with it."""
        return None

    @property
    def score_kinds(self) -> tuple[ScoreKind, ...]:
        """The scores that have a par. The first is the one that `score` gives."""
        return ()

    def scores(self, answer: AnyAnswer) -> tuple[int, ...]:
        """Score a right answer, once for each of the `score_kinds`."""
        return ()

    @property
    def shown_scores(self) -> tuple[int, ...]:
        """The scores of the answer that "Show me" shows."""
        return tuple(kind.par for kind in self.score_kinds)

    @property
    def cheer(self) -> str:
        """The words that start the reply to a right answer."""
        return "**You were right!**" if self.is_prediction else "**Yes!**"

    # Showing a teacher.

    @abstractmethod
    def solution_in_words(self, world: World) -> str:
        """Word the solution in Markdown, for the script and the presenter's window."""

    @abstractmethod
    def answer_in_words(self, answer: AnyAnswer) -> str:
        """Word a pupil's answer in plain text, for the class report and the pupil's page."""

    def usual_slips(self, world: World) -> Iterator[Slip]:
        """List the usual wrong answers, apart from wrong `choices`. It must be quick, so it runs no goal."""
        yield from ()

    def solved_board(self, world: World) -> SolvedBoard | None:
        """Say how to draw the solution, if it is given on the board."""
        return None

    def marked_cells(self, answer: AnyAnswer, world: World) -> MarkedCells:
        """Say how to draw a pupil's answer on the board."""
        return MarkedCells(world.alive)

    @property
    def marking_notes(self) -> str:
        """What a teacher should look for, in an answer that only a teacher can judge."""
        return ""

    # Checking the lesson.

    @property
    def needs_a_board(self) -> bool:
        return True

    @property
    def needs_a_run(self) -> bool:
        """Whether its board must have a `run`, to show the pupil what really happens."""
        return False

    def validate_on(self, world: World) -> None:
        """Raise, naming the field, if the task cannot be set on this board."""

    def faults(self, world: World) -> Iterator[LifeError]:
        """List the ways in which simulation disagrees with the lesson's author."""
        if not (feedback := self.judge(self.solution(world), world)).right:
            yield LifeError(f"it does not pass. {feedback.words}", place="solution")
        if self.judge(self.blank(world), world).right:
            yield LifeError("the untouched board passes already")

    def faults_when_run(self, world: World) -> Iterator[LifeError]:
        """List the faults that show only when the lesson's code is run. Ask only of a bundled lesson."""
        yield from ()

    def every_outcome(self, world: World) -> Iterator[tuple[object, World, Feedback]]:
        """Try every possible answer, if they are few. Give each as written, with its board and verdict."""
        yield from ()

    @property
    def claimed_passes(self) -> int | None:
        """How many of all the possible answers pass, if the author has said."""
        return None

    @property
    def judged_generation(self) -> int | None:
        """The generation at which the pupil's board is looked at, if it has to meet a goal."""
        return None

    def replies(self) -> Iterator[str]:
        """List every reply that the author wrote, so that its numbers can be checked."""
        yield from (*self.hints, self.praise)

    def unchecked(self) -> Iterator[str]:
        """List what the author says and simulation cannot check."""
        yield from ()


def require_small_board(world: World) -> None:
    """Raise if the board is too large to go through cell by cell."""
    if world.box.area > _SMALL_SIDE**2:
        raise LifeError(
            f"this kind of step needs a board of at most {_SMALL_SIDE}×{_SMALL_SIDE} cells", place="board"
        )


def require_short_run(field: str, world: World, generations: int) -> None:
    """Raise, naming the field, if a run of this length would keep a pupil waiting for the verdict."""
    if generations > (most := _MOST_UPDATES // max(world.box.area, _LEAST_COST)):
        raise LifeError(f"on this board the limit is {most:,} generations", place=field)
