"""The Python interface: `lifeedu.load`, `lifeedu.run` and `lifeedu.Pattern`."""

from __future__ import annotations

import operator
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lifeedu.core import limits
from lifeedu.core.arrays import Grid
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.pattern import Pattern as BarePattern
from lifeedu.core.rule import Rule
from lifeedu.core.work import finish
from lifeedu.life.engines.catalogue import check_name
from lifeedu.life.engines.table import AUTO
from lifeedu.life.formats.grids import adapted, parse_rule
from lifeedu.life.library import catalogue
from lifeedu.life.pictures import export, saving
from lifeedu.life.pictures.look import Look
from lifeedu.life.simulation import running
from lifeedu.life.speed.fastest import engine_for_run


class Pattern(BarePattern):
    """A set of live cells, with their rule and generation. It never changes: `run` returns a new one.

    >>> glider = load("glider")
    >>> glider.population, glider.generation, str(glider.rule)
    (5, 0, 'B3/S23')
    """

    @classmethod
    def from_array(cls, array: ArrayLike, rule: str | Rule = "B3/S23") -> Pattern:
        """Make a pattern from rows of 0 and 1, or of the rule's states. `array[y, x]` is the cell at (x, y).

        >>> Pattern.from_array([[0, 1, 1], [1, 0, 0]]).cells.tolist()
        [[1, 0], [2, 0], [0, 1]]
        """
        try:
            grid = np.asarray(array)
        except ValueError as error:
            raise LifeError("the rows of the array must all have the same length") from error
        parsed, _ = parse_rule(str(rule))
        if grid.ndim != 2 or not np.isin(grid, range(parsed.states)).all():
            kinds = "0 and 1, or of False and True" if parsed.states == 2 else f"0 to {parsed.states - 1}"
            raise LifeError(f"a pattern needs a two-dimensional array of {kinds}")
        limits.check_listed_cells(np.count_nonzero(grid))
        ys, xs = np.nonzero(grid)
        return adapted(cls(np.column_stack([xs, ys, grid[ys, xs].astype(np.int64)]), parsed), rule=str(rule))

    def to_array(self) -> Grid:
        """Return rows of states: the whole board if it has a size, or else the box around the live cells.

        >>> Pattern.from_array([[0, 0, 0], [0, 1, 1], [0, 1, 0]]).to_array().tolist()
        [[1, 1], [1, 0]]
        """
        box = self.topology.box if self.topology.bounded else self.box
        limits.check_board_size(box.width or 1, box.height or 1)
        return self.bitmap(box).grid()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the pattern to a file, in the format that the ending of its name asks for.

        The endings are .rle, .cells, .lif and .mc, any of those followed by .gz, and .png and .gif.

        >>> glider = load("glider")
        >>> glider.save("mine.rle")
        >>> load("mine.rle") == glider
        True
        """
        finish(saving.save(self, Path(path).expanduser(), Look()))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.to_array(), dtype)

    def _repr_png_(self) -> bytes:
        return export.png(self, Look(), longest=480)


def load(source: str | PathLike[str]) -> Pattern:
    """Load a pattern from a file, a library name such as "acorn", or an apgcode such as "xq4_153".

    >>> load("acorn").population
    7
    >>> load("xq4_153").to_array().tolist()
    [[1, 1, 1], [0, 0, 1], [0, 1, 0]]
    """
    pattern = catalogue.load(source if isinstance(source, str) else Path(source))
    return Pattern(*(getattr(pattern, field.name) for field in fields(pattern)))


def run(
    pattern: Pattern,
    generations: int,
    engine: str = AUTO,
    size: tuple[int, int] | None = None,
    edges: str | None = None,
    rule: str | Rule | None = None,
) -> Pattern:
    """Return the pattern as it is some generations later.

    The size, the edges and the rule are the pattern's own, unless you give others. If there is no size from
    either, the pattern runs on the infinite plane.

    >>> blinker = Pattern.from_array([[1, 1, 1]])
    >>> run(blinker, 1, engine="numpy").to_array().tolist()
    [[1], [1], [1]]
    """
    if not isinstance(pattern, Pattern):
        raise LifeError("run needs a Pattern", "get one from lifeedu.load or Pattern.from_array")
    check_name(engine)
    if size is not None:
        if np.shape(size) != (2,):
            raise LifeError(f"the size must be a pair such as (64, 48), not {quoted(str(size))}")
        size = _whole(size[0], "the width"), _whole(size[1], "the height")
    start = adapted(pattern, size, edges, None if rule is None else str(rule))
    generations = _whole(generations, "the number of generations")
    return running.run(start, generations, engine_for_run(engine, start, generations))


def _whole(number: SupportsIndex, what: str) -> int:
    if not hasattr(number, "__index__") or operator.index(number) < 0:
        raise LifeError(f"{what} must be a whole number that is not negative, not {number!r}")
    return operator.index(number)
