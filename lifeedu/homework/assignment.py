"""Work that a teacher sets: one file, with their own lessons inside it."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import read_text_file, save_bytes
from lifeedu.course import syllabus, workshop
from lifeedu.course.files import bundled_files
from lifeedu.course.lesson import Lesson
from lifeedu.course.reading import lesson_from
from lifeedu.storage.record import Record

ENDING = ".assignment"
FILE = "assignments.json"
LONGEST_TITLE, LONGEST_MESSAGE = 80, 600
_KIND = "lifeedu assignment"
_MOST_PARTS = 80
_NOWHERE = Path("/assignment")  # So that no lesson inside one can pass for a bundled one.

Name = Annotated[str, Field(max_length=255)]
Base64 = Annotated[str, Field(pattern=r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$")]


class OwnLesson(BaseModel):
    model_config = ConfigDict(frozen=True)

    file: Annotated[str, Field(pattern=r"^[^/\\\x00]*[^/\\\x00.]$", max_length=255)]
    text: Annotated[str, Field(max_length=limits.LESSON_BYTES)]
    pictures: tuple[tuple[Name, Base64], ...] = ()

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        pictures = {name: data for step in lesson.steps for name, data in step.pictures.items()}
        encoded = tuple((name, b64encode(data).decode()) for name, data in pictures.items())
        return cls(file=lesson.path.name, text=lesson.text, pictures=encoded)

    def picture(self, name: str) -> bytes:
        if name not in (pictures := dict(self.pictures)):
            raise LifeError("it did not come with the assignment")
        return b64decode(pictures[name])


@lru_cache(maxsize=64)
def _read_own(own: OwnLesson) -> Lesson:
    return lesson_from(own.text, _NOWHERE / own.file, own.picture)


class Assignment(Record):
    kind: Literal["lifeedu assignment"]
    format: Literal[1]
    title: Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE)]
    message: Annotated[str, Field(max_length=LONGEST_MESSAGE)] = ""
    # Each is the id of a bundled lesson or of a level, or else a whole lesson.
    parts: Annotated[tuple[Name | OwnLesson, ...], Field(min_length=1, max_length=_MOST_PARTS)]

    @property
    def ids(self) -> list[str]:
        return [part if isinstance(part, str) else part.id for part in self._read_parts()]

    def lessons(self) -> list[Lesson]:
        return lessons_set(self._read_parts())

    def _read_parts(self) -> list[str | Lesson]:
        return [part if isinstance(part, str) else _read_own(part) for part in self.parts]


class KeptAssignments(Record):
    """Those on the map, the latest first."""

    format: Literal[1] = 1
    assignments: list[Assignment] = Field(default_factory=list)

    def without(self, title: str) -> Self:
        others = [each for each in self.assignments if each.title != title]
        return self.model_copy(update={"assignments": others})

    def having(self, assignment: Assignment) -> Self:
        """It takes the place of one with the same title."""
        others = self.without(assignment.title).assignments
        return self.model_copy(update={"assignments": [assignment, *others]})


def is_level(id: str) -> bool:
    return any(stop.step.id == id for stop in workshop.stops())


def lessons_set(parts: Sequence[str | Lesson]) -> list[Lesson]:
    """Levels come last, as lessons of the workshop that have only those steps."""
    lessons: dict[str, Lesson] = {}
    for part in parts:
        if isinstance(part, Lesson):
            if lessons.setdefault(part.id, part).text != part.text:
                raise LifeError(f"two lessons have the id {quoted(part.id)}; give one an `id` of its own")
        elif part in bundled_files():
            lessons[part] = syllabus.bundled_lesson(part)
        elif not is_level(part):
            raise LifeError(f"this version has no lesson called {quoted(part)}; update lifeedu")
    for whole in syllabus.workshop():
        if levels := tuple(step for step in whole.steps if step.id in parts):
            title = f"Workshop: {', '.join(step.title for step in levels)}"
            cover = whole.cover.model_copy(
                update={"minutes": whole.cover.minutes * len(levels) // len(whole.steps) + 1}
            )
            lessons.setdefault(whole.id, replace(whole, title=title, steps=levels, cover=cover))
    return list(lessons.values())


def make_assignment(title: str, message: str, parts: Sequence[str | Lesson]) -> Assignment:
    if not (title := " ".join(title.split())):
        raise LifeError("give the assignment a title, which pupils will see")
    if len(title) > LONGEST_TITLE:
        raise LifeError(f"a title has at most {LONGEST_TITLE} letters")
    if not 0 < len(parts) <= _MOST_PARTS:
        raise LifeError(f"choose from 1 to {_MOST_PARTS} lessons or levels to set")
    lessons_set(parts)
    stored = tuple(part if isinstance(part, str) else OwnLesson.of(part) for part in parts)
    assignment = Assignment(kind="lifeedu assignment", format=1, title=title, message=message, parts=stored)
    if len(assignment.to_bytes()) > limits.ASSIGNMENT_BYTES:
        most = limits.ASSIGNMENT_BYTES // limits.MB
        raise LifeError(f"an assignment is at most {most} MB; use fewer pictures, or set it in two parts")
    return assignment


def save_assignment(path: Path, assignment: Assignment) -> None:
    save_bytes(path, assignment.to_bytes())


def read_assignment(path: Path) -> Assignment:
    text = read_text_file(path, limits.ASSIGNMENT_BYTES)
    if _KIND not in text or "lifeedu hand-in" in text[:100]:
        raise LifeError(f"{path.name} is not an assignment; one is saved with Teachers → Set work")
    try:
        assignment = Assignment.model_validate_json(text)
    except ValidationError as error:
        is_later = error.errors()[0]["loc"] == ("format",)
        cause = "is from a later version; update lifeedu" if is_later else "is damaged; ask for it again"
        raise LifeError(f"{path.name} {cause}") from error
    assignment.lessons()
    return assignment
