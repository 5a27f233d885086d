"""The process's one OpenGL context: the window's if there is a window, or else a hidden one."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import pygame

from lifeedu.core.errors import NoOpenGLError

if TYPE_CHECKING:
    from lifeedu.system.gl.device import Device

_WITH_COMPUTE_SHADERS, _OLDEST = (4, 3), (3, 3)  # Versions of OpenGL.
_SDL_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Or SDL swallows the signal that ends a process, even with no window.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # Or Windows blurs the window.
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # Or a click on the other window is lost.
    "SDL_IME_SHOW_UI": "1",  # Or an input method on Windows shows no list of words to choose from.
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",  # Or it draws, where a Mac's user means to pan.
    "SDL_VIDEO_MAC_FULLSCREEN_SPACES": "0",  # Or the green button goes full screen, and SDL never says so.
}

_current: tuple[pygame.Window, Device] | None = None


def start_display() -> None:
    """Start SDL's display, with the hints that the app needs.

    With no screen, it asks for the offscreen driver outright: SDL's own search prints errors on the way.
    """
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    for hint, value in _SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    pygame.display.init()


def open_window(title: str, size: tuple[int, int], **options: Any) -> tuple[pygame.Window, Device]:
    """A window with an OpenGL context, which takes the place of any earlier one."""
    global _current
    close_window()
    try:
        start_display()
        try:
            window = _window_with(_WITH_COMPUTE_SHADERS, title, size, options)
        except pygame.error:
            window = _window_with(_OLDEST, title, size, options)
    except pygame.error as error:
        raise NoOpenGLError(str(error)) from error
    try:
        _current = window, _load_device()
    except NoOpenGLError:
        window.destroy()
        raise
    return _current


def _window_with(version: tuple[int, int], title: str, size: tuple[int, int], options: Any) -> pygame.Window:
    major, minor = version
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, major)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, minor)
    # macOS gives version 2.1 unless it is asked for exactly this.
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG)
    pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 0)
    return pygame.Window(title, size, opengl=True, **options)


def close_window() -> None:
    global _current
    if _current:
        _current[0].destroy()
    _current = None


@contextmanager
def kept_current() -> Iterator[None]:
    """Make sure that our OpenGL context is still the current one after the `with` block.

    Except on Windows, SDL may paint a plain window through a context of its own, and leave that in use.
    """
    if _current is None or sys.platform == "win32":
        yield
        return
    window = ctypes.c_void_p(_sdl().SDL_GL_GetCurrentWindow())
    context = ctypes.c_void_p(_sdl().SDL_GL_GetCurrentContext())
    try:
        yield
    finally:
        _sdl().SDL_GL_MakeCurrent(window, context)


def drawable_size(window: pygame.Window) -> tuple[int, int]:
    """Measure the OpenGL window in pixels, where macOS and Wayland give its size in points.

    pygame lacks this call, so it goes straight to SDL.
    """
    if sys.platform == "win32":
        return window.size
    width, height = ctypes.c_int(), ctypes.c_int()
    current = ctypes.c_void_p(_sdl().SDL_GL_GetCurrentWindow())
    _sdl().SDL_GL_GetDrawableSize(current, ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


@cache
def _sdl() -> ctypes.CDLL:
    """pygame's own copy of SDL, found through a module that links to it."""
    sdl = ctypes.CDLL(pygame.display.__file__)
    sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    sdl.SDL_GL_GetCurrentContext.restype = ctypes.c_void_p
    return sdl


def device() -> Device:
    return (_current or open_window("lifeedu", (16, 16), hidden=True))[1]


def _load_device() -> Device:
    """Import OpenGL, and make the `Device` for the current context.

    The import is late because, under Wayland, an earlier one changes SDL's choice of driver.
    """
    try:
        import OpenGL

        OpenGL.ERROR_CHECKING = False  # It would double the cost of every call.
        from lifeedu.system.gl.device import Device
    except (ImportError, AttributeError) as error:  # PyOpenGL raises either for a missing library.
        raise NoOpenGLError(f"the OpenGL library did not load: {error}") from error
    return Device()
