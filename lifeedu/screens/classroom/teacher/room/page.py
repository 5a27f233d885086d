"""The room's page in the main window, which the class may be able to see."""

from functools import partial

from lifeedu import system
from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.classroom.teacher.room.pace_bar import draw_pace_bar
from lifeedu.screens.classroom.teacher.room.view import RoomView
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands, action_button
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.system.abilities import Ability
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW
from lifeedu.ui.widgets import Kind, button


class RoomPage(Screen):
    """The page that shows the pupils against the steps, and sets the pace.

    On a projector, or while the presenter's window is open, it hides the names until the teacher asks.
    """

    def __init__(self, shell: Shell, room: Room, course_map: CourseMap) -> None:
        self._shell = shell
        self._room = room
        self._map = course_map
        self._were_names_asked_for = False
        self._visit = shell.visited  # Each change of screen makes a new list, and so hides the names again.
        self._was_public = self._is_public
        self.view = RoomView(shell, room)

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        return ("Click", "See a pupil’s work at a step"), ("← →", "In their work, go to another step")

    def commands(self) -> Commands:
        """Offer the presenter's window, and let a clicker lead back to the lesson that is being followed."""
        shell, agenda = self._shell, self._room.agenda
        is_followed = agenda.spot and agenda.working_pace is Pacing.FOLLOW and Place.LESSON in shell.visited
        return {
            actions.NEXT: partial(shell.go, Place.LESSON) if is_followed else None,
            **({actions.NOTES: shell.toggle_presenter} if system.has(Ability.OWN_WINDOWS) else {}),
        }

    def tick(self, seconds: float) -> bool:
        return self.view.tick() or self._was_public != self._is_public

    def draw(self, ui: Ui, area: Area) -> None:
        self._was_public = self._is_public
        self._were_names_asked_for &= self._is_public and self._visit is self._shell.visited
        self._visit = self._shell.visited
        has_names = self._were_names_asked_for or not self._is_public
        space = Space(area)
        row = Space(space.top(ROW))
        draw_pace_bar(ui, row, self._shell, self._room, self._map)
        if actions.NOTES in (commands := self.commands()):
            kind: Kind = "chosen" if self._shell.has_presenter else "plain"
            action_button(ui, row.right, actions.NOTES, commands, True, kind)
        if self._is_public:
            label = "Hide names" if has_names else "Show names"
            button(ui, row.right, label, self._toggle_names, id="room/names")
        self.view.draw_headline(ui, space.top(CONTROL.line), has_names)
        self.view.draw(ui, space.rest, has_names)

    def close(self) -> None:
        self.view.close()

    @property
    def _is_public(self) -> bool:
        return self._shell.projector.on or self._shell.has_presenter

    def _toggle_names(self) -> None:
        self._were_names_asked_for = not self._were_names_asked_for
