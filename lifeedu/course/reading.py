"""Read a lesson file. A mistake names the file, the step and the field. See docs/lessons.md."""

import difflib
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from lifeedu.core import limits
from lifeedu.core.errors import LifeError, quoted
from lifeedu.core.files import bundled, read_text_file
from lifeedu.course import prose
from lifeedu.course.fields import Table
from lifeedu.course.lesson import TASKS, Borrowing, Cover, Lesson, Settings, Step
from lifeedu.course.scene import Part

AnyTable = TypeVar("AnyTable", bound=Table)


@dataclass
class _Section:
    """What stands under one heading."""

    title: str
    before: str = ""
    after: str = ""
    notes: str = ""
    blocks: list[tuple[int, str]] = field(default_factory=list)  # Each with the number of its first line.


def lesson_files(folder: Path) -> list[Path]:
    """A README is no lesson, and nor is a file that an editor or macOS keeps beside one."""
    found = (path for path in folder.glob("*") if path.suffix.lower() == ".md")
    return sorted(path for path in found if path.stem.lower() != "readme" and path.name[0] not in ".~")


def lesson_id(path: Path) -> str:
    """A number in front of a file's name only sets the order."""
    return re.sub(r"^\d+-(?=.)", "", path.stem)


def place_of(number: int, title: str) -> str:
    return f"step {number} ({title[:60]})"


@contextmanager
def _within(place: str, joint: str = ": ") -> Iterator[None]:
    try:
        yield
    except LifeError as error:
        raise LifeError(f"{place}{joint}{error}") from error


def read_lesson(path: Path) -> Lesson:
    text = read_text_file(path, limits.LESSON_BYTES)
    with _within(path.name):
        top, *sections = _sections(text)
        with _within("above the first step"):
            cover = _table(Cover, top)
            with _within("picture"):
                Part(pattern=cover.picture).clipping  # noqa: B018
        steps: list[Step] = []
        for number, section in enumerate(sections, 1):
            with _within(place_of(number, section.title)):
                borrows = any(re.search(r"^\[?include\b", block, re.MULTILINE) for _, block in section.blocks)
                steps += _borrowed(section) if borrows else [_step(section)]
                if len({step.title for step in steps}) < len(steps):
                    raise LifeError(
                        "an earlier step has this title; answers are kept by title, so change one"
                    )
    id = lesson_id(path) if path.is_relative_to(bundled("lessons")) else path.name
    return Lesson(id, path, top.title, top.before + top.after, top.notes, cover, tuple(steps))


@cache
def read_bundled(path: Path) -> Lesson:
    """These never change, so each is read once."""
    return read_lesson(path)


def _sections(text: str) -> list[_Section]:
    lines, sections = re.split(r"\r\n|\r|\n", text), list[_Section]()
    tokens = prose.MARKDOWN.parse(text)
    for index, token in enumerate(tokens):
        if token.level or token.map is None:
            continue
        source = "\n".join(lines[slice(*token.map)]) + "\n\n"
        if token.type == "heading_open" and token.tag == ("h2" if sections else "h1"):
            sections.append(_Section(prose.plain(tokens[index + 1].content.replace(".", r"\."))))
        elif not sections:
            break
        elif token.type == "fence" and token.info.strip().lower() in ("", "toml"):
            sections[-1].blocks.append((token.map[0] + 2, token.content))
        elif token.type == "blockquote_open":
            sections[-1].notes += source
        elif sections[-1].blocks:
            sections[-1].after += source
        else:
            sections[-1].before += source
    if not sections:
        raise LifeError("a lesson is plain text that starts with its title, as in “# Gliders”")
    if not 1 < len(sections) <= limits.LESSON_STEPS + 1:
        raise LifeError(
            f"a lesson has 1 to {limits.LESSON_STEPS} steps, each under a line such as “## Watch it”"
        )
    return sections


def _borrowed(section: _Section) -> list[Step]:
    """The section's notes go with the first."""
    excerpt = _table(Borrowing, section).include
    files = {lesson_id(path): path for path in lesson_files(bundled("lessons"))}
    if excerpt.lesson not in files:
        raise LifeError(
            f"include.lesson: there is no {quoted(excerpt.lesson)}; choose from {', '.join(files)}"
        )
    steps = read_bundled(files[excerpt.lesson]).steps
    if max(excerpt.steps, default=1) > len(steps):
        raise LifeError(f"include.steps: {excerpt.lesson} has steps 1 to {len(steps)}")
    first, *others = [steps[number - 1] for number in excerpt.steps] or steps
    return [replace(first, notes=section.notes + first.notes), *others]


def _step(section: _Section) -> Step:
    settings = _table(Settings, section)
    if len(tasks := [kind for kind in TASKS if getattr(settings, kind) is not None]) > 1:
        raise LifeError(f"{tasks[1]}: a step asks one thing, and this one has [{tasks[0]}] too")
    step = Step(section.title, section.before, section.after, section.notes, settings)
    world = step.scene.world
    for name, dressing in (("board", step.scene), ("then", settings.then)):
        if off := [cell for cell in dressing.highlight if not world.box.has(*cell)]:
            raise LifeError(
                f"{name}.highlight: {list(min(off))} is off the board, whose top-left cell is [0, 0]"
            )
        if not all(label.at or label.box for label in dressing.labels):
            raise LifeError(f"{name}.labels: each label needs an `at` or a `box`")
    step.scene.suit()
    if step.task:
        with _within(step.kind, "."):
            step.task.suit(world)
    return step


def _table(kind: type[AnyTable], section: _Section) -> AnyTable:
    # Blank lines put each block on its own lines of the file, so that an error's line number is true.
    source = ""
    for line, block in section.blocks:
        source += "\n" * (line - 1 - source.count("\n")) + block
    try:
        return kind.model_validate(tomllib.loads(source.replace("\xa0", " ")))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise LifeError(_toml_trouble(str(error), source)) from error
    except ValidationError as error:
        # A misspelt field also leaves one missing, and the spelling is the more useful to hear of.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise LifeError(_field_trouble(kind, problems[0])) from error


def _toml_trouble(message: str, source: str) -> str:
    number = re.search(r"at line (\d+)", message)
    line = source.split("\n")[int(number[1]) - 1].strip() if number else ""
    if re.search(r"=\s*[\[{]?\s*[“”‘’]", line):
        message += '; use straight quotation marks, "like these"'
    elif re.search("^## ", source, re.MULTILINE):
        message += "; is a closing ``` missing?"
    return f"cannot read {quoted(line) if line else 'the TOML'}: {message}"


def _field_trouble(kind: type[Table], problem: Any) -> str:
    parts = problem["loc"]
    name = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in parts).lstrip(".")
    if problem["type"] == "extra_forbidden":
        schema = kind.model_json_schema()
        tables = (schema, *schema.get("$defs", {}).values())
        known = {known for table in tables for known in table.get("properties", ())} - {parts[-1]}
        close = difflib.get_close_matches(str(parts[-1]).lower(), sorted(known), n=1)
        return f"{name}: there is no such field here" + (f"; did you mean {close[0]}?" if close else "")
    if problem["type"] == "missing":
        return f"{name}: this is missing"
    reason = (
        problem["msg"].removeprefix("Value error, ").replace("Input", "it").replace("valid tuple", "list")
    )
    return f"{name}: {reason}, not {quoted(str(problem['input']))}"
