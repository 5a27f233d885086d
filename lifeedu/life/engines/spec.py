"""What is known of an engine without loading it: one row of the table."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from lifeedu.core.rule import LifeLike, Rule
from lifeedu.core.topology import PLANE, Topology
from lifeedu.life.engines.protocol import Engine


class Role(Enum):
    """What the program needs an engine for. One engine has each role."""

    STAND_IN = auto()  # It needs no compiler and no graphics card, so it is always ready.
    QUICK_STAND_IN = auto()  # The same, and quicker over many generations.
    FAST_CPU = auto()
    REFERENCE = auto()  # The others are checked against it.
    PLANE = auto()  # It holds the infinite plane.
    FAST_GPU = auto()  # On any OpenGL.
    FASTEST_GPU = auto()  # On a real graphics card that can run it.
    READABLE_GPU = auto()  # Lessons show its shader.


class Idea(NamedTuple):
    """What makes a rung of the ladder faster than those below it."""

    why: str
    title: str = ""  # The rung's plain name. With none, pupils see the engine's label.
    one_core: bool = False


class ShaderSlip(NamedTuple):
    """A plausible mistake in a shader, which the proof must catch."""

    file: str
    right: str
    wrong: str


@dataclass(frozen=True)
class EngineSpec:
    """One engine's row of the table: how to make it, what it needs, and which boards it can run."""

    name: str
    label: str  # For pupils.
    make: Callable[..., Engine]  # From a topology and a rule, and `device` or `threads` if it uses them.
    role: Role | None = None
    rungs: tuple[Idea, ...] = ()
    families: tuple[type[Rule], ...] = (LifeLike,)
    most_cells: int | None = None  # On a bounded board.
    compiled: bool = False  # By Numba, on first use.
    on_gpu: bool = False
    needs_compute: bool = False  # OpenGL 4.3.
    threaded: bool = False
    packed: bool = False  # A bit a cell. `auto` chooses among these.
    slow: bool = False  # It is spared the longest checks and the largest benchmarks.
    sabotage: ShaderSlip | None = None

    def runs(self, rule: Rule) -> bool:
        return isinstance(rule, self.families)

    def refusal(self, topology: Topology, rule: Rule) -> str | None:
        """Say why the engine cannot run this board, and what to do instead. Return None if it can."""
        if not self.runs(rule):
            return f"the {self.name} engine cannot run {rule}; use auto"
        if self.role is Role.PLANE and (why := rule.why_not_infinite()):
            return f"{why}; use a size and another engine"
        if not topology.bounded:
            if self.role is Role.PLANE and topology == PLANE:
                return None
            return f"the {self.name} engine needs a width and a height"
        if self.most_cells and topology.box.area > self.most_cells:
            return (
                f"{topology.width}×{topology.height} is too large for the {self.name} engine, which holds "
                f"{self.most_cells:,} cells; use the cpu or gpu engine"
            )
        return None
