"""SDL's events, turned into ours. The keyboard has a module of its own."""

import sys
from pathlib import Path

import pygame

from lifeedu.system import events
from lifeedu.system.desktop.keyboard import held_keys
from lifeedu.system.drawing import Point, Size

_ARGUMENTS = {Path(argument).absolute() for argument in sys.orig_argv}


def translate(event: pygame.Event, size: Size, density: float) -> events.Event:
    """Turn one of SDL's events into ours. SDL counts the pointer in points, each of `density` pixels."""

    def pointer() -> Point:
        return event.pos[0] * density, event.pos[1] * density

    match event.type:
        case pygame.MOUSEMOTION:
            return events.PointerMoved(pointer())
        case pygame.MOUSEBUTTONDOWN:
            clicks = getattr(event, "clicks", 1)  # An event that was posted may have none.
            return events.PointerPressed(
                pointer(), event.button, event.touch, clicks, held_keys(pygame.key.get_mods())
            )
        case pygame.MOUSEBUTTONUP:
            return events.PointerReleased(pointer(), event.button)
        case pygame.WINDOWLEAVE:
            return events.PointerLeft()
        case pygame.MOUSEWHEEL:
            return events.WheelTurned(event.precise_y, held_keys(pygame.key.get_mods()))
        case pygame.FINGERDOWN | pygame.FINGERMOTION:
            return events.Finger(event.finger_id, (event.x * size[0], event.y * size[1]))
        case pygame.FINGERUP:
            return events.Finger(event.finger_id, None)
        case pygame.DROPFILE if not _is_own_argument(event):
            return events.FileDropped(Path(event.file))
        case pygame.DROPTEXT:
            return events.TextDropped(event.text)
        case pygame.WINDOWFOCUSLOST:
            return events.FocusLost()
        case pygame.WINDOWMINIMIZED | pygame.WINDOWHIDDEN:
            return events.Visibility(is_shown=False)
        case pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED | pygame.WINDOWSHOWN | pygame.WINDOWFOCUSGAINED:
            return events.Visibility(is_shown=True)
        case pygame.QUIT | pygame.WINDOWCLOSE:
            return events.Closed()
    return events.Disturbed()


def _is_own_argument(event: pygame.Event) -> bool:
    """Say whether a dropped file is really one of the program's own arguments.

    macOS hands a program each file on its command line, its own script too, as if dropped on no window.
    """
    return getattr(event, "window", None) is None and Path(event.file).absolute() in _ARGUMENTS
