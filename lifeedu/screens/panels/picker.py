"""A button that shows a choice, and opens the list that it was picked from."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Generic

from lifeedu.life.engines.protocol import ceil_div
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL
from lifeedu.ui.widgets import Choice, button

_ONE_COLUMN_UP_TO = 6
_FRAME = 150  # What a dialog's title and margins take.


class PickList(Dialog, Generic[Choice]):
    """A dialog that lists some choices, and ticks those that are chosen.

    It calls `chosen` in every frame, so the ticks stay up to date. A pick closes the dialog, unless it
    `takes_several`.
    """

    def __init__(
        self,
        shell: Shell,
        title: str,
        labels: Mapping[Choice, str],
        chosen: Callable[[], Collection[Choice]],
        pick: Callable[[Choice], object],
        takes_several: bool = False,
    ) -> None:
        self._shell = shell
        self._title = title
        self._labels = labels
        self._chosen = chosen
        self._pick = pick
        self._takes_several = takes_several
        self._scroller = Scroller("picks")

    def draw(self, ui: Ui, area: Area) -> None:
        across = min(ceil_div(len(self._labels), _ONE_COLUMN_UP_TO), 2 if ui.is_upright else 3)
        down = ceil_div(len(self._labels), across)
        height = _FRAME + (down + (1 if self._takes_several else 0)) * (ROW + GAP)
        space = dialog_frame(self._shell, self._title, 720 if across == 1 else 900, height)
        if self._takes_several:
            close = partial(self._shell.show_dialog, None)
            button(ui, Space(space.bottom(ROW)).right, "Done", close, kind="primary", id="Confirm")
        with self._scroller.column(ui, space.rest) as column:
            places = [place for _ in range(down) for place in column.top(ROW).columns(across)]
            for number, (choice, label) in enumerate(self._labels.items()):
                is_chosen = choice in self._chosen()
                take = partial(self._take, choice)
                icon = "tick" if is_chosen else ""
                id = f"pick/{number}"
                button(
                    ui, places[number], label, take, icon=icon, kind="chosen" if is_chosen else "plain", id=id
                )

    def _take(self, choice: Choice) -> None:
        if not self._takes_several:
            self._shell.show_dialog(None)
        self._pick(choice)


def picker(shell: Shell, area: Area, shown: str, picks: PickList[Choice], id: str) -> None:
    ui = shell.ui
    button(ui, area, "", partial(shell.show_dialog, picks), id=id, name=shown)
    row = Space(area.inset(14, 0), gap=4)
    ui.canvas.icon("right", row.right(20), ui.theme.muted, 20)
    style = CONTROL if ui.canvas.width_of(shown, CONTROL) <= row.rest.width else SMALL
    ui.canvas.text(shown, row.rest, style, ui.theme.text, may_cut=True)


def pick_one(
    shell: Shell,
    area: Area,
    title: str,
    labels: Mapping[Choice, str],
    chosen: Choice,
    pick: Callable[[Choice], object],
    id: str,
) -> None:
    picks = PickList(shell, title, labels, lambda: [chosen], pick)
    picker(shell, area, labels.get(chosen, str(chosen)), picks, id)
