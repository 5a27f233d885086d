"""Pictures and their files, as a platform offers them."""

from collections.abc import Iterator
from typing import Protocol

from lifeedu.core.arrays import Grid, Pixels
from lifeedu.core.work import Work
from lifeedu.system.drawing import Size


class Pictures(Protocol):
    """What a platform does with pictures: it encodes, decodes and resizes them."""

    def png(self, pixels: Pixels) -> bytes: ...

    def jpeg(self, pixels: Pixels, quality: int) -> bytes:
        """Encode pixels as a JPEG file, with a `quality` out of 100."""

    def gif(self, frames: Iterator[Pixels], milliseconds: list[float]) -> Work[bytes]:
        """Encode frames as a GIF, showing each for its `milliseconds`."""

    def resized(self, pixels: Pixels, size: Size) -> Pixels:
        """Scale a picture smoothly to another size."""

    def digit(self, text: str, side: int, size: int, centre: float) -> Grid:
        """Draw text in bold type on a square, and return how much ink each pixel gets, out of 255."""

    def as_jpeg(self, file: bytes, longest_side: int) -> bytes:
        """Make a user's picture into the JPEG that a lesson carries, or raise a `LifeError`."""

    def decoded(self, jpeg: bytes) -> Pixels | None:
        """Decode a JPEG, or return None if it is not ready yet. A `Disturbed` event comes once it is."""


def fitted(size: Size, within: Size) -> Size:
    """Shrink a size, keeping its shape, until it fits `within` another. It is never enlarged."""
    scale = min(within[0] / size[0], within[1] / size[1], 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
