"""A pupil, or a class, at work on one step."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any

from lifeedu.core.errors import LifeError
from lifeedu.course.lesson import Step
from lifeedu.course.scenes.base import AnyScene
from lifeedu.course.tasks.base import Answer, Feedback
from lifeedu.course.tasks.questions import Choose
from lifeedu.course.world import World
from lifeedu.platform.background import in_background

_A_MOMENT = 0.02  # Seconds. Most answers are judged within it, and so need no waiting on screen.


class Attempt:
    """It is open, then waits while an answer is judged and played out, and is then revealed or open again.

    `on_verdict` hears each answer that has been judged.
    """

    def __init__(self, step: Step, on_verdict: Callable[[Answer, Feedback], object] | None = None) -> None:
        self.step, self.task, self.world = step, step.task, step.scene.world
        self.answer: Any = self.task.blank(self.world) if self.task else Answer()
        self.own_answer: Any = self.answer  # As it was when another was shown.
        self.feedback: Feedback | None = None
        self.hint = ""
        self.nudge = ""  # Why the answer could not be checked.
        self.not_yet = ""  # What the stage needs the pupil to do, before any answer is checked.
        self.revealed = False
        self.was_shown = False  # By "Show me", or by a presenter.
        self.has_missed = False
        self.is_being_played = False  # The answer is out, and the run that explains it is not over.
        self.hands: list[str] = []  # The option that each raised hand is for.
        self.on_change: Callable[[Answer], object] = lambda answer: None
        self.on_hint: Callable[[int], object] = lambda number: None
        self._on_verdict = on_verdict
        self._judging: Future[Feedback] | None = None
        self._is_new_answer = False
        self._is_unsettled = False
        self.hint_number = 0  # Of the last that was given, counting from 1.

    def as_it_is_now(self, scene: AnyScene) -> AnyScene:
        """With the step's `[then]`, once the answer is out."""
        return scene.after(self.step.then) if self.revealed else scene

    @property
    def built(self) -> World:
        """The board as the pupil has made it."""
        return self.task.built(self.answer, self.world) if self.task else self.world

    @property
    def is_prediction(self) -> bool:
        return self.task is not None and self.task.is_prediction

    @property
    def is_waiting(self) -> bool:
        return self._judging is not None or (self.was_shown and not self.revealed)

    @property
    def is_open(self) -> bool:
        """Whether the answer can be changed. A guess cannot be taken back, but a try at a check can."""
        if self.task is None or self.revealed or self.was_shown:
            return False
        return not (self.is_prediction and self.is_waiting)

    def change(self, answer: Answer, is_settled: bool = True) -> None:
        """While an answer is being typed, `on_change` waits for `settle`."""
        if self.is_open and answer != self.answer:
            self.put_away()
            self.answer = answer
            self.feedback = None
            self.nudge = ""
            self._is_unsettled = True
            if is_settled:
                self.settle()

    def settle(self) -> None:
        if self._is_unsettled:
            self._is_unsettled = False
            self.on_change(self.answer)

    def submit(self) -> bool:
        """Start judging. False if this is no answer yet."""
        if self.task is None or not self.is_open or self.is_waiting:
            return False
        self.feedback = None
        self.nudge = self.not_yet or self.task.objection(self.answer, self.world)
        if self.nudge:
            return False
        self.hint = ""
        self._judge(is_new=True)
        return True

    def resume(self, stored: dict[str, Any]) -> None:
        """Take up where the pupil left off, with the answer that they last had checked."""
        if self.take_up(stored):
            self._judge(is_new=False)

    def take_up(self, stored: dict[str, Any]) -> bool:
        """False if it is no answer to this step, as when its file has been edited by hand."""
        if self.task:
            with suppress(LifeError):
                self.answer = self.task.read_answer(stored, self.world)
                return True
        return False

    def show(self) -> None:
        """Give up answering. A solution that is to be played out goes on the board now."""
        self.put_away()
        self.settle()
        self.own_answer = self.answer
        self.was_shown = True
        self.feedback = None
        self.hint = self.nudge = ""
        if self.task and self.task.is_played_out:
            self.answer = self.task.solution(self.world)
        elif self.task:  # While the board runs, a wrong answer would pass for the one that is being shown.
            self.answer = self.task.blank(self.world)

    def conclude(self) -> bool:
        """End the waiting, if the judgement is in. True if it did."""
        if self._judging is not None:
            if not self._judging.done():
                return False
            judging, self._judging = self._judging, None
            self.feedback = feedback = judging.result()
            self._report(feedback)
            self.has_missed |= not feedback.right
            self.revealed = self.is_prediction or (feedback.right and feedback.score is None)
        elif self.is_waiting:
            self.answer = self.task.solution(self.world) if self.task else self.answer
            self.revealed = True
        else:
            return False
        return True

    def put_away(self) -> None:
        """Drop the verdict that is being waited for. The try still counts, whether it is seen or not."""
        judging, self._judging = self._judging, None
        if judging is not None and judging.done():
            self._report(judging.result())

    def reopen(self) -> None:
        """For an answer that is neither right nor wrong."""
        self.revealed = self.was_shown = False
        self.feedback = None

    def give_hint(self) -> None:
        if self.task and self.task.hints:
            self.hint_number = self.hint_number % len(self.task.hints) + 1
            self.hint = self.task.hints[self.hint_number - 1]
            self.nudge = ""
            self.on_hint(self.hint_number)

    def count_hand(self, key: str) -> None:
        if isinstance(self.task, Choose) and self.is_open:
            self.hands += [id for id, own_key in self.task.hand_keys.items() if own_key == key]

    def _judge(self, is_new: bool) -> None:
        if self.task:
            self._is_new_answer = is_new
            self._judging = in_background(partial(self.task.verdict, self.answer, self.world))
            wait([self._judging], _A_MOMENT)

    def _report(self, feedback: Feedback) -> None:
        if self._on_verdict and self._is_new_answer:
            self._on_verdict(self.answer, feedback)
