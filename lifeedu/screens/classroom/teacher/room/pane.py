"""The room in the presenter's window, which only the teacher can see."""

from functools import partial

from lifeedu.school.classroom.messages import Knock
from lifeedu.school.classroom.room import Room
from lifeedu.screens.classroom.teacher.room.pace_bar import draw_pace_bar
from lifeedu.screens.classroom.teacher.room.view import RoomView
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL
from lifeedu.ui.widgets import button

_NEWS_HEIGHT = 44


class RoomPane:
    """A room's `ClassPane`. The pace, who is stuck and any knock stay in view above both tabs."""

    def __init__(self, shell: Shell, room: Room, course_map: CourseMap) -> None:
        self._shell = shell
        self._room = room
        self._map = course_map
        self._drawn: list[Knock] = []
        self.view = RoomView(shell, room)

    def tick(self) -> bool:
        return self.view.tick() or self._drawn != self._room.knocks

    def draw_heading(self, ui: Ui, row: Space, below: Space) -> None:
        room = self._room
        self._drawn = list(room.knocks)
        row.left(16)
        draw_pace_bar(ui, row, self._shell, room, self._map)
        ui.canvas.text(f"Code {room.code}", row.rest, CONTROL, ui.theme.muted, "right")
        news = below.top(_NEWS_HEIGHT)  # One place for both, so that a knock moves no row of the grid.
        self.view.draw_headline(ui, news, has_names=True, is_covered=bool(self._knocks))
        if self._knocks:
            self._draw_knock(ui, news, self._knocks[0])

    def draw(self, ui: Ui, area: Area) -> None:
        self.view.draw(ui, area, has_names=True)

    def close(self) -> None:
        self.view.close()

    @property
    def _knocks(self) -> list[Knock]:
        room = self._room
        return [knock for knock in room.knocks if knock.seat in room.members and room.is_open]

    def _draw_knock(self, ui: Ui, area: Area, knock: Knock) -> None:
        room = self._room
        member = room.members[knock.seat]
        ui.canvas.box(area, ui.theme.accent_wash)
        row = Space(area)
        button(ui, row.right, "No", partial(room.admit, knock, False), id=f"knock/{knock.id}/no")
        say_yes = partial(room.admit, knock, True)
        button(ui, row.right, "Yes, it is them", say_yes, kind="primary", id=f"knock/{knock.id}/yes")
        if others := len(self._knocks) - 1:
            words = f"{others} more waiting"
            place = row.right(ui.canvas.width_of(words, CONTROL) + 16)
            ui.canvas.text(words, place, CONTROL, ui.theme.text)
        state = "is in use on another device" if member.is_here else "has been used before"
        words = f"A device asks for a name that {state}: {member.name}"
        ui.canvas.text(words, row.rest.inset(16, 0), CONTROL.bold, ui.theme.text, may_cut=True)
