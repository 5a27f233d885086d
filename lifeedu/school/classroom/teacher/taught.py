"""The classes that a teacher has started, as they are kept in the teacher's own folder."""

import secrets
from datetime import datetime
from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import Field

from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol.agenda import new_id
from lifeedu.school.homework.names import tidy
from lifeedu.storage.record import Record

_FOLDER = "teaching"
FILE = f"{_FOLDER}/classes.json"
LONGEST_CLASS_NAME = 40


def folder_of(home: Path, id: str) -> Path:
    """Give the folder of a class's gradebooks. A hub on this computer keeps the pupils' work there too."""
    return home / _FOLDER / id


class TaughtClass(Record):
    """One of a teacher's classes: the key that opens it, and where it last met."""

    id: str = Field(default_factory=new_id, pattern=r"^[0-9a-f]+$")  # It names a folder.
    title: str
    key: str = Field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)
    server: str = ""  # The address of the school's hub. With none, the hub runs in the app,
    host: str = ""  # at this address,
    port: int = Field(default=0, ge=0, lt=2**16)  # and this port.
    met: datetime | None = None
    is_unended: bool = False  # Its last meeting has not been ended, so its code still stands.

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class TaughtClasses(Record):
    """All of a teacher's classes, with the one that met last first."""

    IS_PRIVATE: ClassVar[bool] = True

    format: Literal[1] = 1
    classes: list[TaughtClass] = Field(default_factory=list)

    def with_first(self, taught: TaughtClass) -> Self:
        return self.model_copy(update={"classes": [taught, *self.without(taught).classes]})

    def without(self, taught: TaughtClass) -> Self:
        return self.model_copy(update={"classes": [each for each in self.classes if each.id != taught.id]})

    def unused_title(self) -> str:
        titles = ("My class", *(f"Class {number + 2}" for number in range(len(self.classes))))
        return next(title for title in titles if not self._has(title))

    def checked_title(self, typed: str) -> str:
        """Tidy the name of a new class."""
        if not (title := tidy(typed)):
            raise LifeError("the class needs a name, such as 9B")
        if self._has(title):
            raise LifeError(f"you have a class called {title}", "choose it in the list, or type another name")
        return title

    def _has(self, title: str) -> bool:
        return any(each.title.casefold() == title.casefold() for each in self.classes)
