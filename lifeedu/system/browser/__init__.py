"""The platform for a web page, where Python runs in Pyodide.

`Browser` has one `BrowserWindow`, whose widgets are drawn on a `CanvasSheet`. `WebGl` stands in for OpenGL.
They all call `page`, the JavaScript in the folder of that name. Read this file first, and then `window.py`.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

import page
from pyodide.ffi import create_proxy

from lifeedu.core.errors import NoOpenGLError
from lifeedu.system.abilities import NO_ABILITIES
from lifeedu.system.browser.pictures import CanvasPictures
from lifeedu.system.browser.sheet import CanvasSheet, css_font
from lifeedu.system.browser.sockets import PageSocket
from lifeedu.system.browser.window import BrowserWindow
from lifeedu.system.browser.workers import WebWorkers
from lifeedu.system.drawing import Colour, Font, Icon, Sheet, Size
from lifeedu.system.files import FileRequest
from lifeedu.system.interface import Window
from lifeedu.system.pictures import Pictures
from lifeedu.system.sockets import WebSocket
from lifeedu.system.workers import Workers

if TYPE_CHECKING:
    from lifeedu.system.gl.device import Device

_DOWNLOADS = Path("Downloads")


class Browser:
    """The browser's `Platform`, whose docstrings say what each method does.

    Its files are only in memory, so `persist` copies each change to the browser's storage. Whatever is saved
    in `downloads` is handed to the user by `deliver_downloads`.
    """

    abilities = NO_ABILITIES
    downloads: Path | None = _DOWNLOADS
    taken_keys: Collection[str] = "ctrl+n", "ctrl+t", "f5", "shift+f5"
    workers: Workers | None = WebWorkers()

    def __init__(self, home: Path) -> None:
        """Make `home` the user's folder, and fill it with the files that the browser has stored."""
        self._home = home
        self.site = str(page.site())
        self.hub = self.site if page.isFromAHub() else ""
        self._pictures = CanvasPictures()
        self.window = BrowserWindow()
        self.file_picker: Callable[[FileRequest], None] | None = self.window.pick_file
        _DOWNLOADS.mkdir(exist_ok=True)
        page.storage.watch(create_proxy(self._restore))

    @property
    def pictures(self) -> Pictures:
        return self._pictures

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
        return self.window

    def display_count(self) -> int:
        return 1

    def display_name(self) -> str | None:
        return "browser"

    def gl_device(self) -> Device:
        if self.window.device is None:
            raise NoOpenGLError(self.window.no_opengl)
        return self.window.device

    def new_sheet(self) -> Sheet:
        return CanvasSheet(page.newSheet())

    def text_width(self, text: str, font: Font) -> int:
        return round(float(page.textWidth(text, css_font(font))))

    def embedding_levels(self, paragraph: str, is_right_to_left: bool) -> list[int]:
        return list(page.embeddingLevels(paragraph, is_right_to_left))

    def loop(self, turn: Callable[[float], int | None]) -> None:
        """Ask the browser to call `turn` from now on, and return at once."""
        page.loop(create_proxy(turn))

    def start_in_background(self, task: Callable[[], None]) -> None:
        task()

    def connect(self, address: str) -> WebSocket:
        return PageSocket(address)

    def persist(self, path: Path, data: bytes | None, start: int | None = None) -> None:
        text = None if data is None else data.decode("latin-1")
        page.storage.persist(path.relative_to(self._home).as_posix(), text, start)

    def storage_trouble(self) -> str:
        return str(page.storage.trouble())

    @property
    def pupil_of_this_tab(self) -> str:
        """The id of the pupil who said that they are working here. It outlasts a reload, but not the tab."""
        return str(page.storage.tabPupil())

    def remember_pupil(self, id: str) -> None:
        page.storage.setTabPupil(id)

    def deliver_downloads(self) -> bool:
        are_sure = True
        for path in _DOWNLOADS.iterdir():
            are_sure &= page.files.download(path.name, path.read_bytes())
            path.unlink()
        return are_sure

    def read_clipboard(self) -> str | None:
        text: str | None = page.clipboard.read()
        return text

    def write_clipboard(self, text: str) -> None:
        page.clipboard.write(text)

    def show_error(self, message: str) -> None:
        page.fail(message)

    def drives(self) -> list[Path]:
        return []

    def open_elsewhere(self, place: Path | str) -> bool:
        if isinstance(place, str):
            page.openLink(place)
        return isinstance(place, str)

    def _restore(self, name: str, text: str | None, seconds: float, is_addition: bool) -> None:
        """Put a stored file in the folder: each one at the start, and any that another tab then changes."""
        path = self._home / name
        if text is None:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab" if is_addition else "wb") as file:
            file.write(text.encode("latin-1", "replace"))
        os.utime(path, (seconds, seconds))
