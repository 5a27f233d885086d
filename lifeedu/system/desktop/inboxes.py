"""SDL has one queue of events for all windows. Here each window gets its own."""

import pygame

from lifeedu.system.desktop import opengl

# If their own window has gone, these events are dropped, so that they do not close or hide another.
_ABOUT_ONE_WINDOW = pygame.WINDOWCLOSE, pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED
_inboxes: dict[pygame.Window, list[pygame.Event]] = {}  # The oldest window first.


def add(window: pygame.Window) -> None:
    _inboxes[window] = []


def remove(window: pygame.Window) -> None:
    del _inboxes[window]


def collect(window: pygame.Window) -> list[pygame.Event]:
    """Sort SDL's new events into the inboxes, and then empty this window's and return what it held.

    An event that belongs to no window, such as a request to quit, goes to the oldest window.
    """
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
