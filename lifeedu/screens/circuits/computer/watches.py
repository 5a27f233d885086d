"""The values of a run in the emulator: its accumulator, its variables, and its inputs and outputs."""

from collections.abc import Sequence
from typing import NamedTuple

from lifeedu.labs.computer.language import Output
from lifeedu.labs.computer.showing import pieces
from lifeedu.screens.circuits.computer import figures
from lifeedu.screens.circuits.computer.emulated_run import EmulatedRun
from lifeedu.screens.circuits.computer.legs import MachinePart as Part
from lifeedu.screens.circuits.computer.legs import colour_of
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CARD_RADIUS, CONTROL, SMALL, SUBHEADING, Colour, Style

_LABEL = "Quick run: an emulator, not the gliders"
_SHORT_LABEL = "Emulator, not the gliders"
_LEAST_CARD, _TALLEST_CARD = 112, 260
_CARD_PADDING = 10
_ROOM_FOR_ONE_LINE = 600  # Of the words that say how the run stands.
_LARGEST_FIGURE = 96
_ROOM_FOR_LARGE_TYPE = 460, 560  # A width and a height.
_MOST_IN_A_ROW = 40
_MORE = "…"


class _Tape(NamedTuple):
    """A row of inputs or outputs."""

    name: str
    values: Sequence[Output]
    colour: Colour
    focus: int  # The place that is kept in view.
    done: int = 0  # So many are faint, since they have been used.
    ring: Colour | None = None  # Round the value in focus.
    paired: Sequence[Output] = ()  # Another row's values, which these are lined up with.


def least_height(run: EmulatedRun, width: float) -> float:
    """The height that the values need. Until a run starts, they can do without the accumulator and memory."""
    tapes = 1 + bool(run.tracer.given) + (run.wanted is not None)
    return (1 + tapes + _status_lines(width)) * (SMALL.line + 4) + (_LEAST_CARD + GAP if run.has_run else 0)


def draw(ui: Ui, area: Area, run: EmulatedRun, status: str) -> None:
    canvas, theme = ui.canvas, ui.theme
    is_large = area.width >= _ROOM_FOR_LARGE_TYPE[0] and area.height >= _ROOM_FOR_LARGE_TYPE[1]
    style, gap = (CONTROL, GAP) if is_large else (SMALL, 4)
    tape_style = Style(SUBHEADING.size) if is_large else SMALL
    space = Space(area, gap)
    label = _LABEL if canvas.width_of(_LABEL, style) <= area.width else _SHORT_LABEL
    canvas.text(label, space.top(style.line), style, theme.muted, may_cut=True)
    tapes = _tapes(ui, run)
    spare = (
        space.rest.height
        - len(tapes) * (tape_style.line + gap)
        - _status_lines(area.width) * style.line
        - gap
    )
    if spare >= 2 * SMALL.line:
        _draw_registers(ui, space.top(min(spare, _TALLEST_CARD)), run, style)
    name_width = canvas.width_of("Wanted", style.bold) + GAP
    for tape in tapes:
        row = Space(space.top(tape_style.line), gap=0)
        canvas.text(tape.name, row.left(name_width), style.bold, tape.colour)
        _draw_tape(ui, row.rest, tape, tape_style)
    if space.rest.height >= style.line - 1:
        canvas.paragraph(status, space.rest, style, theme.text, may_cut=True)


def _status_lines(width: float) -> int:
    return 1 if width >= _ROOM_FOR_ONE_LINE else 2


def _tapes(ui: Ui, run: EmulatedRun) -> list[_Tape]:
    tracer, theme, wrong = run.tracer, ui.theme, run.first_wrong
    taken, latest = tracer.inputs_taken, len(tracer.output) - 1
    given, shown = colour_of(theme, Part.INPUT), colour_of(theme, Part.OUTPUT)
    tapes = [_Tape("Input", tracer.given, given, taken, taken, given)] if tracer.given else []
    ring = None if wrong is None else theme.bad
    focus = latest if wrong is None else wrong
    tapes.append(_Tape("Output", tracer.output, shown, focus, ring=ring, paired=run.wanted or ()))
    if run.wanted is not None:
        tapes.append(
            _Tape("Wanted", run.wanted, theme.muted, focus, ring=ring and theme.good, paired=tracer.output)
        )
    return tapes


def _draw_registers(ui: Ui, area: Area, run: EmulatedRun, style: Style) -> None:
    state, variables = run.tracer.state, run.tracer.program.variables
    row = Space(area)
    least = ui.canvas.width_of(Part.ACCUMULATOR, style.bold) + 2 * _CARD_PADDING + 2
    place = row.left(max(least, area.width / 3)) if variables else area
    inside = _draw_card(ui, place, Part.ACCUMULATOR, style)
    figures.draw_figure(ui, inside, str(state.accumulator), ui.theme.text, _LARGEST_FIGURE)
    if variables:
        named = [(each.name, value) for each, value in zip(variables, state.memory, strict=False)]
        figures.draw_variables(ui, _draw_card(ui, row.rest, Part.MEMORY, style), named, None, ui.theme.text)


def _draw_card(ui: Ui, area: Area, part: Part, style: Style) -> Area:
    """Draw a part's box, and return the room for its value."""
    ui.canvas.box(area, ui.theme.panel, CARD_RADIUS)
    inside = Space(area.inset(_CARD_PADDING, 2), gap=0)
    ui.canvas.text(part, inside.top(style.line), style.bold, colour_of(ui.theme, part), may_cut=True)
    return inside.rest


def _draw_tape(ui: Ui, area: Area, tape: _Tape, style: Style) -> None:
    """Write as many values as fit, from the first if that leaves the one in focus in view."""
    canvas, theme = ui.canvas, ui.theme
    length = max(len(tape.values), len(tape.paired))
    focus = max(min(tape.focus, length - 1), 0)
    near = range(max(focus - _MOST_IN_A_ROW, 0), min(focus + _MOST_IN_A_ROW, length))
    words, others = (
        {at: "".join(pieces(row[at : at + 1])) for at in near} for row in (tape.values, tape.paired)
    )
    widths = {at: max(canvas.width_of(row[at], style) for row in (words, others)) + 2 * GAP for at in near}
    more = canvas.width_of(_MORE, style) + 2
    first = near.start
    while first < focus and sum(widths.get(at, 0) for at in range(first, focus + 2)) > area.width - 2 * more:
        first += 1
    row = Space(area, gap=0)
    if first:
        canvas.text(_MORE, row.left(more), style, theme.muted)
    for at in range(first, len(tape.values)):
        if at not in near or widths[at] > row.rest.width - more:
            canvas.text(_MORE, row.left(more), style, theme.muted)
            return
        place = row.left(widths[at])
        canvas.text(words[at], place, style, theme.muted if at < tape.done else theme.text, "centre")
        if tape.ring and at == tape.focus:
            canvas.outline(place, tape.ring, 2, 8)
