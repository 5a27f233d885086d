"""Text that is being edited: its caret and selection, the keys that change it, the clipboard, and undo."""

import re
from abc import ABC, abstractmethod
from collections import deque
from typing import NamedTuple

from lifeedu import system
from lifeedu.core.direction import is_right_to_left
from lifeedu.core.errors import LifeError
from lifeedu.ui.events import Key

_UNDO_STEPS = 200
_OTHER_WAY = {"left": "right", "right": "left"}


class _Version(NamedTuple):
    text: str
    caret: int
    anchor: int


class TextBuffer(ABC):
    """Text with a caret, a selection and undo. A subclass draws it, and says which characters it takes.

    The selection runs from the anchor to the caret. Both count characters from the start.
    An edit that would lengthen the text past `longest` raises a `LifeError`, and leaves the text as it was.
    """

    HAS_LINES = False
    takes_digits = False  # A keyboard on the screen is then a number pad.

    def __init__(self, text: str, longest: int) -> None:
        self._longest = longest
        self._past: deque[_Version] = deque(maxlen=_UNDO_STEPS)
        self._future: list[_Version] = []
        self.set(text)

    @abstractmethod
    def cleaned(self, text: str) -> str:
        """Turn typed or pasted text into what this buffer can hold."""

    def set(self, text: str) -> None:
        """Start afresh, with nothing to undo."""
        self.text = text
        self.caret = self.anchor = len(text)
        self._typed_to: int | None = None  # Typing that goes on from here is part of the same word.
        self._past.clear()
        self._future.clear()

    def select(self, start: int, end: int) -> None:
        self.anchor, self.caret = start, end

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def runs_right_to_left(self) -> bool:
        """Whether the line that the caret is in does. The Left key then goes on, and the Right key back."""
        return is_right_to_left(self.text)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def insert(self, text: str) -> None:
        """Put text in place of the selection, whole or not at all. A typed word is one step of undo."""
        self._replace_span(*self.selection, text)

    def _replace_span(self, start: int, end: int, text: str) -> None:
        before, after = self.text[:start], self.text[end:]
        text = self.cleaned(text)
        length = len(before) + len(text) + len(after)
        if length > max(self._longest, len(self.text)):
            raise LifeError(f"that would make {length:,} characters, and the limit here is {self._longest:,}")
        is_letter = len(text) == 1 and not text.isspace()
        if before + text + after != self.text and not (is_letter and start == end == self._typed_to):
            self._past.append(_Version(self.text, self.caret, self.anchor))
            self._future.clear()
        self.text = before + text + after
        self.caret = self.anchor = start + len(text)
        self._typed_to = self.caret if is_letter else None

    def become(self, text: str, anchor: int, caret: int) -> None:
        """Take on the text and selection that the system's own keyboard has left in the field."""
        if text != self.text:
            self._replace_span(0, len(self.text), text)
        self.select(min(anchor, len(self.text)), min(caret, len(self.text)))

    def undo(self) -> None:
        if self._past:
            self._future.append(_Version(self.text, self.caret, self.anchor))
            self.text, self.caret, self.anchor = self._past.pop()
            self._typed_to = None

    def redo(self) -> None:
        if self._future:
            self._past.append(_Version(self.text, self.caret, self.anchor))
            self.text, self.caret, self.anchor = self._future.pop()

    def edit_key(self, key: Key) -> bool:
        """Carry out an editing key, and say whether the key belongs to the text.

        A letter's key belongs to it, so that it sets off no shortcut. The letter itself arrives as `Typed`.
        """
        chord = key.chord.replace("shift+", "")
        held, plus, name = chord.rpartition("+")
        if name in _OTHER_WAY and self.runs_right_to_left:
            chord = held + plus + _OTHER_WAY[name]
        start, end = self.selection
        if (destination := self.destination(chord)) is not None:
            self._move(chord, destination, extends="shift+" in key.chord)
        elif chord.endswith(("backspace", "delete")):
            if start == end:  # Select what the arrow key would pass over.
                arrow = chord.replace("backspace", "left").replace("delete", "right")
                self.anchor = self.caret if (other := self.destination(arrow)) is None else other
            self.insert("")
        elif chord == "ctrl+a":
            self.select(0, len(self.text))
        elif chord in ("ctrl+c", "ctrl+x") and start < end:
            system.current().write_clipboard(self.text[start:end])
            if chord == "ctrl+x":
                self.insert("")
        elif chord == "ctrl+v":
            if (pasted := system.current().read_clipboard()) is not None:
                self.insert(pasted)
        elif key.chord == "ctrl+z":
            self.undo()
        elif key.chord in ("ctrl+shift+z", "ctrl+y"):
            self.redo()
        else:
            is_shortcut = "ctrl+" in chord and "alt+" not in chord  # To Windows, AltGr is Ctrl and Alt.
            return key.character != "" and key.character.isprintable() and not is_shortcut
        return True

    def destination(self, chord: str) -> int | None:
        """Find where a key would move the caret to, or return None if it is not such a key."""
        before, after = self.text[: self.caret], self.text[self.caret :]
        word_left = len(re.sub(r"^\W*\w*", "", before[::-1]))
        word_right = len(self.text) - len(re.sub(r"^\W*\w*", "", after))
        return {
            "left": max(self.caret - 1, 0),
            "right": min(self.caret + 1, len(self.text)),
            "home": before.rfind("\n") + 1,
            "end": self.caret + len(after.partition("\n")[0]),
            "ctrl+home": 0,
            "ctrl+end": len(self.text),
            "ctrl+left": word_left,
            "alt+left": word_left,
            "ctrl+right": word_right,
            "alt+right": word_right,
        }.get(chord)

    def _move(self, chord: str, destination: int, extends: bool) -> None:
        start, end = self.selection
        if extends:
            self.caret = destination
        elif start < end and chord in ("left", "right"):
            self.caret = self.anchor = start if chord == "left" else end
        else:
            self.caret = self.anchor = destination
