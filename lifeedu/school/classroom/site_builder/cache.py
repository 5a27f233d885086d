"""The folder that keeps what a build has fetched or made. Each thing in it is whole, or is not there."""

import errno
import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from lifeedu.core.work import Result, Work
from lifeedu.school.classroom.site_builder.programs import PAUSE

_DRAFT = "draft-"
_MOST_TRIES = 200
_LIST = ".whole"  # In each kept folder, it gives the size of every file.


class Cache:
    """A folder of *kept* folders, each named for its kind and for a key that stands for its ingredients."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def alone(self, work: Work[Result]) -> Work[Result]:
        """Do some work once no other build is using this cache. Only such work may call `keep`."""
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / "lock").open("ab") as file:
            while not _lock(file):
                yield None
                time.sleep(PAUSE)
            for draft in self.path.glob(f"{_DRAFT}*"):  # What a build that was killed left behind.
                shutil.rmtree(draft, ignore_errors=True)
            return (yield from work)

    def find(self, kind: str, key: str) -> Path | None:
        """Find a kept folder, unless it has lost a file: programs that free disk space look in caches."""
        folder = self.path / f"{kind}-{key}"
        with suppress(OSError, ValueError):
            sizes = json.loads((folder / _LIST).read_bytes())
            if all((folder / name).stat().st_size == size for name, size in sizes.items()):
                return folder
        return None

    def keep(self, kind: str, key: str, fill: Callable[[Path], Work[object]]) -> Work[Path]:
        """Give a kept folder. If there is none, `fill` makes it, and it replaces the others of its kind."""
        folder = self.path / f"{kind}-{key}"
        if not self.find(kind, key):
            with self.draft() as draft:
                (made := draft / "made").mkdir()
                yield from fill(made)
                files = filter(Path.is_file, made.rglob("*"))
                sizes = {path.relative_to(made).as_posix(): path.stat().st_size for path in files}
                (made / _LIST).write_text(json.dumps(sizes))
                for earlier in filter(Path.is_dir, self.path.glob(f"{kind}-*")):
                    if _withdraw(earlier) or earlier == folder:
                        with suppress(PermissionError):  # The next build tries again.
                            earlier.rename(draft / earlier.name)
                yield from _move(made, folder)
        return folder

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """Give an empty folder, which is deleted afterwards."""
        with TemporaryDirectory(prefix=_DRAFT, dir=self.path, ignore_cleanup_errors=True) as name:
            yield Path(name)


def _move(folder: Path, to: Path) -> Work[None]:
    """Rename a folder. Windows refuses for as long as a virus scanner has one of its files open."""
    for _ in range(_MOST_TRIES):
        with suppress(PermissionError):
            folder.rename(to)
            return
        yield 1
        time.sleep(PAUSE)
    folder.rename(to)


def hold(folder: Path) -> None:
    """Stop any build from clearing a kept folder away, for as long as this process runs."""
    _hold(folder, (folder / _LIST).stat().st_ino)


@cache
def _hold(folder: Path, inode: int) -> None:
    descriptor = os.open(folder / _LIST, os.O_RDONLY)
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)


def _withdraw(folder: Path) -> bool:
    """Delete a kept folder's list, so that nobody finds the folder again. Return False if it is held."""
    try:
        with (folder / _LIST).open("ab") as file:
            if not _lock(file):
                return False
        (folder / _LIST).unlink()
    except PermissionError:  # Windows deletes no file that is open.
        return False
    return True


def _lock(file: BinaryIO) -> bool:
    """Try to lock a file. The system unlocks it when it is closed, even if the process is killed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network drives have no locks at all, and a build must not wait for ever there.
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True
