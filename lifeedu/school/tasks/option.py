"""One of the answers that a pupil can choose from."""

from lifeedu.core.typed import typed_number
from lifeedu.school.writing import prose
from lifeedu.school.writing.fields import Count, Id, MisconceptionId, Region, Table


class Option(Table):
    """One answer to a `[choose]`, with the reply to a pupil who picks it."""

    text: str
    id: Id = ""
    reply: str = ""
    misconception: MisconceptionId = ""
    right: bool = False
    value: int | str | tuple[Count, Count] | None = None  # What the measure gives, if this option is true.
    box: Region | None = None  # The cells that meet the question's goal, if this option is true.

    @property
    def words(self) -> str:
        """Its text, with the Markdown taken out."""
        return prose.plain(self.text)

    def states(self, found: int | str) -> bool:
        """Whether this option says what a measure found."""
        if isinstance(self.value, tuple):
            return isinstance(found, int) and self.value[0] <= found <= self.value[1]
        if self.value is not None:
            return found == self.value
        return found in (self.words.lower(), typed_number(self.words))
