"""Work that is ready to set: each hour of the unit plan, and practice on a misconception."""

import secrets
import tomllib
from functools import cache
from pathlib import Path

from lifeedu.core.files import bundled
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.judging.misconceptions import Misconception
from lifeedu.school.reading import illustrations
from lifeedu.school.reading.lessons import lesson_from
from lifeedu.school.writing.fields import Table

_BOARDS = 4  # Of practice.
_PRACTICE = """# Practice: {title}

Go over the idea, and then try it on boards of your own.

```toml
id = "practice-{id}"
minutes = 8
```

## The idea

```toml
include = {{ lesson = "{lesson}", steps = ["{step}"] }}
```
"""
_BOARD = '\n## Board {number}\n\n```toml\npractice = "{topic}"\n```\n'


class Hour(Table):
    """One hour of the unit plan, as it is set."""

    title: str
    together: tuple[str, ...] = ()
    marked: tuple[str, ...] = ()
    message: str


@cache
def hours() -> list[Hour]:
    stored = tomllib.loads((bundled("lessons") / "hours.toml").read_text("utf-8"))
    return list(map(Hour.model_validate, stored["hour"]))


def practice_on(misconception: Misconception, title: str) -> Lesson:
    """Make a lesson of the step that teaches an idea, and then some fresh boards.

    Each has a new id, so that practice which is set again starts unanswered.
    """
    text = _PRACTICE.format(
        title=title, id=secrets.token_hex(4), lesson=misconception.lesson, step=misconception.step
    )
    text += "".join(
        _BOARD.format(number=number + 1, topic=misconception.practice) for number in range(_BOARDS)
    )
    path = Path("Practice.md")
    return lesson_from(text, path, illustrations.beside(path))
