"""A logout, a closed terminal or Ctrl-C closes the window in the usual way, which saves everything."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGINT") if hasattr(signal, name)]


def _ask_to_close(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_DFL)  # A second one ends the program at once.
    pygame.event.post(pygame.Event(pygame.QUIT))


@contextmanager
def closing_on_signals() -> Iterator[None]:
    before = {number: signal.getsignal(number) for number in _SIGNALS}
    for number, handler in before.items():
        if handler != signal.SIG_IGN:  # As under `nohup`.
            signal.signal(number, _ask_to_close)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
