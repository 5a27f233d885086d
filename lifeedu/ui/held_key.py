"""Repeating a key that is held down. pygame's own repeat piles up presses while a frame is slow."""

import pygame

_DELAY, _INTERVAL = 0.35, 0.04
_REPEATING = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_TAB),
    *(pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_z, pygame.K_y),
}
_REPEATING_CHARACTERS = {"+", "=", "-", "[", "]"}


class HeldKey:
    """A clicker's buttons never repeat, and nor does anything that switches on and off."""

    def __init__(self) -> None:
        self._event: pygame.Event | None = None
        self._wait = 0.0

    def press(self, event: pygame.Event) -> None:
        repeats = event.key in _REPEATING or event.unicode in _REPEATING_CHARACTERS
        self._event, self._wait = event if repeats else None, _DELAY

    def tick(self, seconds: float) -> list[pygame.Event]:
        """The press again, if it is due."""
        self._wait -= seconds
        if self._event is None or self._wait > 0 or not pygame.key.get_pressed()[self._event.key]:
            return []
        self._wait = _INTERVAL
        return [self._event]
