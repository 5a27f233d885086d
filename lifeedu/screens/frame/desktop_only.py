"""What stands in for the screens that a browser cannot run: the lesson editor, and teaching a class."""

from lifeedu.screens.frame.shell import Screen
from lifeedu.ui.area import Area, ReadingSpace
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING
from lifeedu.ui.widgets import panel, write

NEEDS_DESKTOP = "Needs the desktop app"

_WHERE = "The desktop app runs on Windows, macOS and Linux."
_CARD = 760, 340


class NoEditor(Screen):
    """A card that says why the lesson editor needs the desktop app."""

    WHY = "A lesson is written in a folder, beside its pictures."

    def draw(self, ui: Ui, area: Area) -> None:
        card = area.middle(*(side * ui.enlargement for side in _CARD))
        inside = ReadingSpace(panel(ui, card, padding=32).rest)
        ui.canvas.icon("screen", inside.top(ROW)._replace(width=ROW), ui.theme.accent, ROW)
        write(ui, inside, NEEDS_DESKTOP, SUBHEADING)
        write(ui, inside, f"{self.WHY} {_WHERE}", CONTROL, ui.theme.muted)


class NoTeaching(NoEditor):
    """A card that says why teaching a class needs the desktop app."""

    WHY = "Pupils can join a class in a browser, but teaching one cannot be done here."
