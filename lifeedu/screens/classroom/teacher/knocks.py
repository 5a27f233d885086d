"""Knocks, as the teacher sees and answers them."""

from functools import partial

from lifeedu.school.classroom.teacher.doorkeeper import Caller, Doorkeeper
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import button, write

_ABOUT = "Letting a device in under a name that is in use gives it that pupil’s work."
_CALLER = 72  # The height of a row.
_FRAME = 300
_MOST_IN_VIEW = 7


def label_for_all(keeper: Doorkeeper) -> str:
    """Word the button that lets in everyone who is expected."""
    expected = len(keeper.expected)
    return f"Let all {expected} in" if 1 < expected == len(keeper.callers) else f"Let {expected} back in"


class KnockList(Dialog):
    """A dialog that lists the knocks, with the doubtful ones first. It closes when none is left."""

    def __init__(self, shell: Shell, keeper: Doorkeeper) -> None:
        self._shell = shell
        self._keeper = keeper
        self._scroller = Scroller("knocks")
        # The size is fixed, so that no button moves under the pointer.
        self._height = _FRAME + _CALLER * min(max(len(keeper.callers), 2), _MOST_IN_VIEW)

    def commands(self) -> Commands:
        close = partial(self._shell.show_dialog, None)
        let_in = self._keeper.let_in_the_expected
        return {actions.NEXT: let_in if self._keeper.expected else close, actions.PREVIOUS: close}

    def tick(self, seconds: float) -> bool:
        if not self._keeper.callers:
            self._shell.show_dialog(None)
        return not self._keeper.callers

    def draw(self, ui: Ui, area: Area) -> None:
        keeper = self._keeper
        space = dialog_frame(self._shell, "Who is knocking", 1000, self._height)
        footer = Space(space.bottom(ROW, gap=12), gap=16)
        write(ui, space, _ABOUT, SMALL, ui.theme.muted)
        callers = sorted(keeper.callers, key=lambda caller: not caller.doubt)
        with self._scroller.column(ui, space.rest) as column:
            for index, row in Scroller.rows(column, space.rest, len(callers), _CALLER):
                self._draw_caller(ui, row, callers[index])
        if keeper.expected:
            let_in = keeper.let_in_the_expected
            button(ui, footer.right, label_for_all(keeper), let_in, kind="primary", id="knocks/all")
        if len(keeper.expected) < len(callers):
            ui.canvas.text(
                "Ask the room before you let in a marked name.", footer.rest, SMALL, ui.theme.helped
            )

    def _draw_caller(self, ui: Ui, area: Area, caller: Caller) -> None:
        row, id = Space(area.middle(height=ROW)), f"knock/{caller.knock.id}"
        words = Space(row.left(row.rest.width - 2 * 128), gap=0)
        name = words.top(CONTROL.line) if caller.doubt else words.rest
        ui.canvas.text(caller.name, name, CONTROL.bold, ui.theme.text, may_cut=True)
        if caller.doubt:
            ui.canvas.text(caller.doubt, words.rest, SMALL, ui.theme.helped, may_cut=True)
        no, yes = row.rest.columns(2)
        button(ui, no, "Refuse", partial(self._keeper.answer, caller, False), id=f"{id}/no", once=True)
        button(ui, yes, "Let in", partial(self._keeper.answer, caller, True), id=f"{id}/yes", once=True)
