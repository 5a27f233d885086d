"""What `auto` means: whichever engine is fastest here."""

from functools import lru_cache

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.core.work import finish
from lifeedu.engines import catalogue
from lifeedu.simulation import benchmark

_SMALL = 256**2  # The CPU steps this in less time than it takes to ask the GPU.
_LARGEST_TRIAL = 8192
_WORTH_A_TRIAL = 2 * 10**11  # Cell updates. The CPU does fewer than this before a trial would be over.


def choose_engine(name: str, pattern: Pattern, generations: int) -> str:
    if name != "auto":
        return name
    if catalogue.can_leap(pattern):
        return "cpu" if _suits_a_board(pattern, generations) else "hashlife"
    is_long = pattern.topology.bounded and pattern.topology.box.area * generations > _WORTH_A_TRIAL
    return fastest_engine(pattern.topology, pattern.rule) if is_long else "cpu"


def _suits_a_board(pattern: Pattern, generations: int) -> bool:
    """A short run does. So does a large soup, in which HashLife would find little that repeats."""
    box = pattern.box
    if generations > limits.UNBOUNDED_GENERATIONS or pattern.population > limits.LISTED_CELLS:
        return False
    if max(box[2:]) + 2 * generations > limits.BOARD_SIDE - 100:
        return False
    is_soup = pattern.population > max(10_000, box.area // 20)
    return is_soup or box.grown(generations // 4).area * (generations + 1000) < _WORTH_A_TRIAL // 10


@lru_cache(maxsize=32)
def fastest_engine(topology: Topology, rule: Rule) -> str:
    """Software OpenGL is not tried: it is the same cores, with more to do."""
    if topology.box.area <= _SMALL:
        return "cpu"
    try:
        device = catalogue.device_for("gpu")
        if device.software or topology.height // 4 + 16 > device.longest_side:
            return "cpu"
        trial = topology.reshaped((min(topology.width, _LARGEST_TRIAL), min(topology.height, _LARGEST_TRIAL)))
        names = ("cpu", "gpu", "gpu-compute") if device.has_compute else ("cpu", "gpu")
        return max(
            names, key=lambda name: finish(benchmark.timing(name, trial, rule, trial_seconds=0.004)).rate()
        )
    except LifeError:
        return "cpu"
