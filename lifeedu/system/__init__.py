"""What the machine offers: a window, OpenGL, fonts, files and threads.

A `Platform` is a kind of machine: `desktop` or `browser`. A process has one, which `current` gives. It opens
a `Window`, which reports `events` and has a `Sheet` to draw on. An `Ability` is something that only some
platforms can do. `gl` wraps OpenGL for both of them.

Read `interface.py` first: it lists all that the app asks of a platform.
"""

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
    """Make this the process's platform, in place of the desktop. Call it before anything is drawn."""
    global _current
    _current = platform
