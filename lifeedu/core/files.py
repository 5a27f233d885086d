"""Finding the bundled files, and saving the user's safely."""

import os
from pathlib import Path

from lifeedu.core.errors import LifeError


def bundled(name: str) -> Path:
    """A data folder: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def save_bytes(path: Path, data: bytes) -> None:
    """Write, then rename, so that a crash or a full disk never leaves half a file."""
    target = path.resolve()
    draft = target.parent / f".lifeedu-{os.getpid()}.part"
    try:
        with draft.open("wb") as file:
            try:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise LifeError(f"cannot save {path}: {error.strerror}") from error
