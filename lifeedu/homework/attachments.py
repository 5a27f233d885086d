"""Work from any screen that a pupil adds to their hand-in: a picture of it, and its text if it has one."""

import io
from base64 import b64encode
from typing import Annotated, Literal

from PIL import Image
from pydantic import BaseModel, Field

from lifeedu.core import limits
from lifeedu.core.arrays import Pixels
from lifeedu.homework.assignment import Base64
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
    image, file = Image.fromarray(pixels).convert("RGB"), io.BytesIO()
    image.thumbnail(_LARGEST)
    image.save(file, "JPEG", quality=_QUALITY)
    return Attachment(
        caption=caption[:LONGEST_CAPTION],
        picture=b64encode(file.getvalue()).decode(),
        text=text if len(text) <= limits.CODE_LENGTH else "",
    )
