"""All that differs between one kind of machine and another. A process has one platform."""

from lifeedu.system.abilities import Ability
from lifeedu.system.desktop import Desktop
from lifeedu.system.interface import Platform

_current: Platform = Desktop()


def current() -> Platform:
    return _current


def has(abilities: Ability) -> bool:
    """Say whether this platform has all of some abilities, such as `Ability.THREADS | Ability.FOLDERS`."""
    return abilities in _current.abilities


def use(platform: Platform) -> None:
    """In place of the desktop. Call it before anything is drawn."""
    global _current
    _current = platform
