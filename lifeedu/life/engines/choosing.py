"""The one place that decides which engine does a job.

A *job* says what an engine is wanted for: `Watching`, `Working`, `Racing`, `Marathon` or `WholeRun`.
`Resources` say what there is to choose from. `choose_engine` knows nothing else,
so a made-up machine will do:

>>> no_numba = Resources(state=lambda name: WarmUp.FAILED)
>>> choose_engine(Watching("cpu", Topology(64, 48)), no_numba)
'numpy'
>>> choose_engine(Working(Topology(64, 48)), no_numba)
'big-integer'
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol

from lifeedu.core import limits
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.topology import Topology
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import AUTO, TABLE, can_leap, engine_for, spec

_STAND_IN_CELLS = 1024**2  # On a larger board, the stand-in would hold the window up.
_CPU_ALWAYS_WINS = 256**2  # The CPU steps this many cells in less time than it takes to ask the GPU.

# In cell updates: what the CPU does before a trial of the GPU would be over, and before HashLife pays.
_WORTH_A_TRIAL = 2 * 10**11
_WORTH_LEAPING = 2 * 10**10
_SETTING_UP = 1000  # A board costs as much to fill and to read as this many generations.
_GLIDER_PACE = 4  # Generations a cell.
_SPARE_SIDE = 100

# A soup has at least this many live cells, and at least one in so many of its box.
_SOUP_CELLS = 10_000
_SOUP_SPARSENESS = 20

# A texture holds this many rows in each of its own, and needs some more for the margin.
_ROWS_A_TEXEL = 4
_MARGIN_TEXELS = 16


class WarmUp(Enum):
    """How near an engine is to being of use. Numba takes seconds to compile one."""

    COMPILING = auto()
    READY = auto()
    FAILED = auto()


class GraphicsCard(Protocol):
    """What the choice needs to know of an OpenGL device."""

    software: bool  # The processor is doing a graphics card's job.
    longest_side: int  # Of a texture.


class Resources(NamedTuple):
    """What there is to choose from. Each field is a question, since some answers take seconds to find."""

    state: Callable[[str], WarmUp]
    card: Callable[[], GraphicsCard | None] = lambda: None
    speed: Callable[[str, Topology, Rule], float] = lambda name, topology, rule: 0  # Cells a second.

    def is_ready(self, name: str) -> bool:
        return self.state(name) is WarmUp.READY


class Watching(NamedTuple):
    """Show a board now: with the engine that is wanted, or with a stand-in until that is ready."""

    wanted: str
    topology: Topology


class Working(NamedTuple):
    """Step a board many times. One of up to `small` cells is not worth waiting for the compiler."""

    topology: Topology
    small: int = 0


class Racing(NamedTuple):
    """Show the graphics card at its best."""


class Marathon(NamedTuple):
    """Step a bounded board for so long that it pays to time the engines first."""

    topology: Topology
    rule: Rule = LIFE


class WholeRun(NamedTuple):
    """Give one pattern's state after a known number of generations."""

    pattern: Pattern
    generations: int


Job = Watching | Working | Racing | Marathon | WholeRun


def choose_engine(job: Job, machine: Resources) -> str:
    """Name the engine that does the job best on that machine."""
    match job:
        case Watching():
            return _for_watching(job, machine)
        case Working():
            return _for_working(job, machine)
        case Racing():
            return _for_racing(machine)
        case Marathon():
            return _by_timing(job, machine)
        case WholeRun():
            return _for_a_whole_run(job, machine)


def able_engine(name: str, rule: Rule) -> str:
    """Name the engine itself if it can run the rule, or else its nearest relative that can."""
    if name == AUTO or spec(name).runs(rule):
        return name
    return engine_for(Role.FAST_GPU if spec(name).on_gpu else Role.STAND_IN)


def _for_watching(job: Watching, machine: Resources) -> str:
    wanted, topology = job
    state = machine.state(wanted)
    if state is WarmUp.READY:
        return wanted
    if topology.box.area <= _STAND_IN_CELLS or not topology.bounded:
        return engine_for(Role.STAND_IN)
    card = machine.card()
    if card and topology.height < card.longest_side and machine.is_ready(engine_for(Role.FAST_GPU)):
        return engine_for(Role.FAST_GPU)
    if state is WarmUp.FAILED:
        return engine_for(Role.STAND_IN)
    # Nothing can stand in, so the window waits. With `auto` it falls back if the compiler then fails.
    return AUTO if wanted == engine_for(Role.FAST_CPU) else wanted


def _for_working(job: Working, machine: Resources) -> str:
    fast = engine_for(Role.FAST_CPU)
    stand_in = engine_for(Role.QUICK_STAND_IN)
    if job.small and job.topology.box.area <= job.small:
        return stand_in
    name = _for_watching(Watching(fast, job.topology), machine)
    # Python's integers beat both numpy and software OpenGL, which is put up with only while Numba compiles.
    has_failed = machine.state(fast) is WarmUp.FAILED
    is_slow = name == engine_for(Role.STAND_IN) or (has_failed and not _real_card(machine))
    return stand_in if is_slow else name


def _for_racing(machine: Resources) -> str:
    roles = [Role.FAST_GPU, Role.READABLE_GPU]
    if _real_card(machine):
        roles.insert(0, Role.FASTEST_GPU)
    return next(filter(machine.is_ready, map(engine_for, roles)), engine_for(Role.STAND_IN))


def _by_timing(job: Marathon, machine: Resources) -> str:
    topology, rule = job
    on_cpu = _on_the_processor(topology, machine)
    if topology.box.area <= _CPU_ALWAYS_WINS:
        return on_cpu
    card = _real_card(machine)  # Software OpenGL is the same cores, with more to do.
    if not card or topology.height // _ROWS_A_TEXEL + _MARGIN_TEXELS > card.longest_side:
        return on_cpu
    able = [row.name for row in TABLE if row.packed and not row.refusal(topology, rule)]
    ready = filter(machine.is_ready, able)
    return max(ready, key=lambda name: machine.speed(name, topology, rule), default=on_cpu)


def _for_a_whole_run(job: WholeRun, machine: Resources) -> str:
    pattern, generations = job
    topology = pattern.topology
    if can_leap(pattern):
        plane = engine_for(Role.PLANE)
        if not _fits_a_board(job) or (_is_worth_leaping(job) and machine.is_ready(plane)):
            return plane
    if topology.bounded and topology.box.area * generations > _WORTH_A_TRIAL:
        return _by_timing(Marathon(topology, pattern.rule), machine)
    return _on_the_processor(topology, machine)


def _on_the_processor(topology: Topology, machine: Resources) -> str:
    return _for_working(Working(topology), Resources(machine.state))


def _real_card(machine: Resources) -> GraphicsCard | None:
    card = machine.card()
    return card if card and not card.software else None


def _fits_a_board(run: WholeRun) -> bool:
    pattern, generations = run
    if generations > limits.UNBOUNDED_GENERATIONS or pattern.population > limits.LISTED_CELLS:
        return False
    return max(pattern.box[2:]) + 2 * generations <= limits.BOARD_SIDE - _SPARE_SIDE


def _is_worth_leaping(run: WholeRun) -> bool:
    """Say whether HashLife would pay. It would not on a short run, or on a soup, where little repeats."""
    pattern, generations = run
    if pattern.population > max(_SOUP_CELLS, pattern.box.area // _SOUP_SPARSENESS):
        return False
    likely_board = pattern.box.grown(generations // _GLIDER_PACE)
    return likely_board.area * (generations + _SETTING_UP) >= _WORTH_LEAPING
