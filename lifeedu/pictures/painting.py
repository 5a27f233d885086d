"""Turn a region's codes into pixels. `shaders/board.frag` does the same on the graphics card."""

import numpy as np

from lifeedu.core.arrays import Grid, Pixels


def tiled(codes: Grid, sprites: Pixels) -> Pixels:
    """Each code's sprite, side by side at its own size."""
    (rows, columns), side = codes.shape, sprites.shape[1]
    return np.take(sprites, codes, axis=0).transpose(0, 2, 1, 3, 4).reshape(rows * side, columns * side, 3)


def paint(
    codes: Grid, sprites: Pixels, corner: tuple[float, float], step: float, size: tuple[int, int]
) -> Pixels:
    """A picture of `size`, in which the codes start at `corner` and are `step` pixels apart."""
    whole = tiled(codes, sprites)
    for axis, start, length in ((0, corner[1], size[1]), (1, corner[0], size[0])):
        at = ((np.arange(length) + 0.5 - start) / step * sprites.shape[1]).astype(np.intp)
        whole = np.take(whole, at, axis=axis, mode="clip")
    return whole
