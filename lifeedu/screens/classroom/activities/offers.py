"""A page of cards, from which a teacher starts an activity, by pointer or by clicker."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.ui.area import Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, SUBHEADING, TITLE
from lifeedu.ui.widgets import button, card

if TYPE_CHECKING:
    from lifeedu.school.classroom.teacher.room import PastActivity, Room

_CARD_HEIGHT, _GAP = 124, 12
_WIDEST = 1400
_ONE_COLUMN_UP_TO, _TWO_COLUMNS_UP_TO = 4, 10
_LOW_CARD = 92  # In three columns.
_LAST = -1  # In place of an offer's number.
_CLICKER = "Clicker: Page Up picks the next card, and Page Down starts it. Or click Lesson, above."


class Offers:
    """Some offers, each a title and a line about it. Page Up moves the choice on, and Page Down starts it.

    The room's last activity of this kind comes first, and is chosen, so a press too many loses no results.
    """

    def __init__(
        self, room: Room, kind: str, title: str, start: Callable[[int], object], bring_back: Command
    ) -> None:
        self._room = room
        self._kind = kind
        self._title = title
        self._start = start
        self._bring_back = bring_back
        self._scroller = Scroller(kind)
        self._count = 1
        self._past: PastActivity | None = None
        self._chosen = 0
        self._revealed = 0  # The last choice that was scrolled into view.

    def commands(self) -> Commands:
        self._notice_the_past()
        return {actions.NEXT: self._begin, actions.PREVIOUS: self._choose_the_next}

    def draw(
        self,
        ui: Ui,
        area: Area,
        offers: Sequence[tuple[str, str]],
        describe: Callable[[PastActivity], tuple[str, str]],
        opens: Container[int] = (),
    ) -> Space:
        """Draw the page, and return the room beside its Start button. `describe` words the last one.

        The offers in `opens` lead to another page, so a click takes them up at once.
        """
        self._notice_the_past()
        self._count = len(offers)
        listed = ({_LAST: describe(self._past)} if self._past else {}) | dict(enumerate(offers))
        is_crowded = len(listed) > _TWO_COLUMNS_UP_TO
        space = Space(area if is_crowded else area.middle(_WIDEST), gap=_GAP)
        ui.canvas.text(self._title, space.top(ROW), TITLE, ui.theme.text, may_cut=True)
        across = 3 if is_crowded else 1 if len(listed) <= _ONE_COLUMN_UP_TO else 2
        height, style, small = (
            (_LOW_CARD, CONTROL.bold, SMALL) if is_crowded else (_CARD_HEIGHT, SUBHEADING, CONTROL)
        )
        rows = ceil(len(listed) / across)
        cards = space.top(min(rows * (height + _GAP), space.rest.height - ROW - SMALL.line - 2 * _GAP))
        if self._revealed != self._chosen and self._chosen in listed:
            self._revealed = self._chosen
            top = list(listed).index(self._chosen) // across * (height + _GAP)
            self._scroller.reveal(top, top + height, cards.height)
        with self._scroller.column(ui, cards._replace(width=cards.width - SCROLL_BAR * is_crowded)) as column:
            places = [at for _ in range(rows) for at in column.top(height, _GAP).columns(across, _GAP)]
            for place, (number, (title, about)) in zip(places, listed.items(), strict=False):
                choose = partial(self._start if number in opens else self._choose, number)
                id = f"{self._kind}/{'last' if number == _LAST else number}"
                padding = 12 if is_crowded else 20
                inside = card(ui, place, id, choose, number == self._chosen, padding=padding, label=title)
                ui.canvas.text(
                    title, inside.top(inside.rest.height * 0.52, gap=0), style, ui.theme.text, may_cut=True
                )
                ui.canvas.text(about, inside.rest, small, ui.theme.muted, may_cut=True)
        footer = Space(space.top(ROW), gap=_GAP)
        label, id = (
            "Open" if self._chosen == _LAST or self._chosen in opens else "Start",
            f"{self._kind}/start",
        )
        button(ui, footer.right(200), label, self._begin, icon="play", kind="primary", id=id)
        ui.canvas.text(_CLICKER, space.top(SMALL.line), SMALL, ui.theme.muted, may_cut=True)
        return footer

    def _notice_the_past(self) -> None:
        if (past := self._room.past.get(self._kind)) is not self._past:
            self._past, self._chosen = past, _LAST

    def _begin(self) -> None:
        if self._chosen == _LAST:
            self._bring_back()
        else:
            self._start(self._chosen)

    def _choose_the_next(self) -> None:
        first = _LAST if self._past else 0
        self._chosen = self._chosen + 1 if self._chosen + 1 < self._count else first

    def _choose(self, number: int) -> None:
        self._chosen = number
