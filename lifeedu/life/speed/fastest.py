"""Choosing an engine. `auto` means whichever is fastest here, of those that can run the board."""

from functools import lru_cache

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.core.work import finish
from lifeedu.life.engines import catalogue
from lifeedu.life.engines.catalogue import AUTO, engine_for, quick_engine
from lifeedu.life.engines.spec import Role
from lifeedu.life.speed import benchmark

_SMALL = 256**2  # The CPU steps this in less time than it takes to ask the GPU.
_LARGEST_TRIAL = 8192
_TRIAL_SECONDS = 0.004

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


def choose_engine(name: str, pattern: Pattern, generations: int) -> str:
    """The engine for a run: the one that is named, or what `auto` means for it."""
    if name != AUTO:
        return name
    topology = pattern.topology
    if catalogue.can_leap(pattern):
        plane = engine_for(Role.PLANE)
        if not _fits_a_board(pattern, generations):
            return plane
        if _is_worth_leaping(pattern, generations) and catalogue.is_available(plane):
            return plane
    if topology.bounded and topology.box.area * generations > _WORTH_A_TRIAL:
        return fastest_engine(topology, pattern.rule)
    return quick_engine(topology, pattern.rule)


def _fits_a_board(pattern: Pattern, generations: int) -> bool:
    if generations > limits.UNBOUNDED_GENERATIONS or pattern.population > limits.LISTED_CELLS:
        return False
    return max(pattern.box[2:]) + 2 * generations <= limits.BOARD_SIDE - _SPARE_SIDE


def _is_worth_leaping(pattern: Pattern, generations: int) -> bool:
    """A short run is not. Nor is a large soup, in which HashLife would find little that repeats."""
    if pattern.population > max(_SOUP_CELLS, pattern.box.area // _SOUP_SPARSENESS):
        return False
    likely_board = pattern.box.grown(generations // _GLIDER_PACE)
    return likely_board.area * (generations + _SETTING_UP) >= _WORTH_LEAPING


@lru_cache(maxsize=32)
def fastest_engine(topology: Topology, rule: Rule) -> str:
    """On a bounded board. Software OpenGL is not tried: it is the same cores, with more to do."""
    on_cpu = quick_engine(topology, rule)
    if topology.box.area <= _SMALL:
        return on_cpu
    trial = topology.reshaped((min(topology.width, _LARGEST_TRIAL), min(topology.height, _LARGEST_TRIAL)))

    def rate(name: str) -> float:
        try:
            return finish(benchmark.timing(name, trial, rule, trial_seconds=_TRIAL_SECONDS)).rate()
        except LifeError:  # One that fails must not take the others with it.
            return 0

    try:
        device = catalogue.device_for(engine_for(Role.FAST_GPU))
        if device.software or topology.height // _ROWS_A_TEXEL + _MARGIN_TEXELS > device.longest_side:
            return on_cpu
        contenders = [
            spec.name
            for spec in catalogue.specs()
            if spec.packed and not spec.refusal(topology, rule) and catalogue.is_available(spec.name)
        ]
        return max(contenders, key=rate, default=on_cpu)
    except LifeError:
        return on_cpu
