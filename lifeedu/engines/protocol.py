"""What every engine can do."""

from typing import Protocol

from lifeedu.core.arrays import Grid
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.fate import FateCounts
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.core.tree import Tree


class Engine(Protocol):
    """An engine owns its cells, and starts with none. Every box is in Golly's coordinates."""

    name: str
    topology: Topology
    rule: Rule

    def step(self, generations: int) -> None:
        """Advance, and return only when the work is done, so that it can be timed."""

    def read(self, box: Box) -> Bitmap:
        """A copy of the cells in a box. Cells off the board are dead."""

    def write(self, cells: Bitmap) -> None:
        """Replace the cells in the bitmap's box. Any part off the board is ignored."""

    def population(self) -> int: ...

    def fates(self) -> FateCounts:
        """How many cells are about to meet each fate."""

    def differences(self, cells: Bitmap) -> int:
        """In how many cells the board differs from a bitmap of the same box."""

    def region(self, box: Box, scale: int) -> Grid:
        """A box on the board, for drawing: one byte for each `scale` × `scale` block.

        At scale 1 that is the cell's situation (see `core.fate`). Above, it is the share of the block
        that is alive, out of 255 and rounded up, so that no lone cell vanishes.
        """

    def close(self) -> None:
        """Give back the engine's memory."""


def region_shape(box: Box, scale: int) -> tuple[int, int]:
    """The rows and columns of a `region`."""
    return -(-box.height // scale), -(-box.width // scale)


class PlaneEngine(Engine, Protocol):
    """An engine whose board is the infinite plane."""

    def step_for(self, generations: int, seconds: float) -> float:
        """The share that is done when the time is up. Below 1 nothing has changed yet: ask again to go on."""

    def tree(self) -> Tree:
        """All the cells."""

    def plant(self, tree: Tree) -> None:
        """Replace all the cells."""
