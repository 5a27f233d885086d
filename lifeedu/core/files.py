"""Finding the bundled files, and reading and saving the user's safely."""

import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BufferedIOBase
from itertools import islice
from pathlib import Path
from typing import TypeVar

from lifeedu.core.errors import LifeError
from lifeedu.core.limits import MB
from lifeedu.core.text import decoded

Result = TypeVar("Result")

DRAFTS = ".lifeedu-*.part"
_CHUNK = MB // 4
_PAUSES = 0.02, 0.1  # Seconds. A virus scanner lets go of a small file within these.
# How zip archives, rich text and old Office documents start.
ZIP_START = b"PK\x03\x04"
DOCUMENT_STARTS = (ZIP_START, b"{\\rtf", b"\xd0\xcf\x11\xe0")
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\..*)?", re.IGNORECASE)
_NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*]')
_HELD_OPEN = "it is open in another program, such as Excel, or is read-only; close it, or choose another name"


def bundled(name: str) -> Path:
    """A data folder: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def _patiently(act: Callable[[], Result]) -> Result:
    """Windows refuses a file for as long as another program has it open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def read_past(file: BufferedIOBase, limit: int) -> bytes:
    """All of it, or enough to pass the limit. One large `read` would ask for that much memory first."""
    chunks = iter(partial(file.read, _CHUNK), b"")
    return b"".join(islice(chunks, limit // _CHUNK + 1))


def read_file_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with _patiently(lambda: path.open("rb")) as file:
            data = read_past(file, most_bytes)
    except OSError as error:
        raise LifeError(f"cannot open {path}: {error.strerror}") from error
    if len(data) > most_bytes:
        raise LifeError(f"the file is larger than the limit of {most_bytes // MB} MB", place=path.name)
    return data


def read_whole(path: Path) -> bytes:
    return _patiently(path.read_bytes)


def read_text_file(path: Path, most_bytes: int) -> str:
    return text_of(read_file_bytes(path, most_bytes), path.name)


def text_of(data: bytes, name: str) -> str:
    check_not_a_document(data, name)
    return decoded(data).text


def check_not_a_document(data: bytes, name: str) -> None:
    if data.startswith(DOCUMENT_STARTS):
        raise LifeError("this is an Office document or a zip archive, not plain text", place=name)


def check_can_save(path: Path) -> None:
    """For before the work, so that a slip in the name, or a file that is still open, costs nothing."""
    _check_name(path)
    if os.path.isdir(path):
        raise LifeError(f"cannot save {path}: it is a folder")
    if not os.path.isdir(path.parent):
        raise LifeError(f"cannot save {path}: its folder does not exist")
    try:
        if path.is_file() and sys.platform == "win32":
            _patiently(lambda: path.open("ab")).close()
    except PermissionError as error:
        raise LifeError(f"cannot save {path}: {_HELD_OPEN}") from error
    except OSError as error:
        raise LifeError(f"cannot save {path}: {error.strerror}") from error


def _check_name(path: Path) -> None:
    if sys.platform != "win32":
        return
    if device := _WINDOWS_DEVICES.fullmatch(path.name):
        raise LifeError(f"cannot save {path.name}: Windows keeps the name {device[1]} for a device")
    if sign := _NOT_IN_WINDOWS_NAMES.search(path.name):
        raise LifeError(f"cannot save {path.name}: Windows allows no {sign[0]} in a name")


def save_bytes(path: Path, data: bytes) -> None:
    _check_name(path)
    try:
        write_whole(path, data)
    except OSError as error:
        is_held = isinstance(error, PermissionError) and error.filename2  # Only the renaming has two names.
        raise LifeError(f"cannot save {path}: {_HELD_OPEN if is_held else error.strerror}") from error


def write_whole(path: Path, data: bytes, is_private: bool = False) -> None:
    """Write, then rename, so that a crash or a full disk never leaves half a file.

    Only its owner can read a private file. On Windows, that is left to the permissions of its folder.
    """
    target = path.resolve()
    draft = target.parent / DRAFTS.replace("*", f"{os.getpid()}-{threading.get_ident()}")
    try:
        if is_private:
            draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: draft.replace(target))
    finally:
        with suppress(OSError):  # It must not hide why the save failed.
            draft.unlink()
