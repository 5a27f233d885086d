"""Repeating a key that is held down. The system's own repeat piles up presses while a frame is slow."""

from collections.abc import Callable

from lifeedu.system.events import Key

# In seconds.
_DELAY = 0.35
_INTERVAL = 0.04
_LONGEST_FRAME = 0.1  # One slow frame must not use up the whole delay.

_REPEATING = {"left", "right", "up", "down", "tab", "backspace", "delete", "z", "y"}
_REPEATING_CHARACTERS = {"+", "=", "-", "[", "]"}


class HeldKey:
    """Repeats the last key for as long as it is held, if it is one such as an arrow or Backspace.

    A clicker's buttons never repeat, and nor does any key that switches something on and off.
    """

    def __init__(self, is_still_held: Callable[[], bool]) -> None:
        self._is_still_held = is_still_held
        self._key: Key | None = None
        self._wait = 0.0

    def press(self, key: Key) -> None:
        name = key.chord.split("+")[-1]
        repeats = name in _REPEATING or key.character in _REPEATING_CHARACTERS
        self._key = key if repeats else None
        self._wait = _DELAY

    def tick(self, seconds: float) -> list[Key]:
        """Let time pass, and return the held key in a list if a repeat is due, or else an empty list."""
        self._wait -= min(seconds, _LONGEST_FRAME)
        if self._key is None or self._wait > 0 or not self._is_still_held():
            return []
        self._wait = _INTERVAL
        return [self._key]
