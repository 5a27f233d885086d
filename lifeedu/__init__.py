"""Conway's Game of Life. The public interface is what this module exports; see docs/python.md."""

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
        """The engines are loaded on first use, since the process that runs a pupil's code needs none."""
        if name not in __all__:
            raise AttributeError(f"module 'lifeedu' has no attribute {name!r}")
        return getattr(import_module("lifeedu.life.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
