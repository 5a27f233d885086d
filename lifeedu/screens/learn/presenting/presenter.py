"""The presenter's window: the notes, the answers and the time, where the class cannot see them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lifeedu import system
from lifeedu.screens.frame.questions import Choices, Menu
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.presenting.cues import Cues
from lifeedu.system.events import Event

if TYPE_CHECKING:
    from lifeedu.screens.learn.presenting.console import Console


class Presenter:
    """Opens and closes the presenter's window. Its code needs the desktop, so it is imported only then."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.console: Console | None = None

    def toggle(self, cues: Callable[[], Cues]) -> None:
        shell = self._shell
        if self.console:
            self.close()
        elif shell.window.fullscreen and system.current().display_count() == 1:
            self._ask_first(cues)
        else:
            self._open(cues)

    def events(self) -> list[Event]:
        """Handle the window's input, and return the events that the main window is to handle as its own."""
        if self.console is None:
            return []
        passed_on = self.console.take_input()
        if self.console.is_dismissed:
            self.close()
        return passed_on

    def draw(self) -> bool:
        """Draw the window if it needs it, and say whether it did."""
        return self.console is not None and self.console.draw()

    def close(self) -> None:
        if self.console:
            self.console.window.close()
        self.console = None

    def _open(self, cues: Callable[[], Cues]) -> None:
        from lifeedu.screens.learn.presenting.console import Console

        self._shell.show_dialog(None)
        self.console = Console(self._shell, cues)

    def _ask_first(self, cues: Callable[[], Cues]) -> None:
        shell = self._shell

        def print_script() -> None:
            from lifeedu.screens.learn.presenting.scripts import save_script

            shell.show_dialog(None)
            save_script(shell, cues().lesson)

        choices: Choices = {
            "Print a script": ("The notes and answers on paper. It opens on this screen.", print_script),
            "Open the presenter’s window anyway": (
                "Or extend your desktop to the projector first.",
                partial(self._open, cues),
            ),
        }
        shell.show_dialog(Menu(shell, "One display: the class would see it", choices))
