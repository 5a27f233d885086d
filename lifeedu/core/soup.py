"""Random cells."""

import numpy as np

from lifeedu.core.bitmap import Bitmap, column_mask
from lifeedu.core.box import Box

_DENSITY_BITS = 8


def soup(box: Box, density: float, seed: int) -> Bitmap:
    """Fill a box with random cells, each alive with chance `density` (to the nearest 1/256).

    The same box, density and seed always give the same soup.
    """
    bitmap = Bitmap.empty(box)
    words = bitmap.words
    chance = round(density * 2**_DENSITY_BITS)
    # numpy promises a stable stream for the raw generator, and not for its distributions.
    source = np.random.PCG64(seed)
    # AND with coin tosses halves the chance of life; OR halves the chance of death.
    # So the binary digits of the density, last first, mix it 32 cells at a time.
    for digit in range(_DENSITY_BITS):
        if chance % 2 ** (digit + 1):  # Until the first 1, there is no life to halve.
            pairs_of_words = source.random_raw(words.size // 2 + 1)
            tosses = pairs_of_words.view(np.uint32)[: words.size]
            mix = np.bitwise_or if chance >> digit & 1 else np.bitwise_and
            mix(words, tosses.reshape(words.shape), out=words)
    if chance >= 2**_DENSITY_BITS:
        words[:] = np.iinfo(words.dtype).max
    words &= column_mask(0, box.width, words.shape[1])
    return bitmap
