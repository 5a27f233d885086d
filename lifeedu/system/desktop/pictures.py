"""Pictures through Pillow. `system.pictures.Pictures` says what each method does."""

import io
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from lifeedu.core import limits
from lifeedu.core.arrays import Grid, Pixels
from lifeedu.core.errors import LifeError
from lifeedu.core.files import bundled
from lifeedu.core.work import Work
from lifeedu.system.drawing import FONT_FILES, Size

_LESSON_QUALITY = 88


class PillowPictures:
    def png(self, pixels: Pixels) -> bytes:
        return _saved(Image.fromarray(pixels), "PNG")

    def jpeg(self, pixels: Pixels, quality: int) -> bytes:
        return _saved(Image.fromarray(pixels), "JPEG", quality=quality)

    def gif(self, frames: Iterator[Pixels], milliseconds: list[float]) -> Work[bytes]:
        images = []
        for pixels in frames:
            images.append(Image.fromarray(pixels).quantize(method=Image.Quantize.FASTOCTREE))
            yield len(images) / len(milliseconds)
        first, *others = images
        return _saved(
            first, "GIF", save_all=True, append_images=others, duration=milliseconds, loop=0, optimize=False
        )

    def resized(self, pixels: Pixels, size: Size) -> Pixels:
        return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS))

    def digit(self, text: str, side: int, size: int, centre: float) -> Grid:
        font = ImageFont.truetype(bundled("system/fonts") / FONT_FILES["bold"], size)
        image = Image.new("L", (side, side))
        ImageDraw.Draw(image).text((centre, centre), text, 255, font, anchor="mm")
        return np.asarray(image)

    def as_jpeg(self, file: bytes, longest_side: int) -> bytes:
        """Make a picture into a JPEG: upright, on white, and without the camera's time and place."""
        try:
            with Image.open(io.BytesIO(file), formats=("PNG", "JPEG", "GIF")) as image:
                if image.width * image.height > limits.PICTURE_PIXELS:
                    raise LifeError(f"it has more than {limits.PICTURE_PIXELS:,} pixels", "scale it down")
                upright = ImageOps.exif_transpose(image).convert("RGBA")
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
            raise LifeError("it cannot be read", "save it as PNG or JPEG") from error
        upright.thumbnail((longest_side, longest_side))
        on_white = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
        return _saved(on_white.convert("RGB"), "JPEG", quality=_LESSON_QUALITY, subsampling=0)

    def decoded(self, jpeg: bytes) -> Pixels:
        return _decoded(jpeg)


@lru_cache(maxsize=16)
def _decoded(jpeg: bytes) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(jpeg)))


def _saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
