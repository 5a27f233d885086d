"""Tasks that are answered beside the board: a choice, or a number."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from string import digits
from typing import Annotated

from pydantic import BeforeValidator, Field

from lifeedu.core.errors import LifeError
from lifeedu.core.typed import typed_number
from lifeedu.school import measures
from lifeedu.school.judging.dice import Dice
from lifeedu.school.judging.world import World
from lifeedu.school.tasks.base import Answer, AnyAnswer, Feedback, Task
from lifeedu.school.tasks.goal import Goal
from lifeedu.school.tasks.option import Option
from lifeedu.school.tasks.showing import Slip
from lifeedu.school.writing.fields import Count, MisconceptionId, Table, within
from lifeedu.school.writing.ids import ids_from

_IN_SEQUENCE = re.compile(r"[A-Z]\d*|[\d,.]+")  # Letters, cells and numbers.
_OF_A_CHART = "mean", "crossing"  # Measures.
_SHUFFLE = "30"  # With this one, no bundled lesson has three right answers running in the same place.
_LONGEST_NAME = 40  # Of a mistake, in the teacher's report.


class ChoiceAnswer(Answer):
    option: str = ""  # Its id.


class NumberAnswer(Answer):
    number: int | None = None


class WrongNumber(Table):
    """A likely wrong answer's reply, and the misconception that it shows."""

    reply: str
    misconception: MisconceptionId = ""


def _as_a_table(value: object) -> object:
    """Let an author give a wrong number's reply alone, in place of a table."""
    return value if isinstance(value, dict | WrongNumber) else {"reply": value}


class Question(Task[AnyAnswer]):
    """A task with a short answer, which a `measure` can check. With `predict` it is a guess."""

    HAS_SHORT_ANSWER = True

    measure: str = ""
    predict: bool = False

    @property
    def is_prediction(self) -> bool:
        return self.predict

    @property
    def needs_a_board(self) -> bool:
        return bool(self.measure)

    @property
    def needs_a_run(self) -> bool:
        return self.predict

    def validate_on(self, world: World) -> None:
        if self.measure:
            with within("measure"):
                measures.prepare(self.measure, world, measures.VALUES)

    def unchecked(self) -> Iterator[str]:
        if not self.measure:
            yield "its answer has no `measure`, so nothing checks it"


class Choose(Question[ChoiceAnswer]):
    """Pick one of a few options.

    Exactly one option is right, or none in a poll. An answer names its option by id, so shuffling the options
    does not change what it means.
    """

    NAME = "choose"
    UNTOUCHED = "Choose one of the answers."

    options: Annotated[tuple[Option, ...], Field(min_length=2, max_length=6)]
    goal: Goal | None = None
    ordered: bool = False  # Their order means something, so they are not shuffled.
    poll: bool = False  # No answer is wrong: the truth depends on the machine.

    @cached_property
    def by_id(self) -> dict[str, Option]:
        ids = ids_from([option.id or option.words for option in self.options])
        return dict(zip(ids, self.options, strict=True))

    @cached_property
    def shown_order(self) -> list[str]:
        """The options' ids as shown. Every class sees this order, so a printed script matches the screen."""
        ids = list(self.by_id)
        texts = [option.words for option in self.options]
        if self.ordered or all(map(_IN_SEQUENCE.fullmatch, texts)) or any("above" in text for text in texts):
            return ids
        return Dice(_SHUFFLE + " ".join(sorted(ids))).some(sorted(ids), len(ids))

    @property
    def choices(self) -> dict[str, Option]:
        return {id: self.by_id[id] for id in self.shown_order}

    @cached_property
    def hand_keys(self) -> dict[str, str]:
        """The key that counts a hand for each id: its place, unless every option is itself a digit."""
        words = {id: self.by_id[id].words for id in self.shown_order}
        if set(words.values()) <= set(digits):
            return words
        return {id: str(place) for place, id in enumerate(words, 1)}

    @property
    def is_prediction(self) -> bool:
        return self.predict or self.poll

    @property
    def is_poll(self) -> bool:
        return self.poll

    @property
    def cheer(self) -> str:
        return "" if self.poll else super().cheer

    def unchecked(self) -> Iterator[str]:
        if not (self.goal or self.poll):
            yield from super().unchecked()

    def blank(self, world: World) -> ChoiceAnswer:
        return ChoiceAnswer()

    def solution(self, world: World) -> ChoiceAnswer:
        return ChoiceAnswer(option=next(id for id, option in self.by_id.items() if option.right or self.poll))

    def objection(self, answer: ChoiceAnswer, world: World) -> str:
        return "" if answer.option in self.by_id else self.UNTOUCHED

    def judge(self, answer: ChoiceAnswer, world: World) -> Feedback:
        option = self.by_id.get(answer.option)
        if option is None:
            return Feedback("chose none of the answers", self.UNTOUCHED)
        if option.right or self.poll:
            return Feedback(words=option.reply)
        feedback = self.miss(f"chose “{option.words}”", option.reply, shows=option.misconception)
        return replace(feedback, repeats_the_answer=True)

    def against(self, answer: object, facts: tuple[int | str, ...]) -> str:
        """Reply to a vote, given what this machine measured. It is "" with no facts, or no `value` to try."""
        chosen = self.by_id.get(answer.option) if isinstance(answer, ChoiceAnswer) else None
        if chosen is None or chosen.value is None or not facts:
            return ""
        true = [option for option in self.options if any(map(option.states, facts))]
        if chosen in true:
            return "**Yes!** Your guess is right for this computer."
        result = f"Here the answer is “{true[0].text}”." if true else "Here the result is different."
        return f"**Surprise!** You guessed “{chosen.text}”. {result}"

    def meaning(self) -> object:
        return [id for id, option in self.by_id.items() if option.right]

    def solution_in_words(self, world: World) -> str:
        return "No answer is wrong." if self.poll else self.by_id[self.solution(world).option].text

    def answer_in_words(self, answer: ChoiceAnswer) -> str:
        option = self.by_id.get(answer.option)
        return option.words if option else answer.option

    def is_given_away_by(self, text: str, folded: Callable[[str], str]) -> bool:
        return any(folded(option.words) in folded(text) for option in self.options if option.right)

    def validate_on(self, world: World) -> None:
        right = [option for option in self.options if option.right]
        if len(right) != (0 if self.poll else 1):
            raise LifeError("exactly one must have right = true, or none in a poll", place="options")
        if len({option.words for option in self.options}) < len(self.options):
            raise LifeError("two have the same text", place="options")
        if len(self.by_id) < len(self.options):
            raise LifeError("two have the same id", place="options")
        for number, option in enumerate(self.options, 1):
            if not (option.right or option.reply):
                raise LifeError(
                    "a wrong answer needs a reply of its own",
                    'add reply = "…"',
                    place=f"options[{number}].reply",
                )
            if option.misconception and (option.right or self.poll):
                raise LifeError(
                    "only a wrong answer has one", "remove it", place=f"options[{number}].misconception"
                )
        super().validate_on(world)

    def faults(self, world: World) -> Iterator[LifeError]:
        found = measures.value(self.measure, world) if self.measure else None
        for number, option in enumerate(self.options, 1):
            if self.goal and option.box:
                holds = not self.goal.shortfall(world.holding(world.within(option.box)), world)
                if holds != option.right:
                    yield LifeError(
                        f"its cells {'meet' if holds else 'miss'} the goal", place=f"options[{number}]"
                    )
            elif found is not None and option.states(found) != option.right:
                marked = "right" if option.right else "wrong"
                yield LifeError(
                    f"it is marked {marked}, but {self.measure} gives {found!r}", place=f"options[{number}]"
                )

    def replies(self) -> Iterator[str]:
        yield from super().replies()
        yield from (option.reply for option in self.options)


class Number(Question[NumberAnswer]):
    """Give a whole number."""

    NAME = "number"
    UNTOUCHED = "Give a whole number first."

    answer: Count
    give_or_take: Count = 0  # For a number that is read from an experiment.
    slips: dict[int, Annotated[WrongNumber, BeforeValidator(_as_a_table)]] = Field(
        default_factory=dict, alias="replies"
    )
    runs: bool = False  # The board runs for as many generations as the pupil says.

    @property
    def is_played_out(self) -> bool:
        return self.runs or self.predict

    def typed(self, text: str) -> NumberAnswer:
        """Read what a pupil typed as an answer. A reading from a chart may come as 59.3%."""
        is_a_reading = self.give_or_take or self.measure.startswith(_OF_A_CHART)
        if is_a_reading and (reading := re.fullmatch(r"\s*([0-9]{1,9}([.,][0-9]{1,2})?)\s*%?\s*", text)):
            return NumberAnswer(number=round(float(reading[1].replace(",", "."))))
        return NumberAnswer(number=typed_number(text))

    def blank(self, world: World) -> NumberAnswer:
        return NumberAnswer()

    def solution(self, world: World) -> NumberAnswer:
        return NumberAnswer(number=self.answer)

    def judge(self, answer: NumberAnswer, world: World) -> Feedback:
        number = answer.number
        if number is None:
            return Feedback("gave no number", self.UNTOUCHED)
        if abs(number - self.answer) <= self.give_or_take:
            return Feedback()
        nudge = f"It is {'more' if number < self.answer else 'less'} than {number:,}."
        slip = self.slips.get(number) or WrongNumber(reply=nudge)
        feedback = self.miss(f"answered {number:,}"[:_LONGEST_NAME], slip.reply, shows=slip.misconception)
        return replace(feedback, repeats_the_answer=True)

    def meaning(self) -> object:
        return [self.answer, self.give_or_take] if self.give_or_take else self.answer

    def solution_in_words(self, world: World) -> str:
        if self.give_or_take:
            return f"{self.answer:,}, give or take {self.give_or_take:,}"
        return f"{self.answer:,}"

    def answer_in_words(self, answer: NumberAnswer) -> str:
        return str(answer.number)

    def usual_slips(self, world: World) -> Iterator[Slip]:
        for number, slip in self.slips.items():
            yield Slip(f"{number:,}", slip.reply)

    def is_given_away_by(self, text: str, folded: Callable[[str], str]) -> bool:
        return self.answer in map(typed_number, re.findall(r"\w+", folded(text)))

    def faults(self, world: World) -> Iterator[LifeError]:
        if self.measure and (found := measures.value(self.measure, world)) != self.answer:
            yield LifeError(f"it is {self.answer}, but {self.measure} gives {found!r}", place="answer")

    def replies(self) -> Iterator[str]:
        yield from super().replies()
        yield from (slip.reply for slip in self.slips.values())
