"""What is wrong in a lesson's file, and on which line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from lifeedu.core.errors import LifeError

Lines = Mapping[str, int]  # Of a step's fields, such as "board.size". Its heading's is under "".

_FIELD = re.compile(r"[\w-]+(\[\d+\]|\.[\w-]+|: [\w-]+(?=[:\[]))*")


class LessonMistake(NamedTuple):
    line: int
    place: str  # Such as "step 2 (Make it stay)".
    words: str

    def in_file(self, name: str) -> str:
        return ": ".join(filter(None, (f"{name}:{self.line}", self.place, self.words)))


class SeveralError(LifeError):
    """Its message has a line for each."""

    def __init__(self, each: Sequence[str]) -> None:
        super().__init__("\n".join(each))
        self.each = each


def messages_of(error: LifeError) -> Sequence[str]:
    return error.each if isinstance(error, SeveralError) else [str(error)]


@contextmanager
def noting(messages: list[str]) -> Iterator[None]:
    """A mistake in here is added to the list, and the reading goes on."""
    try:
        yield
    except LifeError as error:
        messages += messages_of(error)


def located(words: str, place: str, lines: Lines) -> LessonMistake:
    """A message starts with the field that it is about."""
    field = named[0].replace(": ", ".") if (named := _FIELD.match(words)) else ""
    nearest = max(
        (name for name in lines if re.match(rf"{re.escape(name)}(\W|$)", field)), key=len, default=""
    )
    return LessonMistake(lines.get(nearest, 1), place, words)
