"""Saving work without being asked to, but not at every keystroke."""

from collections.abc import Callable


class Autosave:
    """A timer that saves work once it has been unsaved for a while: a second, unless `wait` says otherwise.

    >>> typed, saved = ["glider"], []
    >>> autosave = Autosave(is_unsaved=lambda: typed != saved, save=lambda: saved.extend(typed))
    >>> autosave.tick(0.6); saved
    []
    >>> autosave.tick(0.6); saved
    ['glider']
    """

    def __init__(
        self,
        is_unsaved: Callable[[], bool],
        save: Callable[[], object],
        wait: Callable[[], float] = lambda: 1,
    ) -> None:
        self._is_unsaved = is_unsaved
        self._save = save
        self._wait = wait
        self._unsaved_for = 0.0

    def tick(self, seconds: float) -> None:
        """Let time pass. More changes do not put the saving off, so steady typing is saved too."""
        if not self._is_unsaved():
            self._unsaved_for = 0
            return
        self._unsaved_for += seconds
        if self._unsaved_for >= self._wait():
            self.save_now()

    def save_now(self) -> None:
        """Save at once, if there is anything to save."""
        self._unsaved_for = 0
        if self._is_unsaved():
            self._save()
