"""Save a pattern as whatever its file's name asks for: text or a picture."""

from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.core.files import save_bytes
from lifeedu.core.pattern import Pattern
from lifeedu.core.work import Work
from lifeedu.life.formats import writing
from lifeedu.life.pictures import export
from lifeedu.life.pictures.look import Look
from lifeedu.system.background import in_thread

SUFFIXES = (*writing.WRITERS, ".png", ".gif")
_GIF_SPEED = 10  # Generations a second.


def check_name(path: Path) -> None:
    if not writing.text_format(path) and path.suffix.lower() not in SUFFIXES:
        raise LifeError(
            f"cannot tell which format {path.name} should be", f"end it with {', '.join(SUFFIXES)}"
        )


def save(pattern: Pattern, path: Path, look: Look, speed: float = _GIF_SPEED) -> Work[None]:
    check_name(path)
    if path.suffix.lower() == ".gif":
        data = yield from export.gif(pattern, look, speed=speed)
    elif path.suffix.lower() == ".png":
        data = yield from in_thread(lambda: export.png(pattern, look))
    else:
        data = yield from in_thread(lambda: writing.file_bytes(pattern, path))
    save_bytes(path, data)
