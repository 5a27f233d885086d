"""A board in time: an engine, the generation it is at, and the history that lets it go back."""

import math
from collections import deque
from dataclasses import replace
from itertools import count
from statistics import median
from time import perf_counter
from typing import cast

import numpy as np

from lifeedu.core import limits
from lifeedu.core.arrays import Cells
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.fate import Fate, FateCounts
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.core.tree import Tree
from lifeedu.engines.catalogue import make_engine
from lifeedu.engines.protocol import Engine, PlaneEngine
from lifeedu.simulation.history import Chapter, History, Moment, Snapshot

_versions = count()

# A snapshot is due once replaying would take this long, or many times what a snapshot costs.
_SNAPSHOT_SECONDS = 0.03
_SNAPSHOT_SHARE = 12


class Board:
    """`version` changes whenever the cells do, and no two boards share one.

    On the infinite plane the engine is HashLife, and the one that was named waits for a bounded board.
    """

    def __init__(
        self,
        pattern: Pattern,
        engine: str,
        history_bytes: int = limits.HISTORY_BYTES,
        cells: Snapshot | None = None,
        threads: int | None = None,
    ) -> None:
        """`cells` stands in for the pattern's own, where there are too many to list."""
        self._bounded_engine, self._threads = engine, threads
        self.engine = self._make_engine(engine, pattern.topology, pattern.rule)
        _put(cells or _snapshot_of(pattern), self.engine)
        self.version = next(_versions)
        self.target: int | None = None  # The generation that it is still catching up to.
        self.progress = 0.0  # The share of the way there that an unfinished leap has covered.
        self._budget = history_bytes
        self._drawing = False
        self._unsaved_seconds = self._snapshot_seconds = self._leap_seconds = 0.0
        self._timings: dict[str, deque[float]] = {}
        self._counted: tuple[int, FateCounts] | None = None
        self.history = History(self._chapter(pattern.generation, pattern), history_bytes)

    @property
    def generation(self) -> int:
        return self.history.now.generation

    @property
    def topology(self) -> Topology:
        return self.engine.topology

    @property
    def rule(self) -> Rule:
        return self.engine.rule

    @property
    def span(self) -> tuple[int, int]:
        """The first and last generations that `seek` can reach."""
        line = self.history.now.line
        return (line[0].start if line[0].snapshots else self.generation), line[-1].furthest

    def fates(self) -> FateCounts:
        if self._counted is None or self._counted[0] != self.version:
            self._counted = self.version, self.engine.fates()
            if not self._drawing:
                self.history.now.chapter.note_population(self.generation, self.population())
        return self._counted[1]

    def population(self) -> int:
        if not self.topology.bounded:
            return self.engine.population()
        return sum(number for fate, number in self.fates().items() if fate is not Fate.BORN)

    def is_alive(self, x: int, y: int) -> bool:
        return bool(self.engine.read(Box(x, y, 1, 1)).population())

    def snapshot(self) -> Snapshot:
        """All the live cells. Its `box` is the smallest that holds them."""
        return self.cells() if self.topology.bounded else cast(PlaneEngine, self.engine).tree()

    def cells(self) -> Bitmap:
        """All the live cells, in the smallest box that holds them."""
        if not self.topology.bounded:
            return self.engine.read(self.snapshot().box)
        everything = self.engine.read(self.topology.box)
        bounds = everything.bounds()
        return everything if bounds == everything.box else everything.crop(bounds)

    def about(self) -> Pattern:
        """Everything but the cells."""
        notes = self.history.now.chapter.about
        return replace(notes, rule=self.rule, generation=self.generation, topology=self.topology)

    def pattern(self) -> Pattern:
        cells = self.snapshot()
        return replace(self.about(), live=cells if isinstance(cells, Tree) else cells.cells())

    def seconds_a_generation(self, engine: str) -> float | None:
        """As measured on this board's recent steps."""
        return median(self._timings[engine]) if engine in self._timings else None

    def step(self, generations: int, seconds: float = math.inf) -> None:
        """Going forward over ground already covered replays the edits made there.

        On the plane, a step that takes longer than `seconds` is left as the `target`.
        """
        self.commit()
        goal = self.generation + generations
        while self.generation < goal:
            now = self.history.now
            edit = next(
                (chapter.start for chapter in now.line if now.generation < chapter.start <= goal), None
            )
            if edit is not None:
                self._restore(now._replace(generation=edit))
            elif not self._run(goal - now.generation, seconds):
                self.target = goal
                return
        if self.target is not None and self.generation >= self.target:
            self.target = None

    def seek(self, generation: int) -> None:
        """Jump as near as the snapshots allow, and leave the rest as the `target` for a `Player`."""
        self.commit()
        self._go_to(self.history.now._replace(generation=max(generation, self.span[0])))

    def catch_up(self) -> None:
        if self.target is not None:
            self.step(self.target - self.generation)

    def draw(self, cells: Bitmap) -> None:
        """Change cells. All changes up to the next `commit` are one step of undo."""
        self.engine.write(cells)
        self._drawing, self.target, self.version = True, None, next(_versions)

    def paint(self, cells: Cells, alive: bool) -> None:
        """`draw`, making all these cells alive or dead."""
        patch = self.engine.read(Box.around(cells).overlap(self.topology.box))
        marks = Bitmap.from_cells(cells, patch.box).words
        self.draw(Bitmap(patch.box, patch.words | marks if alive else patch.words & ~marks))

    def commit(self) -> None:
        if self._drawing:
            self._record(self.generation, afresh=False)

    def edit(self, cells: Bitmap) -> None:
        self.draw(cells)
        self.commit()

    def toggle(self, x: int, y: int) -> None:
        self.edit(Bitmap.from_grid(np.array([[not self.is_alive(x, y)]], np.uint8), x, y))

    def open(self, pattern: Pattern) -> None:
        """Start afresh from a pattern, with its rule and its board."""
        self.commit()
        self._fill(_snapshot_of(pattern), pattern.topology, pattern.rule)
        self._record(pattern.generation, afresh=True, about=pattern)

    def start_from(self, cells: Bitmap, name: str = "") -> None:
        """Start afresh at generation 0, under the same rule and on the same board."""
        self.commit()
        self._fill(cells, self.topology, self.rule)
        self._record(0, afresh=True, about=Pattern(np.empty(0, np.int64), name=name))

    @property
    def can_reset(self) -> bool:
        origin = self.history.now.origin
        return bool(origin.snapshots) and self.generation != origin.start

    def reset(self) -> None:
        """Back to the first generation's cells, keeping the present rule and board."""
        self.commit()
        if self.can_reset:
            origin = self.history.now.origin
            self._fill(origin.snapshots[origin.start], self.topology, self.rule)
            self._record(origin.start, afresh=True)

    def reshape(self, topology: Topology, rule: Rule) -> None:
        """Change the size, the edges or the rule, keeping every cell that still fits.

        To leave the infinite plane, all of them must.
        """
        self.commit()
        if (topology, rule) != (self.topology, self.rule):
            is_landing = topology.bounded and not self.topology.bounded
            cells = _snapshot_of(self.pattern().on(topology)) if is_landing else self.snapshot()
            self._fill(cells, topology, rule)
            self._record(self.generation, afresh=False)

    def use_engine(self, name: str) -> None:
        if name != self.engine.name and self.topology.bounded:
            self._fill(self.cells(), self.topology, self.rule, name)
        self._bounded_engine = name

    def undo(self) -> None:
        self.commit()
        if self.history.can_undo:
            self._go_to(self.history.undo(self.target))

    def redo(self) -> None:
        self.commit()
        if self.history.can_redo:
            self._go_to(self.history.redo())

    def close(self) -> None:
        self.engine.close()

    def _run(self, generations: int, patience: float) -> bool:
        """False if it is not done yet."""
        started = perf_counter()
        if self.topology.bounded:
            self.engine.step(generations)
        elif (share := cast(PlaneEngine, self.engine).step_for(generations, patience)) < 1:
            self.progress, self._leap_seconds = share, self._leap_seconds + perf_counter() - started
            return False
        seconds = perf_counter() - started + self._leap_seconds
        self.progress = self._leap_seconds = 0
        self._timings.setdefault(self.engine.name, deque(maxlen=31)).append(seconds / generations)
        self.history.now = now = self.history.now._replace(generation=self.generation + generations)
        now.chapter.furthest = max(now.chapter.furthest, now.generation)
        self.version = next(_versions)
        self._unsaved_seconds += seconds
        if now.chapter.snapshots and self._unsaved_seconds > max(_SNAPSHOT_SECONDS, self._snapshot_seconds):
            self.history.add_snapshot(self._timed_snapshot())
        return True

    def _go_to(self, moment: Moment) -> None:
        now, chapter = self.history.now, moment.chapter
        on_the_way = chapter is now.chapter and now.generation <= moment.generation
        nearest = chapter.nearest_snapshot(moment.generation) if chapter.snapshots else now.generation
        if on_the_way and now.generation >= nearest:
            self.history.now = moment._replace(generation=now.generation)
        else:
            self._restore(moment._replace(generation=nearest))
        self.target = moment.generation if moment.generation > self.generation else None

    def _restore(self, moment: Moment) -> None:
        chapter = moment.chapter
        self._fill(chapter.snapshots[moment.generation], chapter.topology, chapter.rule)
        self.history.now, self._unsaved_seconds = moment, 0

    def _make_engine(self, name: str, topology: Topology, rule: Rule) -> Engine:
        return make_engine(name if topology.bounded else "hashlife", topology, rule, self._threads)

    def _fill(self, cells: Snapshot, topology: Topology, rule: Rule, name: str | None = None) -> None:
        """A new engine is filled before the old one goes, so a refusal leaves the board as it was."""
        is_other = (topology, rule) != (self.topology, self.rule)
        engine = self.engine
        if name or is_other:
            engine = self._make_engine(name or self._bounded_engine, topology, rule)
        _put(cells, engine)
        if engine is not self.engine:
            self.engine.close()
        if is_other:
            self._timings.clear()
        self.engine, self.version = engine, next(_versions)

    def _record(self, generation: int, afresh: bool, about: Pattern | None = None) -> None:
        self._drawing, self.target, self._counted = False, None, None
        self.history.record(self._chapter(generation, about or self.history.now.chapter.about), afresh)

    def _chapter(self, start: int, about: Pattern) -> Chapter:
        cells = self._timed_snapshot() if self._budget else None
        snapshots = {start: cells} if cells and cells.nbytes <= self._budget // 2 else {}
        about = replace(about, live=np.empty(0, np.int64))
        return Chapter(start, self.rule, self.topology, about, snapshots, furthest=start)

    def _timed_snapshot(self) -> Snapshot:
        started = perf_counter()
        cells = self.snapshot()
        self._snapshot_seconds, self._unsaved_seconds = (perf_counter() - started) * _SNAPSHOT_SHARE, 0
        return cells


def _snapshot_of(pattern: Pattern) -> Snapshot:
    return Bitmap.from_cells(pattern.cells, pattern.box) if pattern.topology.bounded else pattern.tree


def _put(cells: Snapshot, engine: Engine) -> None:
    """In place of all that the engine holds."""
    board = engine.topology.box
    if engine.topology.bounded:
        bitmap = Bitmap.from_cells(cells.cells(), board) if isinstance(cells, Tree) else cells
        engine.write(bitmap if bitmap.box == board else bitmap.crop(board))
    elif isinstance(cells, Tree):
        cast(PlaneEngine, engine).plant(cells)
    else:
        cast(PlaneEngine, engine).plant(Tree.from_cells(np.empty((0, 2), np.int64)))
        engine.write(cells)
