"""The presenter's window, while it is open."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.pointer import route_pointer
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.presenting.class_pane import ClassPane
from lifeedu.screens.learn.presenting.cues import Cues
from lifeedu.screens.learn.presenting.presenter_page import LAYOUT, SCRIPT, PresenterPage, draw_clicker
from lifeedu.screens.learn.presenting.scripts import save_script
from lifeedu.system import events
from lifeedu.system.events import Event, Key
from lifeedu.ui.area import Space
from lifeedu.ui.display.window import open_second_window
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import segments

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import Room

_SMALLEST_SCALE = 0.4  # Some window managers take no notice of the smallest size.
_LAYOUT_IN_CLASS = 1440, 1080  # It has room for thirty pupils.
_TABS = {"notes": "Notes", "room": "Room"}


class Console:
    """The open presenter's window. It draws the cues, and passes a clicker's keys on to the main window.

    In a live class it has two tabs: one for the cues, and one for the room.
    """

    def __init__(
        self, shell: Shell, cues: Callable[[], Cues | None], make_pane: Callable[[], ClassPane | None]
    ) -> None:
        self._shell = shell
        self._cues = cues
        self._make_pane = make_pane
        self.window = open_second_window("lifeedu presenter", shell.window)
        self.ui = Ui(self.window.sheet)
        self.is_dismissed = False
        self.pane: ClassPane | None = None
        self._room: Room | None = None  # The one that the pane shows.
        self._tab = "notes" if shell.showing is Place.LESSON else "room"
        self._page: PresenterPage | None = None
        self._passed_on: list[Event] = []
        self._drawn: object = None

    def take_input(self) -> list[Event]:
        self._passed_on = []
        for event in self.window.events():
            self._handle(event)
            self._drawn = None
        return self._passed_on

    def draw(self) -> bool:
        ui, shell = self.ui, self._shell
        self._follow_the_class()
        cues = self._cues()
        self.is_dismissed |= not (cues or self.pane)
        wanted = cues, self.pane, shell.projector.blank, shell.ui.theme
        has_news = self.pane is not None and self.pane.tick()
        if wanted == self._drawn and not (has_news or ui.stale):
            return False
        width, height = size = self.window.size
        least_width, least_height = _LAYOUT_IN_CLASS if self.pane else LAYOUT
        ui.begin(size, max(min(width / least_width, height / least_height), _SMALLEST_SCALE), shell.ui.theme)
        self._lay_out(Space(ui.canvas.area.inset(20, 16)), cues)
        ui.end()
        self.window.expect_text(ui.canvas.rect(ui.text_field.area) if ui.text_field else None)
        self.window.present()
        self._drawn = wanted
        return True

    def close(self) -> None:
        if self.pane:
            self.pane.close()
        self.window.close()

    def _follow_the_class(self) -> None:
        if (room := self._shell.room) is not self._room:
            if self.pane:
                self.pane.close()
            self._room, self.pane = room, self._make_pane() if room else None

    def _lay_out(self, space: Space, cues: Cues | None) -> None:
        ui, pane = self.ui, self.pane
        tab = self._tab if cues else "room"
        if pane:
            row = Space(space.top(ROW))
            segments(ui, row.left, _TABS, tab, self._show_tab, id="tab", disabled=() if cues else ["notes"])
            pane.draw_heading(ui, row, space)
        if pane and tab == "room":
            self._draw_footer(Space(space.bottom(ROW)), cues)
            pane.draw(ui, space.rest)
        elif cues:
            if self._page is None or cues.step is not self._page.step:
                self._page = PresenterPage(ui, cues.step)
            self._page.draw(space.rest, cues, self._commands())

    def _draw_footer(self, row: Space, cues: Cues | None) -> None:
        ui = self.ui
        draw_clicker(ui, row, self._commands(), self._shell.projector.blank)
        if cues:
            words = f"The next press: {cues.next_press}"
            ui.canvas.text(words, row.rest.inset(8, 0), CONTROL, ui.theme.text, "right", may_cut=True)

    def _show_tab(self, tab: str) -> None:
        self._tab = tab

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
            case Key() if self.ui.text_field and self.ui.key(event):
                pass
            case events.Typed(text) if self.ui.text_field:
                self.ui.type(text)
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
        if self.pane and isinstance(event, events.PointerReleased | Key):
            self._passed_on.append(events.Disturbed())  # The pane may have opened a dialog over there.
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
        if cues := self._cues():
            save_script(self._shell, cues.lesson)
        self._passed_on.append(events.Disturbed())
