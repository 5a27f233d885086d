"""The workshop's programming puzzles, which are scored twice: for length and for work."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field

from lifeedu.core.errors import LifeError
from lifeedu.labs.assembly.operations import Operation
from lifeedu.labs.computer import emulator
from lifeedu.labs.computer.assembler import assemble
from lifeedu.labs.computer.emulator import Emulation
from lifeedu.school.judging.world import World
from lifeedu.school.tasks.base import Feedback, ScoreKind
from lifeedu.school.tasks.programming import ProgramAnswer, ProgramCase, Programming
from lifeedu.school.writing.fields import within

_MOST_IN_A_CASE = 30_000  # Instructions. A right program that is several times slower than par must pass.


class ProgramPuzzle(Programming):
    """Write a program that meets every case, though only the first few are shown.

    A right program has two scores: its lines, apart from DAT and HLT, and the instructions that it carries
    out in all the cases together. `solution` sets the par for the first, and `quickest` for the second.
    """

    NAME = "puzzle"

    cases: Annotated[tuple[ProgramCase, ...], Field(min_length=2, max_length=20)]
    examples: Annotated[int, Field(ge=1, le=3)] = 2
    quickest: str = ""  # If it is left out, the solution sets both pars.

    @property
    def is_sandbox(self) -> bool:
        return False

    @property
    def shown_cases(self) -> tuple[ProgramCase, ...]:
        return self.cases[: self.examples]

    @cached_property
    def shown_scores(self) -> tuple[int, ...]:
        return self.scores(ProgramAnswer(text=self.text))

    @cached_property
    def score_kinds(self) -> tuple[ScoreKind, ...]:
        _, work = self.scores(ProgramAnswer(text=self.quickest)) if self.quickest else self.shown_scores
        return ScoreKind("line", self.par), ScoreKind("instruction", work)

    @cached_property
    def par(self) -> int:
        return _lines_in(self.text)

    def in_words(self, score: int) -> str:
        """Word a number of lines."""
        return ScoreKind("line", self.par).in_words(score)

    def runs(self, answer: ProgramAnswer) -> Iterator[Emulation]:
        """Run each case on today's computer. No puzzle was ever answered on the one that wrapped at 255."""
        program = assemble(answer.text)
        return (emulator.run(program, case.given, _MOST_IN_A_CASE) for case in self.cases)

    def score(self, answer: ProgramAnswer, feedback: Feedback) -> int:
        return _lines_in(answer.text)

    def scores(self, answer: ProgramAnswer) -> tuple[int, ...]:
        return _lines_in(answer.text), sum(run.instructions for run in self.runs(answer))

    def validate_on(self, world: World) -> None:
        super().validate_on(world)
        if self.challenge:
            raise LifeError("a puzzle is scored by its lines and its instructions", place="challenge")
        if self.examples >= len(self.cases):
            raise LifeError("it needs more cases than examples, so that some are hidden", place="examples")
        for field, text in (("solution", self.text), ("quickest", self.quickest or self.text)):
            with within(field):
                assemble(text)

    def faults(self, world: World) -> Iterator[LifeError]:
        yield from super().faults(world)
        if self.quickest:
            if not (feedback := self.judge(ProgramAnswer(text=self.quickest), world)).right:
                yield LifeError(f"it does not pass. {feedback.words}", place="quickest")
            elif self.score_kinds[1].par >= self.shown_scores[1]:
                yield LifeError("it is no quicker than the solution", "remove it", place="quickest")


def _lines_in(text: str) -> int:
    """Count a program's lines. DAT and HLT are free, since a trick can do without either."""
    return sum(each.operation is not Operation.HLT for each in assemble(text).instructions)
