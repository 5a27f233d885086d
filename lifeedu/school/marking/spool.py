"""A class's attachments, which wait on disk during marking so that they take no memory."""

import os
import weakref
from base64 import b64decode
from hashlib import sha256
from tempfile import TemporaryFile
from typing import NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.school.homework.attachments import Attachment

_LONGEST_ON_THE_PAGE = 2000  # Characters. A longer text gets a file of its own.
_NAME_LENGTH = 16


class Spooled(NamedTuple):
    """An attachment whose contents are in a spool, under these names."""

    caption: str
    picture_file: str
    text: str  # The attachment's text, if it is short enough to go on the page.
    text_file: str  # The name of the file that holds a longer text.


class Spool:
    """Holds files in one temporary file, which has no name and goes when the spool does."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        self._places: dict[str, tuple[int, int]] = {}  # Each one's start and length.
        weakref.finalize(self, self._file.close)

    def add(self, attachment: Attachment) -> Spooled:
        picture = self._put(b64decode(attachment.picture), ".jpg")
        text = attachment.text
        if len(text) <= _LONGEST_ON_THE_PAGE:
            return Spooled(attachment.caption, picture, text, "")
        return Spooled(attachment.caption, picture, "", self._put(text.encode("utf-8-sig"), ".txt"))

    def read(self, name: str) -> bytes:
        start, length = self._places[name]
        self._file.seek(start)
        return self._file.read(length)

    def _put(self, data: bytes, ending: str) -> str:
        name = sha256(data).hexdigest()[:_NAME_LENGTH] + ending
        if name not in self._places:
            try:
                self._places[name] = self._file.seek(0, os.SEEK_END), self._file.write(data)
                self._file.flush()
            except OSError as error:
                raise LifeError(
                    f"cannot put the attachments in a temporary file: {error.strerror}"
                ) from error
        return name
