"""Heat maps, which show on a board what share of a class picked, painted or coloured each cell."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from lifeedu.core.box import Box
from lifeedu.life.pictures.look import mix
from lifeedu.life.simulation.editing import Cell
from lifeedu.screens.learn.live.marks import BoardMarks
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL, Colour, Style

# A spot is round, and in neither theme is a cell of these colours, so it is not taken for one.
# Both are yellows, since green means "right".
_COOLEST, _HOTTEST = (200, 170, 90), (255, 232, 40)
_INK = 16, 18, 30
_EARLIER = 150, 154, 172
_RADII = 0.1, 0.4  # As shares of a cell's side: for almost nobody, and for everybody.
_LARGEST_TYPE = 34
_CORNER = 0.42  # Of a cell's side, for a spot that must leave its middle clear.
_STRIP = 0.2  # Of a cell's height, for its colours.


def shares_of(answers: Sequence[Collection[Cell]]) -> dict[Cell, float]:
    """Work out what share of some answers has each cell."""
    return {
        cell: count / len(answers) for cell, count in Counter(c for cells in answers for c in cells).items()
    }


def draw_heat(
    ui: Ui,
    marks: BoardMarks,
    shares: Mapping[Cell, float],
    earlier: Mapping[Cell, float] | None,
    right: Collection[Cell],
    is_aside: bool = False,
) -> None:
    """Draw a spot on each cell, larger and brighter for more of the class, with a percentage if it fits.

    An `earlier` share is a ring. The `right` cells are outlined, so give none until the answer is out. If it
    `is_aside`, each spot keeps to a corner, so that the cell and its count of neighbours can be read.
    """
    if is_aside:
        _draw_corner_spots(ui, marks, shares)
    else:
        _draw_spots(ui, marks, shares, earlier)
    for cell in right:
        marks.outline(Box(*cell, 1, 1), ui.theme.good, min(8, max(3, marks.cell(cell).width / 12)))
        marks.remark("right", Box(*cell, 1, 1))


def _draw_corner_spots(ui: Ui, marks: BoardMarks, shares: Mapping[Cell, float]) -> None:
    canvas = ui.canvas
    for cell, share in shares.items():
        area, words = marks.cell(cell), f"{max(share, 0.01):.0%}"
        marks.remark(f"chosen by {words}", Box(*cell, 1, 1))
        colour, width = mix(_COOLEST, _HOTTEST, share), canvas.width_of(words, SMALL.bold) + 8
        top = Space(area.inset(area.width * 0.03))
        if 4 * SMALL.size <= area.height and width <= area.width and marks.has_in_view(cell):
            tag = Space(top.top(SMALL.size + 2)).right(width)
            canvas.box(tag, colour, 8)
            canvas.text(words, tag, SMALL.bold, _INK, "centre")
        else:
            corner = Space(top.top(area.width * _CORNER)).right(area.width * _CORNER)
            canvas.dot(corner.centre, _radius(corner, share) + 2, _INK)
            canvas.dot(corner.centre, _radius(corner, share), colour)


def _draw_spots(
    ui: Ui, marks: BoardMarks, shares: Mapping[Cell, float], earlier: Mapping[Cell, float] | None
) -> None:
    canvas = ui.canvas
    for cell, share in shares.items():
        area = marks.cell(cell)
        radius = _radius(area, share)
        canvas.dot(area.centre, radius + 2, _INK)
        canvas.dot(area.centre, radius, mix(_COOLEST, _HOTTEST, share))
    for cell, share in (earlier or {}).items():
        area = marks.cell(cell)
        canvas.dot(area.centre, _radius(area, share), _EARLIER, stroke=2)
    for cell, share in shares.items():
        area, words = marks.cell(cell), f"{max(share, 0.01):.0%}"
        marks.remark(f"chosen by {words}", Box(*cell, 1, 1))
        across = 2 * _radius(area, share)
        style = Style(max(SMALL.size, min(_LARGEST_TYPE, int(across / 3))), "bold")
        if canvas.width_of(words, style) <= across and marks.has_in_view(cell):
            canvas.text(words, area, style, _INK, "centre")


def draw_colour_shares(ui: Ui, cell: Area, counts: Sequence[Sequence[tuple[Colour, int]]]) -> None:
    """Draw a strip across the foot of a cell for each poll, in the colours that the class gave the cell."""
    column = Space(cell.inset(cell.width * 0.06), gap=2)
    for number, by_colour in enumerate(counts):
        strip = column.bottom(cell.height * _STRIP / (number + 1))
        ui.canvas.box(strip.inset(-2), _INK, 0)
        row = Space(strip, gap=0)
        for colour, count in by_colour:
            if count:
                ui.canvas.box(row.left(strip.width * count / sum(each for _, each in by_colour)), colour, 0)


def _radius(cell: Area, share: float) -> float:
    smallest, largest = _RADII
    return cell.width * (smallest + (largest - smallest) * math.sqrt(share))
