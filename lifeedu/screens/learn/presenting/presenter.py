"""The presenter's window: the notes, the answers and the time, where the class cannot see them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lifeedu import system
from lifeedu.school.course.lesson import Lesson
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.questions import Choices, Menu
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.presenting.cues import Cues
from lifeedu.system.events import Event

if TYPE_CHECKING:
    from lifeedu.screens.learn.presenting.class_pane import ClassPane
    from lifeedu.screens.learn.presenting.console import Console


class Presenter:
    """Opens and closes the presenter's window. Its code needs the desktop, so it is imported only then."""

    def __init__(self, shell: Shell, make_pane: Callable[[], ClassPane | None]) -> None:
        self._shell = shell
        self._make_pane = make_pane
        self.cues: Callable[[], Cues | None] = lambda: None  # The lesson player gives its own.
        self.console: Console | None = None
        shell.toggle_presenter = self.toggle

    def toggle(self) -> None:
        shell = self._shell
        if self.console:
            self.close()
        elif shell.window.fullscreen and system.current().display_count() == 1:
            self._ask_first()
        else:
            self._open()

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
            self.console.close()
        self.console = None
        self._shell.has_presenter = False

    def _lessons_cues(self) -> Cues | None:
        """Give the cues, unless no lesson has been on: a live class can open the window before one."""
        return self.cues() if Place.LESSON in self._shell.visited else None

    def _open(self) -> None:
        from lifeedu.screens.learn.presenting.console import Console

        self._shell.show_dialog(None)
        self.console = Console(self._shell, self._lessons_cues, self._make_pane)
        self._shell.has_presenter = True

    def _ask_first(self) -> None:
        shell = self._shell
        choices: Choices = {}
        if cues := self._lessons_cues():
            about = "The notes and answers on paper. It opens on this screen."
            choices["Print a script"] = about, partial(self._print_script, cues.lesson)
        about = "Or extend your desktop to the projector first."
        choices["Open the presenter’s window anyway"] = about, self._open
        shell.show_dialog(Menu(shell, "One display: the class would see it", choices))

    def _print_script(self, lesson: Lesson) -> None:
        from lifeedu.screens.learn.presenting.scripts import save_script

        self._shell.show_dialog(None)
        save_script(self._shell, lesson)
