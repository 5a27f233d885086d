"""What a pupil chooses to send to the class's gallery: the work in a link, or a chart.

Each pupil has a few *hooks* to hang work on. A hook is a topic, and holds only its latest contribution. So
nobody can fill the gallery, and reading a pupil's hooks costs the same however often they have sent.
"""

import zlib
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Self

from pydantic import Field, ValidationError

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.labs.experiments.chart import MOST_CURVES
from lifeedu.labs.experiments.running import Results
from lifeedu.labs.experiments.saved import SavedResults
from lifeedu.school.classroom.protocol.agenda import Frozen, Word
from lifeedu.school.classroom.protocol.contributions import CLASS
from lifeedu.school.classroom.pupil.membership import Membership
from lifeedu.storage import links
from lifeedu.storage.journal import Entry, Journal

HOOKS = tuple(f"gallery-{number}" for number in range(1, limits.SENT_PIECES + 1))
_CHART_BYTES = 200_000  # As it is sent.
_READINGS_BYTES = 2 * limits.MB  # One line's, once they are unpacked.
_NOUNS = {"python": "Python", "glsl": "A shader", "drawing": "A circuit"}


class SentChart(Frozen):
    """A chart is sent as its experiments' plans and readings. The teacher's app writes its labels."""

    measure: Word
    curves: Annotated[tuple[SavedResults, ...], Field(min_length=1, max_length=MOST_CURVES)]

    @classmethod
    def of(cls, shown: Sequence[Results], measure: str) -> Self:
        if not (shown := [results for results in shown if results.readings]):
            raise LifeError("the chart is empty", "run an experiment first")
        _check_runs(sum(results.plan.size for results in shown))
        chart = cls(measure=measure, curves=tuple(map(SavedResults.of, shown)))
        if len(chart.model_dump_json()) > _CHART_BYTES:
            raise LifeError("the chart is too large to send", "remove a line, or choose fewer runs")
        return chart

    def results(self) -> list[Results]:
        """Unpack the experiments. Their size is checked first, since a few bytes can stand for millions."""
        _check_runs(sum(len(curve.values) * max(curve.repeats, 1) for curve in self.curves))
        for curve in self.curves:
            unpacker = zlib.decompressobj()
            unpacker.decompress(b64decode(curve.readings), _READINGS_BYTES)
            if not unpacker.eof:
                raise LifeError("the chart’s readings are too large, or are cut off")
        found = [curve.results() for curve in self.curves]
        if any(max(results.readings, default=0) >= results.plan.size for results in found):
            raise LifeError("the chart has readings of runs that were never planned")
        return found


class Sent(Frozen):
    """What hangs on a hook: a link's fragment, or a chart. With neither, the work has been taken back."""

    link: Annotated[str, Field(max_length=limits.LINK_LENGTH)] = ""
    chart: SentChart | None = None

    @property
    def noun(self) -> str:
        """Say what kind of work it is, as in “A board”."""
        if self.chart:
            return "A chart"
        with suppress(LifeError):
            kind = links.work_in(self.link).kind
            return _NOUNS.get(kind, f"A {kind}")
        return "Some work"


def hanging_in(journal: Journal, class_id: str) -> dict[str, tuple[Entry, Sent]]:
    """Find what a pupil has sent and has not taken back, by its hook."""
    found = {}
    for hook in HOOKS:
        for entry in journal.about((CLASS, class_id, hook))[-1:]:
            with suppress(ValidationError):
                if (sent := Sent.model_validate_json(entry.text)) != Sent():
                    found[hook] = entry, sent
    return found


def sent_by(membership: Membership) -> dict[str, tuple[Entry, Sent]]:
    return hanging_in(membership.journal, membership.seated.class_id) if membership.seated else {}


def send(membership: Membership, work: Sent) -> None:
    """Hang some work on a free hook, unless it is there already."""
    hanging = sent_by(membership)
    if work in [sent for _, sent in hanging.values()]:
        return
    if not (free := [hook for hook in HOOKS if hook not in hanging]):
        raise LifeError(f"you have sent {len(HOOKS)} things", "take one back first")
    membership.contribute(free[0], work)


def take_back(membership: Membership, hook: str) -> None:
    membership.contribute(hook, Sent())


def _check_runs(runs: int) -> None:
    if runs > limits.SENT_RUNS:
        raise LifeError(
            f"the chart has {runs:,} runs, and the class takes up to {limits.SENT_RUNS:,}",
            "remove a line, or choose fewer runs",
        )
