"""Taking out of a lesson's text all that is for its teacher alone, before it goes to pupils."""

import json
import re
from dataclasses import replace
from typing import Any

import tomli

from lifeedu.school.course.lesson import Lesson
from lifeedu.school.reading.sections import holds_toml, sections_of
from lifeedu.school.tasks.writing import Explain
from lifeedu.school.writing import prose


def without_notes(text: str) -> str:
    """Remove the `>` notes, each written answer's `look_for`, and TOML's comments.

    >>> print(without_notes("# Mine\\n> Go slowly.\\n## Why?\\n```\\n[explain]\\nwords = 2 # few\\n```"))
    # Mine
    <BLANKLINE>
    ## Why?
    ```toml
    "explain" = {"words" = 2}
    ```
    """
    text = re.sub("(?<=#)\xa0", " ", text)
    lines: list[str | None] = [*re.split(r"\r\n|\r|\n", text)]
    # A step's TOML may be in several blocks. All of it goes where the first one was.
    tables = {
        section.blocks[0][0]: "\n".join(block for _, block in section.blocks).replace("\xa0", " ")
        for section in sections_of(text)
        if section.blocks
    }
    for token in prose.MARKDOWN.parse(text):
        if token.level or token.map is None:
            continue
        start, end = token.map
        if token.type == "blockquote_open" or holds_toml(token):
            table = tables.get(start + 2) if holds_toml(token) else None
            lines[start:end] = ["" if table is None else _rewritten(table), *[None] * (end - start - 1)]
    return "\n".join(line for line in lines if line is not None)


def with_notes_from(own: Lesson, lesson: Lesson) -> Lesson:
    """Give a lesson from an assignment the `look_for` of the teacher's own copy, for marking."""
    originals = {step.id: step.task for step in own.steps if step.task and step.task.IS_WRITING}
    steps = (
        replace(step, task=originals[step.id])
        if step.task and step.task.IS_WRITING and step.id in originals
        else step
        for step in lesson.steps
    )
    return replace(lesson, steps=tuple(steps))


def _rewritten(toml: str) -> str:
    table = tomli.loads(toml)
    if isinstance(table.get(Explain.NAME), dict):
        table[Explain.NAME].pop("look_for", None)
    return "```toml\n" + "".join(f"{pair}\n" for pair in _pairs(table)) + "```"


def _pairs(table: dict[str, Any]) -> list[str]:
    return [f"{_as_toml(name)} = {_as_toml(value)}" for name, value in table.items()]


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    if isinstance(value, float):
        return repr(value)  # JSON has no inf.
    return json.dumps(value, ensure_ascii=False)  # JSON's strings, numbers and booleans are TOML too.
