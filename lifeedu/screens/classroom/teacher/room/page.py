"""The room's page."""

from lifeedu.school.classroom.room import Room
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui


class RoomPage(Screen):
    """The page that shows the pupils against the steps, and sets the pace."""

    def __init__(self, shell: Shell, room: Room, course_map: CourseMap) -> None:
        self._room = room

    def draw(self, ui: Ui, area: Area) -> None:
        pass
