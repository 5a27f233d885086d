"""The short list of ideas that lie behind wrong answers, and where the course teaches each."""

import tomllib
from dataclasses import dataclass
from functools import cache

from lifeedu.core.files import bundled


@dataclass(frozen=True)
class Misconception:
    """A wrong idea that pupils show in many steps, and that a teacher can teach against."""

    id: str
    name: str  # What the pupil thinks or does.
    advice: str  # What the teacher can say or show.
    lesson: str  # With `step`, the ids of the bundled step that teaches it.
    step: str
    practice: str  # The topic of the fresh boards that drill it.


@cache
def misconceptions() -> dict[str, Misconception]:
    """Read the misconceptions, by id, in the order of the course."""
    tables = tomllib.loads((bundled("lessons") / "misconceptions.toml").read_text("utf-8"))
    return {id: Misconception(id=id, **table) for id, table in tables.items()}
