"""All that differs between one kind of machine and another. A process has one platform."""

from lifeedu.system.desktop import Desktop
from lifeedu.system.interface import Platform

_current: Platform = Desktop()


def current() -> Platform:
    return _current


def use(platform: Platform) -> None:
    """In place of the desktop. Call it before anything is drawn."""
    global _current
    _current = platform
