"""A table of 0s and 1s, which scrolls, and whose rows can be chosen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, SMALL, Colour, Style
from lifeedu.ui.widgets import Kind, button

LINE = 36
UNSEEN = "·"
SCROLL_BAR = 14

_WIDE_COLUMN = 70


class TableCell(NamedTuple):
    text: str
    colour: Colour
    icon: str = ""


class BitTable:
    """A scrolling table that asks `entries_of` for each row in view, and scrolls to a newly chosen row."""

    def __init__(
        self, rows: int, entries_of: Callable[[Ui, int], Sequence[TableCell]], column: float = _WIDE_COLUMN
    ) -> None:
        self._column = column  # The width from which a column has full-size type.
        self._rows = rows
        self._entries_of = entries_of
        self._scroller = Scroller("Truth table")
        self._shown_row: int | None = 0

    def draw(
        self,
        ui: Ui,
        area: Area,
        headings: Sequence[TableCell],
        chosen: int | None,
        choose: Callable[[int], object] | None,
        scale: float = 1,
        widths: Sequence[float] = (),
    ) -> None:
        """Draw the table. Its columns are equal, unless they have `widths`."""

        def cells_of(line: Area) -> list[Area]:
            row = Space(line, gap=0)
            return [row.left(width) for width in widths] or list(line.columns(len(headings), 0))

        space = Space(area._replace(width=area.width - SCROLL_BAR), gap=2)
        widening = area.width / len(headings) / self._column
        style = Style(CONTROL.size * (scale if widening > scale else 1)) if widening > 1 else SMALL
        *cells, last = cells_of(space.top(LINE * scale))
        cells.append(last.inset(-SCROLL_BAR / 2, 0))  # The scroll bar does not reach the headings.
        for heading, cell in zip(headings, cells, strict=True):
            ui.canvas.text(heading.text, cell, style.bold, heading.colour, "centre", may_cut=True)
        height = ui.target(LINE * scale)
        if chosen is not None and chosen != self._shown_row:
            self._scroller.offset = (chosen - space.rest.height // height // 2) * height
        self._shown_row = chosen
        with self._scroller.column(ui, space.rest) as column:
            for row, line in self._scroller.rows(column, space.rest, self._rows, height):
                kind: Kind = "chosen" if row == chosen else "quiet"
                button(ui, line, "", choose and partial(choose, row), kind=kind, id=f"Row {row}")
                if row == chosen and not choose:  # A button that cannot be pressed is grey.
                    ui.canvas.box(line, ui.theme.accent_wash)
                for entry, cell in zip(self._entries_of(ui, row), cells_of(line), strict=True):
                    if entry.icon:
                        ui.canvas.icon(entry.icon, cell, entry.colour, size=24)
                    else:
                        ui.canvas.text(entry.text, cell, style.mono, entry.colour, "centre")
