"""The window: with OpenGL if the machine has it, and a plain one if not."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import pygame

from lifeedu.core.arrays import Pixels
from lifeedu.core.errors import LifeError, NoOpenGLError
from lifeedu.gl import context
from lifeedu.ui import shapes
from lifeedu.ui.area import Point
from lifeedu.ui.theme import DARK

if TYPE_CHECKING:
    from lifeedu.gl.device import Device

SMALLEST = 640, 480
_TITLE = "lifeedu"


class Window:
    """Boards are drawn by shaders, and show through holes in the widgets' Surface."""

    def __init__(self, size: tuple[int, int] | None = None, hidden: bool = False) -> None:
        try:
            context.start_display()
        except pygame.error as error:
            raise LifeError(f"cannot open a window: {error}") from error
        size = size or _comfortable_size()
        self.device: Device | None = None
        self.no_opengl = ""  # Why there is no device.
        self.underlays: list[Callable[[], None]] = []  # This frame's OpenGL drawing.
        self.fullscreen = False
        try:
            self._window, self.device = context.open_window(
                _TITLE, size, resizable=True, allow_high_dpi=True, hidden=hidden
            )
        except NoOpenGLError as error:
            self.no_opengl = str(error)
            self._window = pygame.Window(_TITLE, size, resizable=True, allow_high_dpi=True, hidden=hidden)
        else:
            from lifeedu.gl.screen import Overlay

            self._overlay = Overlay(self.device)
        self._window.minimum_size = SMALLEST
        self._window.set_icon(shapes.icon("glider", 64, DARK.accent))

    @property
    def size(self) -> tuple[int, int]:
        """In real pixels. On a HiDPI screen there are more of those than the pointer counts."""
        return context.drawable_size(self._window) if self.device else self._window.get_surface().size

    def to_pixels(self, pointer: Point) -> Point:
        density = self.size[0] / self._window.size[0]
        return pointer[0] * density, pointer[1] * density

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.fullscreen = fullscreen
        if fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def show(self, widgets: pygame.Surface) -> None:
        self._compose(widgets)
        self._window.flip()

    def photograph(self, widgets: pygame.Surface) -> Pixels:
        self._compose(widgets)
        if self.device is None:
            return pygame.surfarray.array3d(self._window.get_surface()).transpose(1, 0, 2)
        from lifeedu.gl.screen import read_window

        return read_window(widgets.size)

    def close(self) -> None:
        if self.device:
            context.close_window()
        else:
            self._window.destroy()

    def _compose(self, widgets: pygame.Surface) -> None:
        if self.device is None:
            self._window.get_surface().blit(widgets)
            return
        for draw in self.underlays:
            draw()
        self._overlay.draw(np.asarray(widgets.get_buffer()).reshape(widgets.height, -1, 4))


def _comfortable_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    height = max(int(height * 0.85), SMALLEST[1])
    return max(min(int(width * 0.9), height * 16 // 9), SMALLEST[0]), height
