"""Turn a region's codes into pixels. `shaders/board.frag` does the same on the graphics card."""

import numpy as np

from lifeedu.core.arrays import Grid, Pixels


def tiled(codes: Grid, sprites: Pixels) -> Pixels:
    """Make a picture by putting each code's sprite in its place, at the sprite's own size."""
    rows, columns = codes.shape
    side = sprites.shape[1]
    tiles = np.take(sprites, codes, axis=0)  # By row, column, y, x and channel.
    return tiles.transpose(0, 2, 1, 3, 4).reshape(rows * side, columns * side, sprites.shape[-1])
