"""The agenda says what a class is doing just now. The teacher changes it, and every pupil is told."""

import secrets
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

Word = Annotated[str, Field(max_length=255)]


class Frozen(BaseModel):
    """A frozen model is checked as it is read, and never changes."""

    model_config = ConfigDict(frozen=True)


def new_id() -> str:
    return secrets.token_hex(6)


class Pacing(StrEnum):
    """The pacing says who chooses the step that a pupil is at."""

    FOLLOW = "follow"  # Everyone is at the projector's step.
    OWN = "own"  # Each pupil works within the chosen lessons.
    PAUSE = "pause"  # Every device says to look up.


class Spot(Frozen):
    """A spot is one step of one lesson, by their ids."""

    lesson: Word
    step: Word


class PollPhase(StrEnum):
    """A poll goes through these phases, one for each press of the clicker."""

    ASKING = "asking"  # The projector counts who has answered.
    BARS = "bars"  # It shows what they answered, with no names.
    REVEALED = "revealed"  # The board runs, and each pupil hears how they did.


class Poll(Frozen):
    """A poll is one asking of the projector's question. Asking again makes a new one."""

    id: Word = Field(default_factory=new_id)
    phase: PollPhase = PollPhase.ASKING
    earlier: Word = ""  # The id of the poll that this one asks again.


class Showing(Frozen):
    """A showing is the moment at which a class was shown the answer to a step."""

    spot: Spot
    at: float  # By the class's clock.


class Activity(Frozen):
    """An activity takes over the pupils' screens. Its `kind` says which model reads its `details`."""

    kind: Word
    id: Word = Field(default_factory=new_id)
    details: dict[str, Any] = Field(default_factory=dict)


class Agenda(Frozen):
    """An agenda is all that the teacher tells the pupils. A pause comes first, and then any activity."""

    pacing: Pacing = Pacing.FOLLOW
    spot: Spot | None = None  # The projector's step.
    poll: Poll | None = None  # Of the question at that spot.
    is_revealed: bool = False  # The projector shows that step's answer, or the rest of its words.
    shown: tuple[Showing, ...] = ()  # The latest few, for a device that was cut off at the time.
    chosen: tuple[Word, ...] = ()  # The ids of the lessons that pupils work in, at their own pace.
    activity: Activity | None = None
    before_pause: Pacing = Pacing.FOLLOW  # In a pause, the pacing to go back to.
    clock: float = 0  # The class's clock, when this was told. It counts seconds, and stands still in a pause.

    @property
    def working_pace(self) -> Pacing:
        """The pacing at which the class works, or will go on working after its pause."""
        return self.before_pause if self.pacing is Pacing.PAUSE else self.pacing

    @property
    def is_halted(self) -> bool:
        """Whether a pause or an activity keeps the pupils from their lessons."""
        return self.pacing is Pacing.PAUSE or self.activity is not None

    def clock_after(self, age: float) -> float:
        return self.clock if self.pacing is Pacing.PAUSE else self.clock + age
