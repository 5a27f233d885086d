"""What surrounds a running class: its row of tabs, and its call for the teacher on any other screen."""

from collections.abc import Callable
from functools import partial

from lifeedu.school.classroom.teacher.doorkeeper import Doorkeeper
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.classroom.activities import KINDS
from lifeedu.screens.classroom.teacher.knocks import KnockList
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.app_commands import toggle_projector
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL
from lifeedu.ui.widgets import Kind, button, button_width

JOIN, ROOM, LESSON, END = "join", "room", "lesson", "end"

_HEIGHT = 44
_GAP = 2
_CORNER = 150  # The width that is kept for the code or the knocks.
_STRIP = 34
_EDGE = 8  # Every screen has a wider margin.
_LOST = "The hub is out of reach. lifeedu keeps trying, and pupils’ work is safe on their devices."


class ClassTabs:
    """The row of tabs of one running class. It is low, since activities are projected under it."""

    def __init__(self, shell: Shell, room: Room, keeper: Doorkeeper, show: Callable[[str], object]) -> None:
        self._shell = shell
        self._room = room
        self._keeper = keeper
        self._show = show
        self._is_knocking = False
        self._tabs = {
            JOIN: ("Join", "The address, the code and the door"),
            ROOM: ("Room", "Who is where, who is stuck, and the pace"),
            LESSON: ("Lesson", "The lesson on the projector"),
            **{name: (kind.label, kind.about) for name, kind in KINDS.items()},
            END: ("End", "End the class, and get the gradebook"),
        }

    def cut(self, ui: Ui, space: Space) -> Area:
        """Take the row's room from the top of the screen, and say under it if the hub is lost."""
        bar = space.top(_HEIGHT)
        if not self._room.is_open:
            strip = space.top(_STRIP)
            ui.canvas.outline(strip, ui.theme.bad)
            ui.canvas.text(_LOST, strip.inset(8, 0), SMALL.bold, ui.theme.bad, "centre")
            ui.announce(_LOST)
        return bar

    def draw(self, ui: Ui, area: Area, showing: str) -> None:
        shell, row = self._shell, Space(area, _GAP)
        leave, tip = partial(shell.go, Place.LEARN), "The rest of lifeedu. The class goes on"
        button(
            ui, row.left(_HEIGHT), "", leave, icon="glider", kind="quiet", id="class/out", name=tip, tip=tip
        )
        projector, corner = row.right(_HEIGHT), row.right(_CORNER)
        widths = [button_width(ui, label, style=SMALL) for label, _ in self._tabs.values()]
        squeeze = max(0, sum(widths) + _GAP * len(widths) - row.rest.width) / len(widths)
        activity = self._room.agenda.activity
        for (name, (label, about)), width in zip(self._tabs.items(), widths, strict=True):
            place, show = row.left(width - squeeze), partial(self._show, name)
            kind: Kind = "chosen" if name == showing else "quiet"
            button(ui, place, label, show, kind=kind, tip=about, id=f"class/{name}", style=SMALL)
            if activity and activity.kind == name:  # It has the pupils' screens.
                ui.canvas.box(Space(place.inset(12, 2)).bottom(4), ui.theme.good)
        if self._keeper.callers:
            self._draw_knocks(ui, corner)
        elif showing != JOIN:  # For anyone who comes late.
            ui.canvas.text(f"Code {self._room.code}", corner.inset(4, 0), SMALL, ui.theme.muted, "right")
        action = actions.PROJECTOR
        button(
            ui,
            projector,
            "",
            partial(toggle_projector, shell),
            icon=action.icon,
            kind="chosen" if shell.projector.on else "quiet",
            id=action.id,
            name=action.label,
            tip=action.tip,
        )

    def draw_call(self, ui: Ui) -> None:
        """Colour the window's edge while the hub is lost, someone knocks, or an activity is on."""
        if not self._room.is_open:
            ui.canvas.outline(ui.canvas.area, ui.theme.bad, _EDGE, radius=0)
            ui.announce(_LOST)
        elif self._keeper.callers:
            ui.canvas.outline(ui.canvas.area, ui.theme.helped, _EDGE, radius=0)
            ui.announce(self._knocking)
        elif self._room.agenda.activity:  # The colour of the line under its tab.
            ui.canvas.outline(ui.canvas.area, ui.theme.good, _EDGE, radius=0)

    def tell_of_knocks(self) -> None:
        """Offer the knocks in a message, when they begin. Nothing is put over a lesson, or over a dialog."""
        shell, was_knocking = self._shell, self._is_knocking
        self._is_knocking = bool(self._keeper.callers)
        is_free = shell.showing not in (Place.CLASS, Place.LESSON) and not shell.dialog
        if self._is_knocking and not was_knocking and is_free:
            shell.notices.offer("A pupil is knocking.", "See who", self._show_knocks)

    @property
    def _knocking(self) -> str:
        return f"{len(self._keeper.callers)} knocking"

    def _draw_knocks(self, ui: Ui, area: Area) -> None:
        state = ui.add(Control("class/knocks", area, label=self._knocking, on_click=self._show_knocks))
        ui.canvas.box(area, ui.theme.helped)
        ui.canvas.text(self._knocking, area, SMALL.bold, ui.theme.panel, "centre")
        ui.ring(area, state)
        ui.announce(self._knocking)

    def _show_knocks(self) -> None:
        self._shell.show_dialog(KnockList(self._shell, self._keeper))
