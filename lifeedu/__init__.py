"""Conway's Game of Life. The public interface is what this module exports; see docs/python.md."""

import os

from lifeedu.api import Pattern, load, run
from lifeedu.core.errors import LifeError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = ["LifeError", "Pattern", "__version__", "load", "run"]
__version__ = "0.1.0"
