"""Keys and text, in any layout, and with an input method such as those for Chinese and Japanese."""

import pygame

from lifeedu.system import events

_MODIFIERS = {
    "ctrl+": pygame.KMOD_CTRL | pygame.KMOD_GUI,
    "alt+": pygame.KMOD_ALT,
    "shift+": pygame.KMOD_SHIFT,
}
_NOT_LATIN = range(0x370, 0x2000)  # Greek, Cyrillic, Hebrew, Arabic, Thai and others.
_US_KEYS = {
    **{getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in "abcdefghijklmnopqrstuvwxyz"},
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_PERIOD: ".",
}


class Keyboard:
    """Turns SDL's keyboard events into ours, and decides when SDL is to take text.

    SDL gives a key's character only while it takes text, but then an input method swallows every letter.
    So SDL takes text all the time until an input method shows itself, and after that only for a text field.
    """

    def __init__(self) -> None:
        self._last_key: int | None = None
        self._has_input_method = False
        self._is_composing = False
        self._field: pygame.Rect | None = None
        self._takes_text = True
        pygame.key.start_text_input()

    def take(self, event: pygame.Event) -> list[events.Event]:
        """Translate one of SDL's events. The list is empty if the keyboard has no use for it."""
        match event.type:
            case pygame.KEYDOWN if not self._is_composing:
                self._last_key = event.key
                key = _key(event)
                is_untyped_digit = not self._takes_text and key.chord.isdigit()
                return [key, events.Typed(key.chord)] if is_untyped_digit else [key]
            case pygame.TEXTEDITING:
                self._has_input_method |= bool(event.text)
                self._is_composing = bool(event.text) and self._field is not None
                return [events.Composing(event.text)]
            case pygame.TEXTINPUT:
                self._is_composing = False
                return [events.Composing(""), events.Typed(event.text)]
        return []

    def is_last_key_held(self) -> bool:
        return self._last_key is not None and pygame.key.get_pressed()[self._last_key]

    def expect_text(self, field: pygame.Rect | None) -> None:
        if field != self._field:
            self._field = field
            self._is_composing = False
            if field:
                pygame.key.set_text_input_rect(field)  # The words to choose from appear beside it.
                pygame.key.start_text_input()  # The app's other window may have stopped it.
        wants_text = field is not None or not self._has_input_method
        if wants_text and not self._takes_text:
            pygame.key.start_text_input()
        elif self._takes_text and not wants_text:
            pygame.key.stop_text_input()
        self._takes_text = wants_text


def held_keys(modifiers: int) -> str:
    """Name SDL's modifiers as the start of a chord, such as "ctrl+shift+"."""
    return "".join(word for word, mask in _MODIFIERS.items() if modifiers & mask)


def _key(event: pygame.Event) -> events.Key:
    """Name a key press as a chord. In another alphabet, a key takes its name from the US layout."""
    if event.key == pygame.K_KP_ENTER:
        name = "return"
    elif event.key in _NOT_LATIN:
        name = _US_KEYS.get(event.scancode, "")
    else:
        name = pygame.key.name(event.key)
    return events.Key(held_keys(event.mod) + name, event.unicode)
