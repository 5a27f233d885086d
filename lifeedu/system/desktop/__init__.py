"""The platform for Windows, macOS and Linux, through pygame and the SDL library beneath it.

`Desktop` opens a `DesktopWindow`, whose widgets are drawn on a `SurfaceSheet`. `input.py` and `keyboard.py`
turn SDL's events into ours. Read this file first, and then `window.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from lifeedu.system.abilities import ALL_ABILITIES
from lifeedu.system.drawing import Colour, Font, Icon, Sheet, Size
from lifeedu.system.files import FileRequest
from lifeedu.system.interface import Window
from lifeedu.system.pictures import Pictures
from lifeedu.system.sockets import WebSocket
from lifeedu.system.workers import Workers

if TYPE_CHECKING:
    from lifeedu.system.gl.device import Device


class Desktop:
    """The desktop's `Platform`, whose docstrings say what each method does.

    pygame is slow to load, so each method imports what it needs.
    """

    abilities = ALL_ABILITIES
    # The system's picker would be hidden behind a window that fills the screen.
    file_picker: Callable[[FileRequest], None] | None = None
    workers: Workers | None = None
    downloads: Path | None = None
    taken_keys: Collection[str] = ()
    site = hub = ""

    @property
    def pictures(self) -> Pictures:
        from lifeedu.system.desktop.pictures import PillowPictures

        return PillowPictures()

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
        from lifeedu.system.desktop.window import DesktopWindow

        return DesktopWindow(title, icon, colour, size, hidden, opengl, display)

    def display_count(self) -> int:
        import pygame

        return pygame.display.get_num_displays()

    def display_name(self) -> str | None:
        import pygame

        if not pygame.display.get_init() or pygame.display.get_driver() in ("offscreen", "dummy"):
            return None
        return pygame.display.get_driver()

    def gl_device(self) -> Device:
        from lifeedu.system.desktop import opengl

        return opengl.device()

    def new_sheet(self) -> Sheet:
        from lifeedu.system.desktop.sheet import SurfaceSheet

        return SurfaceSheet()

    def text_width(self, text: str, font: Font) -> int:
        from lifeedu.system.desktop import fonts

        return fonts.width_of(text, font)

    def embedding_levels(self, paragraph: str, is_right_to_left: bool) -> list[int]:
        from lifeedu.system.desktop import reading_order

        return reading_order.embedding_levels(paragraph, is_right_to_left)

    def loop(self, turn: Callable[[float], int | None]) -> None:
        import pygame

        from lifeedu.system.desktop.endings import closing_on_signals

        clock = pygame.Clock()
        with closing_on_signals():
            rate = turn(0)
            while rate is not None:
                rate = turn(clock.tick(rate) / 1000)

    def start_in_background(self, task: Callable[[], None]) -> None:
        """Run the task in a daemon thread, which does not keep the program from ending."""
        Thread(target=task, daemon=True).start()

    def connect(self, address: str) -> WebSocket:
        from lifeedu.system.desktop.sockets import DesktopSocket

        return DesktopSocket(address)

    def persist(self, path: Path, data: bytes | None, start: int | None = None) -> None:
        pass

    def storage_trouble(self) -> str:
        return ""

    def deliver_downloads(self) -> bool:
        return True

    def read_clipboard(self) -> str:
        from lifeedu.system.desktop import clipboard

        return clipboard.read()

    def write_clipboard(self, text: str) -> None:
        from lifeedu.system.desktop import clipboard

        clipboard.write(text)

    def show_error(self, message: str) -> None:
        import pygame

        pygame.display.message_box("lifeedu cannot go on", message, "error")

    def drives(self) -> list[Path]:
        from lifeedu.system.desktop import drives

        return drives.drives()

    def open_elsewhere(self, place: Path | str) -> bool:
        import webbrowser

        return webbrowser.open(place if isinstance(place, str) else place.absolute().as_uri())
