"""One engine in a race, as it is drawn: its name over its board, and its lane of the track."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL, SUBHEADING, TITLE, Colour, Style

_STYLES = TITLE, SUBHEADING, CONTROL.bold, SMALL.bold
_NAME_SHARE = 0.14  # Of a card's height.
_FLAG_ROWS = 4
_EDGE = 5


def largest_style(ui: Ui, words: str, width: float, height: float) -> Style:
    fitting = (s for s in _STYLES if s.size <= height and ui.canvas.width_of(words, s) <= width)
    return next(fitting, _STYLES[-1])


def widest(ui: Ui, names: Iterable[str]) -> str:
    return max(names, key=lambda name: ui.canvas.width_of(name, TITLE), default="")


class Runner(NamedTuple):
    name: str
    icon: str
    colour: Colour
    share: float  # Of the track, that it has run.
    score: str  # Its generations or its speed, or why it is not running.
    has_won: bool

    def draw_card(self, ui: Ui, area: Area, longest_name: str) -> Area:
        """Draw a card with the runner's name on it, and return the place for its board."""
        canvas, theme = ui.canvas, ui.theme
        canvas.box(area, theme.panel)
        inside = Space(area.inset(_EDGE), gap=0)
        height = min(max(area.height * _NAME_SHARE, SMALL.line), TITLE.line)
        row = Space(inside.top(height).inset(8, 0))
        canvas.icon(self.icon, row.left(height * 0.8), self.colour, height * 0.7)
        style = largest_style(ui, f"{longest_name}   Winner", row.rest.width, height * 0.8)
        if self.has_won:
            canvas.outline(area, theme.good, _EDGE)
            if canvas.width_of(f"{self.name} Winner", style) < row.rest.width:
                canvas.text("Winner", row.right(canvas.width_of("Winner", style)), style, theme.good)
        canvas.text(self.name, row.rest, style, self.colour, may_cut=True)
        return inside.rest

    def draw_lane(self, ui: Ui, area: Area, longest_name: str) -> None:
        canvas, theme = ui.canvas, ui.theme
        row = Space(area)
        most = area.width * 0.3
        style = largest_style(ui, longest_name, most, min(area.height * 0.6, SUBHEADING.size))
        name = row.left(min(canvas.width_of(longest_name, style) + 2, most), gap=12)
        canvas.text(self.name, name, style, self.colour, "right", may_cut=True)
        _draw_flag(ui, row.right(area.height / 2, gap=4))
        road, size = row.rest, area.height
        canvas.box(road, theme.control, size / 2)
        runner = road._replace(x=road.x + (road.width - size) * self.share, width=size)
        behind = road._replace(width=runner.x - road.x)
        ahead = road._replace(x=runner.right, width=road.right - runner.right)
        canvas.box(road._replace(width=runner.right - road.x), self.colour, size / 2)
        canvas.dot(runner.centre, size * 0.42, theme.panel)
        canvas.icon(self.icon, runner, self.colour, size * 0.55)
        room = road.width / 2 - size
        style = largest_style(ui, "888,888 generations a second", room, min(size * 0.6, SUBHEADING.size))
        if behind.width > ahead.width:
            canvas.text(self.score, behind.inset(12, 0), style, theme.panel, "right", may_cut=True)
        else:
            canvas.text(self.score, ahead.inset(12, 0), style, theme.text, may_cut=True)


def _draw_flag(ui: Ui, area: Area) -> None:
    side = area.height / _FLAG_ROWS
    for column, row in product(range(2), range(_FLAG_ROWS)):
        colour = ui.theme.text if (column + row) % 2 else ui.theme.control
        ui.canvas.box(Area(area.x + column * side, area.y + row * side, side, side), colour, 0)
