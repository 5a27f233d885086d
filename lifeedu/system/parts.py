"""What is on the screen, for a screen reader, and for a keyboard that is itself on the screen."""

from typing import Literal, NamedTuple

from lifeedu.system.drawing import PixelArea

# "keys" is anything else that takes the keyboard, such as a board or a slider. "news" is read out at once.
# A "note" is text that can have the focus.
Role = Literal["text", "news", "note", "button", "line", "lines", "keys"]


class PagePart(NamedTuple):
    """One piece of text or one control on the screen, as a screen reader is told of it."""

    role: Role
    words: str  # The text itself, or a control's name.
    area: PixelArea
    id: str = ""  # Of a control.
    tip: str = ""
    is_enabled: bool = True
    is_on: bool | None = None  # None for what is never on or off.
    has_focus: bool = False
    text: str = ""  # In a field.
    selection: tuple[int, int] = 0, 0  # From the anchor to the caret.
    takes_digits: bool = False  # A field that is best typed on a number pad.
