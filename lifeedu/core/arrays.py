"""Names for the kinds of numpy array that the layers pass to each other."""

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.int64]  # (n, 2): x to the right, y down. Where it is said, a third column is the state
Grid = NDArray[np.uint8]  # (height, width): a byte for each cell
Words = NDArray[np.uint32]  # (height, words): 32 cells to a word, the leftmost in bit 0
Pixels = NDArray[np.uint8]  # (height, width, channels)
Integers = NDArray[np.int64]
