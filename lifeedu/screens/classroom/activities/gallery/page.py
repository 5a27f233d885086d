"""The gallery's page: the wall, or the slides, or, while there is nothing, how to send something."""

from lifeedu.core import limits
from lifeedu.school.classroom.activities.gallery import ClassGallery
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.classroom.activities.gallery.easel import Easel
from lifeedu.screens.classroom.activities.gallery.slides import Slides
from lifeedu.screens.classroom.activities.gallery.wall import MAKING_TIME, Wall
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, HEADING, READING, ROW, series_colour
from lifeedu.ui.widgets import Kind, button, panel

_ID = "gallery"
_HOW_TO_SEND = {
    "pencil": "Make a board, a circuit, a program or a chart",
    "share": "Press Share, in the top bar",
    "projector": "Press Send to the class",
}
_AND_ALSO = (
    f"You can send {limits.SENT_PIECES} things. What you make in our lessons comes here by itself.\n"
    "No names are shown unless your teacher asks."
)
_INVITATION = 1300, 620
_ICON = 96


class GalleryPage(Screen):
    """The teacher's page. The tiles go face down whenever the class may have begun to watch."""

    def __init__(self, shell: Shell, room: Room) -> None:
        self._shell = shell
        self.gallery = ClassGallery(room, shell.store.folder)
        self.easel = Easel(shell, self.gallery)
        self.wall = Wall(shell, self.gallery, self.easel, self._project)
        self.slides = Slides(shell, self.gallery, self.easel, self._back_to_the_wall)
        self.is_projecting = False
        self._was_on_a_projector = shell.projector.on
        self._was_under_a_dialog = False

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        return (("Click a tile", "Turn it over, and then pick it"),)

    def commands(self) -> Commands:
        if self._is_empty:
            return {actions.NEXT: self.gallery.toggle_making_time if self.gallery.needs_making_time else None}
        return self.slides.commands() if self._has_slides else self.wall.commands()

    def tick(self, seconds: float) -> bool:
        has_news = self.gallery.tick()
        has_moved = self.slides.tick(seconds) if self._has_slides else self.easel.tick(seconds)
        return has_news or has_moved

    def draw(self, ui: Ui, area: Area) -> None:
        shell = self._shell
        has_been_away = not (ui.was_drawn(_ID) or self._was_under_a_dialog)
        if has_been_away or (shell.projector.on and not self._was_on_a_projector):
            self.wall.cover()
        self._was_on_a_projector, self._was_under_a_dialog = shell.projector.on, shell.dialog is not None
        ui.land(_ID, area._replace(height=0), "Gallery")
        self.easel.begin()
        if self._has_slides:
            self.slides.draw(ui, area)
        elif self._is_empty:
            space = Space(area)
            self._offer_making_time(ui, Space(space.bottom(ROW), gap=16))
            _invite(ui, space.rest)
        else:
            self.wall.draw(ui, area)

    def close(self) -> None:
        self.easel.close()

    @property
    def _is_empty(self) -> bool:
        return not (self.gallery.pieces or self.gallery.hidden)

    @property
    def _has_slides(self) -> bool:
        self.is_projecting &= bool(self.gallery.picks)
        return self.is_projecting

    def _offer_making_time(self, ui: Ui, row: Space) -> None:
        gallery = self.gallery
        if gallery.needs_making_time:
            label, words = "Start making time", "Pupils cannot make or send anything until you start."
        elif gallery.is_making_time:
            label, words = "End making time", "Pupils can go to any screen."
        else:
            return
        kind: Kind = "plain" if gallery.is_making_time else "primary"
        button(ui, row.right, label, gallery.toggle_making_time, kind=kind, id=MAKING_TIME.id, once=True)
        ui.canvas.text(words, row.rest, CONTROL, ui.theme.second, "right")

    def _project(self) -> None:
        self.wall.cover()
        self.slides.start(self.gallery.picks[0])
        self.is_projecting = True

    def _back_to_the_wall(self) -> None:
        self.is_projecting = False


def _invite(ui: Ui, area: Area) -> None:
    """Tell the class how to send something."""
    canvas, theme = ui.canvas, ui.theme
    space = Space(area.middle(*_INVITATION), gap=32)
    canvas.text("Show us what you can make", space.top(HEADING.line), HEADING, theme.text, "centre")
    below = space.bottom(canvas.height_of(_AND_ALSO, CONTROL, space.rest.width))
    steps = zip(_HOW_TO_SEND.items(), space.rest.columns(len(_HOW_TO_SEND), 24), strict=True)
    for number, ((icon, words), place) in enumerate(steps):
        inside = panel(ui, place)
        canvas.icon(icon, inside.top(inside.rest.height * 0.45), series_colour(theme, number), _ICON)
        canvas.paragraph(f"{number + 1}. {words}", inside.rest, READING, theme.text, "centre")
    canvas.paragraph(_AND_ALSO, below, CONTROL, theme.muted, "centre")
