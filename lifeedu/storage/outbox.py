"""Saving that goes on beside the frames. A save that fails stays here, and is tried again."""

from collections.abc import Callable
from concurrent.futures import Future

from lifeedu.storage.folder import OutOfReachError
from lifeedu.system.background import in_background

Saves = dict[str, Callable[[], object]]

RETRY_SECONDS = 3


class Outbox:
    """A queue of named saves, which run in the background, one batch at a time.

    A save fails by raising `OutOfReachError`. It is then tried again after a pause, unless a newer save of
    the same name has taken its place.
    """

    def __init__(self) -> None:
        self._waiting: Saves = {}
        self._under_way: Future[Saves] | None = None
        self._pause = 0.0  # Seconds.

    @property
    def waiting(self) -> list[str]:
        """The names of the saves that have not begun, or have failed."""
        return list(self._waiting)

    def put(self, name: str, save: Callable[[], object]) -> None:
        """Queue a save, in place of any of that name which is still waiting."""
        self._waiting[name] = save

    def tick(self, seconds: float) -> None:
        """Let some time pass, and start the waiting saves if they are due."""
        self._pause -= seconds
        if self._under_way and self._under_way.done():
            self._take_back_failures()
        if self._waiting and self._under_way is None and self._pause <= 0:
            saves = self._waiting
            self._waiting = {}
            self._under_way = in_background(lambda: _failures_among(saves))

    def flush(self) -> bool:
        """Save everything now, and return whether all of it could be saved."""
        self._take_back_failures()
        self._waiting = _failures_among(self._waiting)
        return not self._waiting

    def _take_back_failures(self) -> None:
        """Wait for the batch that is under way, and queue its failures again. A newer save wins."""
        under_way = self._under_way
        self._under_way = None
        if under_way and (failures := under_way.result()):
            self._waiting = failures | self._waiting
            self._pause = RETRY_SECONDS


def _failures_among(saves: Saves) -> Saves:
    """Run each save, and return those that failed."""
    failures = {}
    for name, save in saves.items():
        try:
            save()
        except OutOfReachError:
            failures[name] = save
    return failures
