"""An experiment in a lesson. A guess starts it. Otherwise the pupil does, and may choose the range."""

from lifeedu.labs.experiments.plan import Plan
from lifeedu.labs.experiments.saved import Notebook
from lifeedu.school.scenes.experiment import ExperimentScene
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.bench import ExperimentBench
from lifeedu.screens.panels.range_fields import RangeFields
from lifeedu.screens.panels.specimen import Specimen, board_and_chart
from lifeedu.screens.panels.survey import WATCHING_SECONDS
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW

_ROOM_FOR_ONE_ROW = 760
_BESIDE_A_SKETCH, _BESIDE_A_CHART = 0.56, 0.5  # The board's share of the stage.
_FEWEST_FOR_A_CURVE = 3  # Values.
_NEAR_ENOUGH = 5  # Times the close-up’s step.


def _step_of(plan: Plan) -> float:
    first, second, *_ = (*plan.values, *plan.values)
    return round(second - first, 9) if isinstance(first, float) and isinstance(second, float) else 0


class LessonBench(ExperimentBench):
    """The stage of an experiment: first its world, then some runs beside the chart, and last the chart."""

    is_quick_to_replay = True

    def __init__(self, scene: ExperimentScene, task_view: AnyView) -> None:
        plan = scene.world.plan
        self._attempt = task_view.attempt
        self._task_view = task_view
        assert plan
        scribe = self._attempt.scribe
        notebook = None
        if scribe and not (self._attempt.step.practice or task_view.shell.projector.on):
            notebook = Notebook(scribe.journal, "/".join(scribe.subject[1:]))
        super().__init__(task_view.shell, plan, scene.world.measure, notebook, can_choose=False)
        self.survey.least_seconds = WATCHING_SECONDS
        self.specimen = Specimen(task_view.shell)
        if self._attempt.is_prediction and not (self._attempt.revealed or self._attempt.is_waiting):
            self.put_results_aside()  # They would give the guess away.
        elif self.shown:
            self.ask(self.shown[-1].plan, self.measure)
        self._first_plan = plan
        self._close_plan = scene.close_plan
        self._has_concluded = False
        self._range = RangeFields(self.plan, lambda: None) if "range" in scene.controls else None
        self._is_read_off = self._attempt.task is not None and not self._attempt.is_prediction
        if self._is_read_off:
            self._attempt.require(self._what_is_lacking)
            self._follow_attempt()

    def commands(self) -> Commands:
        return {} if self.is_locked else {actions.RUN: self.cancel if self.running else self._start}

    @property
    def shape(self) -> float:
        if any(self.dots):
            return 1.4
        return 1.9 if self._has_sketch else 1

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        if self._pen is None and self.chart.guess != self._attempt.sketch:
            self._attempt.note_sketch(self.chart.guess)
        if self._is_read_off:
            self._follow_attempt()
        if self.running:
            self.specimen.play(self.plan, self.survey.share_shown)
        elif any(self.dots):
            self.specimen.close()
        return self.specimen.tick(seconds) | changed

    def draw(self, ui: Ui, area: Area) -> None:
        self.others_guesses = self._task_view.sketches
        space = Space(area)
        if self._has_controls:
            bar = Space(space.bottom(ROW))
            if self._range:
                is_wide = area.width > _ROOM_FOR_ONE_ROW
                self._range.draw(ui, bar.right(area.width * 0.66, gap=16) if is_wide else space.bottom(ROW))
            self.survey.draw_start(ui, bar, self.commands()[actions.RUN])
        if not self.running:
            if any(self.dots):
                super().draw(ui, space.rest)
                return
            self.specimen.pose(self.plan)
        board = space.rest
        if self.running or self._has_sketch:
            board, chart = board_and_chart(board, _BESIDE_A_CHART if self.running else _BESIDE_A_SKETCH)
            super().draw(ui, chart)
        self.specimen.draw(ui, board)

    def run(self) -> None:
        """Start the runs. To show an answer, they cover the range in which it can be read."""
        if self._is_read_off and not self._attempt.is_open:
            self.ask(self._close_plan or self._first_plan, self.measure)
            self._range = self._range and RangeFields(self.plan, lambda: None)
        super().run()

    def close(self) -> None:
        super().close()
        self.specimen.close()

    @property
    def _has_controls(self) -> bool:
        """Whether Start is shown. On a projector, the lesson's own button runs a guess."""
        is_a_projected_guess = self._shell.projector.on and self._attempt.is_prediction and not self._range
        return not (self.is_locked or self._attempt.is_waiting or is_a_projected_guess)

    @property
    def _has_sketch(self) -> bool:
        """Whether the step asks for a guess at a curve, so that the empty chart is there to be drawn on."""
        return self._attempt.is_prediction and len(self.plan.values) >= _FEWEST_FOR_A_CURVE

    def _follow_attempt(self) -> None:
        """Offer a run only while no chart shows the answer, so that the chart that it was read from stays.

        A step that was answered on an earlier visit gets its chart at once.
        """
        is_lacking = bool(self._what_is_lacking())
        self._attempt.review_lack()
        self.run_label = "Run" if is_lacking and not self._attempt.revealed else ""
        if self._attempt.revealed and not self._has_concluded:
            self._has_concluded = True
            if is_lacking:
                self.run()
                self.hurry()

    def _what_is_lacking(self) -> str:
        if not any(self.dots):
            return "Press Start first, and read the answer from the chart."
        if self._close_plan and _step_of(self.shown[-1].plan) > _NEAR_ENOUGH * _step_of(self._close_plan):
            return "The dots are too far apart. Type a closer From and To, and a smaller Step. Press Start."
        return ""

    def _start(self) -> None:
        if self._range:
            self.ask(self._range.applied_to(self._first_plan), self.measure)
        if any(self.dots):
            self.survey.least_seconds = WATCHING_SECONDS / 2  # They have seen what a run is.
        super().run()
