"""Answering on a circuit: with its switches, or by typing another."""

from contextlib import suppress

from lifeedu.core.errors import LifeError
from lifeedu.labs.circuits import designs
from lifeedu.school.tasks.logic import Expression, ExpressionAnswer, Switches, SwitchesAnswer
from lifeedu.screens.circuits.console import has_many_switches
from lifeedu.screens.learn.live.live_circuit import LiveCircuit
from lifeedu.screens.learn.views.base import TaskView
from lifeedu.screens.learn.views.typing import TypingView


class SwitchesView(TaskView[Switches, SwitchesAnswer]):
    def prepare(self) -> None:
        self._shown = self.task.blank(self.world)
        self.is_wide = has_many_switches(self.world.built_circuit())

    def follow(self, live: LiveCircuit) -> None:
        live.is_answered_by_switches = True
        machine = live.stage.machine
        if self.answer != self._shown:
            for name, value in self.answer.setting(self.world).items():
                machine.set(name, value)
        else:
            self.attempt.change(SwitchesAnswer.of(machine.setting))
        self._shown = self.answer


class ExpressionView(TypingView[Expression, ExpressionAnswer]):
    takes_focus = True
    shows_what_to_mend = True

    def prepare(self) -> None:
        super().prepare()
        self._shown: str | None = None

    def read(self, text: str) -> ExpressionAnswer:
        return ExpressionAnswer(text=text)

    def written(self, answer: ExpressionAnswer) -> str:
        return answer.text

    def follow(self, live: LiveCircuit) -> None:
        if self._shown is None:
            self._build(live, self.world.circuit)
        if self.answer.text != self._shown:
            self._shown = self.answer.text
            with suppress(LifeError):  # The reply names the mistake in the expression.
                self._build(live, self.answer.text)

    def _build(self, live: LiveCircuit, expression: str) -> None:
        live.replace(designs.build(expression, self.task.inputs), self.task.table)
