"""The small dialogs of the course."""

from math import ceil

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, card, write

_ONE_COLUMN_UP_TO = 4


class Confirm(Dialog):
    def __init__(self, shell: Shell, title: str, words: str, label: str, act: Command) -> None:
        self._shell, self._title, self._words, self._label, self._act = shell, title, words, label, act

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, self._title, 760, 350)
        keep, go = space.bottom(ROW).columns(2, 16)
        write(ui, space, self._words, CONTROL)
        button(ui, keep, "Cancel", lambda: self._shell.show_dialog(None), id="cancel")
        button(ui, go, self._label, self._confirm, kind="primary", id="Confirm")

    def _confirm(self) -> None:
        self._shell.show_dialog(None)
        self._act()


class Menu(Dialog):
    def __init__(self, shell: Shell, title: str, choices: dict[str, tuple[str, Command]]) -> None:
        self._shell, self._title, self._choices = shell, title, choices

    def commands(self) -> Commands:
        """A clicker has no Esc, so its buttons close the menu."""
        return dict.fromkeys((actions.NEXT, actions.PREVIOUS), lambda: self._shell.show_dialog(None))

    def draw(self, ui: Ui, area: Area) -> None:
        across, width = (1, 860) if len(self._choices) <= _ONE_COLUMN_UP_TO else (2, 1180)
        space = dialog_frame(self._shell, self._title, width, 136 + 128 * ceil(len(self._choices) / across))
        places = (place for _ in self._choices for place in space.top(116, gap=12).columns(across, 12))
        for number, ((label, (words, command)), place) in enumerate(
            zip(self._choices.items(), places, strict=False)
        ):
            inside = card(ui, place, f"menu/{number}", command, padding=20, label=label)
            ui.canvas.text(label, inside.top(40, gap=0), SUBHEADING, ui.theme.text)
            ui.canvas.text(words, inside.rest, SMALL, ui.theme.muted)
