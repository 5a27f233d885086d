"""A board's past.

Life is deterministic, so the past need not be recorded, only the edits. Each edit opens a chapter, and
any generation in it can be worked out again from the nearest earlier snapshot.
"""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from lifeedu.core import limits
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.life.engines.protocol import Snapshot

_MOST_UNDOS = 200
_MOST_CHAPTERS = 100
_MOST_SNAPSHOTS = 256
_MOST_SAMPLES = 600


def new_drawing_id() -> str:
    """Make an id for a drawing. Ids sort by time, and have a random end so that two apps' ids differ."""
    return f"{time.time_ns():x}{secrets.token_hex(2)}"


class Sample(NamedTuple):
    population: int
    states: tuple[int, ...] = ()  # With more than two states: how many cells have each of the legend's fates.


@dataclass(eq=False)
class Chapter:
    """A stretch of generations with no edit in it.

    It has no snapshots if its cells were too large to keep.
    """

    start: int
    rule: Rule
    topology: Topology
    about: Pattern  # Only its name, author and comments.
    snapshots: dict[int, Snapshot] = field(default_factory=dict)
    populations: dict[int, Sample] = field(default_factory=dict)
    furthest: int = 0
    drawing: str = ""  # Once a user has drawn on the board: an id, which later chapters share.

    @property
    def drawn_cells(self) -> Snapshot | None:
        """The cells as the user's edit left them, or None if nobody drew here or there is nothing to keep."""
        cells = self.snapshots.get(self.start)
        return cells if self.drawing and cells and cells.box.area else None

    def nearest_snapshot(self, generation: int) -> int:
        return max(taken for taken in self.snapshots if taken <= generation)

    def drop_a_snapshot(self, now: int) -> None:
        """Delete the snapshot that will be missed least. Gaps may be wider further from now.

        The first snapshot always stays.
        """
        times = sorted(self.snapshots)
        gaps = zip(times, times[1:], [*times[2:], max(self.furthest, times[-1]) + 1], strict=False)
        _, victim = min(((after - before) / (abs(now - taken) + 1), taken) for before, taken, after in gaps)
        del self.snapshots[victim]

    def note_population(self, generation: int, sample: Sample) -> None:
        self.populations[generation] = sample
        if len(self.populations) > _MOST_SAMPLES:
            self._thin_populations()

    def _thin_populations(self) -> None:
        """Cut the time into equal slots, and keep the first sample in each."""
        span = max(self.populations) - self.start
        slots = _MOST_SAMPLES // 2
        firsts: dict[int, int] = {}
        for generation in sorted(self.populations):
            firsts.setdefault((generation - self.start) * slots // span, generation)
        self.populations = {generation: self.populations[generation] for generation in firsts.values()}


class Moment(NamedTuple):
    """A place in time: a generation, and the `line` of chapters that it lies in.

    `origin` is the chapter that a reset goes back to.
    """

    origin: Chapter
    line: tuple[Chapter, ...]
    generation: int

    @property
    def chapter(self) -> Chapter:
        return next(chapter for chapter in reversed(self.line) if chapter.start <= self.generation)

    def without(self, chapter: Chapter) -> Moment:
        return self._replace(line=tuple(kept for kept in self.line if kept is not chapter))

    def branching_to(self, chapter: Chapter) -> Moment:
        """Return the moment just after an edit that opens this chapter. Later chapters leave the line."""
        earlier = [
            past for past in self.line[-_MOST_CHAPTERS:] if past.start < chapter.start and past.snapshots
        ]
        origin = chapter if chapter.start == self.origin.start else self.origin
        return Moment(origin, (*earlier, chapter) if chapter.snapshots else (chapter,), chapter.start)


class History:
    """The moment that a board is at, and the moments that undo and redo lead to.

    It only remembers: a `Timeline` puts the cells back. When its snapshots take more than `budget` bytes, it
    forgets some of the past.
    """

    def __init__(self, first: Chapter, budget: int = limits.HISTORY_BYTES) -> None:
        self.budget = budget
        self.now = self._last_edit = Moment(first, (first,), first.start)
        self._undos: list[Moment] = []
        self._redos: list[Moment] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undos or (self.now != self._last_edit and self._last_edit.chapter.snapshots))

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def record(self, chapter: Chapter, afresh: bool) -> None:
        """Move on to a new chapter, which follows an edit or, with `afresh`, begins a new line."""
        self._settle(self.now)
        if self.now.chapter.snapshots:
            self._undos = [*self._undos[-_MOST_UNDOS:], self.now]
        self._redos.clear()
        self.now = Moment(chapter, (chapter,), chapter.start) if afresh else self.now.branching_to(chapter)
        self._last_edit = self.now
        self._keep_to_budget()

    def undo(self, heading_for: int) -> Moment:
        """Take back one step, and return the moment to go to.

        Running counts as one step, so the first undo after a run returns to just after the last edit.
        """
        present = self.now._replace(generation=heading_for)
        self._settle(present)
        if present.chapter.snapshots:
            self._redos.append(present)
        self._last_edit = self._undos.pop() if self._undos else present
        return self._last_edit

    def redo(self) -> Moment:
        self._undos.append(self._last_edit)
        self._last_edit = self._redos.pop()
        return self._last_edit

    def add_snapshot(self, cells: Snapshot) -> None:
        chapter = self.now.chapter
        chapter.snapshots[self.now.generation] = cells
        if len(chapter.snapshots) > _MOST_SNAPSHOTS:
            chapter.drop_a_snapshot(self.now.generation)
        self._keep_to_budget()

    def populations(self) -> list[tuple[int, int]]:
        return [(generation, sample.population) for generation, sample in self.samples()]

    def samples(self) -> list[tuple[int, Sample]]:
        """Return the samples noted so far along the present line, each with its generation."""
        line = self.now.line
        ends = [*(chapter.start for chapter in line[1:]), line[-1].furthest + 1]
        return [
            sample
            for chapter, end in zip(line, ends, strict=True)
            for sample in sorted(chapter.populations.items())
            if sample[0] < end
        ]

    def bytes_used(self) -> int:
        return sum(cells.nbytes for chapter in self._chapters() for cells in chapter.snapshots.values())

    def _settle(self, present: Moment) -> None:
        """Make the run since the last edit a step of undo, if there has been one."""
        if present != self._last_edit and self._last_edit.chapter.snapshots:
            self._undos.append(self._last_edit)

    def _moments(self) -> tuple[Moment, ...]:
        return self.now, self._last_edit, *self._undos, *self._redos

    def _chapters(self) -> set[Chapter]:
        return {chapter for moment in self._moments() for chapter in (moment.origin, *moment.line)}

    def _keep_to_budget(self) -> None:
        """Forget things until the snapshots fit the budget.

        First go the snapshots that can be worked out again, then old undos, then the timeline's start, and
        finally the last undos and redos.
        """
        while self.bytes_used() > self.budget:
            fullest = max(self._chapters(), key=lambda chapter: len(chapter.snapshots))
            oldest = self.now.line[0]
            if len(fullest.snapshots) > (3 if self._undos else 1):
                fullest.drop_a_snapshot(self.now.generation)
            elif len(self._undos) > 2:
                self._undos.pop(0)
            elif all(moment.chapter is not oldest for moment in self._moments()):
                self.now = self.now.without(oldest)
                self._last_edit = self._last_edit.without(oldest)
                self._undos = [moment.without(oldest) for moment in self._undos]
                self._redos = [moment.without(oldest) for moment in self._redos]
            elif self._undos or self._redos:
                (self._undos or self._redos).pop(0)
            else:
                return
