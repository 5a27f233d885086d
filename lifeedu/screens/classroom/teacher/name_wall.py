"""The names of a class, as they arrive."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from lifeedu.school.classroom.teacher.room import Member
from lifeedu.ui.area import Area
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.theme import CONTROL, SMALL, Style

_STYLES = Style(40), Style(30), CONTROL, SMALL  # The first at which all the names fit is used.
_GAP = 6
# As multiples of the size of the type.
_HEIGHT, _PADDING, _WIDEST = 1.6, 0.5, 11


class _Arrangement(NamedTuple):
    """Where each name goes, from the wall's own corner."""

    style: Style
    places: list[Area]
    height: float


class NameWall:
    """A wall of names, which get smaller as more arrive, and then scroll to keep the newest in view.

    They stay in their order, and the wall holds still under the pointer, so that a click hits the right one.
    """

    def __init__(self, on_click: Callable[[Member], object]) -> None:
        self._on_click = on_click
        self._scroller = Scroller("names")
        self._arranged_for: object = None
        self._arrangement = _Arrangement(SMALL, [], 0)

    def draw(self, ui: Ui, area: Area, members: Sequence[Member], knocking: Collection[str]) -> None:
        """Draw the members. `knocking` holds the seats that a device is asking for."""
        area = area._replace(width=area.width - SCROLL_BAR)
        names = [member.name for member in members]
        if self._arranged_for != (names, area, ui.canvas.scale):
            self._arranged_for = names, area, ui.canvas.scale
            self._arrange(ui, names, area)
        style, places, height = self._arrangement
        with self._scroller.column(ui, area) as column:
            whole = column.top(height)
            in_reach = area.inset(0, -style.size * _HEIGHT)  # The Tab key can get to the next row.
            for member, place in zip(members, places, strict=True):
                if (chip := place.moved(whole.x, whole.y)).meets(in_reach):
                    self._draw_name(ui, chip, member, member.seat in knocking)

    def _arrange(self, ui: Ui, names: list[str], area: Area) -> None:
        is_aimed_at = ui.pointer is not None and area.has(ui.pointer) and not ui.is_resting
        for style in [self._arrangement.style] if is_aimed_at and self._arrangement.places else _STYLES:
            self._arrangement = _flowed(ui, names, style, area.width)
            if self._arrangement.height <= area.height:
                break
        if not is_aimed_at:
            self._scroller.reveal(self._arrangement.height, self._arrangement.height, area.height)

    def _draw_name(self, ui: Ui, area: Area, member: Member, is_knocking: bool) -> None:
        canvas, theme, style = ui.canvas, ui.theme, self._arrangement.style
        tip = "Answer the knock" if is_knocking else "Remove this name"
        click = partial(self._on_click, member)
        state = ui.add(
            Control(f"name/{member.seat}", area, tip, label=member.name, once=True, on_click=click)
        )
        ink = theme.helped if is_knocking else theme.text if member.is_connected else theme.muted
        if member.is_connected:
            canvas.box(area, theme.accent_wash)
        if state.hovered or is_knocking or not member.is_connected:
            edge = theme.helped if is_knocking else theme.bad if state.hovered else theme.line
            canvas.outline(area, edge, width=3 if state.hovered or is_knocking else 1)
        canvas.text(member.name, area.inset(style.size * _PADDING - 1, 0), style, ink, "centre", may_cut=True)
        ui.ring(area, state)


def _flowed(ui: Ui, names: list[str], style: Style, room: float) -> _Arrangement:
    height = style.size * _HEIGHT
    places: list[Area] = []
    x = y = 0.0
    for name in names:
        width = min(ui.canvas.width_of(name, style), style.size * _WIDEST) + 2 * style.size * _PADDING
        if x + width > room:
            x, y = 0, y + height + _GAP
        places.append(Area(x, y, width, height))
        x += width + _GAP
    return _Arrangement(style, places, y + height)
