"""SDL has one queue of events for all windows. Here each window gets its own."""

import pygame

from lifeedu.system.desktop import opengl

# From a window that has gone, these must close or hide no other.
_ABOUT_ONE_WINDOW = pygame.WINDOWCLOSE, pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED
_inboxes: dict[pygame.Window, list[pygame.Event]] = {}  # The oldest window first.


def add(window: pygame.Window) -> None:
    _inboxes[window] = []


def remove(window: pygame.Window) -> None:
    del _inboxes[window]


def collect(window: pygame.Window) -> list[pygame.Event]:
    """What belongs to no window, such as a request to quit, goes to the oldest."""
    with opengl.kept_current():  # A change of size repaints a plain window.
        happened = pygame.event.get()
    for event in happened:
        owner = getattr(event, "window", None)
        if owner in _inboxes:
            _inboxes[owner].append(event)
        elif event.type not in _ABOUT_ONE_WINDOW:
            _inboxes[next(iter(_inboxes))].append(event)
    collected = _inboxes[window]
    _inboxes[window] = []
    return collected
