"""HashLife for a board: compiled if Numba works here, and interpreted if not."""

from collections.abc import Callable
from functools import cache

from lifeedu.core.arrays import Grid
from lifeedu.core.bitmap import Bitmap
from lifeedu.core.box import Box
from lifeedu.core.rule import LIFE, Rule
from lifeedu.core.soup import soup
from lifeedu.core.topology import Topology
from lifeedu.life.engines.hashlife.interpreted.engine import InterpretedHashLife
from lifeedu.life.engines.plain import PlainEngine
from lifeedu.life.engines.protocol import Engine


def make_hashlife(topology: Topology, rule: Rule) -> Engine:
    return BoundedHashLife(topology, rule) if topology.bounded else _best_kind()(rule)


def hashlife_is_compiled() -> bool:
    return _best_kind() is not InterpretedHashLife


@cache
def _best_kind() -> Callable[[Rule], Engine]:
    """Return the compiled HashLife if a trial of it works, or else the interpreted one.

    Numba compiles a kernel when it is first called, so only a step shows that it can.
    """
    try:
        from lifeedu.life.engines.hashlife.engine import HashLife

        trial = HashLife(LIFE)
        trial.write(soup(Box(0, 0, 8, 8), 0.5, 1))
        trial.step(1)
    except Exception:  # A damaged or mismatched install can raise anything.
        return InterpretedHashLife
    return HashLife


class BoundedHashLife(PlainEngine):
    """HashLife on a board with edges.

    Those change every generation, so it takes one at a time, as Golly does.
    """

    name = "hashlife"

    def __init__(self, topology: Topology, rule: Rule) -> None:
        self._plane = _best_kind()(rule)
        super().__init__(topology, rule)

    def next_generation(self, board: Grid, following: Grid) -> None:
        cells = Bitmap.from_grid(board)
        self._plane.write(cells.crop(cells.box.grown(1)))
        self._plane.step(1)
        following[1:-1, 1:-1] = self._plane.read(cells.box.grown(-1)).grid()
