"""Small dialogs that ask one thing."""

from math import ceil

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING
from lifeedu.ui.widgets import button, card, write

Choices = dict[str, tuple[str, Command]]  # For each label: a few words about it, and its command.

_ONE_COLUMN_UP_TO = 4
_CARD_HEIGHT, _CARD_GAP = 116, 12
_FRAME_HEIGHT = 136


class Confirm(Dialog):
    """Asks before something is done. `instead` is the label and the command of another way to go."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        words: str,
        label: str,
        act: Command,
        instead: tuple[str, Command] | None = None,
    ) -> None:
        self._shell = shell
        self._title = title
        self._words = words
        self._label = label
        self._act = act
        self._instead = instead

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, self._title, 760, 420 if self._instead else 350)
        keep, go = space.bottom(ROW).columns(2, 16)
        if self._instead:
            button(ui, space.bottom(ROW), *self._instead, icon="person", id="instead")
        write(ui, space, self._words, CONTROL)
        button(ui, keep, "Cancel", lambda: self._shell.show_dialog(None), id="cancel")
        button(ui, go, self._label, self._confirm, kind="primary", id="Confirm")

    def _confirm(self) -> None:
        self._shell.show_dialog(None)
        self._act()


class Menu(Dialog):
    """A dialog that offers a few choices as cards. Closing it is left to the chosen command."""

    def __init__(self, shell: Shell, title: str, choices: Choices) -> None:
        self._shell = shell
        self._title = title
        self._choices = choices
        self._scroller = Scroller("menu")

    def commands(self) -> Commands:
        """Let a clicker's buttons close the menu, since a clicker has no Esc."""
        return dict.fromkeys((actions.NEXT, actions.PREVIOUS), lambda: self._shell.show_dialog(None))

    def draw(self, ui: Ui, area: Area) -> None:
        is_long = len(self._choices) > _ONE_COLUMN_UP_TO and not ui.is_upright
        across, width = (2, 1180) if is_long else (1, 860)
        height = _FRAME_HEIGHT + (_CARD_HEIGHT + _CARD_GAP) * ceil(len(self._choices) / across)
        frame = dialog_frame(self._shell, self._title, width, height)
        with self._scroller.column(ui, frame.rest) as column:
            rows = (column.top(_CARD_HEIGHT, _CARD_GAP) for _ in self._choices)
            places = (place for row in rows for place in row.columns(across, _CARD_GAP))
            for number, (label, (words, command)) in enumerate(self._choices.items()):
                inside = card(ui, next(places), f"menu/{number}", command, padding=20, label=label)
                ui.canvas.text(label, inside.top(40, gap=0), SUBHEADING, ui.theme.text, may_cut=True)
                ui.canvas.text(words, inside.rest, SMALL, ui.theme.muted, may_cut=True)
