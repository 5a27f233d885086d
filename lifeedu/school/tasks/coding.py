"""Writing or mending code, in Python or as a shader."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from textwrap import dedent, indent
from typing import Annotated

from pydantic import Field, JsonValue

from lifeedu.core.errors import LifeError
from lifeedu.core.rule import LifeLike
from lifeedu.core.work import finish
from lifeedu.labs.coding.exercises import COUNT, DECIDE, STEP, Exercise, run_and_check
from lifeedu.labs.coding.language import Language
from lifeedu.labs.coding.report import OTHER, Report
from lifeedu.labs.coding.runner import Runner
from lifeedu.labs.coding.saved import Code, Result
from lifeedu.school.judging.world import World
from lifeedu.school.scenes.code import Edits, edited
from lifeedu.school.tasks.base import Answer, Feedback
from lifeedu.school.tasks.open_ended import OpenEnded
from lifeedu.school.writing import prose
from lifeedu.school.writing.fields import Table, within

# By the name that running the code gave to its mistake.
_MISCONCEPTIONS = {
    "no-diagonals": "misses-corners",
    "counts-itself": "counts-itself",
    "no-births": "forgets-births",
    "in-place": "updates-in-place",
    "negative-index": "misreads-edges",
    "still-slow": "one-at-a-time",
}


class CodeAnswer(Answer):
    text: Code = ""
    result: Result | None = None  # Once this text has been run.


class CallCase(Table):
    """The arguments of one call to the pupil's function, and what it must return."""

    given: tuple[JsonValue, ...] = ()
    returns: JsonValue


class Coding(OpenEnded[CodeAnswer, str | Edits]):
    """Edit the board's code until it passes its checks.

    Judging never runs code. An answer holds what its run reported, and that is taken at its word.
    The solution may be edits to the board's code, and `passes` and `fails` edits to the solution.
    """

    NAME = "coding"
    UNTOUCHED = "Press Run first."
    KEEPS_DRAFTS = True
    IS_SELF_REPORTED = True
    RUNS_CODE = True

    function: Annotated[str, Field(pattern=r"^[A-Za-z_]\w{0,39}$")] = STEP
    cases: Annotated[tuple[CallCase, ...], Field(max_length=100)] = ()
    only_inside: bool = False
    most_lines: Annotated[int, Field(ge=1)] | None = None
    model: Code | Edits = Field(alias="solution")

    @property
    def is_played_out(self) -> bool:
        return False

    def exercise(self, world: World) -> Exercise:
        cases = [(case.given, case.returns) for case in self.cases]
        return Exercise(self.function, LifeLike.of(world.rule), cases, self.only_inside, self.most_lines)

    def blank(self, world: World) -> CodeAnswer:
        return CodeAnswer(text=world.code)

    def solution(self, world: World) -> CodeAnswer:
        text = self.model if isinstance(self.model, str) else edited(world.code, self.model)
        return CodeAnswer(text=text, result=Result(correct=True))

    def answer_from(self, example: str | Edits, world: World) -> CodeAnswer:
        return CodeAnswer(
            text=example if isinstance(example, str) else edited(self.solution(world).text, example)
        )

    def objection(self, answer: CodeAnswer, world: World) -> str:
        """Refuse code that was not run, or that stopped with an error. A slip of typing is no try."""
        if answer.result is None:
            return self.UNTOUCHED
        return prose.escaped(answer.result.words) if answer.result.mistake == "error" else ""

    def judge(self, answer: CodeAnswer, world: World) -> Feedback:
        if answer.result is None:
            return Feedback("was not run", self.UNTOUCHED)
        if answer.result.correct:
            return Feedback()
        mistake = answer.result.mistake
        name = "wrong code" if mistake in ("", OTHER) else f"wrong code: {mistake}"
        words = prose.escaped(answer.result.words)
        if mistake == "error":
            return Feedback(name, words)
        return self.miss(name, words, shows=_MISCONCEPTIONS.get(mistake, ""))

    def meaning(self) -> object:
        return [self.function, [case.model_dump() for case in self.cases], self.only_inside, self.most_lines]

    def solution_in_words(self, world: World) -> str:
        """Quote only the lines that differ from the code which the pupil starts with."""
        before = world.code.splitlines()
        changed = [line for line in self.solution(world).text.splitlines() if line not in before]
        return "One way has these lines:\n\n" + indent(dedent("\n".join(changed)), "    ")

    def answer_in_words(self, answer: CodeAnswer) -> str:
        return answer.text

    def validate_on(self, world: World) -> None:
        if not world.code:
            raise LifeError(
                "this kind of step needs `python` or `glsl` to start from, in its [board]", place="solution"
            )
        if self.challenge:
            raise LifeError("code has no score", place="challenge")
        if not self.cases and self.function not in (STEP, COUNT, DECIDE):
            raise LifeError(
                f"give some, or else choose the function {STEP}, {COUNT} or {DECIDE}", place="cases"
            )
        if world.language is Language.GLSL and (self.cases or self.function != STEP or self.most_lines):
            raise LifeError("a shader is always checked as a whole step", place="function")
        for field, examples in (("solution", [()]), ("passes", self.passes), ("fails", self.fails)):
            with within(field):
                if any(len(self.answer_from(example, world).text.strip()) == 0 for example in examples):
                    raise LifeError("it is empty")

    def faults(self, world: World) -> Iterator[LifeError]:
        """Find nothing, since only `faults_when_run` can try code."""
        yield from ()

    def faults_when_run(self, world: World) -> Iterator[LifeError]:
        """Run the untouched code, the solution and each example, and list those with the wrong result."""
        examples = {"the untouched code": world.code, "solution": self.solution(world).text}
        for field in ("passes", "fails"):
            for number, example in enumerate(getattr(self, field), 1):
                examples[f"{field}[{number}]"] = self.answer_from(example, world).text
        for name, report in zip(examples, self._reports(list(examples.values()), world), strict=True):
            if report.is_correct != name.startswith(("solution", "passes")):
                cause = "it passes" if report.is_correct else f"it does not pass. {report.words}"
                yield LifeError(cause, place=name)

    def built(self, answer: CodeAnswer, world: World) -> World:
        return replace(world, code=answer.text)

    def _reports(self, texts: list[str], world: World) -> Iterator[Report]:
        """Run each text and report on it. The shaders share one process, since it is slow to start."""
        for lot in [texts] if world.language is Language.GLSL else [[text] for text in texts]:
            with closing(Runner(world.language)) as runner:
                yield from (finish(run_and_check(runner, text, self.exercise(world))) for text in lot)
