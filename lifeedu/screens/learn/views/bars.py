"""The bars that show how many of a class gave each answer, whether by devices or by a show of hands."""

from collections.abc import Sequence
from typing import NamedTuple

from lifeedu.screens.learn.views.base import PanelBlock
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL, Style

_WASH = 96  # A bar's opacity, out of 255. Words must be read through it.
_EARLIER = 7  # The height of the thin bar for an earlier poll.
_RADIUS = 8
_MARGIN = 10
_GAP = 4
_TICK = 28
_SMALLER = 4  # Than the words around them.


class Bar(NamedTuple):
    """A bar is how many gave one answer, and how many did when the class was asked before."""

    words: str
    count: int
    earlier: int | None = None
    is_right: bool = False  # It is True only once the answer is out.

    @property
    def figures(self) -> str:
        return f"×{self.count}" if self.earlier is None else f"{self.earlier} → {self.count}"


def figures_width(ui: Ui, bars: Sequence[Bar], style: Style) -> float:
    return max(ui.canvas.width_of(bar.figures, style.bold) for bar in bars) + _MARGIN


def fill_bar(ui: Ui, area: Area, bar: Bar, bars: Sequence[Bar], is_mirrored: bool = False) -> None:
    """Fill an area as far as a bar reaches. The longest of the `bars` fills all of it."""
    theme = ui.theme
    most = max(1, *(max(each.count, each.earlier or 0) for each in bars))

    def reach(place: Area, count: int) -> Area:
        return (Space(place).right if is_mirrored else Space(place).left)(place.width * count / most)

    space = Space(area)
    if bar.earlier is not None:
        strip = space.bottom(_EARLIER, gap=1)
        if bar.earlier:
            ui.canvas.box(reach(strip, bar.earlier), theme.muted, _EARLIER / 2)
    if bar.count:
        colour = theme.good if bar.is_right else theme.accent
        ui.canvas.box(reach(space.rest, bar.count), (*colour[:3], _WASH), _RADIUS)


def bars_block(
    ui: Ui, bars: Sequence[Bar], style: Style, width: float, is_mirrored: bool = False
) -> PanelBlock:
    """Measure some bars, one under another, each with its words on it and its count at the end."""
    canvas, theme = ui.canvas, ui.theme
    style = Style(max(style.size - _SMALLER, SMALL.size))
    figures = figures_width(ui, bars, style)
    strip = _EARLIER if bars[0].earlier is not None else 0
    room = width - figures - 2 * _MARGIN
    heights = [canvas.height_of(bar.words, style, room - _TICK * bar.is_right) + _GAP + strip for bar in bars]

    def draw(area: Area) -> None:
        column = Space(area, _GAP)
        for bar, height in zip(bars, heights, strict=True):
            place = column.top(height)
            canvas.box(place, theme.control, _RADIUS)
            fill_bar(ui, place, bar, bars, is_mirrored)
            row = Space(place._replace(height=height - strip).inset(_MARGIN, _GAP / 2), gap=0)
            first, last = (row.right, row.left) if is_mirrored else (row.left, row.right)
            if bar.is_right:
                canvas.outline(place, theme.good, 3, _RADIUS)
                canvas.icon("tick", first(_TICK).moved(-2, 0), theme.text, _TICK - 4)
            canvas.text(
                bar.figures, last(figures), style.bold, theme.text, "left" if is_mirrored else "right"
            )
            canvas.paragraph(bar.words, row.rest, style, theme.text)

    return PanelBlock(sum(heights) + _GAP * (len(bars) - 1), draw)
