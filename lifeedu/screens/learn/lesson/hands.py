"""Counting a show of hands: a key for each hand, or a typed number for each choice."""

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.ui.area import Area
from lifeedu.ui.events import Control, Key
from lifeedu.ui.frame import Ui

COUNT_HANDS = Action("count-hands", "Hands", "person", "Type how many hands are up for each choice", ("h",))
_MOST_HANDS = 999  # For one choice.
_MOVES = {"return": 1, "down": 1, "up": -1}


class HandCount:
    """The keys that count hands for one turn's choices.

    A choice's own digit counts one hand. Once `start` is called, digits are a whole count for the choice that
    is lit, and Enter lights the next.
    """

    def __init__(self, view: AnyView) -> None:
        self._view = view
        self._attempt = view.attempt
        self._ids = list(view.task.choices) if view.task else []
        self._is_new_number = True  # The next digit replaces the count.

    @property
    def can_count(self) -> bool:
        attempt = self._attempt
        return bool(self._ids) and attempt.is_open and not attempt.vote and self._view.tally is None

    def commands(self, is_presenting: bool) -> Commands:
        hands = self._attempt.hands
        return {
            **({COUNT_HANDS: self.start} if is_presenting and self.can_count else {}),
            **({actions.HANDS: hands.pop} if hands and self._view.tally is None else {}),
        }

    def listen(self, ui: Ui) -> None:
        """Take the digits that no field takes, in this frame."""
        if self.can_count:
            nowhere = Area(0, 0, 0, 0)
            ui.add(
                Control("hands", nowhere, focusable=False, on_stray_text=self._type, on_stray_key=self._key)
            )

    def start(self) -> None:
        self._view.shell.ui.move_focus(None)  # A button with the focus would take the Enter key.
        if self._view.counted_choice:
            self.stop()
        else:
            self._light(0)

    def stop(self) -> None:
        self._view.counted_choice = ""

    def _light(self, place: int) -> None:
        self._view.counted_choice = self._ids[max(place, 0)] if place < len(self._ids) else ""
        self._is_new_number = True

    def _type(self, text: str) -> None:
        id = self._view.counted_choice
        if not id:
            self._attempt.count_hand(text)
        elif text.isascii() and text.isdigit():
            count = int(f"{0 if self._is_new_number else self._attempt.hands.count(id)}{text}")
            if count <= _MOST_HANDS:
                self._attempt.set_hands(id, count)
            self._is_new_number = False

    def _key(self, key: Key) -> bool:
        id = self._view.counted_choice
        if not id:
            return False
        if key.chord in _MOVES:
            self._light(self._ids.index(id) + _MOVES[key.chord])
        elif key.chord == "backspace":
            self._attempt.set_hands(id, self._attempt.hands.count(id) // 10)
            self._is_new_number = False
        elif key.chord == "escape":
            self.stop()
        else:
            return False
        return True
