"""The teacher's screen for a live class."""

from functools import partial

from lifeedu.screens.classroom.activities import KINDS
from lifeedu.screens.classroom.teacher.room.page import RoomPage
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import ROW
from lifeedu.ui.widgets import button


class Teaching(Screen):
    """The teacher's screen, which holds one page at a time under a row of tabs."""

    def __init__(self, shell: Shell, course_map: CourseMap) -> None:
        self._shell = shell
        self._map = course_map
        self._pages: dict[str, Screen] = {}
        self.page: Screen | None = None

    @property
    def has_top_bar(self) -> bool:
        return False

    def show_page(self, name: str) -> None:
        if room := self._shell.room:
            if name == "room":
                self._pages.setdefault(name, RoomPage(self._shell, room, self._map))
            if name not in self._pages:
                self._pages[name] = KINDS[name].teachers_screen(self._shell, room)
            self.page = self._pages[name]

    def follow(self) -> bool:
        return self._shell.room is not None and self._shell.room.tick()

    def commands(self) -> Commands:
        return self.page.commands() if self.page else {}

    def tick(self, seconds: float) -> bool:
        return self.page is not None and self.page.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area)
        row = Space(space.top(ROW))
        button(ui, row.left, "Room", partial(self.show_page, "room"), id="class/room")
        for name, kind in KINDS.items():
            button(ui, row.left, kind.label, partial(self.show_page, name), id=f"class/{name}")
        if self.page:
            self.page.draw(ui, space.rest)

    def close(self) -> None:
        for page in self._pages.values():
            page.close()
