"""What surrounds a running class: its row of tabs, and its call for the teacher on any other screen."""

from collections.abc import Callable
from functools import partial

from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.teacher.doorkeeper import Doorkeeper
from lifeedu.school.classroom.teacher.pace import toggle_pause
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.classroom.activities import KINDS
from lifeedu.screens.classroom.teacher.knocks import KnockList
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.app_commands import toggle_projector
from lifeedu.screens.frame.class_button import draw_lost_line
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL
from lifeedu.ui.widgets import Kind, button, button_width

JOIN, ROOM, LESSON, END = "join", "room", "lesson", "end"

TABS_HEIGHT = 44
_GAP = 2
_CORNER = 150  # The width that is kept for the code or the knocks.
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

    def draw(self, ui: Ui, area: Area, showing: str) -> None:
        shell, row = self._shell, Space(area, _GAP)
        leave, tip = partial(shell.go, Place.LEARN), "The rest of lifeedu. The class goes on"
        button(
            ui,
            row.left(TABS_HEIGHT),
            "",
            leave,
            icon="glider",
            kind="quiet",
            id="class/out",
            name=tip,
            tip=tip,
        )
        projector, corner = row.right(TABS_HEIGHT), row.right(_CORNER)
        is_paused = self._room.agenda.pacing is Pacing.PAUSE
        if is_paused:
            self._draw_pause(ui, row.right(TABS_HEIGHT) if self._keeper.callers else corner)
        if not self._room.is_open:
            draw_lost_line(ui, _LOST, ui.theme.bad)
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
        elif showing != JOIN and not is_paused:  # For anyone who comes late.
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

    def _draw_pause(self, ui: Ui, area: Area) -> None:
        label, tip = "Paused" if area.width > TABS_HEIGHT else "", "Paused. Press to let the pupils go on (P)"
        go_on = partial(toggle_pause, self._room)
        button(
            ui,
            area,
            label,
            go_on,
            icon="play",
            kind="primary",
            id="class/go-on",
            name=tip,
            tip=tip,
            style=SMALL,
        )

    def _draw_knocks(self, ui: Ui, area: Area) -> None:
        state = ui.add(Control("class/knocks", area, label=self._knocking, on_click=self._show_knocks))
        ui.canvas.box(area, ui.theme.helped)
        ui.canvas.text(self._knocking, area, SMALL.bold, ui.theme.panel, "centre")
        ui.ring(area, state)
        ui.announce(self._knocking)

    def _show_knocks(self) -> None:
        self._shell.show_dialog(KnockList(self._shell, self._keeper))
