"""A record that is kept in the user's folder, which other copies of the app share."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from lifeedu.storage.folder import Folder, OutOfReachError
from lifeedu.storage.record import Record

AnyRecord = TypeVar("AnyRecord", bound=Record)


class SavedFile(Generic[AnyRecord]):
    """A record and its file, kept in step.

    Each change is made to the file as it is by then, so it undoes nothing that another copy has saved.
    """

    def __init__(self, folder: Folder, name: str, kind: type[AnyRecord]) -> None:
        self._folder = folder
        self._name = name
        self._kind = kind
        if kind.IS_PRIVATE:
            folder.keep_private(name)
        self._unsaved: list[Callable[[AnyRecord], AnyRecord]] = []
        self.value = kind()
        self.is_behind = True  # The file has yet to be read, or lacks some changes.
        self.catch_up()

    def change(self, changed: Callable[[AnyRecord], AnyRecord]) -> None:
        """Apply a function to the record, and save the result. It may be applied more than once."""
        self.value = changed(self.value)
        self._unsaved.append(changed)
        self.is_behind = True
        self.catch_up()

    def catch_up(self) -> None:
        """Read the file, and save any unsaved changes on top of it. If that fails, stay `is_behind`."""
        with suppress(OutOfReachError):
            stored = self._folder.read(self._name, self._kind.from_bytes)
            if stored is not None:
                for changed in self._unsaved:
                    stored = changed(stored)
                self.value = stored
            if self._unsaved:
                self._folder.write(self._name, self.value.to_bytes())
            self._unsaved.clear()
            self.is_behind = False
