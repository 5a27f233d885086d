"""Work that a teacher sets: one file, with their own lessons inside it."""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    ValidationError,
    model_serializer,
    model_validator,
)

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import read_text_file, save_bytes
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.progress import workshop
from lifeedu.school.reading.lessons import lesson_from
from lifeedu.school.reading.teachers_notes import with_notes_from, without_notes
from lifeedu.storage.drafts import latest_of_each, put, read_each
from lifeedu.storage.journal import Journal, Subject
from lifeedu.storage.record import Record

ENDING = ".assignment"
ASSIGNMENT = "assignment"  # The first word of a subject in a journal.
LONGEST_TITLE = 80
LONGEST_MESSAGE = 600
_KIND = "lifeedu assignment"
_MOST_PARTS = 80
_ID_BYTES = 6
_NOWHERE = Path("/assignment")  # So that no lesson inside one can pass for a bundled one.

Name = Annotated[str, Field(max_length=255)]
Base64 = Annotated[str, Field(pattern=r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$")]


class OwnLesson(BaseModel):
    """A teacher's own lesson, as an assignment carries it: its file's name, its text and its pictures."""

    model_config = ConfigDict(frozen=True)

    file: Annotated[str, Field(pattern=r"^[^/\\\x00]*[^/\\\x00.]$", max_length=255)]
    text: Annotated[str, Field(max_length=limits.LESSON_BYTES)]
    pictures: tuple[tuple[Name, Base64], ...] = ()

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        pictures = {name: data for step in lesson.steps for name, data in step.pictures.items()}
        encoded = tuple((name, b64encode(data).decode()) for name, data in pictures.items())
        return cls(file=lesson.path.name, text=lesson.text, pictures=encoded)

    def without_notes(self) -> Self:
        return self.model_copy(update={"text": _public_text(self.text)})

    def picture(self, name: str) -> bytes:
        if name not in (pictures := dict(self.pictures)):
            raise LifeError("it did not come with the assignment")
        return b64decode(pictures[name])


@lru_cache(maxsize=64)
def _public_text(text: str) -> str:
    try:
        return without_notes(text)
    except (LifeError, ValueError):  # It is not a lesson. The pupil's map will say so.
        return ""


@lru_cache(maxsize=64)
def _read_own(own: OwnLesson) -> Lesson:
    return lesson_from(own.text, _NOWHERE / own.file, own.picture)


Part = Name | OwnLesson  # The id of a bundled lesson or of a level, or else a whole lesson.


class Assignment(Record):
    """An assignment is work that a teacher sets: some parts to be marked, and some to do as a class.

    A later assignment takes its place only if it has the same id.
    """

    kind: Literal["lifeedu assignment"]
    format: Literal[1, 2]
    id: Name = ""  # Format 1 had none.
    title: Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE)]
    message: Annotated[str, Field(max_length=LONGEST_MESSAGE)] = ""
    parts: Annotated[tuple[Part, ...], Field(max_length=_MOST_PARTS)]  # These are marked.
    # These are done as a class, for no marks.
    together: Annotated[tuple[Part, ...], Field(max_length=_MOST_PARTS)] = ()
    # For each lesson that a live class has only followed: the ids of the tasks that it got to.
    reached: dict[Name, tuple[Name, ...]] = Field(default_factory=dict)

    @model_serializer(mode="wrap")
    def _as_stored(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Leave out an empty `reached`, since the id of an assignment of format 1 is a hash of its bytes."""
        return {name: value for name, value in dump(self).items() if value or name != "reached"}

    @model_validator(mode="after")
    def _sets_something(self) -> Self:
        if not (self.parts or self.together):
            raise ValueError("it has no parts")
        return self

    @property
    def subject(self) -> Subject:
        return ASSIGNMENT, self.id

    @property
    def marked_ids(self) -> list[str]:
        return _ids_of(self.parts)

    @property
    def together_ids(self) -> list[str]:
        return _ids_of(self.together)

    def asks(self, lesson: Lesson, step: Step) -> bool:
        """Say whether a step is part of the work. In a lesson that was only followed, it may not be."""
        return lesson.id not in self.reached or step.id in self.reached[lesson.id]

    def marked_parts(self) -> list[str | Lesson]:
        return _read_parts(self.parts)

    def lessons(self) -> list[Lesson]:
        """Read the lessons that are marked."""
        return lessons_set(self.marked_parts())

    def lessons_together(self) -> list[Lesson]:
        return lessons_set(_read_parts(self.together))

    def for_pupils(self) -> Self:
        """Give a copy that has no teacher's notes, and has an id even if it is of format 1."""
        public = self.model_copy(update={"parts": _public(self.parts), "together": _public(self.together)})
        id = self.id or sha256(public.to_bytes()).hexdigest()[: 2 * _ID_BYTES]
        return public.model_copy(update={"id": id})


def _read_parts(parts: Sequence[Part]) -> list[str | Lesson]:
    return [part if isinstance(part, str) else _read_own(part) for part in parts]


def _ids_of(parts: Sequence[Part]) -> list[str]:
    return [part if isinstance(part, str) else part.id for part in _read_parts(parts)]


def _public(parts: Sequence[Part]) -> tuple[Part, ...]:
    return tuple(part if isinstance(part, str) else part.without_notes() for part in parts)


def assignments_in(journal: Journal) -> list[Assignment]:
    """Read the assignments that are on a pupil's map, the latest first."""
    latest = latest_of_each(journal, journal.subjects(ASSIGNMENT))
    return [assignment for _, assignment in read_each(Assignment, reversed(latest))]


def add_assignment(journal: Journal, assignment: Assignment) -> None:
    public = assignment.for_pupils()
    put(journal, public.subject, public.model_dump(mode="json"))


def remove_assignment(journal: Journal, assignment: Assignment) -> None:
    put(journal, assignment.subject, None)


def is_level(id: str) -> bool:
    return any(stop.step.id == id for stop in workshop.stops())


def lessons_set(parts: Sequence[str | Lesson]) -> list[Lesson]:
    """Turn an assignment's parts into lessons.

    Levels come last, as the workshop's lessons cut down to just those steps.
    """
    lessons: dict[str, Lesson] = {}
    for part in parts:
        if isinstance(part, Lesson):
            if _public_text(lessons.setdefault(part.id, part).text) != _public_text(part.text):
                raise LifeError(f"two lessons have the id {quoted(part.id)}", "give one an `id` of its own")
        elif part in bundled_files():
            lessons[part] = syllabus.bundled_lesson(part)
        elif not is_level(part):
            raise LifeError(f"this version has no lesson called {quoted(part)}", "update lifeedu")
    for whole in syllabus.workshop():
        if levels := tuple(step for step in whole.steps if step.id in parts):
            title = f"Workshop: {', '.join(step.title for step in levels)}"
            cover = whole.cover.model_copy(
                update={"minutes": whole.cover.minutes * len(levels) // len(whole.steps) + 1}
            )
            lessons.setdefault(whole.id, replace(whole, title=title, steps=levels, cover=cover))
    return list(lessons.values())


def with_own_notes(lessons: Sequence[Lesson], own_lessons: Iterable[Lesson]) -> list[Lesson]:
    """Put back what the teacher is looking for in written answers, which no assignment carries."""
    own = {lesson.id: lesson for lesson in own_lessons}
    return [with_notes_from(own[lesson.id], lesson) if lesson.id in own else lesson for lesson in lessons]


def make_assignment(
    title: str,
    message: str,
    parts: Sequence[str | Lesson],
    together: Sequence[str | Lesson] = (),
    id: str = "",
) -> Assignment:
    """Make an assignment for pupils. With the `id` of an earlier one, it will take that one's place."""
    if not (title := " ".join(title.split())):
        raise LifeError("give the assignment a title, which pupils will see")
    if len(title) > LONGEST_TITLE:
        raise LifeError(f"a title has at most {LONGEST_TITLE} letters")
    if not 0 < len(parts) + len(together) <= _MOST_PARTS:
        raise LifeError(f"choose from 1 to {_MOST_PARTS} lessons or levels to set")
    lessons_set([*parts, *together])
    assignment = Assignment(
        kind="lifeedu assignment",
        format=2,
        id=id or secrets.token_hex(_ID_BYTES),
        title=title,
        message=message,
        parts=tuple(part if isinstance(part, str) else OwnLesson.of(part) for part in parts),
        together=tuple(part if isinstance(part, str) else OwnLesson.of(part) for part in together),
    ).for_pupils()
    if len(assignment.to_bytes()) > limits.ASSIGNMENT_BYTES:
        most = limits.ASSIGNMENT_BYTES // limits.MB
        raise LifeError(f"an assignment is at most {most} MB", "use fewer pictures, or set it in two parts")
    return assignment


def save_assignment(path: Path, assignment: Assignment) -> None:
    save_bytes(path, assignment.to_bytes())


def read_assignment(path: Path) -> Assignment:
    text = read_text_file(path, limits.ASSIGNMENT_BYTES)
    if _KIND not in text or "lifeedu hand-in" in text[:100]:
        raise LifeError(f"{path.name} is not an assignment", "one is saved with Teachers → Set work")
    try:
        assignment = Assignment.model_validate_json(text)
    except ValidationError as error:
        is_later = error.errors()[0]["loc"] == ("format",)
        cause = "is from a later version; update lifeedu" if is_later else "is damaged; ask for it again"
        raise LifeError(f"{path.name} {cause}") from error
    assignment.lessons()
    assignment.lessons_together()
    return assignment
