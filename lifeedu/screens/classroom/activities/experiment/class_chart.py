"""The teacher's page for an experiment together: one chart, on which each pupil's runs land."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING

from lifeedu.core.words import counted
from lifeedu.labs.experiments.chart import Chart, Dot
from lifeedu.school.classroom.activities import inquiry
from lifeedu.school.classroom.activities.inquiry import EXPERIMENT, INQUIRIES, inquiry_in, steepest_band
from lifeedu.screens.classroom.activities.offers import Offers
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.panels.chart import curve_colour, draw_chart
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.plot import Plot
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING, TITLE
from lifeedu.ui.widgets import button, panel

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import PastActivity, Room

_LANDING = 0.8  # Seconds for which a new dot has a ring.
_RING = 36
_MOST_RINGS = 10
_WASH = 60
_LARGEST_DOT = 16  # Its radius.
_FEW, _MANY = 40, 150  # Dots shrink from the first number, and are the chart's own from the second.


class _Showing(IntEnum):
    DOTS = 0
    MEAN = 1
    THRESHOLD = 2


_LABELS = {_Showing.DOTS: "Draw the mean", _Showing.MEAN: "Find the jump", _Showing.THRESHOLD: "Finish"}


def _describe(past: PastActivity) -> tuple[str, str]:
    asked = INQUIRIES.get(str(past.activity.details.get("inquiry")))
    return "Last results", asked.question if asked else ""


class ClassChart(Screen):
    """The projected side of an experiment. Page Down adds the mean, then marks its jump, and then ends it."""

    def __init__(self, shell: Shell, room: Room) -> None:
        self._shell = shell
        self._room = room
        self._offers = Offers(room, EXPERIMENT, "Choose a question", self._start, self._bring_back)
        self._showing = _Showing.DOTS
        self._revision = -1
        self.dots: dict[tuple[str, int], Dot] = {}
        self._landing: dict[Dot, float] = {}  # With the seconds that each has left.

    def commands(self) -> Commands:
        if inquiry_in(self._room.agenda) is None:
            return self._offers.commands()
        return {actions.NEXT: self._go_on, actions.PREVIOUS: self._go_back}

    def tick(self, seconds: float) -> bool:
        was_landing = bool(self._landing)
        self._landing = {dot: left - seconds for dot, left in self._landing.items() if left > seconds}
        if self._revision != self._room.revision:
            self._revision = self._room.revision
            before, self.dots = self.dots, inquiry.dots_in(self._room)
            new = [dot for key, dot in self.dots.items() if key not in before]
            if self._shell.settings.motion and len(self._landing) + len(new) <= _MOST_RINGS:
                self._landing |= dict.fromkeys(new, _LANDING)
        return was_landing

    def draw(self, ui: Ui, area: Area) -> None:
        if (asked := inquiry_in(self._room.agenda)) is None:
            offers = [(each.question, f"Pupils choose: {each.varied.lower()}") for each in INQUIRIES.values()]
            self._offers.draw(ui, area, offers, _describe)
            return
        space = Space(area, gap=8)
        ui.canvas.text(asked.question, space.top(ROW), TITLE, ui.theme.text, "centre", may_cut=True)
        row = Space(space.bottom(ROW), gap=16)
        is_too_soon = self._is_too_soon
        label = "Back to the dots" if is_too_soon else _LABELS[self._showing]
        button(ui, row.right, label, self._go_on, kind="primary", id="inquiry/next")
        if is_too_soon:
            button(ui, row.right, "Finish", self._finish, id="inquiry/finish", fades=True)
        dots = list(self.dots.values())
        chart = asked.chart(dots, has_mean=self._showing >= _Showing.MEAN)
        plot = draw_chart(ui, panel(ui, space.rest, padding=20).rest, chart, [dots], is_brief=True)
        if len(dots) < _MANY:
            for dot in dots:
                plot.dot(
                    dot.x, dot.y, curve_colour(ui, 0), _LARGEST_DOT * (_FEW / max(len(dots), _FEW)) ** 0.5
                )
        for dot, left in self._landing.items():
            ui.canvas.dot(plot.at(dot.x, dot.y), _RING * left / _LANDING, curve_colour(ui, 0), stroke=4)
        pupils = counted(len({seat for seat, _ in self.dots}), "pupil")
        words, style = f"{counted(len(dots), 'run')}, by {pupils}", CONTROL
        if self._showing is _Showing.THRESHOLD:
            words, style = self._mark_the_jump(ui, plot, chart), SUBHEADING
        elif not dots:
            words = "On your device, choose a value and press Run."
        ui.canvas.text(words, row.rest, style, ui.theme.text, may_cut=True)
        ui.announce(words)

    @property
    def _is_too_soon(self) -> bool:
        """Whether the jump has been asked for, and there are too few dots to show it."""
        asked = inquiry_in(self._room.agenda)
        if asked is None or self._showing is not _Showing.THRESHOLD:
            return False
        return steepest_band(asked.chart(list(self.dots.values()), has_mean=True)) is None

    def _mark_the_jump(self, ui: Ui, plot: Plot, chart: Chart) -> str:
        if (band := steepest_band(chart)) is None:
            return "Too few values yet. Fill in the gaps."
        floor, ceiling = ([(x, y) for x in band] for y in (0, chart.up.high))
        plot.band(floor, ceiling, (*ui.theme.second[:3], _WASH))
        return f"The biggest jump is near {(band[0] + band[1]) / 2:.0%}."

    def _start(self, number: int) -> None:
        self._showing = _Showing.DOTS
        inquiry.start(self._room, list(INQUIRIES)[number])

    def _bring_back(self) -> None:
        self._room.tell(activity=self._room.past[EXPERIMENT].activity)

    def _finish(self) -> None:
        self._room.tell(activity=None)

    def _go_on(self) -> None:
        if self._is_too_soon:
            self._showing = _Showing.DOTS
        elif self._showing is _Showing.THRESHOLD:
            self._finish()
        else:
            self._showing = _Showing(self._showing + 1)

    def _go_back(self) -> None:
        self._showing = _Showing(max(self._showing - 1, 0))
