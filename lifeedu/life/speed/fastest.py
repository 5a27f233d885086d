"""This machine as `auto` sees it: with its graphics card, and a stopwatch to settle which engine wins."""

from functools import lru_cache

from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.core.work import finish
from lifeedu.life.engines import catalogue
from lifeedu.life.engines.choosing import GraphicsCard, WholeRun, choose_engine
from lifeedu.life.engines.spec import Role
from lifeedu.life.engines.table import AUTO, engine_for
from lifeedu.life.speed import benchmark

_LARGEST_TRIAL = 8192
_TRIAL_SECONDS = 0.004


def _card() -> GraphicsCard | None:
    try:
        return catalogue.device_for(engine_for(Role.FAST_GPU))
    except LifeError:
        return None


@lru_cache(maxsize=128)
def measured_speed(name: str, topology: Topology, rule: Rule) -> float:
    """Time an engine for a few milliseconds. One that fails scores 0, so that another can still win."""
    trial = topology.reshaped((min(topology.width, _LARGEST_TRIAL), min(topology.height, _LARGEST_TRIAL)))
    try:
        return finish(benchmark.timing(name, trial, rule, trial_seconds=_TRIAL_SECONDS)).rate()
    except LifeError:
        return 0


WHOLE_MACHINE = catalogue.PROCESSOR._replace(card=_card, speed=measured_speed)


def engine_for_run(name: str, pattern: Pattern, generations: int) -> str:
    """Give back the engine's name, or what `auto` means for this run."""
    return choose_engine(WholeRun(pattern, generations), WHOLE_MACHINE) if name == AUTO else name
