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
from lifeedu.system.sockets import WebSocket
from lifeedu.system.workers import Workers

if TYPE_CHECKING:
    from lifeedu.system.gl.device import Device

SMALLEST_WINDOW = 640, 480


class Window(Protocol):
    """One of the app's windows, which reports events and shows frames.

    Widgets are drawn on its sheet. Shaders draw the boards, which show through holes in the sheet.
    """

    device: Device | None
    no_opengl: str  # Why there is no device.
    underlays: list[Callable[[], None]]  # This frame's OpenGL drawing.
    fullscreen: bool
    display: int  # The one that it is on, counting from 0.

    @property
    def sheet(self) -> Sheet: ...

    @property
    def size(self) -> Size:
        """The window's size in real pixels. The places in its events are in real pixels too."""

    @property
    def density(self) -> float:
        """Real pixels for each of the system's own points."""

    def events(self) -> list[Event]:
        """All that has happened to this window since the last call."""

    def is_last_key_held(self) -> bool: ...

    def expect_text(self, field: PixelArea | None) -> None:
        """Tell the system where the text field with the focus is, or with None that there is none."""

    def describe(self, parts: Callable[[], list[PagePart]]) -> None:
        """Offer a description of the frame that was just laid out, for a screen reader.

        `parts` is called only if the platform can use it.
        """

    def set_fullscreen(self, fullscreen: bool) -> None: ...

    def show_pointer(self, shown: bool) -> None: ...

    def present(self) -> None:
        """Put the underlays on screen, and the sheet over them."""

    def photograph(self) -> Pixels:
        """Return the pixels that `present` would show."""

    def close(self) -> None: ...


class Platform(Protocol):
    """A kind of machine that the app runs on. There are two: the desktop and the browser."""

    abilities: Ability
    # The system's own way to ask for a file to open. With none, the app draws a dialog.
    file_picker: Callable[[FileRequest], None] | None
    # If this is set, the user cannot choose where to save, but is handed whatever is saved in this folder.
    downloads: Path | None
    taken_keys: Collection[str]  # Chords that never reach the app.
    site: str  # The web address that the app is running at, or "" if it has none.
    hub: str  # The same address if a class's hub serves it, or else "".
    workers: Workers | None  # For a pupil's code. With none, it runs in a child process.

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
        """Open a window, of a comfortable size if none is given. Only one at a time may ask for OpenGL."""

    def display_count(self) -> int:
        """Count the displays. Those that mirror each other count as one."""

    def display_name(self) -> str | None:
        """Name what shows the open windows, such as "x11", or return None if nobody can see them."""

    def gl_device(self) -> Device:
        """Get the window's graphics device, or a hidden window's. It may raise `NoOpenGLError`."""

    def new_sheet(self) -> Sheet:
        """Make a sheet for a picture that needs no window."""

    def text_width(self, text: str, font: Font) -> int: ...

    def embedding_levels(self, paragraph: str, is_right_to_left: bool) -> list[int]:
        """Give each character's level, by the Unicode bidirectional algorithm. Odd is from right to left."""

    def loop(self, turn: Callable[[float], int | None]) -> None:
        """Call `turn` again and again, with the seconds since its last call.

        `turn` returns how many calls a second it wants from then on, or None to stop.
        """

    def start_in_background(self, task: Callable[[], None]) -> None:
        """Start a task beside the frames. A platform that has no threads may do it at once."""

    def connect(self, address: str) -> WebSocket:
        """Start to open a WebSocket, at an address that begins with ws:// or wss://."""

    def persist(self, path: Path, data: bytes | None, start: int | None = None) -> None:
        """Store a change to the user's lifeedu folder, on a platform whose files would otherwise be lost.

        The file now holds `data`, or has had it added at byte `start`. With None, it has been removed.
        """

    def storage_trouble(self) -> str:
        """Say why a change that was given to `persist` will be lost, or return "" if none will."""

    def deliver_downloads(self) -> bool:
        """Hand the user whatever is in `downloads`. Return False if something may not reach them."""

    def read_clipboard(self) -> str | None:
        """Get the clipboard's text. None means that it must be waited for, and that Ctrl V will bring it."""

    def write_clipboard(self, text: str) -> None:
        """Copy some text. A failure raises `LifeError`, or comes later as a `NotCopied` event."""

    def show_error(self, message: str) -> None:
        """Show an error in a box of its own, for when there is neither a window nor a terminal."""

    def drives(self) -> list[Path]:
        """The top folder of each disk, stick and network share."""

    def open_elsewhere(self, place: Path | str) -> bool:
        """Open a file, or a web address, in another program. False if there is none for it."""
