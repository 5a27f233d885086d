"""The files in a folder or a zip, as learning platforms hand them out. Nothing is unpacked to disk."""

import io
import os
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import read_file_bytes

_LONGEST_LIST = 2 * limits.MB  # A zip's list of its files. This has room for long names.
_ENCRYPTED = 1  # Among a member's flags.
_DAMAGE = BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError


class Delivery(NamedTuple):
    name: str
    read: Callable[[], bytes]


@contextmanager
def deliveries(source: Path, ignore: Collection[Path] = ()) -> Iterator[list[Delivery]]:
    if os.path.isdir(source):
        yield _checked(_in_folder(source, ignore), source)
        return
    if not os.path.isfile(source):
        raise LifeError(f"there is no folder or zip called {source}")
    try:
        file = _ReadInPieces(io.FileIO(source))
    except OSError as error:
        raise LifeError(f"cannot open {source}: {error.strerror}") from error
    with file:
        yield _checked(_in_zip(file, source), source)


def _checked(found: list[Delivery], source: Path) -> list[Delivery]:
    if not found:
        raise LifeError(f"there are no hand-ins in {source}")
    return sorted(found, key=lambda delivery: delivery.name)


def _too_many(source: object) -> LifeError:
    return LifeError(f"{source} holds more than {limits.HANDINS:,} files; choose just the hand-ins")


def _in_folder(folder: Path, ignore: Collection[Path]) -> list[Delivery]:
    skipped, found = set(map(os.path.realpath, ignore)), list[Path]()

    def note_locked(error: OSError) -> None:
        found.append(Path(error.filename))

    for visited, (place, folders, names) in enumerate(os.walk(folder, onerror=note_locked)):
        links = [name for name in folders if Path(place, name).is_symlink()]  # These are not followed.
        found += (Path(place, name) for name in names + links)
        if max(len(found), visited) > limits.HANDINS:
            raise _too_many(folder)
    paths = (path for path in found if os.path.realpath(path) not in skipped)
    return [Delivery(path.relative_to(folder).as_posix(), partial(_read_file, path)) for path in paths]


def _read_file(path: Path) -> bytes:
    if not os.path.isfile(path):  # Reading a pipe would wait for ever.
        raise LifeError("it is no ordinary file")
    return read_file_bytes(path, limits.HANDIN_BYTES)


class _ReadInPieces(io.BufferedReader):
    """`ZipFile` takes its list of files in one read. A list of millions would keep it busy for minutes."""

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > _LONGEST_LIST:
            raise _too_many(Path(self.name).name)
        return super().read(size)


def _in_zip(file: io.BufferedReader, source: Path) -> list[Delivery]:
    try:
        archive = ZipFile(file)
    except _DAMAGE as error:
        raise LifeError(
            f"{source.name} is no folder, and no zip that can be read; is it cut short?"
        ) from error
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if len(members) > limits.HANDINS:
        raise _too_many(source.name)
    to_read = (member.file_size for member in members if member.file_size <= limits.HANDIN_BYTES)
    if sum(to_read) > limits.UNPACKED_BYTES:
        most = limits.UNPACKED_BYTES // limits.MB
        raise LifeError(f"{source.name} unpacks to more than the limit of {most} MB")
    return [Delivery(member.filename, partial(_read_member, archive, member)) for member in members]


def _read_member(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.file_size > limits.HANDIN_BYTES:
        raise LifeError(f"the file is larger than the limit of {limits.HANDIN_BYTES // limits.MB} MB")
    if member.flag_bits & _ENCRYPTED:
        raise LifeError("it is locked with a password; unpack the zip, and mark the folder")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others unpack with no limit.
        raise LifeError("it is packed in an unusual way; unpack the zip, and mark the folder")
    try:
        with archive.open(member) as file:
            return b"".join(iter(partial(file.read, limits.MB), b""))
    except _DAMAGE as error:
        raise LifeError("its part of the zip is damaged") from error
