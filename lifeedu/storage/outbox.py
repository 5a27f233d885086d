"""Saving that goes on beside the frames. A save that fails stays here, and is tried again."""

from collections.abc import Callable
from concurrent.futures import Future

from lifeedu.storage.folder import OutOfReachError
from lifeedu.system.background import in_background

Saves = dict[str, Callable[[], object]]

RETRY_SECONDS = 3


class Outbox:
    def __init__(self) -> None:
        self._waiting: Saves = {}
        self._under_way: Future[Saves] | None = None
        self._pause = 0.0  # Seconds.

    @property
    def waiting(self) -> list[str]:
        """The names of the saves that have not begun, or have failed."""
        return list(self._waiting)

    def put(self, name: str, save: Callable[[], object]) -> None:
        """It takes the place of one of that name which is still waiting."""
        self._waiting[name] = save

    def tick(self, seconds: float) -> None:
        self._pause -= seconds
        if self._under_way and self._under_way.done():
            self._take_back_failures()
        if self._waiting and self._under_way is None and self._pause <= 0:
            saves = self._waiting
            self._waiting = {}
            self._under_way = in_background(lambda: _failures_among(saves))

    def flush(self) -> bool:
        """Save everything now. False if something could not be saved."""
        self._take_back_failures()
        self._waiting = _failures_among(self._waiting)
        return not self._waiting

    def _take_back_failures(self) -> None:
        under_way = self._under_way
        self._under_way = None
        if under_way and (failures := under_way.result()):
            self._waiting = failures | self._waiting
            self._pause = RETRY_SECONDS


def _failures_among(saves: Saves) -> Saves:
    failures = {}
    for name, save in saves.items():
        try:
            save()
        except OutOfReachError:
            failures[name] = save
    return failures
