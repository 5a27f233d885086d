"""The presenter's window, while it is open."""

from collections.abc import Callable
from functools import partial

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.pointer import route_pointer
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.presenting.cues import Cues
from lifeedu.screens.learn.presenting.presenter_page import LAYOUT, SCRIPT, PresenterPage
from lifeedu.screens.learn.presenting.scripts import save_script
from lifeedu.system import events
from lifeedu.system.events import Event, Key
from lifeedu.ui.display.window import open_second_window
from lifeedu.ui.frame import Ui

_SMALLEST_SCALE = 0.4  # Some window managers take no notice of the smallest size.


class Console:
    """The open presenter's window. It draws the cues, and passes a clicker's keys on to the main window."""

    def __init__(self, shell: Shell, cues: Callable[[], Cues]) -> None:
        self._shell = shell
        self._cues = cues
        self.window = open_second_window("lifeedu presenter", shell.window)
        self.ui = Ui(self.window.sheet)
        self.is_dismissed = False
        self._page = PresenterPage(self.ui, cues().step)
        self._passed_on: list[Event] = []
        self._drawn: Cues | None = None

    def take_input(self) -> list[Event]:
        self._passed_on = []
        for event in self.window.events():
            self._handle(event)
            self._drawn = None
        return self._passed_on

    def draw(self) -> bool:
        ui = self.ui
        cues = self._cues()
        theme = self._shell.ui.theme
        if cues == self._drawn and theme is ui.theme and not ui.stale:
            return False
        if cues.step is not self._page.step:
            self._page = PresenterPage(ui, cues.step)
        width, height = size = self.window.size
        ui.begin(size, max(min(width / LAYOUT[0], height / LAYOUT[1]), _SMALLEST_SCALE), theme)
        self._page.draw(cues, self._commands())
        ui.end()
        self.window.present()
        self._drawn = cues
        return True

    def _commands(self) -> Commands:
        return {
            actions.NEXT: partial(self._press, actions.NEXT),
            actions.PREVIOUS: partial(self._press, actions.PREVIOUS),
            actions.BLANK: self._toggle_blank,
            SCRIPT: self._print_script,
        }

    def _handle(self, event: Event) -> None:
        match event:
            case events.Closed():
                self.is_dismissed = True
            case Key() if actions.NOTES.answers(event):
                self.is_dismissed = True
            case Key() if actions.BLANK.answers(event):
                self._toggle_blank()
            case Key() if not self.ui.key(event):
                self._passed_on.append(event)
            case events.Typed(text) if text.isdigit():
                self._passed_on.append(event)
            case _:
                route_pointer(self.ui, event)
        # A blank screen hides the pointer, in every window.
        self.window.show_pointer(self.ui.pointer is not None or not self._shell.projector.blank)

    def _press(self, action: Action) -> None:
        """Pass on an action's key, so that a button here does exactly what the clicker's does."""
        self._passed_on.append(Key(action.keys[0], ""))

    def _toggle_blank(self) -> None:
        """Blank the class's screen, or bring it back.

        The key is not passed on, since a text field in the main window would take it.
        """
        self._shell.projector.toggle_blank()
        self._passed_on.append(events.Disturbed())

    def _print_script(self) -> None:
        if self._shell.projector.blank:
            self._toggle_blank()  # The main window asks where to save it.
        save_script(self._shell, self._cues().lesson)
        self._passed_on.append(events.Disturbed())
