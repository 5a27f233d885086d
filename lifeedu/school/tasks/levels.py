"""The workshop's two kinds of level: placing guns, and wiring blocks."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from functools import cached_property
from itertools import product
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import Field

from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.words import counted
from lifeedu.core.work import finish
from lifeedu.labs.workshop import pegboard
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.drawing import Drawing
from lifeedu.labs.workshop.glider_puzzle import GliderPuzzle
from lifeedu.labs.workshop.pegboard import Layout, Part
from lifeedu.labs.workshop.processor import assemble
from lifeedu.labs.workshop.processor_puzzle import LAMPS, ProcessorPuzzle, table_of
from lifeedu.labs.workshop.puzzle import LevelGoal, LevelTrial, Puzzle, Trouble
from lifeedu.labs.workshop.wiring_puzzle import WiringPuzzle
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.school.judging.world import World
from lifeedu.school.tasks.base import Answer, Feedback, ScoreKind
from lifeedu.school.tasks.level_table import Column, Name, check_table, rows_of
from lifeedu.school.tasks.open_ended import OpenEnded
from lifeedu.school.writing import prose
from lifeedu.school.writing.fields import within

Design = TypeVar("Design", bound=Layout | Drawing)


class DesignAnswer(Answer):
    """What a pupil has built on the workshop's bench."""

    design: Any


class LayoutAnswer(DesignAnswer):
    design: Layout = Layout()


class DrawingAnswer(DesignAnswer):
    design: Drawing = Drawing()


class Level(OpenEnded[DesignAnswer, Design], Generic[Design]):
    """Build a design that lights the lamps as a truth table says.

    `outputs` has a digit for each row, or none in a sandbox. With `ticks`, the rows follow each other in
    time. A design is judged by its logic, which is quick, and its score is its number of pieces.
    """

    PIECE: ClassVar[str]  # What its score counts.
    UNTOUCHED = "Build something first."
    KEEPS_DRAFTS = True

    inputs: Annotated[tuple[Name, ...], Field(max_length=4)] = ()
    outputs: Annotated[dict[Name, Column], Field(min_length=1, max_length=4)]
    ticks: dict[Name, Column] = Field(default_factory=dict)  # Each input's digits.
    rows: dict[Name, Column] = Field(default_factory=dict)  # The same, where there are too many to try all.
    wide: tuple[Name, ...] = ()  # The inputs and outputs that are numbers.
    optional: bool = False  # It is an extra, off the campaign's main road.
    model: Design = Field(alias="solution")  # Its number of pieces is the par.

    @property
    @abstractmethod
    def puzzle(self) -> Puzzle[Design]: ...

    @property
    def is_sandbox(self) -> bool:
        return not any(self.outputs.values())

    @property
    def offered(self) -> tuple[str, ...]:
        """The kinds of piece that are part of the question."""
        return self.puzzle.tray

    @property
    def earns_a_mark(self) -> bool:
        return not self.is_sandbox

    @property
    def par(self) -> int:
        return len(self.model.pieces)

    @cached_property
    def goal(self) -> LevelGoal:
        every_row = (
            dict(zip(self.inputs, bits, strict=True)) for bits in product((0, 1), repeat=len(self.inputs))
        )
        settings = rows_of(self.ticks or self.rows) or tuple(every_row)
        return LevelGoal(
            self.inputs, tuple(self.outputs), settings, rows_of(self.outputs), bool(self.ticks), self.wide
        )

    def in_words(self, score: int) -> str:
        """Word a score, as in “3 blocks”."""
        return counted(score, self.PIECE)

    def solution(self, world: World) -> DesignAnswer:
        return self.answer_from(self.model, world)

    def answer_from(self, example: Design, world: World) -> DesignAnswer:
        return self.blank(world).model_copy(update={"design": example})

    def read_answer(self, stored: dict[str, Any], world: World) -> DesignAnswer:
        answer = super().read_answer(stored, world)
        if not self.puzzle.fits(answer.design):
            raise LifeError("the answer does not fit the level")
        return answer

    def objection(self, answer: DesignAnswer, world: World) -> str:
        mistake = self.puzzle.mistake(answer.design)
        return prose.escaped(mistake.words) if mistake else ""

    def judge(self, answer: DesignAnswer, world: World) -> Feedback:
        fault = self.puzzle.judge(answer.design)
        if fault is None:
            return Feedback()
        name, words = fault.trouble.words, prose.escaped(fault.words)
        # A wreck or a loose wire says nothing of the pupil's logic.
        return self.miss(name, words) if fault.trouble is Trouble.WRONG_OUTPUT else Feedback(name, words)

    def meaning(self) -> object:
        return [
            self.inputs,
            self.outputs,
            self.ticks,
            sorted(self.offered),
            *filter(None, (self.rows, self.wide)),
        ]

    def score(self, answer: DesignAnswer, feedback: Feedback) -> int | None:
        return None if self.is_sandbox else len(answer.design.pieces)

    @property
    def score_kinds(self) -> tuple[ScoreKind, ...]:
        return () if self.is_sandbox else (ScoreKind(self.PIECE, self.par),)

    def scores(self, answer: DesignAnswer) -> tuple[int, ...]:
        score = self.score(answer, Feedback())
        return () if score is None else (score,)

    def solution_in_words(self, world: World) -> str:
        return f"“Show me” puts one way on the screen, with {self.in_words(self.par)}."

    def answer_in_words(self, answer: DesignAnswer) -> str:
        return self.in_words(len(answer.design.pieces))

    def validate_on(self, world: World) -> None:
        if self.challenge:
            raise LifeError("a level is scored by its pieces, against its solution’s", place="challenge")
        if len({*self.inputs, *self.outputs}) < len(self.inputs) + len(self.outputs):
            raise LifeError("each switch and lamp needs a name of its own", place="inputs")
        check_table(self.inputs, self.outputs, self.ticks, self.rows, self.wide)
        examples = {"solution": [self.model], "passes": self.passes, "fails": self.fails}
        for field, designs in examples.items():
            if not all(map(self.puzzle.fits, designs)):
                raise LifeError(
                    "it has a piece that is not in the tray, not on a free place, or miswired", place=field
                )

    def faults(self, world: World) -> Iterator[LifeError]:
        """List the usual faults, and also build the solution in cells and run it for every row."""
        yield from super().faults(world)
        if not self.puzzle.mistake(self.model):
            with closing(
                LevelTrial(lambda circuit: engine_for(Role.PLANE if circuit.lap else Role.FAST_CPU))
            ) as trial:
                finish(self.puzzle.test(self.model, trial))
            if trial.fault:
                yield LifeError(f"in cells it fails. {trial.fault.words}", place="solution")

    def unchecked(self) -> Iterator[str]:
        if not self.is_sandbox:
            yield from super().unchecked()


class Gliders(Level[Layout]):
    """Place guns, eaters and reflectors among the level's own parts."""

    NAME = "gliders"
    PIECE = "part"

    size: tuple[Annotated[int, Field(ge=3, le=11)], Annotated[int, Field(ge=3, le=9)]]
    tray: Annotated[tuple[Literal["gun", "eater", "reflector"], ...], Field(min_length=1)]
    fixed: tuple[Part, ...]
    start: Layout = Layout()  # The pieces that are on the board at first, for the pupil to change.
    head_on: bool = True  # Whether two streams may meet head on.

    @cached_property
    def puzzle(self) -> GliderPuzzle:
        return GliderPuzzle(self.goal, self.size, self.tray, self.fixed, self.head_on)

    def blank(self, world: World) -> DesignAnswer:
        return LayoutAnswer(design=self.start)

    def meaning(self) -> object:
        return [super().meaning(), list(map(asdict, self.fixed)), *([] if self.head_on else ["no head on"])]

    def validate_on(self, world: World) -> None:
        for field in ("ticks", "rows", "wide"):
            if getattr(self, field):
                raise LifeError("only a [wiring] level has them", place=field)
        pegs = {part.at for part in self.fixed if pegboard.is_on_board(part.at, self.size)}
        if len(pegs) < len(self.fixed):
            raise LifeError(
                "each part needs a peg of its own: [x, y] within `size`, with an even sum", place="fixed"
            )
        named = [
            (part.kind, part.name) for part in self.fixed if part.name or part.kind in ("switch", "lamp")
        ]
        wanted = [("switch", name) for name in self.inputs] + [("lamp", name) for name in self.outputs]
        if sorted(named) != sorted(wanted):
            raise LifeError(
                "it needs one named switch for each input, and one lamp for each output", place="fixed"
            )
        if not self.puzzle.fits(self.start):
            raise LifeError("it has a piece that is not in the tray, or not on a free peg", place="start")
        super().validate_on(world)


class Wiring(Level[Drawing]):
    """Wire blocks between the switches and the lamps."""

    NAME = "wiring"
    PIECE = "block"

    size: tuple[Annotated[int, Field(ge=1, le=16)], Annotated[int, Field(ge=1, le=10)]] = (3, 3)
    tray: Annotated[tuple[str, ...], Field(min_length=1)]
    spares: tuple[str, ...] = ()  # More kinds for the tray. Adding one leaves the question the same.
    start: Drawing = Drawing()  # What is on the sheet at first.
    follows: str = ""  # In the workshop, the pupil's own drawing of this level takes the place of `start`.
    programs: Annotated[tuple[str, ...], Field(max_length=16)] = ()  # A processor must run these.
    shows: tuple[Annotated[int, Field(ge=0, le=15)], ...] = ()  # What the pupil's own program must show.

    @property
    def is_sandbox(self) -> bool:
        return super().is_sandbox and not self.programs

    @property
    def offered(self) -> tuple[str, ...]:
        return self.tray

    @cached_property
    def goal(self) -> LevelGoal:
        if self.programs:
            return table_of(BLOCKS["program"].usual_setting, tuple(self.outputs))
        return super().goal

    @cached_property
    def puzzle(self) -> WiringPuzzle:
        tray = *self.tray, *self.spares
        if self.programs:
            return ProcessorPuzzle(self.goal, self.size, tray, programs=self.programs, shows=self.shows)
        hides_cases = (self.wide or self.rows) and not self.is_sandbox
        return WiringPuzzle(self.goal, self.size, tray, self.model if hides_cases else None)

    def blank(self, world: World) -> DesignAnswer:
        return DrawingAnswer(design=self.start)

    def meaning(self) -> object:
        return [super().meaning(), self.programs, self.shows] if self.programs else super().meaning()

    def validate_on(self, world: World) -> None:
        for field, kinds in (("tray", self.tray), ("spares", self.spares)):
            if unknown := [kind for kind in kinds if kind not in BLOCKS]:
                raise LifeError(
                    f"there is no block {quoted(unknown[0])}", f"choose from {', '.join(BLOCKS)}", place=field
                )
        if self.programs:
            self._validate_processor()
        elif self.shows:
            raise LifeError("only a level with `programs` has it", place="shows")
        super().validate_on(world)
        if not self.puzzle.fits(self.start):
            raise LifeError(
                "it has a piece that is not in the tray, not on a free place, or miswired", place="start"
            )

    def _validate_processor(self) -> None:
        if self.inputs or self.wide or any(self.outputs.values()) or not self.outputs.keys() <= set(LAMPS):
            cause = "a processor has no `inputs`, no `wide` and no digits"
            raise LifeError(cause, f"choose its lamps from {', '.join(LAMPS)}", place="outputs")
        if "program" not in self.tray:
            raise LifeError("a processor needs the block “program”", place="tray")
        for number, program in enumerate(self.programs, 1):
            with within(f"programs[{number}]"):
                assemble(program)


AnyLevel = Level[Any]
