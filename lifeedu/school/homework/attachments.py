"""Work from any screen that a pupil adds to their hand-in: a picture of it, and its text if it has one."""

from base64 import b64encode
from hashlib import sha256
from typing import Annotated

from pydantic import BaseModel, Field

from lifeedu import system
from lifeedu.core import limits
from lifeedu.core.arrays import Pixels
from lifeedu.core.errors import LifeError
from lifeedu.school.homework.assignment import Base64
from lifeedu.storage.drafts import latest_of_each, put, read_each
from lifeedu.storage.journal import Journal, Subject
from lifeedu.system.pictures import fitted

ATTACHMENT = "attachment"  # The first word of a subject.
LONGEST_CAPTION = 300
_LARGEST = 1200, 900  # Pixels.
_QUALITY = 80
_DIGEST_LENGTH = 16


class Attachment(BaseModel):
    """An attachment is a captioned picture of some work. The same contents always get the same subject."""

    caption: Annotated[str, Field(max_length=LONGEST_CAPTION)]
    picture: Base64  # A JPEG.
    # A pattern, an expression or a program.
    text: Annotated[str, Field(max_length=limits.ATTACHED_LENGTH)] = ""

    @property
    def subject(self) -> Subject:
        return ATTACHMENT, sha256(self.model_dump_json().encode()).hexdigest()[:_DIGEST_LENGTH]


def attachment_of(caption: str, pixels: Pixels, text: str) -> Attachment:
    pictures = system.current().pictures
    height, width = pixels.shape[:2]
    jpeg = pictures.jpeg(pictures.resized(pixels, fitted((width, height), _LARGEST)), _QUALITY)
    return Attachment(caption=caption[:LONGEST_CAPTION], picture=b64encode(jpeg).decode(), text=text)


def attachments_in(journal: Journal) -> dict[Subject, Attachment]:
    """Read a journal's attachments, in the order in which they were made."""
    return dict(read_each(Attachment, latest_of_each(journal, journal.subjects(ATTACHMENT))))


def attach(journal: Journal, attachment: Attachment) -> None:
    if len(attachments_in(journal)) >= limits.ATTACHMENTS:
        raise LifeError(f"a hand-in holds {limits.ATTACHMENTS} attachments", "remove one in Learn → Hand in")
    put(journal, attachment.subject, attachment.model_dump())


def detach(journal: Journal, subject: Subject) -> None:
    put(journal, subject, None)
