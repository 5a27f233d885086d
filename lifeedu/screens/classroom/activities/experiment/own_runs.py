"""A pupil's page in an experiment together: choose a value, watch the run, and see its dot."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from lifeedu.core.work import Work
from lifeedu.labs.experiments.chart import Dot
from lifeedu.labs.experiments.measures import SETTLES
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for
from lifeedu.school.classroom.activities.inquiry import MOST_RUNS, Inquiry, Pick, inquiry_in
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.job import Job
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.map.small_board import SmallBoard
from lifeedu.screens.panels.chart import draw_chart
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING
from lifeedu.ui.widgets import button, panel, slider, write

if TYPE_CHECKING:
    from lifeedu.school.classroom.pupil.membership import Membership

_GENERATIONS_A_SECOND = 30
_LONGEST_SHOW = 5  # Seconds.
_SIDE_SHARE = 0.48
_UPRIGHT_BOARD_SHARE = 0.42
_ROOM_FOR_A_CHART = 220


class OwnRuns(Screen):
    """The page on which a pupil does their runs. Each is sent once they have seen how it ends."""

    def __init__(self, shell: Shell, membership: Membership) -> None:
        self._shell = shell
        self._membership = membership
        self._inquiry = inquiry_in(membership.agenda)
        self._topic = membership.agenda.activity.id if membership.agenda.activity else ""
        self._seat = membership.seated.seat if membership.seated else ""
        self._percents = self._inquiry.percents if self._inquiry else range(1)
        self.percent = random.choice(
            self._percents
        )  # So that even a class that never slides covers the axis.
        self.dots: list[Dot] = []
        self._board: SmallBoard | None = None
        self._under_way: tuple[Pick, Dot] | None = None
        self._job = Job("", self._recall())

    @property
    def is_busy(self) -> bool:
        return self._job.running or self._under_way is not None

    def commands(self) -> Commands:
        can_run = not self.is_busy and len(self._picks) < MOST_RUNS
        return {actions.CHECK: self._run if can_run else None}

    def tick(self, seconds: float) -> bool:
        has_changed = self._job.tick(seconds)
        if self._under_way and self._board:
            has_changed |= self._board.tick(seconds)
            if self._board.generation == self._board.run:
                pick, dot = self._under_way
                self._under_way = None
                self._membership.contribute(self._topic, pick)
                self.dots.append(dot)
                return True
        return has_changed

    def draw(self, ui: Ui, area: Area) -> None:
        if (inquiry := self._inquiry) is None:
            ui.canvas.text("Look at the projector.", area, SUBHEADING, ui.theme.text, "centre")
            return
        space = Space(area, gap=12)
        if ui.is_upright:
            board = space.top(area.height * _UPRIGHT_BOARD_SHARE)
        else:
            board = space.left(area.width * (1 - _SIDE_SHARE))
        if self._board:
            self._board.draw(ui, board, self._shell.look)
        else:
            ui.canvas.text("Your run will be here.", panel(ui, board).rest, CONTROL, ui.theme.muted, "centre")
        side = panel(ui, space.rest, padding=16 if ui.is_handheld else 24)
        write(ui, side, inquiry.question, SUBHEADING)
        self._draw_controls(ui, side, inquiry)
        chart = inquiry.chart(self.dots, has_mean=False)
        words = "Choose a value, and press Run."
        if len(self._picks) >= MOST_RUNS:
            words = f"You have done all {MOST_RUNS} runs. Look at the projector."
        elif self.is_busy:
            words = "Running…"
        elif self.dots:
            words = f"{inquiry.in_words(self.dots[-1])} Your dot is on the projector."
        write(ui, side, words, CONTROL)
        ui.announce(words)
        if side.rest.height > _ROOM_FOR_A_CHART:
            draw_chart(ui, side.rest, chart, [self.dots], is_brief=True)

    def close(self) -> None:
        self._job.cancel()
        self._show(None)

    @property
    def _picks(self) -> list[Pick]:
        return self._membership.contributions(self._topic, Pick)

    def _draw_controls(self, ui: Ui, side: Space, inquiry: Inquiry) -> None:
        percents = self._percents
        steps = len(percents) - 1
        label = f"{inquiry.varied}: {self.percent}%"
        ui.canvas.text(label, side.top(CONTROL.line, gap=4), CONTROL.bold, ui.theme.accent, may_cut=True)
        row = Space(side.top(ROW), gap=16)
        run = self.commands()[actions.CHECK]
        button(ui, row.right(150), "Run", run, icon="play", kind="primary", id="inquiry/run")

        def slide(share: float) -> None:
            self.percent = percents[round(share * steps)]

        slider(ui, row.rest, "inquiry/value", percents.index(self.percent) / steps, slide, steps, label=label)

    def _run(self) -> None:
        if self._inquiry:
            pick = Pick(number=len(self._picks), percent=self.percent)
            self._job = Job("", self._prepare(self._inquiry, pick))

    def _recall(self) -> Work[None]:
        """Work out the pupil's earlier dots again, after a reload."""
        yield from self._shell.engines.getting_ready(engine_for(Role.FAST_CPU))
        for pick in self._picks:
            if self._inquiry and pick.percent in self._percents:
                results = yield from self._inquiry.carry_out(self._topic, self._seat, pick)
                self.dots.append(self._inquiry.dot_of(results))

    def _prepare(self, inquiry: Inquiry, pick: Pick) -> Work[None]:
        results = yield from inquiry.carry_out(self._topic, self._seat, pick, is_watched=True)
        [(run, readings)] = results.finished_runs
        length = max(int(readings.get(SETTLES, run.setup.generations)), 1)
        seconds = min(length / _GENERATIONS_A_SECOND, _LONGEST_SHOW)
        self._show(SmallBoard(run.setup.pattern(run.seed), length, seconds, is_whole=True))
        self._under_way = pick, inquiry.dot_of(results)

    def _show(self, board: SmallBoard | None) -> None:
        if self._board:
            self._board.close()
        self._board = board
