"""Writing or mending a program for the glider computer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, sentence
from lifeedu.labs.assembly.program_error import ProgramError
from lifeedu.labs.computer import eight_bit, emulator
from lifeedu.labs.computer.assembler import assemble
from lifeedu.labs.computer.emulator import Emulation
from lifeedu.labs.computer.language import Output
from lifeedu.labs.computer.showing import pieces
from lifeedu.school.judging.world import World
from lifeedu.school.scenes.computer import Value, Values
from lifeedu.school.tasks.base import Answer, Feedback
from lifeedu.school.tasks.open_ended import OpenEnded
from lifeedu.school.writing import prose
from lifeedu.school.writing.fields import Table

Letter = Annotated[str, Field(min_length=1, max_length=1)]

_MOST_LISTED = 5
_ENDINGS = {
    "never halts": ("never halts", "it repeats for ever, and never halts."),
    "too slow": ("never halts", "it has still not halted after thousands of instructions."),
    "wants input": ("asks for too much", "INP asks for one more number than there is."),
}


def listed(numbers: Sequence[Output], most: int = _MOST_LISTED) -> str:
    """Join numbers with commas. A long list loses its middle: “1, 2, 3, …, 9”."""
    words = pieces(numbers)
    return ", ".join(words if len(words) <= most else [*words[: most - 2], "…", words[-1]]) or "nothing"


class ProgramAnswer(Answer):
    """A program, and the width of the computer that it was written for."""

    text: Annotated[str, Field(max_length=limits.PROGRAM_LENGTH + 1)] = ""
    bits: Literal[8, 12] = 12


class ProgramCase(Table):
    """The numbers that a program is given, and the numbers or letters that it must show."""

    given: Values = ()
    output: Annotated[tuple[Value | Letter, ...], Field(max_length=256)]

    @property
    def in_words(self) -> str:
        return self.saying(f"it should show {listed(self.output, _MOST_LISTED + 1)}.")

    def saying(self, words: str) -> str:
        """Make a sentence about this case, which starts with what the program is given."""
        given = " and ".join(listed(self.given).rsplit(", ", 1))
        return f"Given {given}, {words}" if self.given else words[0].upper() + words[1:]

    def is_met_by(self, run: Emulation) -> bool:
        return run.ending == "halted" and run.output == self.output


class Programming(OpenEnded[ProgramAnswer, str]):
    """Edit the board's program until it halts with the right output in every case.

    The emulator judges it, since the gliders would take minutes. So the verdict comes at once, and the
    gliders then run the first case that failed.
    """

    NAME = "programming"
    UNTOUCHED = "Click in the program, and change it first."
    KEEPS_DRAFTS = True

    cases: Annotated[tuple[ProgramCase, ...], Field(min_length=1, max_length=20)]
    text: str = Field(alias="solution")

    @property
    def shown_cases(self) -> tuple[ProgramCase, ...]:
        """The examples. The other cases are held back, so that a program cannot be fitted to them."""
        return self.cases[:2]

    def blank(self, world: World) -> ProgramAnswer:
        return ProgramAnswer(text=world.program)

    def solution(self, world: World) -> ProgramAnswer:
        return ProgramAnswer(text=self.text)

    def read_answer(self, stored: dict[str, Any], world: World) -> ProgramAnswer:
        return super().read_answer({"bits": 8} | stored, world)  # Release 2 had one computer, so did not say.

    def answer_from(self, example: str, world: World) -> ProgramAnswer:
        return ProgramAnswer(text=example)

    def built(self, answer: ProgramAnswer, world: World) -> World:
        return replace(world, program=answer.text)

    def objection(self, answer: ProgramAnswer, world: World) -> str:
        """Refuse a program that cannot be assembled. A slip of typing is no try."""
        try:
            assemble(answer.text)
        except ProgramError as error:
            return prose.escaped(sentence(error))
        return super().objection(answer, world)

    def runs(self, answer: ProgramAnswer) -> Iterator[Emulation]:
        if answer.bits == 8:
            return (eight_bit.run(answer.text, case.given) for case in self.cases)
        program = assemble(answer.text)
        return (emulator.run(program, case.given) for case in self.cases)

    def first_failure(self, answer: ProgramAnswer) -> tuple[ProgramCase, Emulation] | None:
        results = zip(self.cases, self.runs(answer), strict=True)
        return next(((case, run) for case, run in results if not case.is_met_by(run)), None)

    def judge(self, answer: ProgramAnswer, world: World) -> Feedback:
        try:
            failure = self.first_failure(answer)
        except ProgramError:
            return Feedback("could not be read", self.objection(answer, world))
        if failure is None:
            return Feedback()
        case, run = failure
        if run.failure and run.output == case.output[: len(run.output)]:
            words = f"it stops at line {run.failure.line}: {run.failure.cause}."
            return self.miss("out of range", case.saying(words))
        if (
            run.failure
            and len(run.output) > len(case.output)
            and run.output[: len(case.output)] == case.output
        ):
            words = f"it shows {listed(run.output)}. It should halt after {listed(case.output)}."
            return self.miss("never halts", case.saying(prose.escaped(words)))
        mistake, words = _ENDINGS.get(run.ending) or ("wrong output", _difference(run.output, case.output))
        return self.miss(mistake, case.saying(prose.escaped(words)))

    def meaning(self) -> object:
        return [[case.given, case.output] for case in self.cases]

    def solution_in_words(self, world: World) -> str:
        lines = (" ".join(line.split()) for line in self.text.splitlines() if line.strip())
        return "One way is " + ", ".join(f"`{line}`" for line in lines) + "."

    def answer_in_words(self, answer: ProgramAnswer) -> str:
        return answer.text

    def validate_on(self, world: World) -> None:
        super().validate_on(world)
        if not world.program:
            raise LifeError(
                "this kind of step needs a `program` to start from, in its [board]", place="cases"
            )


def _difference(found: Sequence[Output], wanted: Sequence[Output]) -> str:
    if listed(found) != listed(wanted):
        return f"it shows {listed(found)}. It should show {listed(wanted)}."
    pairs = enumerate(zip(found, wanted, strict=False), 1)
    for place, (shown, right) in pairs:
        if shown != right:
            return f"its output number {place} is {listed([shown])}. It should be {listed([right])}."
    return f"it shows {len(found)} numbers. It should show {len(wanted)}."
