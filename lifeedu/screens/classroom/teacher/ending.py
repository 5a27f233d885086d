"""The end of a meeting: the last tab, the page that follows it, and the question before the app closes."""

from functools import partial

from lifeedu.core.words import counted
from lifeedu.school.classroom.teacher.doorkeeper import Doorkeeper
from lifeedu.school.classroom.teacher.room import Room
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, TITLE
from lifeedu.ui.widgets import button, panel, write

_CARD = 940, 520
_WHAT_ENDING_DOES = (
    "Once it ends, the code stops working. The work is kept, and pupils get it back next time."
)
_ABOUT_THE_GRADEBOOK = "The gradebook shows marks by name, so open it where pupils cannot see."


class LastTab(Screen):
    """The page that ends the class. It first says who is away, and may have work that was never sent."""

    def __init__(self, room: Room, keeper: Doorkeeper, end: Command, leave: Command, mark: Command) -> None:
        self._room = room
        self._keeper = keeper
        self._end = end
        self._leave = leave
        self._mark = mark
        self._scroller = Scroller("end")

    def draw(self, ui: Ui, area: Area) -> None:
        space = _card(ui, area, f"End “{self._room.title}”?")
        row = Space(space.bottom(ROW, gap=16))
        with self._scroller.column(ui, space.rest) as column:
            _write_about_ending(ui, column, self._room, self._keeper)
        if self._room.is_open:
            button(ui, row.right, "End the class", self._end, kind="primary", id="end/end", once=True)
        else:
            button(ui, row.right, "Leave it for now", self._leave, kind="primary", id="end/leave")
        tip = _ABOUT_THE_GRADEBOOK
        button(ui, row.left, "The gradebook so far", self._mark, icon="notes", tip=tip, id="end/gradebook")


class AfterClass(Screen):
    """The page that follows a class. It offers the gradebook, and shows nothing that names a pupil."""

    def __init__(self, title: str, pupils: int, mark: Command | None, to_classes: Command) -> None:
        self._title = title
        self._pupils = pupils
        self._mark = mark
        self._to_classes = to_classes
        self._scroller = Scroller("ended")

    def draw(self, ui: Ui, area: Area) -> None:
        space = _card(ui, area, f"“{self._title}” has ended")
        row = Space(space.bottom(ROW, gap=16))
        with self._scroller.column(ui, space.rest) as column:
            write(ui, column, f"{counted(self._pupils, 'pupil')} came.", CONTROL.bold, gap=16)
            if self._mark:
                write(
                    ui, column, "There are no files to collect. The report says what to teach next.", gap=16
                )
                write(ui, column, _ABOUT_THE_GRADEBOOK, CONTROL, ui.theme.helped, gap=16)
                later = "You can open it at any time, from Learn → Teachers → Start a class."
                write(ui, column, later, CONTROL, ui.theme.muted)
            else:
                write(
                    ui, column, "There is nothing to mark yet. Marks come from pupils’ answers in a lesson."
                )
        if self._mark:
            label = "Gradebook and report"
            button(ui, row.right, label, self._mark, icon="notes", kind="primary", id="ended/gradebook")
        button(ui, row.left, "Your classes", self._to_classes, icon="left", id="ended/classes")


class ClosingClass(Dialog):
    """Asks before the app closes on a class. Closing the window again leaves the class unended."""

    def __init__(self, shell: Shell, room: Room, keeper: Doorkeeper, end_and_close: Command) -> None:
        self._shell = shell
        self._room = room
        self._keeper = keeper
        self._end_and_close = end_and_close
        self._scroller = Scroller("closing")

    def draw(self, ui: Ui, area: Area) -> None:
        shell = self._shell
        space = dialog_frame(shell, f"“{self._room.title}” is still running", *_CARD)
        stay, close = space.bottom(ROW, gap=16).columns(2, 16)
        with self._scroller.column(ui, space.rest) as column:
            _write_about_ending(ui, column, self._room, self._keeper)
        button(ui, stay, "Keep teaching", partial(shell.show_dialog, None), id="cancel")
        if self._room.is_open:
            button(ui, close, "End it, and close", self._end_and_close, kind="primary", id="Confirm")
        else:
            button(ui, close, "Close", shell.quit, kind="primary", id="Confirm")


def _card(ui: Ui, area: Area, title: str) -> Space:
    space = panel(ui, area.middle(*(side * ui.enlargement for side in _CARD)), padding=32)
    ui.canvas.text(title, space.top(ROW, gap=16), TITLE, ui.theme.text, may_cut=True)
    return space


def _write_about_ending(ui: Ui, column: Space, room: Room, keeper: Doorkeeper) -> None:
    if not room.is_open:
        words = (
            "The class cannot be ended while the hub is out of reach. Start it again later, and end it then."
        )
        write(ui, column, words, CONTROL, ui.theme.bad)
        return
    write(ui, column, _WHAT_ENDING_DOES, gap=20)
    if away := keeper.away:
        verb = "is" if len(away) == 1 else "are"
        heading = f"{counted(len(away), 'pupil')} {verb} away, and may have work that was not sent"
        write(ui, column, heading, CONTROL.bold, ui.theme.helped, gap=4)
        advice = "Ask them to open the class again before you end it, or to hand their work in as a file."
        write(ui, column, advice, CONTROL, ui.theme.muted)
        write(ui, column, ";  ".join(sorted((member.name for member in away), key=str.casefold)))
    elif keeper.came:
        write(ui, column, "Everyone who came is still connected.", CONTROL.bold, ui.theme.good)
