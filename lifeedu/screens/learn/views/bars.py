"""The bars that show how many of a class gave each answer, whether by devices or by a show of hands."""

from collections.abc import Sequence
from typing import NamedTuple

from lifeedu.screens.learn.views.base import PanelBlock
from lifeedu.screens.learn.views.shapes import widest_word
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL, Style
from lifeedu.ui.type import LONGEST_LINE

_WASH = 96  # A bar's opacity, out of 255. Words must be read through it.
_EARLIER = 7  # The height of the thin bar for an earlier poll.
_RADIUS = 8
_MARGIN = 10
_GAP = 4
_TICK = 28
_SMALLER = 4  # Than the words around them.
_LARGEST_TYPE, _UPRIGHT_TYPE = 30, 26
_WIDE = 800  # A block that is as wide as this is below a stage.
_UPRIGHT = 64  # The height of the tallest upright bar.
_COLUMN = 150  # The width of each.


class Bar(NamedTuple):
    """A bar is how many gave one answer, and how many did when the class was asked before."""

    words: str
    pupils: int
    earlier: int | None = None
    is_right: bool = False  # It is True only once the answer is out.

    @property
    def figures(self) -> str:
        return f"×{self.pupils}" if self.earlier is None else f"{self.earlier} → {self.pupils}"


def figures_width(ui: Ui, bars: Sequence[Bar], style: Style) -> float:
    return max(ui.canvas.width_of(bar.figures, style.bold) for bar in bars) + _MARGIN


def fill_bar(ui: Ui, area: Area, bar: Bar, bars: Sequence[Bar], is_mirrored: bool = False) -> None:
    """Fill an area as far as a bar reaches. The longest of the `bars` fills all of it."""
    theme = ui.theme
    most = _most(bars)

    def reach(place: Area, count: int) -> Area:
        return (Space(place).right if is_mirrored else Space(place).left)(place.width * count / most)

    space = Space(area)
    if bar.earlier is not None:
        strip = space.bottom(_EARLIER, gap=1)
        if bar.earlier:
            ui.canvas.box(reach(strip, bar.earlier), theme.muted, _EARLIER / 2)
    if bar.pupils:
        colour = theme.good if bar.is_right else theme.accent
        ui.canvas.box(reach(space.rest, bar.pupils), (*colour[:3], _WASH), _RADIUS)


def bars_block(
    ui: Ui, bars: Sequence[Bar], style: Style, width: float, is_mirrored: bool = False
) -> PanelBlock:
    """Measure some bars, each with its words on it and its count at the end.

    They go one under another or, below a stage, side by side if they fit, to leave the stage its height.
    """
    across_in = _style_across(ui, bars, style, width)
    style = across_in or _style_for(ui, bars, style, width)
    strip = _EARLIER if bars[0].earlier is not None else 0
    figures = figures_width(ui, bars, style)
    around = figures + 2 * _MARGIN
    is_across = across_in is not None
    heights = [
        ui.canvas.height_of(bar.words, style, width - around - _TICK * bar.is_right) + _GAP + strip
        for bar in bars
    ]

    def draw_one(place: Area, bar: Bar) -> None:
        canvas, theme = ui.canvas, ui.theme
        canvas.box(place, theme.control, _RADIUS)
        fill_bar(ui, place, bar, bars, is_mirrored)
        row = Space(place._replace(height=place.height - strip).inset(_MARGIN, _GAP / 2), gap=0)
        first, last = (row.right, row.left) if is_mirrored else (row.left, row.right)
        if bar.is_right:
            canvas.outline(place, theme.good, 3, _RADIUS)
            canvas.icon("tick", first(_TICK).moved(-2, 0), theme.text, _TICK - 4)
        canvas.text(bar.figures, last(figures), style.bold, theme.text, "left" if is_mirrored else "right")
        canvas.paragraph(bar.words, row.rest, style, theme.text)

    def draw(area: Area) -> None:
        column = Space(area, _GAP)
        across = area.columns(len(bars), _GAP)[:: -1 if is_mirrored else 1]
        for bar, place in zip(bars, across if is_across else map(column.top, heights), strict=True):
            draw_one(place, bar)

    return PanelBlock(heights[0] if is_across else sum(heights) + _GAP * (len(bars) - 1), draw)


def histogram_block(ui: Ui, bars: Sequence[Bar], style: Style, width: float) -> PanelBlock:
    """Measure bars whose words are numbers, in order. They stand upright if there is the width for it."""
    small = Style(min(style.size - _SMALLER, _UPRIGHT_TYPE))
    texts = (text for bar in bars for text in (bar.words, bar.figures))
    widest = max(ui.canvas.width_of(text, small.bold) for text in texts) + _TICK + 2 * _GAP
    if width < _WIDE or widest * len(bars) > width:
        return bars_block(ui, bars, style, width)

    def draw(area: Area) -> None:
        places = area.middle(len(bars) * max(widest, _COLUMN)).columns(len(bars), _GAP)
        for bar, place in zip(bars, places, strict=True):
            _draw_upright(ui, place, bar, _most(bars), small)

    return PanelBlock(_UPRIGHT + 2 * small.line, draw)


def _draw_upright(ui: Ui, area: Area, bar: Bar, most: int, style: Style) -> None:
    canvas, theme = ui.canvas, ui.theme
    space = Space(area, gap=0)
    label = space.bottom(style.line)
    face, ink = (style.bold, theme.good) if bar.is_right else (style, theme.text)
    canvas.text(bar.words, label, face, ink, "centre")
    if bar.is_right:
        words = label.middle(canvas.width_of(bar.words, face))
        canvas.icon("tick", words._replace(x=words.x - _TICK, width=_TICK), ink, _TICK - 4)
    canvas.box(space.bottom(2), theme.line, 0)
    row = Space(space.rest.inset(_MARGIN, 0), _GAP)
    if bar.earlier is not None:
        canvas.box(Space(row.left(row.rest.width / 5)).bottom(_UPRIGHT * bar.earlier / most), theme.muted, 0)
    colour = theme.good if bar.is_right else theme.accent
    canvas.box(Space(row.rest).bottom(_UPRIGHT * bar.pupils / most), colour, 0)
    space.bottom(_UPRIGHT * max(bar.pupils, bar.earlier or 0) / most)
    canvas.text(bar.figures, space.bottom(style.line), style.bold, theme.text, "centre")


def _most(bars: Sequence[Bar]) -> int:
    return max(1, *(max(bar.pupils, bar.earlier or 0) for bar in bars))


def _style_across(ui: Ui, bars: Sequence[Bar], style: Style, width: float) -> Style | None:
    """Choose the largest type in which the bars fit side by side below a stage, if any does."""
    for each in _smaller_styles(style) if width >= _WIDE else ():
        words = max(ui.canvas.width_of(bar.words[:LONGEST_LINE], each) + _TICK * bar.is_right for bar in bars)
        if (words + figures_width(ui, bars, each) + 2 * _MARGIN + _GAP) * len(bars) <= width:
            return each
    return None


def _smaller_styles(style: Style) -> list[Style]:
    return [
        Style(size) for size in range(min(int(style.size) - _SMALLER, _LARGEST_TYPE), int(SMALL.size), -1)
    ]


def _style_for(ui: Ui, bars: Sequence[Bar], style: Style, width: float) -> Style:
    """Choose type a little smaller than the words around the bars, in which no word is broken."""
    words = " ".join(bar.words for bar in bars)
    for each in _smaller_styles(style):
        if widest_word(ui, words, each) + figures_width(ui, bars, each) + 2 * _MARGIN + _TICK <= width:
            return each
    return SMALL
