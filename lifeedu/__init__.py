"""Conway's Game of Life, and an app that teaches it.

A `Pattern` is some live cells and their rule. `load` reads one, and `run` gives it some generations later.
The public interface is what this module exports; see docs/python.md.

    >>> import lifeedu
    >>> lifeedu.run(lifeedu.load("glider"), 4, engine="numpy")
    <Pattern 'Glider': 5 cells, B3/S23, generation 4>

Each folder imports only from those above it in this list.

- `core`: rules, patterns and the shapes of boards.
- `system`: what differs between the desktop and a browser.
- `life`: the engines, the file formats and the pattern library.
- `storage`: what is saved for the user.
- `labs`: what can be built from Life, such as circuits and a computer.
- `school`: lessons, assignments and marking.
- `ui`: widgets, and boards on screen.
- `screens`: the app's screens.
- `cli`: the commands, one of which opens the window.

Read `core/pattern.py` first, and then `life/api.py`.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from lifeedu.core.errors import LifeError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = ["LifeError", "Pattern", "__version__", "load", "run"]
__version__ = "0.3.0"

if TYPE_CHECKING:
    from lifeedu.life.api import Pattern, load, run
else:

    def __getattr__(name: str) -> object:
        """Import the engines on first use, since the process that runs a pupil's code needs none."""
        if name not in __all__:
            raise AttributeError(f"module 'lifeedu' has no attribute {name!r}")
        return getattr(import_module("lifeedu.life.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
