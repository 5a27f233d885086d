"""What the app needs from the machine that it runs on."""

from __future__ import annotations

from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from lifeedu.core.arrays import Pixels
from lifeedu.system.abilities import Ability
from lifeedu.system.drawing import Colour, Font, Icon, PixelArea, Sheet, Size
from lifeedu.system.events import Event
from lifeedu.system.files import FileRequest
from lifeedu.system.parts import PagePart
from lifeedu.system.pictures import Pictures

if TYPE_CHECKING:
    from lifeedu.system.gl.device import Device

SMALLEST_WINDOW = 640, 480


class Window(Protocol):
    """Widgets are drawn on its sheet. Shaders draw the boards, which show through holes in the sheet."""

    device: Device | None
    no_opengl: str  # Why there is no device.
    underlays: list[Callable[[], None]]  # This frame's OpenGL drawing.
    fullscreen: bool
    display: int  # The one that it is on, counting from 0.

    @property
    def sheet(self) -> Sheet: ...

    @property
    def size(self) -> Size:
        """In real pixels, as are the places in its events."""

    @property
    def density(self) -> float:
        """Real pixels for each of the system's own points."""

    def events(self) -> list[Event]:
        """All that has happened to this window since the last call."""

    def is_last_key_held(self) -> bool: ...

    def expect_text(self, field: PixelArea | None) -> None:
        """Where the field is that has the focus, if one has."""

    def describe(self, parts: Callable[[], list[PagePart]]) -> None:
        """After each layout. It is asked for only if anything can use it."""

    def set_fullscreen(self, fullscreen: bool) -> None: ...

    def show_pointer(self, shown: bool) -> None: ...

    def present(self) -> None:
        """Put the underlays on screen, and the sheet over them."""

    def photograph(self) -> Pixels:
        """What `present` would show."""

    def close(self) -> None: ...


class Platform(Protocol):
    """A kind of machine that the app runs on. There are two: the desktop and the browser."""

    abilities: Ability
    # The system's own way to ask for a file to open. With none, the app draws a dialog.
    file_picker: Callable[[FileRequest], None] | None
    # The user cannot choose where to save, but is handed whatever is saved in this folder.
    downloads: Path | None
    taken_keys: Collection[str]  # Chords that never reach the app.

    @property
    def pictures(self) -> Pictures: ...

    def open_window(
        self,
        title: str,
        icon: Icon,
        colour: Colour,
        size: Size | None,
        hidden: bool,
        *,
        opengl: bool = True,
        display: int = 0,
    ) -> Window:
        """With no size, it takes a comfortable one. Only one window at a time may ask for OpenGL."""

    def display_count(self) -> int:
        """Displays that mirror each other count as one."""

    def display_name(self) -> str | None:
        """What shows the windows that have been opened. None if nobody can see them."""

    def gl_device(self) -> Device:
        """The window's if there is a window, or else a hidden one. It may raise NoOpenGLError."""

    def new_sheet(self) -> Sheet:
        """For a picture that needs no window."""

    def text_width(self, text: str, font: Font) -> int: ...

    def loop(self, turn: Callable[[float], int | None]) -> None:
        """Call `turn` with the seconds since its last call. It gives the calls a second to come, or None."""

    def start_in_background(self, task: Callable[[], None]) -> None:
        """A platform that has no threads may do the task at once."""

    def persist(self, path: Path, data: bytes | None, start: int | None = None) -> None:
        """Make a change to the user's lifeedu folder last, on a platform whose files do not.

        The file now holds `data`, or has had it added at byte `start`. With None, it has been removed.
        """

    def storage_trouble(self) -> str:
        """Why some change that was given to `persist` would not last. It is empty if they all will."""

    def read_clipboard(self) -> str: ...

    def write_clipboard(self, text: str) -> None: ...

    def show_error(self, message: str) -> None:
        """In a box of its own, for when there is neither a window nor a terminal."""

    def drives(self) -> list[Path]:
        """The top folder of each disk, stick and network share."""

    def open_elsewhere(self, place: Path | str) -> bool:
        """Open a file, or a web address, in another program. False if there is none for it."""
