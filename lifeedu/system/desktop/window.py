"""A window on the desktop: with OpenGL if the machine has it, and a plain one if not."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pygame

from lifeedu.core.arrays import Pixels
from lifeedu.core.errors import LifeError, NoOpenGLError
from lifeedu.system.desktop import inboxes, opengl, shapes
from lifeedu.system.desktop.input import translate
from lifeedu.system.desktop.keyboard import Keyboard
from lifeedu.system.desktop.sheet import SurfaceSheet, rgb_of
from lifeedu.system.drawing import Colour, Icon, PixelArea, Size
from lifeedu.system.events import Event
from lifeedu.system.interface import SMALLEST_WINDOW
from lifeedu.system.parts import PagePart

if TYPE_CHECKING:
    from lifeedu.system.gl.device import Device

_ICON_SIDE = 64
# The most of the desktop that a new window takes.
_SHARE_OF_WIDTH = 0.9
_SHARE_OF_HEIGHT = 0.85


class DesktopWindow:
    """The desktop's `Window`, whose docstrings say what each method does.

    If OpenGL cannot be had, it opens all the same: `device` is then None, and `no_opengl` says why.
    """

    def __init__(
        self,
        title: str,
        icon: Icon,
        colour: Colour,
        size: Size | None,
        hidden: bool,
        wants_opengl: bool,
        display: int,
    ) -> None:
        try:
            opengl.start_display()
        except pygame.error as error:
            raise LifeError(f"cannot open a window: {error}") from error
        size = size or _comfortable_size(display)
        self.sheet = SurfaceSheet()
        self.device: Device | None = None
        self.no_opengl = "" if wants_opengl else "it is a plain window"
        self.underlays: list[Callable[[], None]] = []
        self.fullscreen = False
        self.display = display
        anywhere = pygame.WINDOWPOS_UNDEFINED | display  # SDL's way to say: anywhere on that display.
        options: dict[str, Any] = {
            "position": (anywhere, anywhere),
            "resizable": True,
            "allow_high_dpi": True,
            "hidden": hidden,
        }
        if wants_opengl:
            self._try_opengl(title, size, options)
        if self.device is None:
            self._window = pygame.Window(title, size, **options)
        self._window.minimum_size = SMALLEST_WINDOW
        self._window.set_icon(shapes.icon(icon, _ICON_SIDE, colour))
        inboxes.add(self._window)
        self._keyboard = Keyboard()

    @property
    def size(self) -> Size:
        if self.device:
            return opengl.drawable_size(self._window)
        with opengl.kept_current():
            return self._window.get_surface().size

    @property
    def density(self) -> float:
        return self.size[0] / self._window.size[0]

    def events(self) -> list[Event]:
        happened = inboxes.collect(self._window)
        if not happened:
            return []
        for event in happened:
            if event.type == pygame.WINDOWDISPLAYCHANGED:
                self.display = event.display_index
        size, density = self.size, self.density
        return [
            ours
            for event in happened
            for ours in self._keyboard.take(event) or [translate(event, size, density)]
        ]

    def is_last_key_held(self) -> bool:
        return self._keyboard.is_last_key_held()

    def expect_text(self, field: PixelArea | None) -> None:
        points_a_pixel = self._window.size[0] / self.sheet.surface.width
        self._keyboard.expect_text(pygame.Rect([side * points_a_pixel for side in field]) if field else None)

    def describe(self, parts: Callable[[], list[PagePart]]) -> None:
        """Do nothing, since SDL has no way to talk to a screen reader."""

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.fullscreen = fullscreen
        if fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def show_pointer(self, shown: bool) -> None:
        pygame.mouse.set_visible(shown)

    def present(self) -> None:
        self._compose()
        with opengl.kept_current():
            self._window.flip()

    def photograph(self) -> Pixels:
        if self.device is None:
            return rgb_of(self.sheet.surface)
        from lifeedu.system.gl.screen import photograph

        return photograph(self.sheet.surface.size, self._compose)

    def close(self) -> None:
        inboxes.remove(self._window)
        if self.device:
            opengl.close_window()
            return
        with opengl.kept_current():
            self._window.destroy()

    def _try_opengl(self, title: str, size: Size, options: dict[str, Any]) -> None:
        try:
            self._window, device = opengl.open_window(title, size, **options)
            from lifeedu.system.gl.screen import SheetOverlay

            self._overlay = SheetOverlay(device)
        except NoOpenGLError as error:
            opengl.close_window()
            self.no_opengl = str(error)
        else:
            self.device = device

    def _compose(self) -> None:
        widgets = self.sheet.surface
        if self.device is None:
            with opengl.kept_current():
                self._window.get_surface().blit(widgets)
            return
        for draw in self.underlays:
            draw()
        self._overlay.draw(np.asarray(widgets.get_buffer()).reshape(widgets.height, -1, 4))


def _comfortable_size(display: int) -> Size:
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[display]
    least_width, least_height = SMALLEST_WINDOW
    height = max(int(desktop_height * _SHARE_OF_HEIGHT), least_height)
    width = min(int(desktop_width * _SHARE_OF_WIDTH), height * 16 // 9)
    return max(width, least_width), height
