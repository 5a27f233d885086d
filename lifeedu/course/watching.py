"""A lesson file that its author is still editing."""

from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.course.reading import read_lesson

_LOOK_EVERY = 0.5


class Watcher:
    """While the file has a mistake, `lesson` is its last good version and `trouble` says what is wrong."""

    def __init__(self, path: Path) -> None:
        self._path, self._waited = path, 0.0
        self._stamp = self._read_stamp()
        self.lesson, self.trouble = read_lesson(path), ""

    def tick(self, seconds: float) -> bool:
        """True if the file has changed."""
        self._waited += seconds
        if self._waited < _LOOK_EVERY:
            return False
        self._waited, before, self._stamp = 0, self._stamp, self._read_stamp()
        if self._stamp != before:
            try:
                self.lesson, self.trouble = read_lesson(self._path), ""
            except LifeError as error:
                self.trouble = str(error)
        return self._stamp != before

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            facts = self._path.stat()
        except OSError:
            return None
        return facts.st_mtime_ns, facts.st_size
