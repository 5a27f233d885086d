"""What a step can ask of a pupil, and judging the answer."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.fate import Fate, condition
from lifeedu.core.rule import Rule
from lifeedu.course import measures, prose
from lifeedu.course.diagnosis import diagnose, why
from lifeedu.course.fields import Count, Place, Places, Region, Table
from lifeedu.course.goal import Goal, counted
from lifeedu.course.scene import Part, check_work
from lifeedu.course.world import CellSet, World
from lifeedu.simulation.editing import Cell

_SMALL_BOARD = 64 * 64  # For the tasks that go through it cell by cell.


class Answer(BaseModel):
    """Words, cells, or cells each with the number of its fate."""

    model_config = ConfigDict(frozen=True)

    text: Annotated[str, Field(max_length=4000)] = ""
    cells: frozenset[Place] = frozenset()
    colours: frozenset[tuple[Place, Fate]] = frozenset()


@dataclass(frozen=True)
class Feedback:
    mistake: str = ""  # Its short name. There is none if the answer is right.
    words: str = ""
    wrong: CellSet = frozenset()
    explained: Cell | None = None

    @property
    def right(self) -> bool:
        return not self.mistake


class Task(Table):
    hints: tuple[str, ...] = ()

    @property
    def runs_when_wrong(self) -> bool:
        return False

    def blank(self, world: World) -> Answer:
        return Answer()

    def built(self, answer: Answer, world: World) -> World:
        """The board as an answer leaves it."""
        return world

    @abstractmethod
    def model(self, world: World) -> Answer:
        """What "Show me" shows."""

    @abstractmethod
    def judge(self, answer: Answer, world: World) -> Feedback: ...

    def suit(self, world: World) -> None:
        """Raise, naming the field, if the task cannot be set on this board."""

    def faults(self, world: World) -> Iterator[str]:
        """Where simulation disagrees with the lesson's author."""
        if not (feedback := self.judge(self.model(world), world)).right:
            yield f"solution: it does not pass. {feedback.words}"
        if self.judge(self.blank(world), world).right:
            yield "the untouched board passes already"

    def texts(self) -> Iterator[str]:
        yield from self.hints


def _suit_measure(query: str, world: World) -> None:
    try:
        measures.prepare(query, world, measures.VALUES)
    except LifeError as error:
        raise LifeError(f"measure: {error}") from error


def _suit_small(world: World) -> None:
    if world.box.area > _SMALL_BOARD:
        raise LifeError("board: this kind of step needs a board of at most 64×64 cells")


def _first(cells: CellSet) -> Cell:
    return min(cells, key=lambda cell: cell[::-1])


class Option(Table):
    text: str
    reply: str = ""
    right: bool = False
    value: int | str | tuple[Count, Count] | None = None  # What the measure gives, if this option is true.
    box: Region | None = None  # The cells that meet the question's goal, if this option is true.

    def states(self, found: int | str) -> bool:
        if isinstance(self.value, tuple):
            return isinstance(found, int) and self.value[0] <= found <= self.value[1]
        words = prose.plain(self.text).lower()
        return found in ((words, prose.typed_number(words)) if self.value is None else (self.value,))


class Choose(Task):
    options: Annotated[tuple[Option, ...], Field(min_length=2, max_length=6)]
    measure: str = ""
    goal: Goal | None = None
    poll: bool = False  # No answer is wrong: the truth depends on the machine.

    def model(self, world: World) -> Answer:
        return Answer(
            text=next(prose.plain(option.text) for option in self.options if option.right or self.poll)
        )

    def judge(self, answer: Answer, world: World) -> Feedback:
        for option in self.options:
            if prose.plain(option.text) == answer.text:
                return Feedback("" if option.right or self.poll else f"chose “{answer.text}”", option.reply)
        return Feedback("chose nothing", "Choose one of the answers.")

    def suit(self, world: World) -> None:
        if sum(option.right for option in self.options) != (not self.poll):
            raise LifeError("options: exactly one must have right = true, or none in a poll")
        if len({prose.plain(option.text) for option in self.options}) < len(self.options):
            raise LifeError("options: two have the same text")
        for number, option in enumerate(self.options, 1):
            if not (option.right or option.reply):
                raise LifeError(f"options[{number}].reply: a wrong answer needs a reply of its own")
        if self.measure:
            _suit_measure(self.measure, world)

    def faults(self, world: World) -> Iterator[str]:
        found = measures.prepare(self.measure, world, measures.VALUES)() if self.measure else None
        for number, option in enumerate(self.options, 1):
            if self.goal and option.box:
                holds = not self.goal.shortfall(world.holding(world.within(option.box)), world)
                if holds != option.right:
                    yield f"options[{number}]: its cells {'meet' if holds else 'miss'} the goal"
            elif found is not None and option.states(found) != option.right:
                marked = "right" if option.right else "wrong"
                yield f"options[{number}]: it is marked {marked}, but {self.measure} gives {found!r}"

    def texts(self) -> Iterator[str]:
        yield from self.hints
        yield from (option.reply for option in self.options)


class Number(Task):
    answer: Count
    measure: str = ""
    replies: dict[int, str] = Field(default_factory=dict)
    runs: bool = False  # The board runs for as many generations as the pupil says.

    @property
    def runs_when_wrong(self) -> bool:
        return self.runs

    def model(self, world: World) -> Answer:
        return Answer(text=f"{self.answer:,}")

    def judge(self, answer: Answer, world: World) -> Feedback:
        number = prose.typed_number(answer.text)
        if number is None:
            return Feedback("gave no number", "Type a whole number, such as 7.")
        if number == self.answer:
            return Feedback()
        nudge = f"It is {'more' if number < self.answer else 'less'} than that."
        return Feedback(f"answered {number:,}"[:40], self.replies.get(number, nudge))

    def suit(self, world: World) -> None:
        if self.measure:
            _suit_measure(self.measure, world)

    def faults(self, world: World) -> Iterator[str]:
        if (
            self.measure
            and (found := measures.prepare(self.measure, world, measures.VALUES)()) != self.answer
        ):
            yield f"answer: it is {self.answer}, but {self.measure} gives {found!r}"

    def texts(self) -> Iterator[str]:
        yield from (*self.hints, *self.replies.values())


class Click(Task):
    cells: str

    def model(self, world: World) -> Answer:
        return Answer(cells=measures.prepare(self.cells, world, measures.CELLS)())

    def judge(self, answer: Answer, world: World) -> Feedback:
        wanted = self.model(world).cells
        if extra := answer.cells - wanted:
            if ":" in self.cells or not world.box.has(*_first(extra)):
                return Feedback(
                    "picked wrong cells",
                    f"Look again at the crossed {counted(len(extra)).split()[1]}.",
                    extra,
                )
            words = f"The circled cell {why(world, _first(extra))}."
            return Feedback("picked wrong cells", words, extra, _first(extra))
        if missing := len(wanted - answer.cells):
            start = "Right so far. " * bool(answer.cells)
            return Feedback(
                "missed cells", f"{start}There {'is' if missing == 1 else 'are'} {missing} more to find."
            )
        return Feedback()

    def suit(self, world: World) -> None:
        _suit_small(world)
        try:
            measures.prepare(self.cells, world, measures.CELLS)
        except LifeError as error:
            raise LifeError(f"cells: {error}") from error
        if self.cells.startswith("alive"):
            check_work("cells", world.topology, max(prose.numerals(self.cells), default=0))


class Colour(Task):
    """Give each live cell the colour of its fate."""

    def model(self, world: World) -> Answer:
        return Answer(colours=frozenset((cell, world.fate(cell)) for cell in world.alive))

    def judge(self, answer: Answer, world: World) -> Feedback:
        given = dict(answer.colours)
        if wrong := frozenset(cell for cell in world.alive & given.keys() if given[cell] != world.fate(cell)):
            words = f"The circled cell has {condition([world.neighbours(_first(wrong))])}."
            return Feedback("wrong colours", words, wrong, _first(wrong))
        if left := len(world.alive - given.keys()):
            return Feedback("left cells out", f"You still have {counted(left)} to colour.")
        return Feedback()

    def suit(self, world: World) -> None:
        _suit_small(world)


class Paint(Task):
    """Paint the next generation."""

    def model(self, world: World) -> Answer:
        return Answer(cells=world.after(1).alive)

    def judge(self, answer: Answer, world: World) -> Feedback:
        wrong = answer.cells ^ self.model(world).cells
        if not wrong:
            return Feedback()
        if not answer.cells:
            return Feedback("painted nothing", "Click cells on the empty board to make them alive.")
        if mistake := diagnose(world, answer.cells):
            return Feedback(mistake.name, mistake.advice, wrong)
        words = f"{counted(len(wrong))} to mend. The circled one {why(world, _first(wrong))}."
        return Feedback("slipped on some cells", words, wrong, _first(wrong))

    def suit(self, world: World) -> None:
        _suit_small(world)


class Build(Task):
    """Draw cells, set down a `stamp`, or change the rule, until the board meets the goal."""

    goal: Goal
    edits: Literal["cells", "rule"] = "cells"
    area: Region | None = None
    stamp: Part | None = None  # Its `at` is the solution.
    flips: Places = frozenset()  # The solution: the cells to change.
    rule: str = ""  # The solution, when the rule is what changes.

    @property
    def runs_when_wrong(self) -> bool:
        return True

    def blank(self, world: World) -> Answer:
        return Answer(text=str(world.rule)) if self.edits == "rule" else Answer(cells=world.alive)

    def model(self, world: World) -> Answer:
        if self.edits == "rule":
            return Answer(text=str(Rule.parse(self.rule)))
        return Answer(
            cells=world.alive | self.stamp.cells(world.box) if self.stamp else world.alive ^ self.flips
        )

    def built(self, answer: Answer, world: World) -> World:
        if self.edits == "rule":
            return replace(world, rule=Rule.parse(answer.text))
        return world.holding(answer.cells)

    def judge(self, answer: Answer, world: World) -> Feedback:
        built, area = self.built(answer, world), (self.area or world.box).overlap(world.box)
        if not all(area.has(*cell) for cell in built.alive ^ world.alive):
            return Feedback("outside the area", "Keep your changes inside the outline.")
        if self.stamp and not (world.alive < built.alive):
            return Feedback("placed nothing", "Click on the board to set it down.")
        shortfall = self.goal.shortfall(built, world)
        return Feedback(*shortfall) if shortfall else Feedback()

    def suit(self, world: World) -> None:
        check_work(
            "goal.after", world.topology, self.goal.after + (self.goal.repeats or 0) + (self.goal.period or 0)
        )
        if self.goal.order_matters:
            _suit_small(world)
        field = "rule" if self.edits == "rule" else "stamp" if self.stamp else "flips"
        if not getattr(self, field):
            raise LifeError(f"{field}: this is the solution for “Show me”, and it is missing")
        try:
            cells = self.model(world).cells
        except LifeError as error:
            raise LifeError(f"{field}: {error}") from error
        if off := [cell for cell in cells if not world.box.has(*cell)]:
            raise LifeError(f"{field}: the cell {quoted(str(list(min(off))))} is off the board")
