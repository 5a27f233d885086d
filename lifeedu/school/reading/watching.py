"""A lesson file that its author is still editing."""

from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.core.watching import FileWatch
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.school.writing.mistakes import errors_in


class Watcher:
    """While the file has a mistake, `lesson` is its last good version and `trouble` says what is wrong."""

    def __init__(self, path: Path) -> None:
        self._watch = FileWatch(path)
        self.lesson, self.trouble = read_lesson(path), ""

    def tick(self, seconds: float) -> bool:
        """True if the file has changed."""
        if not self._watch.tick(seconds):
            return False
        try:
            self.lesson, self.trouble = read_lesson(self._watch.path), ""
        except LifeError as error:
            self.trouble = str(errors_in(error)[0])
        return True
