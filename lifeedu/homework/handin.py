"""The one file that a pupil hands in. It holds answers and boards, and no score."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, Field, ValidationError

from lifeedu.coding.kept import Work
from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import read_file_bytes, save_bytes, text_of
from lifeedu.course.records import Records
from lifeedu.homework.assignment import Assignment
from lifeedu.homework.attachments import Attachment
from lifeedu.homework.names import tidy
from lifeedu.storage.record import Record

ENDING = ".lifeedu"
_KIND = "lifeedu hand-in"
_MOST_TABS = 10


class _Heading(Record):
    """It comes first in the file, so that one which is cut short is still known for a hand-in."""

    kind: Literal["lifeedu hand-in"]
    name: str
    saved: AwareDatetime


class HandIn(Records, _Heading):
    format: Literal[1, 2]
    code: dict[str, Work] = Field(default_factory=dict, max_length=_MOST_TABS)  # By its tab.
    attachments: list[Attachment] = Field(default_factory=list, max_length=limits.ATTACHMENTS)
    # Only for carrying on elsewhere. Marking goes by the teacher's own copy.
    assignments: list[Assignment] = Field(default_factory=list)


def pupil_name(text: str) -> str:
    if not (name := tidy(text)):
        raise LifeError("a hand-in needs your name")
    return name


def save_handin(
    path: Path,
    name: str,
    records: Records,
    code: dict[str, Work] | None = None,
    attachments: Sequence[Attachment] = (),
    assignments: Sequence[Assignment] = (),
) -> None:
    handin = HandIn(
        kind="lifeedu hand-in",
        format=2,
        name=pupil_name(name),
        saved=datetime.now(UTC),
        lessons=records.lessons,
        by_title=records.by_title,
        code=code or {},
        shown_before=records.shown_before,
        missed_before=records.missed_before,
        carried_on_from=records.carried_on_from,
        attachments=list(attachments),
        assignments=list(assignments),
    )
    data = handin.model_dump_json(exclude_defaults=True).encode()
    if len(data) > limits.HANDIN_BYTES:
        most = limits.HANDIN_BYTES // limits.MB
        raise LifeError(f"a hand-in is at most {most} MB; remove some attachments, or an old assignment")
    save_bytes(path, data)


def read_handin(path: Path) -> HandIn:
    return handin_from(lambda: read_file_bytes(path, limits.HANDIN_BYTES))


def handin_from(read: Callable[[], bytes]) -> HandIn:
    """An error's words go in the gradebook."""
    try:
        text = text_of(read(), "")
    except LifeError as error:
        raise LifeError(f"not a hand-in: {str(error).rpartition(': ')[2]}") from error
    if not text.strip():
        raise LifeError("damaged: the file is empty")
    if _KIND not in text and "lifeedu assignment" in text:
        raise LifeError("not a hand-in: this is the assignment itself")
    if _KIND not in text:
        raise LifeError("not a hand-in: it was not saved with the Hand in button")
    if re.search(r'"format":\s*([3-9]|[12]\d)', text):
        raise LifeError("from a later version: update lifeedu to mark it")
    try:
        handin = HandIn.model_validate_json(text)
        return handin.model_copy(update={"name": pupil_name(handin.name)})
    except ValidationError as error:
        problem = error.errors()[0]
        place = " > ".join(str(part)[:40] for part in problem["loc"][:3])
        cause = f"it cannot be read at {place}" if place else "it is cut short, or has been edited"
        raise LifeError(f"damaged: {cause}") from error
    except LifeError as error:
        raise LifeError("damaged: its name is missing or too long") from error
