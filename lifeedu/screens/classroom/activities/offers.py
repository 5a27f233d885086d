"""A page of cards, from which a teacher starts an activity, by pointer or by clicker."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING, TITLE
from lifeedu.ui.widgets import button, card

if TYPE_CHECKING:
    from lifeedu.school.classroom.protocol.agenda import Activity
    from lifeedu.school.classroom.teacher.room import Room

_CARD_HEIGHT, _GAP = 124, 12
_WIDEST = 1400
_ONE_COLUMN_UP_TO = 4


class Offers:
    """Some offers, each a title and a line about it. Page Up moves the choice on, and Page Down starts it.

    Just after an activity has finished, Page Up brings it back, so a press too many loses no results.
    """

    def __init__(self, room: Room, id: str, title: str, start: Callable[[int], object]) -> None:
        self._room = room
        self._finished: Activity | None = None
        self._id = id
        self._title = title
        self._start = start
        self._scroller = Scroller(id)
        self._count = 1
        self.chosen = 0

    def finish(self) -> None:
        self._finished = self._room.agenda.activity
        self._room.tell(activity=None)

    def commands(self) -> Commands:
        if self._finished:
            return {actions.PREVIOUS: self._bring_back}
        return {
            actions.NEXT: self._begin,
            actions.PREVIOUS: partial(self._choose, (self.chosen + 1) % self._count),
        }

    def draw(self, ui: Ui, area: Area, offers: Sequence[tuple[str, str]]) -> Space:
        """Draw the page, and return the room beside its Start button."""
        self._count = len(offers)
        space = Space(area.middle(_WIDEST), gap=_GAP)
        ui.canvas.text(self._title, space.top(ROW), TITLE, ui.theme.text)
        across = 1 if len(offers) <= _ONE_COLUMN_UP_TO else 2
        rows = ceil(len(offers) / across)
        cards = space.top(min(rows * (_CARD_HEIGHT + _GAP), space.rest.height - ROW - _GAP))
        with self._scroller.column(ui, cards) as column:
            places = [at for _ in range(rows) for at in column.top(_CARD_HEIGHT, _GAP).columns(across, _GAP)]
            for number, (title, about) in enumerate(offers):
                choose = partial(self._choose, number)
                id = f"{self._id}/{number}"
                inside = card(ui, places[number], id, choose, number == self.chosen, padding=20, label=title)
                ui.canvas.text(title, inside.top(44, gap=0), SUBHEADING, ui.theme.text, may_cut=True)
                ui.canvas.text(about, inside.rest, CONTROL, ui.theme.muted, may_cut=True)
        footer = Space(space.top(ROW), gap=_GAP)
        button(
            ui, footer.right(200), "Start", self._begin, icon="play", kind="primary", id=f"{self._id}/start"
        )
        if self._finished:
            button(ui, footer.left, "Last results", self._bring_back, icon="undo", id=f"{self._id}/back")
        return footer

    def _begin(self) -> None:
        self._finished = None
        self._start(self.chosen)

    def _bring_back(self) -> None:
        self._room.tell(activity=self._finished)
        self._finished = None

    def _choose(self, number: int) -> None:
        self.chosen = number
