"""What a teacher has said about whose work is whose, remembered for each class."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel, Field

from lifeedu.storage.record import Record

FILE = "classes.json"
NOBODY = ""  # The work is by no pupil of this class.


class _Class(BaseModel):
    names: list[str]
    choices: dict[str, str] = Field(default_factory=dict)  # A pupil's name, under a `Paper.key`.

    def is_much_like(self, register: Sequence[str]) -> bool:
        """Tell whether a register is this class's. It still is after a few pupils have come or gone."""
        return 2 * len(set(self.names) & set(register)) > len({*self.names, *register})


class Classes(Record):
    """Holds the teacher's choices for each class. A class has no name, and is known by its pupils."""

    format: Literal[1] = 1
    classes: list[_Class] = Field(default_factory=list)

    def choices_for(self, register: Sequence[str]) -> dict[str, str]:
        chosen = next((each.choices for each in self.classes if each.is_much_like(register)), {})
        return {key: name for key, name in chosen.items() if name == NOBODY or name in register}

    def with_choice(self, register: Sequence[str], key: str, name: str | None) -> Self:
        """Remember whose a paper is. None forgets what was said of it."""
        choices = {other: pupil for other, pupil in self.choices_for(register).items() if other != key}
        changed = _Class(names=list(register), choices=choices if name is None else choices | {key: name})
        others = [each for each in self.classes if not each.is_much_like(register)]
        return self.model_copy(update={"classes": [changed, *others]})
