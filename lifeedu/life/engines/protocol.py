"""What every engine can do."""

from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from lifeedu.core.arrays import Cells, Grid
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.fate import FateCounts
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.core.tree import Tree

if TYPE_CHECKING:
    from lifeedu.system.gl.texture import Texture

Snapshot = Bitmap | Tree  # All the live cells. Its `box` is the smallest that holds them.
Groups = tuple[frozenset[int], ...]  # Sets of situations (see `core.rule.interface`).


class Stepped(NamedTuple):
    """How far a step got in the time allowed."""

    generations: int  # The board has moved on by this many.
    under_way: float = 0  # If it has not moved: the share of a leap that is done. Ask again to go on.


class Engine(Protocol):
    """Something that holds cells and steps them. From the same start, every engine gives the same cells.

    An engine owns its cells, and starts with none. Every box is in Golly's coordinates: x grows to the right,
    y grows downwards, and (0, 0) is the middle of the board.
    """

    name: str
    topology: Topology
    rule: Rule
    generation: int  # Only a rule with chance takes notice of it. Stepping adds to it.

    def step(self, generations: int) -> None:
        """Advance, and return only when the work is done, so that it can be timed."""

    def step_for(self, generations: int, seconds: float) -> Stepped:
        """Advance, but stop at about the deadline."""

    def snapshot(self) -> Snapshot: ...

    def restore(self, cells: Snapshot) -> None:
        """Replace all the cells, with a snapshot from any engine. Any part off the board is ignored."""

    def read(self, box: Box) -> Bitmap:
        """Return a copy of the cells in a box. Cells off the board are dead."""

    def write(self, cells: Bitmap) -> None:
        """Replace the cells in the bitmap's box. Any part off the board is ignored.

        A state that the rule does not have becomes its highest.
        """

    def population(self) -> int: ...

    def tally(self, groups: Groups, population: int) -> list[int]:
        """Count the cells in each group of situations. No two groups overlap.

        The caller passes the `population`, which it knows already, since that can spare the engine a count.
        """

    def differences(self, cells: Bitmap) -> int:
        """Count the cells in the bitmap's box at which the board and the bitmap differ."""

    def region(self, box: Box, scale: int) -> Grid:
        """Return a box of the board for drawing, with one byte for each `scale` × `scale` block.

        At scale 1 the byte is the cell's situation. At a larger scale it is the share of the block that is
        alive, out of 255 and rounded up, so that no lone cell vanishes.
        """

    def close(self) -> None:
        """Give back the engine's memory."""


def as_live(cells: Snapshot) -> Cells | Tree:
    """Turn a snapshot into the form that a `Pattern` takes as its `live` cells."""
    return cells if isinstance(cells, Tree) else cells.listed()


def ceil_div(number: int, divisor: int) -> int:
    """Division that rounds up, and is exact for numbers of any size."""
    return (number + divisor - 1) // divisor


def region_shape(box: Box, scale: int) -> tuple[int, int]:
    """The rows and columns of a `region`."""
    return ceil_div(box.height, scale), ceil_div(box.width, scale)


@runtime_checkable
class DrawsOnCard(Protocol):
    """An engine whose cells are on the graphics card, and need not leave it to be drawn."""

    def draw_region(self, box: Box, scale: int, texture: "Texture") -> None:
        """Put a `region` in a texture."""


@runtime_checkable
class Leaps(Protocol):
    """An engine of the plane, whose patterns may be too large to read as a box."""

    def are_alive(self, cells: Cells) -> NDArray[np.bool_]:
        """Say whether each cell is alive. The array may have any shape, with x and y along its last axis."""

    def limit_memory(self, budget: int) -> None:
        """Set the most memory that the engine may take, in bytes. It keeps what it has taken already."""


def count_fates(engine: Engine, population: int | None = None) -> FateCounts:
    """How many cells are about to meet each of the fates in the rule's legend."""
    legend = engine.rule.legend
    if population is None:
        population = engine.population()
    return dict(zip(legend.fates, engine.tally(legend.groups, population), strict=True))
