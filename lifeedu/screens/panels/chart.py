"""Drawing an experiment's chart: a dot for each run, their spread, the mean, and the guess."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from lifeedu.labs.experiments.chart import Chart, Curve, Dot, Scale
from lifeedu.screens.panels.poster import poster
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.plot import Axis, Plot, short
from lifeedu.ui.theme import CONTROL, SMALL, Colour, Style, series_colour
from lifeedu.ui.widgets import button, write

GUESS = -1  # In place of a curve's number.
MOST_DOTS = 1200  # With more runs, only the first repeats get dots. The band still covers every run.
_BAND_OPACITY = 44
_DOT_OPACITY = 170
_KEY_ROW = 36
_SWATCH = 30
_ROOM_AT_THE_END = 20  # For the last dots, and their number.
_STYLES = (640, 420, Style(28)), (480, 380, CONTROL), (0, 0, SMALL)  # Each with the room that it needs.
_ORDER = 4, 0, 6, 3  # The order in which curves take the series' colours.


def curve_colour(ui: Ui, number: int) -> Colour:
    return ui.theme.muted if number == GUESS else series_colour(ui.theme, _ORDER[number])


def draw_chart(
    ui: Ui,
    area: Area,
    chart: Chart,
    dots: Sequence[Sequence[Dot]],
    remove: Callable[[int], object] | None = None,
    is_brief: bool = False,
) -> Plot:
    """Draw a chart with its title and its key, and return the plot.

    If `remove` is given, the guess has a button in the key that calls it, and so has each curve if there are
    several. A brief chart leaves out the line about its setup. A roomy one has larger type and marks.
    """
    space = Space(area, gap=4)
    style = next(style for width, height, style in _STYLES if area.width >= width and area.height >= height)
    title = Style(style.size + 4, "bold")
    ui.canvas.text(chart.up.label, space.top(title.line, gap=0), title, ui.theme.text)
    if not is_brief:
        height = min(ui.canvas.height_of(chart.about, SMALL, area.width), 2 * SMALL.line)
        ui.canvas.paragraph(chart.about, space.top(height), SMALL, ui.theme.muted, may_cut=True)
    if chart.warning:
        write(ui, space, chart.warning, SMALL, ui.theme.bad, gap=0)
    if any(curve.columns for curve in chart.curves) or chart.guess or not is_brief:
        _draw_key(ui, space, chart, remove)
    space.top(8)
    if style is SMALL:
        space.right(_ROOM_AT_THE_END)
    plot = Plot(
        ui, space.rest, _axis(ui, chart.across, style, space.rest.width), _axis(ui, chart.up, style), style
    )
    weight = (style.size / SMALL.size) ** 2
    with ui.canvas.clipped(plot.area.inset(-4)):
        for dash in list(pairwise(chart.guess))[::2]:
            plot.line(dash, curve_colour(ui, GUESS), 4 * weight)
    for number, (curve, own) in enumerate(zip(chart.curves, dots, strict=True)):
        _draw_curve(ui, plot, chart, curve, own[: MOST_DOTS // len(dots)], curve_colour(ui, number), weight)
    return plot


def chart_in_words(chart: Chart) -> str:
    """Say where each of a chart's lines is lowest and highest, for a screen reader."""
    sentences = [f"{chart.up.label}."]
    for curve in (curve for curve in chart.curves if curve.columns):
        ends = (pick(curve.columns, key=lambda column: column.mean) for pick in (min, max))
        low, high = (f"{chart.up.words(end.mean)} at {chart.across.words(end.x)}" for end in ends)
        name = f"{curve.label}: the" if len(chart.curves) > 1 else "The"
        sentences.append(f"{name} lowest mean is {low}, and the highest is {high}.")
    return " ".join([*sentences, chart.warning]).strip()


def chart_picture(chart: Chart, dots: Sequence[Sequence[Dot]]) -> bytes:
    return poster(lambda ui, space: draw_chart(ui, space.rest, chart, dots), scale=1.5)


def _axis(ui: Ui, scale: Scale, style: Style, width: float = 0) -> Axis:
    """Make the axis for a scale: the one across if `width` is given, or else the one going up.

    Across, each rule's name is cut short to keep clear of the next. The axis going up has no label, since
    that is the chart's title.
    """
    room = width / (len(scale.ticks) + 1)

    def words(value: float) -> str:
        text = scale.words(value)
        if not width:
            return text if scale.is_share else short(value)
        while scale.names and len(text) > 2 and ui.canvas.width_of(text, style) > room:
            text = f"{text[:-2]}…"
        return text

    return Axis(scale.label if width else "", scale.low, scale.high, ticks=scale.ticks, words=words)


def _draw_curve(
    ui: Ui, plot: Plot, chart: Chart, curve: Curve, dots: Sequence[Dot], colour: Colour, weight: float
) -> None:
    lowest, means, highest = ([(column.x, column[part]) for column in curve.columns] for part in (1, 2, 3))
    is_joined = not chart.across.names
    if chart.has_spread and is_joined:
        plot.band(lowest, highest, (*colour[:3], _BAND_OPACITY))
    for x, y in {(dot.x, dot.y) for dot in dots}:
        plot.dot(x, y, (*colour[:3], _DOT_OPACITY), 3.5 * weight)
    if is_joined:
        plot.line(means, colour, 4 * weight)
    if not is_joined or len(means) == 1:
        for x, y in means:
            left, top = plot.at(x, y)
            ui.canvas.box(Area(left, top, 0, 0).inset(-_SWATCH * weight, -2.5 * weight), colour, 2)


def _draw_key(ui: Ui, space: Space, chart: Chart, remove: Callable[[int], object] | None) -> None:
    entries = {number: curve.label for number, curve in enumerate(chart.curves)}
    if len(entries) == 1 and chart.has_spread:
        entries[0] = "Line: the mean. Dots: the runs"
    if chart.guess:
        is_too_high = max(y for _, y in chart.guess) > chart.up.high
        entries[GUESS] = "Your guess, which goes off the top" if is_too_high else "Your guess"
    side = ui.target(_KEY_ROW) if remove and (chart.guess or len(entries) > 1) else _KEY_ROW
    row = Space(space.top(side, gap=0), gap=6)
    for number, label in entries.items():
        width = min(ui.canvas.width_of(label, SMALL), space.rest.width - 3 * _SWATCH)
        if width + 2 * side > row.rest.width:
            row = Space(space.top(side, gap=0), gap=6)
        ui.canvas.box(row.left(_SWATCH).middle(height=5), curve_colour(ui, number), 2)
        ui.canvas.text(label, row.left(width, gap=0), SMALL, ui.theme.text, may_cut=True)
        place = row.left(side, gap=16)
        if remove and (number == GUESS or len(chart.curves) > 1):
            tip = "Take it off the chart"
            button(
                ui,
                place,
                "",
                partial(remove, number),
                icon="close",
                kind="quiet",
                tip=tip,
                id=f"key/{number}",
            )
