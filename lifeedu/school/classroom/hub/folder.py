"""The hub's folder, which one hub at a time may use, and whose files outlast a power cut."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.storage.folder import Folder, OutOfReachError

_DELETED = ".deleted"  # The ending of a folder that is on its way out.


class HubFolder(Folder):
    """The folder that holds a hub's classes. No other hub may use it until `close`, or this one dies."""

    CANNOT_SAVE = (
        "The class cannot be saved in {path} just now: {cause}. "
        "Pupils’ work waits on their devices, and lifeedu will try again."
    )

    def __init__(self, report: Callable[[str], None], path: Path) -> None:
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = _locked(path)
        except OSError as error:
            raise LifeError(f"classes cannot be kept in {path}: {error.strerror}") from error
        super().__init__(report, path)
        for leftover in path.glob(f"{'[0-9a-f]' * 32}{_DELETED}"):  # The hub was killed while deleting it.
            shutil.rmtree(leftover, ignore_errors=True)

    def close(self) -> None:
        os.close(self._lock)

    def write(self, name: str, data: bytes, is_needed: bool = True) -> None:
        path = self.path / name
        is_new_folder = not os.path.isdir(path.parent)
        super().write(name, data, is_needed)
        _sync_names(path.parent)
        if is_new_folder:
            _sync_names(self.path)

    def delete(self, name: str) -> None:
        """Delete a file, or a whole folder at one stroke. If that fails, raise `OutOfReachError`."""
        path = self.path / name
        doomed = path.with_name(path.name + _DELETED)
        try:
            if os.path.isdir(doomed):
                shutil.rmtree(doomed)
            if os.path.isdir(path):
                path.rename(doomed)
                _sync_names(path.parent)
                shutil.rmtree(doomed)
            path.unlink(missing_ok=True)
        except OSError as error:
            self._report(f"{path} cannot be deleted just now: {error.strerror}.")
            raise OutOfReachError from error
        self._unwritten = {each for each in self._unwritten if not each.startswith(name)}


def _in_use(path: Path) -> LifeError:
    return LifeError(f"another hub is using {path}", "stop that one, or end its class")


if sys.platform == "win32":
    import msvcrt

    def _locked(path: Path) -> int:
        descriptor = os.open(path / "hub.lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            os.close(descriptor)
            raise _in_use(path) from None
        return descriptor

    def _sync_names(path: Path) -> None:
        """Windows cannot be asked. NTFS keeps a log of changes to names."""

else:
    import fcntl

    def _locked(path: Path) -> int:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            raise _in_use(path) from None
        except OSError:
            pass  # Some network drives have no locks.
        return descriptor

    def _sync_names(path: Path) -> None:
        """Put a folder's list of names on the disk. A new file's own `fsync` does not."""
        with suppress(OSError):  # Some network drives cannot.
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
