"""The pictures in a lesson's text. They are files beside it, or travel with it in an assignment."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from lifeedu import system
from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import read_file_bytes

Finder = Callable[[str], bytes]  # A picture's file, by the name that the lesson gives it.

_LONGEST_SIDE = 1200  # Pixels. A larger one is scaled down.


def beside(lesson: Path) -> Finder:
    """Make a finder for the pictures in a lesson's folder. It refuses a name that leads out of it."""

    def find(name: str) -> bytes:
        path = PureWindowsPath(name)  # It knows both kinds of slash.
        if ":" in name or path.anchor or ".." in path.parts or "\0" in name:
            raise LifeError("put its file in the lesson’s own folder, and give just its name")
        if not (file := lesson.parent.joinpath(*path.parts)).is_file():
            raise LifeError("there is no such file in the lesson’s folder")
        return read_file_bytes(file, limits.PICTURE_BYTES)

    return find


@lru_cache(maxsize=16)
def as_jpeg(data: bytes, longest_side: int = _LONGEST_SIDE) -> bytes:
    return system.current().pictures.as_jpeg(data, longest_side)


def pictures_in(names: list[str], find: Finder) -> tuple[dict[str, bytes], list[str]]:
    """Load the pictures that can be shown, and say why each other one cannot. A lesson still opens."""
    pictures = dict[str, bytes]()
    troubles = []
    for name in dict.fromkeys(names):
        try:
            if len(pictures) == limits.STEP_PICTURES:
                raise LifeError(f"a step has at most {limits.STEP_PICTURES} pictures")
            pictures[name] = as_jpeg(find(name))
        except (LifeError, OSError) as error:
            troubles.append(f"picture {quoted(name)}: {error}")
    return pictures, troubles
