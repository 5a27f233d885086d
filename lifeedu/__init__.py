"""Conway's Game of Life. The public interface is what this module exports; see docs/python.md."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__version__ = "0.1.0"
