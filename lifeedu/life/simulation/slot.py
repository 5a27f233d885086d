"""The place of a board's engine. Another can be put in it, and the cells stay."""

from collections import deque
from itertools import count
from statistics import median
from time import perf_counter

from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.life.engines.catalogue import make_engine
from lifeedu.life.engines.choosing import able_engine
from lifeedu.life.engines.protocol import Engine, Snapshot, Stepped
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import engine_for

_versions = count()
_TIMINGS_KEPT = 31


class EngineSlot:
    """`version` changes whenever the cells do, and no two slots share one.

    The infinite plane has an engine of its own. There, the one that was named waits for a bounded board.
    It waits in the same way under a rule that it cannot run.
    """

    def __init__(
        self, name: str, cells: Snapshot, topology: Topology, rule: Rule, threads: int | None
    ) -> None:
        self._name = name
        self._threads = threads
        self._timings: dict[str, deque[float]] = {}
        self._leap_seconds = 0.0  # Spent so far on a leap that is not yet whole.
        self.engine = self._holding(name, cells, topology, rule)
        self.version = next(_versions)

    def note_change(self) -> None:
        self.version = next(_versions)
        self._leap_seconds = 0

    def fill(self, cells: Snapshot, topology: Topology, rule: Rule) -> None:
        """In place of all that it holds."""
        if (topology, rule) == (self.engine.topology, self.engine.rule):
            self.engine.restore(cells)
            self.note_change()
        else:
            self._change_to(self._holding(self._name, cells, topology, rule))
            self._timings.clear()

    def use(self, name: str) -> None:
        old = self.engine
        if _name_on(old.topology, old.rule, name) != old.name:
            self._change_to(self._holding(name, old.snapshot(), old.topology, old.rule))
        self._name = name

    def step_for(self, generations: int, seconds: float) -> Stepped:
        started = perf_counter()
        stepped = self.engine.step_for(generations, seconds)
        self._leap_seconds += perf_counter() - started
        if stepped.generations:
            timings = self._timings.setdefault(self.engine.name, deque(maxlen=_TIMINGS_KEPT))
            timings.append(self._leap_seconds / stepped.generations)
            self.note_change()
        return stepped

    def seconds_a_generation(self, name: str) -> float | None:
        return median(self._timings[name]) if name in self._timings else None

    def _holding(self, name: str, cells: Snapshot, topology: Topology, rule: Rule) -> Engine:
        engine = make_engine(_name_on(topology, rule, name), topology, rule, self._threads)
        engine.restore(cells)
        return engine

    def _change_to(self, engine: Engine) -> None:
        """It was filled before the old one goes, so a refusal leaves everything as it was."""
        self.engine.close()
        self.engine = engine
        self.note_change()


def _name_on(topology: Topology, rule: Rule, name: str) -> str:
    return able_engine(name, rule) if topology.bounded else engine_for(Role.PLANE)
