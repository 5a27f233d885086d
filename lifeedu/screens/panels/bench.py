"""An experiment at work: its chart, on which one sketches a guess, and then points at the runs."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lifeedu.core.work import Work
from lifeedu.labs.experiments.chart import MOST_CURVES, Chart, Dot, chart_of, columns_of, dots_of, warning_for
from lifeedu.labs.experiments.plan import Plan
from lifeedu.labs.experiments.running import Results
from lifeedu.labs.experiments.saved import Guess, Notebook, Question
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import AUTO, engine_for
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.chart import (
    GUESS,
    MOST_DOTS,
    chart_in_words,
    curve_colour,
    draw_chart,
)
from lifeedu.screens.panels.survey import Survey, SurveyingStage
from lifeedu.storage.autosave import Autosave
from lifeedu.storage.journal import Journal
from lifeedu.ui.area import Area, Point
from lifeedu.ui.events import Control, Key
from lifeedu.ui.frame import Ui
from lifeedu.ui.notices import label_beside
from lifeedu.ui.plot import Plot
from lifeedu.ui.theme import CONTROL, SMALL
from lifeedu.ui.widgets import panel

_NIB_MOVES = {"left": (-0.05, 0), "right": (0.05, 0), "up": (0, 0.05), "down": (0, -0.05)}
_SKETCH_STEPS = 60
_FAINT = 110  # An opacity, out of 255.
_REACH = 16  # Round the axes, for the dots that lie on them.
_SPEED = 30  # Generations a second, for a run that is opened.
_SECONDS_A_CHART = 0.1  # While the results come in.
_RUNS_A_SECOND_UNSAVED = 2000  # Saving many runs takes a while, so it is done less often.


class ExperimentBench(SurveyingStage):
    """A stage that runs an experiment and charts its results.

    Before a run, the user can sketch a guess on the chart. Afterwards each run is a dot that opens in
    Explore. A question is what varies and what is measured. Results that answer the present question share
    the chart, and the others are hidden until their question is asked again. Those that the chart has no
    room for are kept too, and come back as later ones are removed.
    """

    run_label = "Run"

    def __init__(
        self, shell: Shell, plan: Plan, measure: str, notebook: Notebook | None, can_choose: bool = True
    ) -> None:
        """Make a bench that saves results and guesses in `notebook`. Given None, it does not save them."""
        self._shell = shell
        self._can_choose = can_choose
        self.survey = self._survey = Survey(self._gather)
        self._notebook = notebook or Notebook(Journal(), "")
        self._results = self._notebook.results()
        self._guesses: dict[Question, Guess] = {}
        self._pointed: tuple[int, Dot] | None = None  # With its curve's number.
        self._pen: tuple[float, float] | None = None
        self._nib: Point = 0, 0  # Where the arrow keys have the pen, as shares of the chart.
        self._pressed_at: Point | None = None
        self.others_guesses: Sequence[Sequence[Point]] = ()  # A class's sketches, to draw faintly.
        self._stale_for = 0.0
        self._autosave = Autosave(
            lambda: self._gathering is not None, self._save, self._seconds_between_saves
        )
        self._gathering: Results | None = None
        self.ask(plan, measure)

    def catch_up(self) -> None:
        """Show the experiments and guesses that another window has made."""
        if not (self.running or self._pen):
            self._results = self._notebook.results()
            self._guesses.clear()
            self._chart_afresh()

    def autosaves(self) -> list[Autosave]:
        return [self._autosave]

    def _seconds_between_saves(self) -> float:
        return 1 + (len(self._gathering.readings) if self._gathering else 0) / _RUNS_A_SECOND_UNSAVED

    def _save(self) -> None:
        """Save the runs that have finished so far."""
        if self._gathering:
            self._notebook.save(self._gathering)

    def put_results_aside(self) -> None:
        self._results = []
        self._chart_afresh()

    def ask(self, plan: Plan, measure: str) -> None:
        """Set the plan for the next run, and the measure that the chart shows."""
        self.plan = plan
        self.measure = measure
        self._chart_afresh()

    @property
    def shown(self) -> list[Results]:
        """The latest results that answer the present question, up to as many as the chart holds."""
        return self._answers[-MOST_CURVES:]

    @property
    def _answers(self) -> list[Results]:
        plan = self.plan
        kind = plan.setup.variables[plan.varied]
        return [
            results
            for results in self._results
            if results.plan.setup.variables[results.plan.varied] == kind
            and self.measure in results.plan.measures
        ]

    def run(self) -> None:
        self.plan.check()
        super().run()

    def tick(self, seconds: float) -> bool:
        if not self._survey.tick(seconds):
            return False
        self._stale_for += seconds
        if self._stale_for > _SECONDS_A_CHART or not self.running:
            self._chart_afresh()
        return True

    def draw(self, ui: Ui, area: Area) -> None:
        space = panel(ui, area, padding=20)
        is_brief = not self._can_choose and (self._shell.projector.on or self.running or not any(self.dots))
        footer = area if is_brief else space.bottom(SMALL.line, gap=4)
        if any(self.dots) and not (self.running or is_brief):
            words = "Point at a dot to read it. Click it to watch that run."
            if (hidden := len(self._answers) - MOST_CURVES) > 0:
                words = f"Kept, but not shown: {hidden:,} earlier. Remove a line to go back."
            ui.canvas.text(words, footer, SMALL, ui.theme.muted, "centre", may_cut=True)
        plot = draw_chart(ui, space.rest, self.chart, self.dots, self._remove, is_brief)
        self._draw_others(ui, plot)
        if self.running or any(self.dots):
            ui.announce("Running…" if self.running else chart_in_words(self.chart))
        if any(self.dots):
            self._point_at_runs(ui, plot)
        else:
            self._sketch(ui, plot)

    def arrangement(self) -> Arrangement | None:
        """Return the starting board of the run that is pointed at, or None if there is no such run."""
        if self._pointed is None:
            return None
        run = self._pointed[1].run
        return Arrangement(run.setup.pattern(run.seed), run.setup.topology.box, _SPEED)

    def cancel(self) -> None:
        self._survey.cancel()
        self._chart_afresh()

    def close(self) -> None:
        self._survey.cancel()

    @property
    def _question(self) -> Question:
        return self.plan.setup.variables[self.plan.varied], self.measure

    @property
    def _guess(self) -> Guess:
        if self._question not in self._guesses:
            self._guesses[self._question] = self._notebook.guess(self._question)
        return self._guesses[self._question]

    def _gather(self) -> Work[None]:
        """Carry out the plan's runs and save them. No run that is still kept is made again."""
        yield from self._shell.engines.getting_ready(engine_for(Role.FAST_CPU))
        saved = self._notebook.results()
        earlier = saved if self._can_choose else []
        self._notebook.remove([results for results in saved if results not in earlier])
        self._gathering = Results(self.plan.apart_from([each.plan for each in earlier]))
        self._results = [*earlier, self._gathering]
        try:
            yield from self._gathering.gather(AUTO)
        finally:
            self._save()
            self._gathering = None
            self._chart_afresh()

    def _chart_afresh(self) -> None:
        shown = [results for results in self.shown if results.readings]
        self.dots: list[list[Dot]] = dots_of(shown, self.measure)
        plans = [results.plan for results in shown] or [self.plan]
        across = chart_of(plans, self.measure, []).across
        guess = [(x, y) for x, y in sorted(self._guess.items()) if across.low <= x <= across.high]
        warning = "" if self._gathering else warning_for(shown, self.measure)
        self.chart: Chart = chart_of(plans, self.measure, self.dots, guess, warning)
        if (share := self._survey.share_shown) < 1:
            self._hold_back(share)
        self._pointed = None
        self._stale_for = 0

    def _hold_back(self, share: float) -> None:
        """Chart only a share of the runs, from left to right, on axes that have room for them all."""
        plan = self.plan
        self.dots = [
            [dot for dot in own if dot.run.column * plan.repeats + dot.run.repeat <= share * plan.size]
            for own in self.dots
        ]
        pairs = zip(self.chart.curves, self.dots, strict=True)
        curves = tuple(curve._replace(columns=columns_of(own)) for curve, own in pairs)
        self.chart = self.chart._replace(curves=curves)

    def _remove(self, number: int) -> None:
        if number == GUESS:
            self._guess.clear()
            self._lift_pen()
        else:
            self._survey.cancel()
            unwanted = [results for results in self.shown if results.readings][number]
            self._results.remove(unwanted)
            self._notebook.remove([unwanted])
        self._chart_afresh()

    # Before there are results.

    def _sketch(self, ui: Ui, plot: Plot) -> None:
        def press(at: Point, _button: int) -> None:
            self._pen = None
            self._draw_to(plot, at)

        area = plot.area.inset(-_REACH)
        state = ui.add(
            Control(
                "sketch",
                area,
                label="Your guess. The arrows move the pen, and it draws as it goes sideways",
                on_key=lambda key: self._move_nib(plot, key),
                on_press=press,
                on_drag=lambda at: self._draw_to(plot, at),
                on_release=self._lift_pen,
            )
        )
        if state.focused:
            across, up = self.chart.across, self.chart.up
            x, y = across.low + self._nib[0] * (across.high - across.low), self._nib[1] * up.high
            ui.canvas.dot(plot.at(x, y), 9, ui.theme.text, stroke=3)
            ui.announce(f"{up.words(y)} at {across.words(x)}")
        if not (self._guess or self.others_guesses or self.running or self.dots):
            words = "Drag here to sketch your guess"
            place = plot.area.middle(height=3 * CONTROL.line).inset(_REACH, 0)
            ui.canvas.paragraph(words, place, CONTROL, ui.theme.accent, "centre")

    def _draw_others(self, ui: Ui, plot: Plot) -> None:
        colour = *curve_colour(ui, GUESS)[:3], _FAINT
        curves = ([plot.at(x, y) for x, y in curve] for curve in self.others_guesses)
        if strokes := [(start, end, colour) for curve in curves for start, end in pairwise(curve)]:
            with ui.canvas.clipped(plot.area):
                ui.canvas.lines(strokes, 3)

    def _move_nib(self, plot: Plot, key: Key) -> bool:
        """Sketch with the arrow keys. Up and down move the pen, and left and right draw with it."""
        if key.chord not in _NIB_MOVES:
            return False
        area, before = plot.area, self._nib
        across, up = np.clip(np.add(before, _NIB_MOVES[key.chord]), 0, 1).tolist()
        self._nib = across, up
        if across != before[0]:
            for share in (before[0], across):
                self._draw_to(plot, (area.x + share * area.width, area.bottom - up * area.height))
            self._lift_pen()
        return True

    def _lift_pen(self) -> None:
        self._pen = None
        self._notebook.save_guess(self._question, self._guess)

    def _draw_to(self, plot: Plot, at: Point) -> None:
        """Extend the sketched guess from the pen's last place to `at`.

        A guess holds a height at each of some evenly spaced places. A stroke sets those that it passes.
        """
        area = plot.area
        across = self.chart.across
        step = round(np.clip((at[0] - area.x) / area.width, 0, 1) * _SKETCH_STEPS)
        height = float(np.clip((area.bottom - at[1]) / area.height, 0, 1)) * self.chart.up.high
        steps, heights = zip(*sorted([self._pen or (step, height), (step, height)]), strict=True)
        self._pen = step, height
        places = np.linspace(across.low, across.high, _SKETCH_STEPS + 1).tolist()
        for x in self._guess.keys() - set(places):  # They were sketched on another range.
            del self._guess[x]
        for passed in range(int(steps[0]), int(steps[1]) + 1):
            self._guess[places[passed]] = float(np.interp(passed, steps, heights))
        self._chart_afresh()

    # Afterwards.

    def _point_at_runs(self, ui: Ui, plot: Plot) -> None:
        dots = [
            (number, dot)
            for number, own in enumerate(self.dots)
            for dot in own[: MOST_DOTS // len(self.dots)]
        ]

        def point(at: Point) -> None:
            """Pick the column of dots nearest to `at`, and then the nearest dot in that column."""
            self._pointed = min(dots, key=lambda each: _offsets(plot.at(each[1].x, each[1].y), at))

        def press(at: Point, _button: int) -> None:
            before = self._pointed
            point(at)
            is_first_tap = ui.is_touched and self._pointed != before  # A first tap only reads the dot.
            self._pressed_at = None if is_first_tap else at

        def drag(at: Point) -> None:
            if self._pressed_at and math.dist(at, self._pressed_at) > _REACH:  # A drag is not a click.
                self._pressed_at = None

        def release() -> None:
            if self._pressed_at:
                self._open_pointed()

        control = Control(
            "runs",
            plot.area.inset(-_REACH),
            label="The runs",
            lingers=True,
            on_press=press,
            on_drag=drag,
            on_release=release,
            on_key=lambda key: self._key(key, dots),
        )
        state = ui.add(control)
        if state.hovered and ui.pointer:
            point(ui.pointer)
        elif not state.focused:
            self._pointed = None
        if self._pointed or state.focused:
            self._pointed = self._pointed or dots[0]
            self._describe(ui, plot, *self._pointed)

    def _key(self, key: Key, dots: Sequence[tuple[int, Dot]]) -> bool:
        move = {"left": -1, "right": 1}.get(key.chord)
        if move and self._pointed:
            self._pointed = dots[(dots.index(self._pointed) + move) % len(dots)]
        elif key.chord == "return":
            self._open_pointed()
        return key.chord in ("left", "right", "return")

    def _open_pointed(self) -> None:
        if start := self.arrangement():
            self.open_in_explore(start, True)

    def _describe(self, ui: Ui, plot: Plot, number: int, dot: Dot) -> None:
        chart = self.chart
        (x, y) = plot.at(dot.x, dot.y)
        mean = next(column.mean for column in chart.curves[number].columns if column.x == dot.x)
        ui.canvas.dot((x, y), 7, curve_colour(ui, number))
        ui.canvas.dot((x, y), 11, ui.theme.text, stroke=3)
        words = f"At {chart.across.words(dot.x)}: mean {chart.up.words(mean)}"
        if chart.has_spread:
            words += f", this run {chart.up.words(dot.y)}"
        if ui.focus == "runs":
            ui.announce(words)
        label_beside(ui, words, Area(x, y, 0, 0).inset(-_REACH), plot.area, SMALL)


def _offsets(first: Point, second: Point) -> tuple[float, float]:
    return math.floor(abs(first[0] - second[0])), abs(first[1] - second[1])
