"""An inquiry is an experiment that a class does together. Each pupil picks values, and each run is a dot.

A pupil sends only the value that they picked. The run's seed comes from their seat, and the teacher's app
carries it out again. So nobody can send a result of their own, or hunt for a lucky one.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, NamedTuple
from zlib import crc32

from pydantic import Field

from lifeedu.core.work import Work, finish
from lifeedu.labs.experiments.chart import Chart, Curve, Dot, chart_of, columns_of, dots_of
from lifeedu.labs.experiments.measures import SETTLES
from lifeedu.labs.experiments.plan import Plan
from lifeedu.labs.experiments.running import Results
from lifeedu.life.engines.table import AUTO
from lifeedu.school.classroom.protocol.agenda import Activity, Agenda, Frozen
from lifeedu.school.course import syllabus

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import Room

EXPERIMENT = "experiment"
MOST_RUNS = 40  # For each pupil.
_BANDS = 16  # The mean is taken over this many bands of the axis.


class Pick(Frozen):
    """A pick is a pupil's choice for one run. Their runs are numbered from 0."""

    number: Annotated[int, Field(ge=0, lt=MOST_RUNS)]
    percent: int


class Inquiry(NamedTuple):
    """An inquiry is a question, and the step of the course whose experiment answers it."""

    question: str
    lesson: str
    step: str

    @property
    def plan(self) -> Plan:
        [step] = (step for step in syllabus.bundled_lesson(self.lesson).steps if step.id == self.step)
        assert step.scene.world.plan
        return step.scene.world.plan

    @property
    def measure(self) -> str:
        """The state, such as "burnt", whose share of all the cells is measured."""
        return self.plan.measured[0]

    @property
    def varied(self) -> str:
        return self.plan.setup.variables[self.plan.varied]

    @property
    def percents(self) -> range:
        """The values that a pupil may pick."""
        across = chart_of([self.plan], self.measure, []).across
        return range(round(100 * across.low), round(100 * across.high) + 1)

    def carry_out(self, activity: str, seat: str, pick: Pick, is_watched: bool = False) -> Work[Results]:
        """Do one pupil's run. One that is to be watched also finds out how long it lasts."""
        seed = crc32(f"{activity}/{seat}/{pick.number}".encode())
        measured = (self.measure, SETTLES) if is_watched else (self.measure,)
        results = Results(
            replace(self.plan, values=(pick.percent / 100,), repeats=1, seed=seed, measured=measured)
        )
        yield from results.gather(AUTO)
        return results

    def dot_of(self, results: Results) -> Dot:
        return dots_of([results], self.measure)[0][0]

    def chart(self, dots: Sequence[Dot], has_mean: bool) -> Chart:
        """Make a chart whose axes stay still while the dots arrive."""
        chart = chart_of([self.plan], self.measure, [])
        low, width = chart.across.low, (chart.across.high - chart.across.low) / _BANDS
        banded = [dot._replace(x=low + round((dot.x - low) / width) * width) for dot in dots]
        up = chart.up._replace(label=f"{self.measure.capitalize()}, out of all cells")
        return chart._replace(up=up, curves=(Curve("Mean", columns_of(banded) if has_mean else ()),))

    def in_words(self, dot: Dot) -> str:
        """Say which value a run had, and what came of it."""
        return f"At {dot.x:.0%}, {dot.y:.0%} of all the cells were {self.measure} at the end."


INQUIRIES = {
    "fire": Inquiry("How many trees does a fire need?", "forest-fire", "the-whole-curve"),
    "infection": Inquiry("How catching must a disease be?", "epidemic", "the-tipping-point"),
    "vaccines": Inquiry("How many vaccines stop an outbreak?", "epidemic", "how-many-doses"),
}


def inquiry_in(agenda: Agenda) -> Inquiry | None:
    activity = agenda.activity
    return (
        INQUIRIES.get(str(activity.details.get("inquiry")))
        if activity and activity.kind == EXPERIMENT
        else None
    )


def start(room: Room, name: str) -> None:
    room.tell(activity=Activity(kind=EXPERIMENT, details={"inquiry": name}))


def dots_in(room: Room) -> dict[tuple[str, int], Dot]:
    """Give each run that the teacher's app has done again, under its pupil's seat and its number."""
    activity, inquiry = room.agenda.activity, inquiry_in(room.agenda)
    if not (activity and inquiry):
        return {}
    percents = inquiry.percents
    picks: dict[tuple[str, int], Pick] = {}
    for member, _, pick in room.contributions(activity.id, Pick):
        if pick.percent in percents:
            picks.setdefault((member.seat, pick.number), pick)
    dots = {
        (seat, number): room.verdicts.of(
            seat, (activity.id, seat, pick), partial(_dot_for, inquiry, activity.id, seat, pick)
        )
        for (seat, number), pick in picks.items()
    }
    return {key: dot for key, dot in dots.items() if dot}


def _dot_for(inquiry: Inquiry, activity: str, seat: str, pick: Pick) -> Dot:
    return inquiry.dot_of(finish(inquiry.carry_out(activity, seat, pick)))


def steepest_band(chart: Chart) -> tuple[float, float] | None:
    """Find where the mean changes most quickly, which is the threshold. With too few dots there is none."""
    columns = chart.curves[0].columns
    if len(columns) < _BANDS // 2:
        return None
    pairs = pairwise(columns)
    left, right = max(pairs, key=lambda pair: abs(pair[1].mean - pair[0].mean) / (pair[1].x - pair[0].x))
    return left.x, right.x
