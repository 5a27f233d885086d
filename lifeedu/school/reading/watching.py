"""A lesson file that its author is still editing."""

from pathlib import Path

from lifeedu.core.errors import LifeError
from lifeedu.core.watching import FileWatch
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.school.writing.mistakes import errors_in


class Watcher:
    """Reads a lesson again whenever its file is saved.

    While the file has a mistake, `lesson` is its last good version and `trouble` says what is wrong.
    """

    def __init__(self, path: Path) -> None:
        self._watch = FileWatch(path)
        self.lesson = read_lesson(path)
        self.trouble = ""

    def tick(self, seconds: float) -> bool:
        """Let some time pass, and read the file again if it has changed. Return whether it had."""
        if not self._watch.tick(seconds):
            return False
        try:
            self.lesson = read_lesson(self._watch.path)
            self.trouble = ""
        except LifeError as error:
            self.trouble = str(errors_in(error)[0])
        return True
