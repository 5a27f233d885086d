"""A board: its cells, the ways to change them, and its timeline."""

from dataclasses import replace
from time import perf_counter

import numpy as np

from lifeedu.core import limits
from lifeedu.core.arrays import Cells
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.fate import FateCounts
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.core.tree import Tree
from lifeedu.life.engines.protocol import Engine, Snapshot, as_live, count_fates
from lifeedu.life.simulation.slot import EngineSlot
from lifeedu.life.simulation.timeline import Journey, Timeline

# A run stops this often to note the population. On a large board, short legs would slow it down.
_STOPS_A_RUN = 250
_SMALL_BOARD = 1024**2
_SHORTEST_LEG = 32


class Board:
    def __init__(
        self,
        pattern: Pattern,
        engine: str,
        history_bytes: int = limits.HISTORY_BYTES,
        cells: Snapshot | None = None,
        threads: int | None = None,
    ) -> None:
        """`cells` stands in for the pattern's own, where there are too many to list."""
        self._slot = EngineSlot(engine, cells or _cells_of(pattern), pattern.topology, pattern.rule, threads)
        self.timeline = Timeline(self._slot, pattern, history_bytes)
        self._counted: tuple[int, int] | None = None  # A version, and its population.
        self._tallied: tuple[int, FateCounts] | None = None

    @property
    def engine(self) -> Engine:
        return self._slot.engine

    @property
    def version(self) -> int:
        """It changes whenever the cells do, and no two boards share one."""
        return self._slot.version

    @property
    def topology(self) -> Topology:
        return self.engine.topology

    @property
    def rule(self) -> Rule:
        return self.engine.rule

    @property
    def generation(self) -> int:
        return self.timeline.generation

    # Looking at the cells

    def population(self) -> int:
        if self._counted is None or self._counted[0] != self.version:
            self._counted = self.version, self.engine.population()
        return self._counted[1]

    def note_population(self) -> None:
        """Add this generation to the plot."""
        states = tuple(self.fates().values()) if self.rule.states > 2 else ()
        self.timeline.note_population(self.population(), states)

    def fates(self) -> FateCounts:
        if self._tallied is None or self._tallied[0] != self.version:
            self._tallied = self.version, count_fates(self.engine, self.population())
        return self._tallied[1]

    def state_at(self, x: int, y: int) -> int:
        return int(self.engine.read(Box(x, y, 1, 1)).grid()[0, 0])

    def is_alive(self, x: int, y: int) -> bool:
        return self.state_at(x, y) > 0

    def snapshot(self) -> Snapshot:
        return self.engine.snapshot()

    def cells(self) -> Bitmap:
        """All the live cells, in the smallest box that holds them."""
        cells = self.snapshot()
        return self.engine.read(cells.box) if isinstance(cells, Tree) else cells

    def about(self) -> Pattern:
        """Everything but the cells."""
        notes = self.timeline.history.now.chapter.about
        return replace(notes, rule=self.rule, generation=self.generation, topology=self.topology)

    def pattern(self) -> Pattern:
        return replace(self.about(), live=as_live(self.snapshot()))

    # Running

    def step(self, generations: int) -> None:
        self.timeline.step_for(generations)

    def step_for(self, generations: int, seconds: float) -> None:
        self.timeline.step_for(generations, seconds)

    @property
    def leaps(self) -> bool:
        """If so it has no top speed, and is fastest in strides of one length."""
        return not self.topology.bounded

    @property
    def journey(self) -> Journey | None:
        return self.timeline.journey

    def travel(self, seconds: float) -> None:
        """Go on with the journey."""
        if journey := self.journey:
            self.step_in_legs(journey.target - self.generation, seconds, journey.target)

    def abandon_journey(self) -> None:
        self.timeline.journey = None

    def step_in_legs(self, generations: int, seconds: float, bound_for: int) -> None:
        """`step_for`, noting the population as often as a plot up to `bound_for` needs. A leap is one leg."""
        if self.leaps:
            self.step_for(generations, seconds)
            return
        shortest = 1 if self.topology.box.area <= _SMALL_BOARD else _SHORTEST_LEG
        leg = max((bound_for - self.timeline.span[0]) // _STOPS_A_RUN, shortest)
        goal = self.generation + generations
        deadline = perf_counter() + seconds
        while self.generation < goal and seconds > 0:
            next_stop = min((self.generation // leg + 1) * leg, goal)
            self.step_for(next_stop - self.generation, seconds)
            if self.generation < next_stop:
                return
            self.note_population()
            seconds = deadline - perf_counter()

    def use_engine(self, name: str) -> None:
        self._slot.use(name)

    def seconds_a_generation(self, engine: str) -> float | None:
        """As measured on this board's recent steps."""
        return self._slot.seconds_a_generation(engine)

    # Changing the cells

    def draw(self, cells: Bitmap) -> None:
        """Change cells. All changes up to the next `commit` are one step of undo."""
        self.engine.write(cells)
        self._slot.note_change()
        self.timeline.note_edit(is_drawing=True)

    def paint(self, cells: Cells, state: int) -> None:
        """`draw`, giving all these cells one state, unless they have their own."""
        patch = self.engine.read(Box.around(cells).overlap(self.topology.box))
        self.draw(patch.painted(cells, state))

    def commit(self) -> None:
        self.timeline.commit()

    def undo(self) -> None:
        self.timeline.undo()

    def edit(self, cells: Bitmap) -> None:
        self.draw(cells)
        self.commit()

    def toggle(self, x: int, y: int) -> None:
        self.edit(Bitmap.from_grid(np.array([[not self.is_alive(x, y)]], np.uint8), x, y))

    def open(self, pattern: Pattern, cells: Snapshot | None = None) -> None:
        """Start afresh from a pattern, with its rule and its board."""
        self.commit()
        self._slot.fill(cells or _cells_of(pattern), pattern.topology, pattern.rule)
        self.timeline.start_afresh(pattern.generation, about=pattern)

    def start_from(self, cells: Bitmap, name: str = "", rule: Rule | None = None) -> None:
        """Start afresh at generation 0, on the same board."""
        self.commit()
        self._slot.fill(cells, self.topology, rule or self.rule)
        self.timeline.start_afresh(0, about=Pattern(np.empty(0, np.int64), name=name))

    def reshape(self, topology: Topology, rule: Rule) -> None:
        """Change the size, the edges or the rule, keeping every cell that still fits.

        To leave the infinite plane, all of them must.
        """
        self.commit()
        if (topology, rule) != (self.topology, self.rule):
            is_landing = self.leaps and topology.bounded
            cells = _cells_of(self.pattern().on(topology)) if is_landing else self.snapshot()
            self._slot.fill(cells, topology, rule)
            self.timeline.note_edit(is_drawing=False)
            self.commit()

    def close(self) -> None:
        self.engine.close()


def _cells_of(pattern: Pattern) -> Snapshot:
    return pattern.bitmap(pattern.box) if pattern.topology.bounded else pattern.tree
