"""Pictures and their files, as a platform offers them."""

from collections.abc import Iterator
from typing import Protocol

from lifeedu.core.arrays import Grid, Pixels
from lifeedu.core.work import Work
from lifeedu.system.drawing import Size


class Pictures(Protocol):
    def png(self, pixels: Pixels) -> bytes: ...

    def jpeg(self, pixels: Pixels, quality: int) -> bytes:
        """`quality` is out of 100."""

    def gif(self, frames: Iterator[Pixels], milliseconds: list[float]) -> Work[bytes]:
        """Each frame is shown for so long. Only the desktop makes these."""

    def resized(self, pixels: Pixels, size: Size) -> Pixels:
        """Smoothly."""

    def digit(self, text: str, side: int, size: int, centre: float) -> Grid:
        """How much ink each pixel of a square gets, out of 255, from bold type of that size."""

    def as_jpeg(self, file: bytes, longest_side: int) -> bytes:
        """A user's picture, as a lesson carries it. It raises a LifeError for one that will not do."""

    def decoded(self, jpeg: bytes) -> Pixels | None:
        """None if it is not ready. Then the window is disturbed once it is."""


def fitted(size: Size, within: Size) -> Size:
    """The same shape, and no larger than either."""
    scale = min(within[0] / size[0], within[1] / size[1], 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
