"""Tasks that have many right answers. Their authors list examples, and the checker tries them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Generic, Literal, TypeVar

from lifeedu.core.errors import LifeError
from lifeedu.school import measures
from lifeedu.school.judging.world import World
from lifeedu.school.tasks.base import AnyAnswer, Feedback, Task
from lifeedu.school.writing.fields import Count, Table, within

Example = TypeVar("Example")  # An answer, written as the task's own solution is.
MOST_TRIED = 256  # If there are no more answers than this, the checker tries them all.


class Challenge(Table):
    """A way to score right answers. The step stays open, so that the pupil can try for a better score."""

    measure: str
    best: Literal["highest", "lowest"] = "highest"
    counts: str  # What the score is a number of, in the singular.
    good: Count | None = None  # The score that earns the step's closing words.

    def beats(self, score: int, best: int | None) -> bool:
        if best is None:
            return True
        return score > best if self.best == "highest" else score < best

    def is_met_by(self, score: int) -> bool:
        return self.good is None or not self.beats(self.good, score)

    @property
    def target_in_words(self) -> str:
        verb = "reach" if self.best == "highest" else "get as low as"
        return f"Can you {verb} {self.good:,}?" if self.good else ""


class OpenEnded(Task[AnyAnswer], Generic[AnyAnswer, Example]):
    """A task with many right answers.

    Its author writes examples that must pass and examples that must fail, in the form of the solution.
    """

    HAS_MANY_SOLUTIONS = True

    passes: tuple[Example, ...] = ()
    fails: tuple[Example, ...] = ()  # Tricks and near misses.
    passing: Count | None = None  # How many of all the answers pass, where they are few.
    challenge: Challenge | None = None

    @property
    def is_played_out(self) -> bool:
        return True

    @property
    def earns_a_mark(self) -> bool:
        return self.challenge is None

    @property
    def claimed_passes(self) -> int | None:
        return self.passing

    @abstractmethod
    def answer_from(self, example: Example, world: World) -> AnyAnswer:
        """Turn an example, as a lesson writes it, into an answer."""

    def every_example(self, world: World) -> list[Example]:
        """List all that a pupil could answer, or nothing if that is more than `MOST_TRIED`."""
        return []

    def outcomes(self, examples: Sequence[Example], world: World) -> Iterator[tuple[Example, Feedback]]:
        """Give each example with the feedback that a pupil would get for it."""
        for example in examples:
            answer = self.answer_from(example, world)
            objection = self.objection(answer, world)
            yield example, Feedback("no answer", objection) if objection else self.verdict(answer, world)

    def every_outcome(self, world: World) -> Iterator[tuple[Example, World, Feedback]]:
        for example, feedback in self.outcomes(self.every_example(world), world):
            yield example, self.built(self.answer_from(example, world), world), feedback

    def verdict(self, answer: AnyAnswer, world: World) -> Feedback:
        feedback = self.judge(answer, world)
        if not (self.challenge and feedback.right):
            return feedback
        if counted := [kind.counts for kind in self.score_kinds]:  # A workshop level, made into a contest.
            return replace(feedback, score=self.scores(answer)[counted.index(self.challenge.counts)])
        score = measures.value(self.challenge.measure, self.built(answer, world))
        if isinstance(score, str):
            return Feedback("has no score", f"That cannot be scored: the answer is “{score}”.")
        if score == 0 and self.challenge.best == "highest":
            return Feedback("scored nothing", "That scores 0. Try again, or read a hint.")
        return replace(feedback, score=score)

    def validate_on(self, world: World) -> None:
        if self.challenge:
            with within("challenge.measure"):
                measures.prepare(self.challenge.measure, world, measures.VALUES)

    def faults(self, world: World) -> Iterator[LifeError]:
        yield from super().faults(world)
        for number, (_, feedback) in enumerate(self.outcomes(self.passes, world), 1):
            if not feedback.right:
                yield LifeError(f"it does not pass. {feedback.words}", place=f"passes[{number}]")
        for number, (_, feedback) in enumerate(self.outcomes(self.fails, world), 1):
            if feedback.right:
                yield LifeError("it passes", place=f"fails[{number}]")
        if self.challenge:
            best = (
                self.verdict(self.solution(world), world),
                *(each for _, each in self.outcomes(self.passes, world)),
            )
            if not any(self.challenge.is_met_by(each.score) for each in best if each.score is not None):
                yield LifeError(
                    "neither the solution nor any of `passes` does so well", place="challenge.good"
                )

    def unchecked(self) -> Iterator[str]:
        if not self.fails:
            yield "no trick was tried; list some answers that must not pass, in `fails`"
