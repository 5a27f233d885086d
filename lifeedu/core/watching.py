"""Noticing that another program has changed a file."""

from pathlib import Path

_LOOK_EVERY = 0.5  # Seconds.


class FileWatch:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._waited = 0.0
        self._stamp = self._read_stamp()

    def tick(self, seconds: float) -> bool:
        """Let time pass, and say whether the file has changed. It looks at most twice a second."""
        self._waited += seconds
        if self._waited < _LOOK_EVERY:
            return False
        self._waited = 0
        before = self._stamp
        self._stamp = self._read_stamp()
        return self._stamp != before

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            facts = self.path.stat()
        except (OSError, ValueError):
            return None
        return facts.st_mtime_ns, facts.st_size
