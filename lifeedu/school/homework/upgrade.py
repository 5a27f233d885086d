"""Moving the work in a folder that release 1 or 2 left into journals. It happens once, as the app starts."""

from contextlib import suppress
from hashlib import sha256

from lifeedu.school.homework.old_files import OLD_FILES, OldFile, OldHandIn
from lifeedu.storage.folder import Folder, OutOfReachError
from lifeedu.storage.pupils import FIRST, Pupil

_SET_ASIDE = "before-journals"  # The old files go in this folder, and are never read again.
_REPLACED = "replaced-*.lifeedu"  # Work that release 2 put aside when it loaded a hand-in.
_ID_LENGTH = 8


def upgrade_folder(folder: Folder, current: Pupil) -> None:
    """Join the old files into journals. A file moves aside only once its entries have been saved."""
    names = [name for name in OLD_FILES if folder.size_of(name) is not None]
    if files := _read(folder, {name: OLD_FILES[name] for name in names}):
        # An old release may have been run here since. What it left need not be the named pupil's.
        is_free = current.id == FIRST and not current.journal.name
        _move_into(current if is_free else Pupil(folder, _id_for(files)), files, folder)
    with suppress(OSError):
        for path in sorted(folder.path.glob(_REPLACED)):
            if files := _read(folder, {path.name: OldHandIn}):
                _move_into(Pupil(folder, _id_for(files)), files, folder)


def _read(folder: Folder, kinds: dict[str, type[OldFile]]) -> dict[str, OldFile]:
    files = {}
    for name, kind in kinds.items():
        with suppress(OutOfReachError):
            if file := folder.read(name, kind.from_bytes):
                files[name] = file
    return files


def _id_for(files: dict[str, OldFile]) -> str:
    """Make a pupil's id from the old files, so that two copies of the app that start together agree on it."""
    return sha256(b"".join(file.to_bytes() for file in files.values())).hexdigest()[:_ID_LENGTH]


def _move_into(pupil: Pupil, files: dict[str, OldFile], folder: Folder) -> None:
    for file in files.values():
        pupil.journal.join(file.entries())
        pupil.change_desk(**file.for_the_desk())
    if pupil.flush() and not pupil.desk_file.is_behind:
        for name in files:
            with suppress(OutOfReachError):
                if data := folder.read(name, bytes):
                    folder.write(f"{_SET_ASIDE}/{name}", data, is_needed=False)
                    folder.remove(name)
