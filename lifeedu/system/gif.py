"""A GIF encoder for a browser, which has no Pillow. It follows the GIF89a specification.

Its LZW table learns only runs of one colour. That suits pictures of cells, and costs a step for each run,
where the whole of LZW would cost one for each pixel.
"""

import struct
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lifeedu.core.arrays import Pixels
from lifeedu.core.work import Work

_COLOURS = 256
_CLEAR, _END, _FIRST_CODE, _LAST_CODE = 256, 257, 258, 4095
_LONGEST_BLOCK = 255
_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_THE_LAST_FRAME, _HAS_ITS_OWN_COLOURS = 0x04, 0x87


def encode(frames: Iterator[Pixels], milliseconds: list[float]) -> Work[bytes]:
    """Encode frames of one size. Of each, only the band of rows that has changed is stored."""
    parts: list[bytes] = []
    before = None
    for number, (pixels, time) in enumerate(zip(frames, milliseconds, strict=True), 1):
        height, width = pixels.shape[:2]
        top, bottom = 0, height
        if before is None:
            parts += b"GIF89a", struct.pack("<HHBBB", width, height, 0x70, 0, 0), _FOR_EVER
        else:
            changed = np.flatnonzero((pixels != before).any(axis=(1, 2))).tolist() or [0]
            top, bottom = changed[0], changed[-1] + 1
        before = pixels.copy()
        parts.append(struct.pack("<3sBHxx", b"\x21\xf9\x04", _KEEP_THE_LAST_FRAME, round(time / 10)))
        parts.append(struct.pack("<cHHHHB", b",", 0, top, width, bottom - top, _HAS_ITS_OWN_COLOURS))
        parts += _image(pixels[top:bottom])
        yield number / len(milliseconds)
    return b"".join(parts) + b";"


def _image(pixels: Pixels) -> Iterator[bytes]:
    """Give a picture's table of colours, and then its data."""
    red, green, blue = pixels.reshape(-1, 3).T.astype(np.int32)
    packed = red << 16 | green << 8 | blue
    starts = np.flatnonzero(np.diff(packed, prepend=-1))
    lengths = np.diff(starts, append=len(packed))
    palette, indexes = _indexed(packed[starts], lengths)
    yield palette.astype(np.uint8).tobytes().ljust(3 * _COLOURS, b"\0") + b"\x08"
    data = _compressed(indexes.tolist(), lengths.tolist())
    for start in range(0, len(data), _LONGEST_BLOCK):
        block = data[start : start + _LONGEST_BLOCK]
        yield bytes([len(block)]) + block
    yield b"\0"


def _indexed(colours: NDArray[np.int32], weights: NDArray[np.intp]) -> tuple[Pixels, NDArray[np.intp]]:
    """Choose a palette, and give each colour's place in it. With too many, close colours become one."""
    for mask in (0xFFFFFF, 0xFCFCFC, 0xF8F8F8, 0xF0F0F0, 0xE0E0E0, 0xE0E0C0):  # The last leaves 256.
        kept, indexes = np.unique(colours & mask, return_inverse=True)
        if len(kept) <= _COLOURS:
            break
    sums = [np.bincount(indexes, (colours >> shift & 255) * weights) for shift in (16, 8, 0)]
    return np.round(sums / np.bincount(indexes, weights)).T.astype(np.uint8), indexes


def _compressed(colours: list[int], lengths: list[int]) -> bytes:
    codes, widths = [_CLEAR], [9]
    runs: dict[int, list[int]] = {}  # For each colour, the codes of its runs of 1, 2, 3 and so on.
    free = _FIRST_CODE
    for colour, left in zip(colours, lengths, strict=True):
        while left:
            known = runs.setdefault(colour, [colour])
            taken = min(left, len(known))
            codes.append(known[taken - 1])
            widths.append((free - 1).bit_length())
            left -= taken
            if left:
                known.append(free)
            free += 1  # A decoder makes an entry after every code, whether or not it is of use.
            if free > _LAST_CODE:
                codes.append(_CLEAR)
                widths.append(_LAST_CODE.bit_length())
                runs, free = {}, _FIRST_CODE
    places = np.arange(_LAST_CODE.bit_length())
    bits = np.array([*codes, _END])[:, None] >> places & 1
    is_used = places < np.array([*widths, (free - 1).bit_length()])[:, None]
    return np.packbits(bits[is_used].astype(np.uint8), bitorder="little").tobytes()
