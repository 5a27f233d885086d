"""Save a pattern in the format that the file's name asks for."""

import gzip
from pathlib import Path

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import save_bytes
from lifeedu.core.pattern import Pattern
from lifeedu.life.formats import life106, macrocell, plaintext, rle

WRITERS = {".rle": rle.write, ".cells": plaintext.write, ".lif": life106.write, ".mc": macrocell.write}
_COMPRESSION = 6  # Python's default of 9 is much slower, and saves little.


def text_format(path: Path) -> str | None:
    """Return the key in `WRITERS` that a file's name asks for, or None. The name may add .gz to it."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix.replace(".life", ".lif")
    return suffix if suffix in WRITERS else None


def file_bytes(pattern: Pattern, path: Path) -> bytes:
    limits.check_within_reach(pattern.box)
    data = WRITERS[text_format(path) or ".rle"](pattern).encode(errors="replace")
    unpacked = len(data)
    if path.suffix.lower() == ".gz":
        data = gzip.compress(data, compresslevel=_COMPRESSION, mtime=0)
    if len(data) > limits.FILE_BYTES or unpacked > limits.UNPACKED_BYTES:
        raise LifeError(f"{path.name} would be too large to open again", "save it as .rle.gz or .mc.gz")
    return data


def write_file(pattern: Pattern, path: Path) -> None:
    save_bytes(path, file_bytes(pattern, path))
