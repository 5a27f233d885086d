"""What stands in for a screen that a browser cannot run."""

from collections.abc import Callable

from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen
from lifeedu.ui.area import Area, ReadingSpace, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING
from lifeedu.ui.widgets import panel, write

NEEDS_DESKTOP = "Needs the desktop app"
HOW_TO_GET_IT = "The desktop app runs on Windows, macOS and Linux. Your hand-in carries your work there."

_RACING = "A race times compiled code on all the processor’s cores."
# Why a browser cannot run each.
DESKTOP_PLACES = {
    Place.RACE: _RACING,
    Place.LADDER: _RACING,
    Place.SWEEP: _RACING,
    Place.COMPUTER: "The glider computer has millions of cells, and only compiled code keeps up with them.",
    Place.CODE: "In a web page, one endless loop in your code would freeze everything.",
    Place.EDITOR: "A lesson is written in a folder, beside its pictures.",
}
_CARD = 760, 340


class DesktopOnly(Screen):
    def __init__(self, place: Place, draw_switch: Callable[[Space], object]) -> None:
        """`draw_switch` leads to the other screens of its tab."""
        self._why, self._draw_switch = DESKTOP_PLACES[place], draw_switch

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        self._draw_switch(Space(space.top(ROW)))
        card = space.rest.middle(*(side * ui.enlargement for side in _CARD))
        inside = ReadingSpace(panel(ui, card, padding=32).rest)
        ui.canvas.icon("screen", inside.top(ROW)._replace(width=ROW), ui.theme.accent, ROW)
        write(ui, inside, NEEDS_DESKTOP, SUBHEADING)
        write(ui, inside, f"{self._why} {HOW_TO_GET_IT}", CONTROL, ui.theme.muted)
