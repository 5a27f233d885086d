"""Measures of what a pattern does in the end, and how it moves."""

from collections.abc import Callable
from functools import lru_cache

from lifeedu.life.simulation.verdict import Verdict
from lifeedu.school.judging.world import World


@lru_cache(maxsize=32)
def _verdict(world: World) -> Verdict:
    return world.verdict()


def _settles(world: World) -> int | str:
    verdict = _verdict(world)
    return "never" if verdict.kind in ("grows", "unknown") else verdict.generation


def _travels(world: World, generations: int) -> int:
    before, after = world.bounds, world.after(generations).bounds
    return max(abs(after.x - before.x), abs(after.y - before.y))


VALUES: dict[str, Callable[..., int | str]] = {
    "kind": lambda world: _verdict(world).kind,
    "period": lambda world: _verdict(world).period,
    "growth": lambda world: _verdict(world).growth,
    "ship-speed": lambda world: _verdict(world).speed,
    "settles": _settles,
    "heading": lambda world, generation: _verdict(world.after(generation).on_plane()).direction,
    "travels": _travels,
}
