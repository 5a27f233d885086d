"""An experiment in a lesson. A guess starts it. Otherwise the pupil does, and may choose the range."""

from lifeedu.labs.experiments.plan import Plan
from lifeedu.labs.experiments.saved import Notebook
from lifeedu.school.scenes.experiment import ExperimentScene
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.bench import ExperimentBench
from lifeedu.screens.panels.range_fields import RangeFields
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW

_ROOM_FOR_ONE_ROW = 760
_NEAR_ENOUGH = 5  # Times the close-up’s step.


def _step_of(plan: Plan) -> float:
    first, second, *_ = (*plan.values, *plan.values)
    return round(second - first, 9) if isinstance(first, float) and isinstance(second, float) else 0


class LessonBench(ExperimentBench):
    is_quick_to_replay = True

    def __init__(self, scene: ExperimentScene, task_view: AnyView) -> None:
        plan = scene.world.plan
        self._attempt = task_view.attempt
        assert plan
        scribe = self._attempt.scribe
        notebook = None
        if scribe and not (self._attempt.step.practice or task_view.shell.projector.on):
            notebook = Notebook(scribe.journal, "/".join(scribe.subject[1:]))
        super().__init__(task_view.shell, plan, scene.world.measure, notebook, can_choose=False)
        if self._attempt.is_prediction and not (self._attempt.revealed or self._attempt.is_waiting):
            self.put_results_aside()  # They would give the guess away.
        elif self.shown:
            self.ask(self.shown[-1].plan, self.measure)
        self._first_plan = plan
        self._close_plan = scene.close_plan
        self._has_concluded = False
        self._range = RangeFields(self.plan, lambda: None) if "range" in scene.controls else None
        if self._attempt.task and not self._attempt.is_prediction:
            self.run_label = ""  # The chart that the answer was read from stays.
            self._attempt.require(self._what_is_lacking)
            self._follow_attempt()

    def commands(self) -> Commands:
        return {} if self.is_locked else {actions.RUN: self.survey.cancel if self.running else self._start}

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        if not self.run_label:
            self._follow_attempt()
        return changed

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        bar = Space(space.bottom(ROW))
        if self._range and not self.is_locked:
            is_wide = area.width > _ROOM_FOR_ONE_ROW
            self._range.draw(ui, bar.right(area.width * 0.66, gap=16) if is_wide else space.bottom(ROW))
        if not self.is_locked:
            self.survey.draw_start(ui, bar, self.commands()[actions.RUN])
        else:
            self.survey.draw_progress(ui, bar)
        super().draw(ui, space.rest)

    def _follow_attempt(self) -> None:
        """Once the answer is out, run the experiment if there is no chart yet that shows that answer."""
        if self._attempt.revealed and not self._has_concluded:
            self._has_concluded = True
            if self._what_is_lacking():
                self.ask(self._close_plan or self._first_plan, self.measure)
                self._range = self._range and RangeFields(self.plan, lambda: None)
                self.run()

    def _what_is_lacking(self) -> str:
        if not any(self.dots):
            return "Press Start first, and read the answer from the chart."
        if self._close_plan and _step_of(self.shown[-1].plan) > _NEAR_ENOUGH * _step_of(self._close_plan):
            return "Those steps are too coarse to tell. Narrow the range, take a smaller Step, and Start."
        return ""

    def _start(self) -> None:
        if self._range:
            self.ask(self._range.applied_to(self._first_plan), self.measure)
        self.run()
