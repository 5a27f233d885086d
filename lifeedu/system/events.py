"""What can happen to a window. Places are in pixels from its top-left corner."""

from dataclasses import dataclass
from pathlib import Path

from lifeedu.system.drawing import Point
from lifeedu.system.files import FileRequest

LEFT, MIDDLE, RIGHT = 1, 2, 3  # A mouse may have more buttons than these.


@dataclass(frozen=True)
class Key:
    """A key was pressed. `chord` reads like "ctrl+shift+z", and Command on a Mac counts as Ctrl."""

    chord: str
    character: str


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Composing:
    """What an input method has so far. It becomes `Typed` once the user has chosen."""

    text: str


@dataclass(frozen=True)
class Edited:
    """The system has changed the text of the field that has the focus, or its selection."""

    text: str
    anchor: int
    caret: int


@dataclass(frozen=True)
class Focused:
    """The system has moved the focus to a control of the window's description."""

    id: str


@dataclass(frozen=True)
class Activated:
    """A screen reader has pressed a control."""

    id: str


@dataclass(frozen=True)
class FileChosen:
    """The user has chosen a file in the system's own picker."""

    request: FileRequest
    path: Path


@dataclass(frozen=True)
class Refused:
    """The system could not do what the user asked."""

    reason: str


@dataclass(frozen=True)
class Notice:
    """The system has something that the user should know."""

    words: str


@dataclass(frozen=True)
class PointerMoved:
    at: Point


@dataclass(frozen=True)
class PointerPressed:
    at: Point
    button: int = LEFT
    touch: bool = False
    clicks: int = 1  # It is 2 in the second half of a double click.
    held_keys: str = ""  # As at the start of a chord: "shift+", say.


@dataclass(frozen=True)
class PointerReleased:
    at: Point
    button: int = LEFT


class PointerLeft:
    pass


@dataclass(frozen=True)
class WheelTurned:
    notches: float  # Away from the user.
    held_keys: str = ""


@dataclass(frozen=True)
class Finger:
    """A finger has touched, moved or been lifted. The first finger also acts as the pointer."""

    id: int
    at: Point | None  # None once it is lifted.


@dataclass(frozen=True)
class FileDropped:
    path: Path


@dataclass(frozen=True)
class TextDropped:
    text: str


@dataclass(frozen=True)
class Address:
    """The page was opened at this address, or the browser's Back or Forward led to it."""

    query: str
    step: int | None = None  # A reload knows it, but a copied link does not.
    fragment: str = ""  # What follows the #.


class NotCopied:
    """The browser did not let the last text be put on the clipboard."""


class Dismissed:
    """The browser's Back was pressed while a dialog was open."""


class FocusLost:
    pass


@dataclass(frozen=True)
class Visibility:
    is_shown: bool


class Closed:
    pass


class Disturbed:
    """Anything else after which the window may need drawing again, such as a change of size."""


Event = (
    Key
    | Typed
    | Composing
    | Edited
    | Focused
    | Activated
    | FileChosen
    | Refused
    | Notice
    | PointerMoved
    | PointerPressed
    | PointerReleased
    | PointerLeft
    | WheelTurned
    | Finger
    | FileDropped
    | TextDropped
    | Address
    | NotCopied
    | Dismissed
    | FocusLost
    | Visibility
    | Closed
    | Disturbed
)
