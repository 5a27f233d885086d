"""The files in a folder or a zip, as learning platforms hand them out, with any zips inside them opened too.

A file is read only when it is asked for, so a class's files are never in memory together.
"""

import io
import os
import re
import shutil
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import read_file_bytes

_LONGEST_LIST = 2 * limits.MB  # A zip's list of its files. This has room for long names.
_DEEPEST = 3  # Zips inside each other: a folder's, the platform's, and a pupil's.
_ENCRYPTED = 1  # Among a member's flags.
_DAMAGE = BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError
_OWN_PICTURES = re.compile(r"marks(-\d+)?-attachments")  # The folder that an earlier marking made.


class Delivery(NamedTuple):
    """A delivery is one file that was handed in. Nothing is read until `read` is called."""

    name: str  # Its path, which goes on through any zip that it is in.
    read: Callable[[], bytes]


class _PastALimitError(LifeError):
    """A limit has been passed, so the whole folder or zip is refused, and not just one file."""


@contextmanager
def deliveries(source: Path, ignore: Collection[Path] = ()) -> Iterator[list[Delivery]]:
    """List every file. All the zips count together against the limits, before any hand-in is read."""
    with closing(_Lister(source)) as lister:
        if os.path.isdir(source):
            found = list(lister.in_folder(source, ignore))
        elif os.path.isfile(source):
            found = list(lister.in_zip(_Zip("", partial(_opened, source))))
        else:
            raise LifeError(f"there is no folder or zip called {source}")
        if not found:
            raise LifeError(f"there are no hand-ins in {source}")
        yield sorted(found, key=lambda delivery: delivery.name)


class _ReadInPieces(io.BufferedReader):
    """A file that refuses any very long read, and so refuses a zip with too many files.

    `ZipFile` takes its list of files in one read. A list of millions would keep it busy for minutes.
    """

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > _LONGEST_LIST:
            raise _too_many("a zip")
        return super().read(size)


class _Zip(NamedTuple):
    name: str  # It is empty for the source itself.
    open: Callable[[], IO[bytes]]
    depth: int = 1


class _Lister:
    """Lists the files in one folder or zip, and in any zips inside it.

    It counts the files and their unpacked bytes as it goes, and raises as soon as either passes its limit.
    It keeps one zip open at each depth, so its deliveries must be read before it is closed.
    """

    def __init__(self, source: Path) -> None:
        self._source = source
        self._files = 0
        self._bytes = 0
        self._open: dict[int, tuple[_Zip, ZipFile, IO[bytes]]] = {}  # The last that was read, at each depth.

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1][2].close()

    def in_folder(self, folder: Path, ignore: Collection[Path]) -> Iterator[Delivery]:
        skipped = set(map(os.path.realpath, ignore))
        found = list[Path]()

        def note_locked(error: OSError) -> None:
            found.append(Path(error.filename))

        for visited, (place, folders, names) in enumerate(os.walk(folder, onerror=note_locked)):
            links = [name for name in folders if Path(place, name).is_symlink()]  # These are not followed.
            found += (Path(place, name) for name in names + links)
            wanted = (name for name in folders if os.path.realpath(Path(place, name)) not in skipped)
            folders[:] = [name for name in wanted if not _OWN_PICTURES.fullmatch(name)]
            if max(len(found), visited) > limits.HANDINS:
                raise _too_many(folder)
        for path in found:
            if os.path.realpath(path) not in skipped:
                name = path.relative_to(folder).as_posix()
                self._count(1, 0)
                if _is_zip(name) and os.path.isfile(path):
                    yield from self._in_inner_zip(_Zip(name, partial(_opened, path)))
                else:
                    yield Delivery(name, partial(_read_file, path))

    def in_zip(self, zip: _Zip) -> Iterator[Delivery]:
        members = [member for member in self._archive(zip).infolist() if not member.filename.endswith("/")]
        to_read = (
            each for each in members if each.file_size <= limits.HANDIN_BYTES or _is_zip(each.filename)
        )
        self._count(len(members), sum(member.file_size for member in to_read))
        for member in members:
            name = "/".join(filter(None, (zip.name, member.filename.replace("\\", "/"))))
            if _is_zip(name):
                yield from self._in_inner_zip(_Zip(name, partial(self._unpacked, zip, member), zip.depth + 1))
            else:
                yield Delivery(name, partial(self._read_member, zip, member))

    def _in_inner_zip(self, zip: _Zip) -> list[Delivery]:
        """List the files of a zip that was found in the source.

        A zip that cannot be read is listed as one bad file, so that it gets a row in the gradebook.
        """
        try:
            if zip.depth > _DEEPEST:
                raise LifeError("it is inside too many other zips", "unpack them, and mark the folder")
            return list(self.in_zip(zip)) or [Delivery(zip.name, bytes)]
        except _PastALimitError:
            raise
        except LifeError as error:
            return [Delivery(zip.name, partial(_refuse, str(error)))]

    def _count(self, files: int, size: int) -> None:
        self._files += files
        self._bytes += size
        if self._files > limits.HANDINS:
            raise _too_many(self._source.name)
        if self._bytes > limits.CLASS_BYTES:
            most = limits.CLASS_BYTES // limits.MB
            raise _PastALimitError(f"{self._source.name} unpacks to more than the limit of {most:,} MB")

    def _read_member(self, zip: _Zip, member: ZipInfo) -> bytes:
        if member.file_size > limits.HANDIN_BYTES:
            raise LifeError(f"the file is larger than the limit of {limits.HANDIN_BYTES // limits.MB} MB")
        contents = io.BytesIO()
        self._copy(zip, member, contents)
        return contents.getvalue()

    def _unpacked(self, zip: _Zip, member: ZipInfo) -> IO[bytes]:
        """Copy a zip out of a zip, into a temporary file that has no name and goes when it is closed."""
        with TemporaryFile() as copy:
            self._copy(zip, member, copy)
            copy.flush()
            return _ReadInPieces(io.FileIO(os.dup(copy.fileno())))

    def _copy(self, zip: _Zip, member: ZipInfo, target: IO[bytes]) -> None:
        if member.flag_bits & _ENCRYPTED:
            raise LifeError("it is locked with a password", "unpack the zip, and mark the folder")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others unpack with no limit.
            raise LifeError("it is packed in an unusual way", "unpack the zip, and mark the folder")
        try:
            with self._archive(zip).open(member) as file:
                shutil.copyfileobj(file, target, limits.MB)
        except _DAMAGE as error:
            raise LifeError("its part of the zip is damaged") from error

    def _archive(self, zip: _Zip) -> ZipFile:
        """Open a zip, in place of the last one at its depth. A system lets only so many files be open."""
        if zip.depth in self._open and self._open[zip.depth][0] is not zip:
            self._open.pop(zip.depth)[2].close()
        if zip.depth not in self._open:
            file = zip.open()
            try:
                self._open[zip.depth] = zip, ZipFile(file), file
            except _DAMAGE as error:
                file.close()
                what = "it is no zip" if zip.name else f"{self._source.name} is no folder, and no zip"
                raise LifeError(f"{what} that can be read", "is it cut short?") from error
        return self._open[zip.depth][1]


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip") and not name.rpartition("/")[2].startswith("._")


def _too_many(source: object) -> LifeError:
    return _PastALimitError(f"{source} holds more than {limits.HANDINS:,} files", "choose just the hand-ins")


def _opened(path: Path) -> IO[bytes]:
    try:
        return _ReadInPieces(io.FileIO(path))
    except OSError as error:
        raise LifeError(f"cannot open {path}: {error.strerror}") from error


def _read_file(path: Path) -> bytes:
    if not os.path.isfile(path):  # Reading a pipe would wait for ever.
        raise LifeError("it is no ordinary file")
    return read_file_bytes(path, limits.HANDIN_BYTES)


def _refuse(cause: str) -> bytes:
    raise LifeError(cause)
