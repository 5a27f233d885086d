"""Work from any screen that a pupil adds to their hand-in: a picture of it, and its text if it has one."""

from base64 import b64encode
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from lifeedu import platform
from lifeedu.core import limits
from lifeedu.core.arrays import Pixels
from lifeedu.homework.assignment import Base64
from lifeedu.platform.pictures import fitted
from lifeedu.storage.record import Record

FILE = "attachments.json"
LONGEST_CAPTION = 300
_LARGEST = 1200, 900  # Pixels.
_QUALITY = 80


class Attachment(BaseModel):
    caption: Annotated[str, Field(max_length=LONGEST_CAPTION)]
    picture: Base64  # A JPEG.
    text: Annotated[str, Field(max_length=limits.CODE_LENGTH)] = ""  # A pattern, an expression or a program.


class KeptAttachments(Record):
    format: Literal[1] = 1
    attachments: list[Attachment] = Field(default_factory=list)


def attachment_of(caption: str, pixels: Pixels, text: str) -> Attachment:
    pictures, (height, width) = platform.current().pictures, pixels.shape[:2]
    jpeg = pictures.jpeg(pictures.resized(pixels, fitted((width, height), _LARGEST)), _QUALITY)
    return Attachment(
        caption=caption[:LONGEST_CAPTION],
        picture=b64encode(jpeg).decode(),
        text=text if len(text) <= limits.CODE_LENGTH else "",
    )
