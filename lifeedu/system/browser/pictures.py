"""Pictures through a canvas. `system.pictures.Pictures` says what each method does."""

from base64 import b64decode
from collections.abc import Iterator

import page

from lifeedu.core.arrays import Grid, Pixels
from lifeedu.core.errors import LifeError
from lifeedu.core.work import Work
from lifeedu.system.browser.sheet import as_pixels, as_rgba, css_font
from lifeedu.system.drawing import Size
from lifeedu.system.gif import encode

_JPEG_START = b"\xff\xd8\xff"


class CanvasPictures:
    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}  # Of the files that the page has been asked to decode.
        self._decoded: dict[bytes, Pixels] = {}

    def png(self, pixels: Pixels) -> bytes:
        return _encoded(pixels, "image/png", 1)

    def jpeg(self, pixels: Pixels, quality: int) -> bytes:
        return _encoded(pixels, "image/jpeg", quality / 100)

    def gif(self, frames: Iterator[Pixels], milliseconds: list[float]) -> Work[bytes]:
        return encode(frames, milliseconds)

    def resized(self, pixels: Pixels, size: Size) -> Pixels:
        height, width = pixels.shape[:2]
        return as_pixels(page.pictures.resized(as_rgba(pixels), width, height, *size))

    def digit(self, text: str, side: int, size: int, centre: float) -> Grid:
        return as_pixels(page.pictures.digit(text, side, css_font(("bold", size)), centre))[:, :, 0]

    def as_jpeg(self, file: bytes, longest_side: int) -> bytes:
        """Accept a JPEG as it is. Pictures come here only in assignments, which the desktop has prepared."""
        if not file.startswith(_JPEG_START):
            raise LifeError("it cannot be read", "save it as PNG or JPEG")
        return file

    def decoded(self, jpeg: bytes) -> Pixels | None:
        if jpeg not in self._numbers:
            self._numbers[jpeg] = page.pictures.startDecoding(jpeg)
        if jpeg not in self._decoded and (image := page.pictures.takeDecoded(self._numbers[jpeg])):
            self._decoded[jpeg] = as_pixels(image)
        return self._decoded.get(jpeg)


def _encoded(pixels: Pixels, kind: str, quality: float) -> bytes:
    height, width = pixels.shape[:2]
    address: str = page.pictures.encoded(as_rgba(pixels), width, height, kind, quality)
    return b64decode(address.partition(",")[2])
