"""Heat maps, which show on a board what share of a class picked, painted or coloured each cell."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from lifeedu.core.box import Box
from lifeedu.life.simulation.editing import Cell
from lifeedu.screens.learn.live.marks import BoardMarks
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL, Colour, Style

# No fate has these colours, and they are the same in both themes, since they lie on the cells.
_COOLEST, _HOTTEST = (244, 214, 255), (150, 0, 170)
_DARK_INK, _LIGHT_INK = (26, 14, 58), (255, 255, 255)
_LIGHT_INK_FROM = 0.62  # Of the heat.
_SIDES = 0.3, 0.8  # Of a cell: the square for almost nobody, and for everybody.
_LARGEST_TYPE = 34
_STRIP = 0.3  # Of a cell's height, for its colours.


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
) -> None:
    """Draw a square on each cell, larger and darker for more of the class, with a percentage if it fits.

    An `earlier` share is an empty square. The `right` cells are outlined: give none until the answer is out.
    """
    canvas = ui.canvas
    for cell, share in shares.items():
        area = marks.cell(cell)
        words = f"{max(share, 0.01):.0%}"
        marks.remark(f"chosen by {words}", Box(*cell, 1, 1))
        square = _square(area, share)
        red, green, blue = (round(a + (b - a) * share) for a, b in zip(_COOLEST, _HOTTEST, strict=True))
        canvas.box(square, (red, green, blue), square.width / 6)
        canvas.outline(square, _DARK_INK, 1, square.width / 6)
        style = Style(min(_LARGEST_TYPE, int(square.width / 2.7)), "bold")
        style = style if style.size >= SMALL.size else SMALL.bold
        if canvas.width_of(words, style) <= square.width - 2 and canvas.visible.overlap(square) == square:
            canvas.text(words, square, style, _LIGHT_INK if share >= _LIGHT_INK_FROM else _DARK_INK, "centre")
    for cell, share in (earlier or {}).items():
        square = _square(marks.cell(cell), share)
        canvas.outline(square, ui.theme.second, 3, square.width / 6)
    for cell in right:
        marks.outline(Box(*cell, 1, 1), ui.theme.good, min(8, max(3, marks.cell(cell).width / 12)))
        marks.remark("right", Box(*cell, 1, 1))


def draw_colour_shares(ui: Ui, cell: Area, counts: Sequence[Mapping[Colour, int]]) -> None:
    """Draw a strip across the foot of a cell for each poll, in the colours that the class gave the cell."""
    column = Space(cell.inset(cell.width * 0.1), gap=2)
    for number, by_colour in enumerate(counts):
        strip = column.bottom(cell.height * _STRIP / (number + 1))
        ui.canvas.box(strip.inset(-2), _DARK_INK, 0)
        row = Space(strip, gap=0)
        for colour, count in by_colour.items():
            if count:
                ui.canvas.box(row.left(strip.width * count / sum(by_colour.values())), colour, 0)


def _square(cell: Area, share: float) -> Area:
    smallest, largest = _SIDES
    side = cell.width * (smallest + (largest - smallest) * share**0.5)
    return cell.middle(side, side)
