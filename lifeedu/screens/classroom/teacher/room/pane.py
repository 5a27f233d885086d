"""The room in the presenter's window, which only the teacher can see."""

from functools import partial

from lifeedu.school.classroom.teacher.doorkeeper import Caller, Doorkeeper
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.classroom.teacher.knocks import label_for_all
from lifeedu.screens.classroom.teacher.room.pace_bar import draw_pace_bar
from lifeedu.screens.classroom.teacher.room.view import RoomView
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL
from lifeedu.ui.widgets import button

_NEWS_HEIGHT = 44
_WIDEST_NAME = 360


class RoomPane:
    """A room's `ClassPane`. The pace, who is stuck and any knock stay in view above both tabs."""

    def __init__(self, shell: Shell, room: Room, course_map: CourseMap, keeper: Doorkeeper) -> None:
        self._shell = shell
        self._room = room
        self._map = course_map
        self._keeper = keeper
        self._drawn: list[Caller] = []
        self.view = RoomView(shell, room)

    def tick(self) -> bool:
        return self.view.tick() or self._drawn != self._keeper.callers

    def draw_heading(self, ui: Ui, row: Space, below: Space) -> None:
        room = self._room
        self._drawn = self._keeper.callers
        row.left(16)
        draw_pace_bar(ui, row, self._shell, room, self._map)
        ui.canvas.text(f"Code {room.code}", row.rest, CONTROL, ui.theme.muted, "right")
        news = below.top(_NEWS_HEIGHT)  # One place for both, so that a knock moves no row of the grid.
        if self._keeper.callers:
            self._draw_knocks(ui, news)
        else:
            self.view.draw_headline(ui, news, has_names=True)
        self.view.note_as_drawn()

    def draw(self, ui: Ui, area: Area) -> None:
        self.view.draw(ui, area, has_names=True)

    def close(self) -> None:
        self.view.close()

    def _draw_knocks(self, ui: Ui, area: Area) -> None:
        """Ask about one knock, and offer to let in all who are expected. Doubtful ones come last."""
        keeper = self._keeper
        caller = min(keeper.callers, key=lambda each: bool(each.doubt))
        id = f"knock/{caller.knock.id}"
        ui.canvas.box(area, ui.theme.accent_wash)
        row = Space(area)
        button(ui, row.right, "Refuse", partial(keeper.answer, caller, False), id=f"{id}/no")
        button(ui, row.right, "Let in", partial(keeper.answer, caller, True), kind="primary", id=f"{id}/yes")
        if len(keeper.expected) > 1:
            button(ui, row.right, label_for_all(keeper), keeper.let_in_the_expected, id="knocks/all")
        line = Space(row.rest.inset(16, 0), gap=16)
        words = f"{len(keeper.callers)} knocking:" if len(keeper.callers) > 1 else "Knocking:"
        ui.canvas.text(words, line.left(ui.canvas.width_of(words, CONTROL), 8), CONTROL, ui.theme.text)
        name = caller.name
        width = min(ui.canvas.width_of(name, CONTROL.bold), _WIDEST_NAME)
        ui.canvas.text(name, line.left(width), CONTROL.bold, ui.theme.text, may_cut=True)
        about = caller.doubt or "They have come back on another device."
        ui.canvas.text(about, line.rest, SMALL, ui.theme.text, may_cut=True)
