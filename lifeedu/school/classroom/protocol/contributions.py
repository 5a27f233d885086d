"""A contribution is an entry that a pupil makes for the class alone, such as a vote or a gallery's piece.

Its subject is ("class", the class's id, a topic). A topic is a poll's or an activity's id, or a fixed word.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from lifeedu.storage.journal import Entry, Journal

CLASS = "class"  # The first word of a subject.
_CONTRIBUTED = "contributed"

Model = TypeVar("Model", bound=BaseModel)


def contribute(journal: Journal, class_id: str, topic: str, contribution: BaseModel) -> Entry:
    return journal.record(_CONTRIBUTED, (CLASS, class_id, topic), **contribution.model_dump(mode="json"))


def contributions_in(
    journal: Journal, class_id: str, topic: str, model: type[Model]
) -> Iterator[tuple[Entry, Model]]:
    """Read the contributions to a topic, in order. One that does not fit the model is passed over."""
    for entry in journal.about((CLASS, class_id, topic)):
        with suppress(ValidationError):
            yield entry, model.model_validate_json(entry.text)
