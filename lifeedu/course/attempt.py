"""A pupil, or a class, at work on one step."""

from collections.abc import Callable
from contextlib import suppress

from lifeedu.core.errors import LifeError
from lifeedu.course.lesson import Step
from lifeedu.course.scene import Scene
from lifeedu.course.tasks import Answer, Feedback
from lifeedu.course.world import World


class Attempt:
    """`on_try` hears each answer that is checked, and whether it was right."""

    def __init__(
        self, step: Step, on_try: Callable[[Answer, bool], object] = lambda answer, right: None
    ) -> None:
        self.step, self.task, self.world = step, step.task, step.scene.world
        self._on_try, self._dressed = on_try, step.scene.dressed(step.settings.then)
        self.answer = self.task.blank(self.world) if self.task else Answer()
        self.feedback: Feedback | None = None
        self.hint = ""
        self.revealed = False  # By a right answer, by "Show me", or by the end of the run.
        self._hints_given = 0

    @property
    def scene(self) -> Scene:
        return self._dressed if self.revealed else self.step.scene

    @property
    def built(self) -> World:
        """The board as the pupil has made it."""
        return self.task.built(self.answer, self.world) if self.task else self.world

    @property
    def is_open(self) -> bool:
        return self.task is not None and not self.revealed

    def change(self, answer: Answer) -> None:
        if self.is_open and answer != self.answer:
            self.answer, self.feedback = answer, None

    def resume(self, answer: Answer, checked: bool) -> None:
        """Take up where the pupil left off."""
        with suppress(LifeError):  # The lesson has been edited, and the answer no longer suits it.
            if self.task and all(self.world.box.has(*cell) for cell in answer.cells):
                feedback = self.task.judge(answer, self.world) if checked else None
                self.answer, self.feedback, self.revealed = (
                    answer,
                    feedback,
                    bool(feedback and feedback.right),
                )

    def check(self) -> None:
        if self.task and self.is_open:
            self.feedback, self.hint = self.task.judge(self.answer, self.world), ""
            self.revealed = self.feedback.right
            self._on_try(self.answer, self.revealed)

    def give_hint(self) -> None:
        if self.task and self.task.hints:
            self.hint, self.feedback = self.task.hints[self._hints_given % len(self.task.hints)], None
            self._hints_given += 1

    def reveal(self) -> None:
        if self.task and self.is_open:
            self.answer, self.feedback, self.hint = self.task.model(self.world), None, ""
        self.revealed = True
