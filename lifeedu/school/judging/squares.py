"""A small board as HashLife sees it: squares, many of them alike, whose futures are remembered."""

import numpy as np

from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError
from lifeedu.school.judging.world import World, as_array

LONGEST_SIDE = 64  # A board with a longer side is not cut into squares.


def leap(side: int) -> int:
    """Count the generations for which a square alone decides its middle, which is half as wide.

    A change spreads by one cell a generation, and the middle is a quarter of the side from each edge.

    >>> leap(16)
    4
    """
    return side // 4


def require_cuttable(world: World, side: int) -> None:
    width, height = world.box[2:]
    if world.topology.edges not in ("dead", "torus") or max(width, height) > LONGEST_SIDE:
        raise LifeError(f"squares need a board of at most {LONGEST_SIDE} a side, with dead or torus edges")
    if side < 2 or width % side or height % side:
        raise LifeError(f"a {width}×{height} board cannot be cut into squares {side} wide")


def alike(world: World, side: int, border: int = 0) -> dict[bytes, list[Box]]:
    """Cut a board into squares, and group those that have the same cells in them and within `border`."""
    require_cuttable(world, side)
    width, height = world.box[2:]
    grid = np.zeros((height, width), np.bool_)
    xs, ys = as_array(world.alive).T
    grid[ys, xs] = True
    grid = np.pad(grid, border, "wrap") if world.topology.edges == "torus" else np.pad(grid, border)
    groups: dict[bytes, list[Box]] = {}
    for y in range(0, height, side):
        for x in range(0, width, side):
            square = Box(x, y, side, side)
            cells = grid[square.grown(border).slices_in(world.box.grown(border))]
            groups.setdefault(cells.tobytes(), []).append(square)
    return groups


class Memory:
    """Remembers which squares have had their futures worked out.

    As in HashLife, a square's future is filed under the square around it, which is twice as wide.
    """

    def __init__(self) -> None:
        self._known: set[bytes] = set()

    def new_squares(self, world: World, side: int) -> list[Box]:
        """List the squares that the next step must work out: one of each kind that it has not met."""
        groups = alike(world, side, side // 2)
        return [squares[0] for cells, squares in groups.items() if cells not in self._known]

    def run(self, world: World, side: int, generations: int) -> World:
        for _ in range(generations):
            self._known.update(alike(world, side, side // 2))
            world = world.after(1)
        return world

    def __len__(self) -> int:
        return len(self._known)
