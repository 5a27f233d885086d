"""A sketch draws one display of the gallery's, at any size, and keeps it moving."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from lifeedu.labs.circuits.circuit import Circuit
from lifeedu.labs.circuits.logic import Network, value_of
from lifeedu.labs.workshop.ticking import Ticker
from lifeedu.labs.workshop.widths import as_numbers
from lifeedu.life.pictures.look import Look
from lifeedu.school.classroom.activities.displays import (
    BoardDisplay,
    ChartDisplay,
    CircuitDisplay,
    CodeDisplay,
    Display,
    DrawingDisplay,
)
from lifeedu.screens.circuits.schematic import Schematic
from lifeedu.screens.circuits.terminals import HEIGHT, Terminals
from lifeedu.screens.circuits.workshop.editor import Readout
from lifeedu.screens.circuits.workshop.peg_editor import draw_plan
from lifeedu.screens.circuits.workshop.sheet import WiringSheet
from lifeedu.screens.learn.map.small_board import SmallBoard
from lifeedu.screens.panels.chart import curve_colour, draw_chart
from lifeedu.ui.area import Area, Point, Space
from lifeedu.ui.backdrop import Backdrop
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.syntax import coloured
from lifeedu.ui.theme import CONTROL, HEADING, READING, SMALL, TITLE, Style, Theme
from lifeedu.ui.type import Span, sliced

_MARGIN = 10
_SECONDS_A_ROW = 1.4  # Of a circuit's truth table.
_LEAST_CIRCUIT = 420, 240  # With less room, its switches and lamps have no names.
_TALLEST_CIRCUIT = 0.9  # Of its width.
_ROOM_FOR_A_BLOCK = 130, 100
_LEAST_PEGBOARD = 900, 440  # With less room, its plan is left out.
_LEAST_CHART = 480, 330  # With less room, it has no axes.
_LEAST_SCROLLED = 300  # The height from which code scrolls.


class Sketch:
    """The sketch of a display that is only words. Each other kind of display has a subclass."""

    def __init__(self, display: Display) -> None:
        self.display = display

    def tick(self, seconds: float) -> bool:
        """Let time pass, and return whether the picture has changed."""
        return False

    def draw(self, ui: Ui, area: Area, look: Look) -> None:
        ui.canvas.box(area, ui.theme.page)
        words, room = self.display.note, area.inset(_MARGIN)
        place = room.middle(height=ui.canvas.height_of(words, CONTROL, room.width))
        ui.canvas.paragraph(words, place, CONTROL, ui.theme.muted, "centre", may_cut=True)

    def close(self) -> None:
        """Release what it holds."""


class BoardSketch(Sketch):
    """A board that plays, and then starts again."""

    def __init__(self, display: BoardDisplay) -> None:
        super().__init__(display)
        if display.speed and display.run:
            self.board = SmallBoard(display.pattern, display.run, seconds=display.run / display.speed)
        else:
            self.board = SmallBoard(display.pattern, display.run)
        self._is_plain = display.is_plain
        self._pegs = display.pegs
        self._backdrop = Backdrop()

    def tick(self, seconds: float) -> bool:
        return self.board.tick(seconds)

    def draw(self, ui: Ui, area: Area, look: Look) -> None:
        if self._pegs and area.width >= _LEAST_PEGBOARD[0] and area.height >= _LEAST_PEGBOARD[1]:
            place, area = area.columns(2)
            ui.canvas.box(place, ui.theme.page)
            self._backdrop.draw(ui, place.inset(4), partial(draw_plan, ui, place, *self._pegs), place)
        ui.canvas.box(area, look.paper)
        look = replace(look, palette="plain") if self._is_plain else look
        self.board.draw(ui, area.inset(6), look, fills=True)

    def close(self) -> None:
        self.board.close()


class CircuitSketch(Sketch):
    """Some gates, whose switches go through the truth table, a row at a time."""

    def __init__(self, display: CircuitDisplay) -> None:
        super().__init__(display)
        self._drawn = display.drawn
        self._network = display.network
        self._flat = _without_loops(display.network)
        self._schematic = Schematic(Circuit(self._flat), look_at=lambda gate: None)
        self._sheet: tuple[object, WiringSheet] | None = None  # With what it was laid out for.
        self._backdrop = Backdrop()
        self.row = self._network.rows - 1
        self._registers: dict[str, int] = {}
        self._waited = 0.0

    def tick(self, seconds: float) -> bool:
        self._waited += seconds
        if self._waited < _SECONDS_A_ROW:
            return False
        network, values = self._network, self._values
        self._registers = {name: value_of(signal, values) for name, signal in network.next_state.items()}
        self.row = (self.row + 1) % network.rows
        self._waited = 0
        return True

    def draw(self, ui: Ui, area: Area, look: Look) -> None:
        network, values, room = self._network, self._values, area.inset(_MARGIN)
        room = room.middle(height=room.width * _TALLEST_CIRCUIT)
        setting = dict(zip(network.sources, values, strict=False))
        lamps = {name: value_of(signal, values) for name, signal in self._flat.outputs.items()}
        terminals = max(len(setting), len(lamps))
        has_names = room.width >= _LEAST_CIRCUIT[0] and room.height >= max(
            _LEAST_CIRCUIT[1], terminals * HEIGHT
        )
        sheet = self._sheet_in(ui, room) if has_names else None
        unwired = dict.fromkeys(self._drawn[0].goal.outputs if self._drawn else (), 0)
        readout = Readout(setting, unwired | lamps | self._registers)

        def paint() -> None:
            if sheet:
                sheet.paint(sheet.lit_pins(readout), None, None)
            elif has_names:
                self._schematic.paint(ui, room, dict(enumerate(values)))
            else:
                self._schematic.paint_small(ui, room, dict(enumerate(values)), lamps)

        ui.canvas.box(area, ui.theme.page)
        self._backdrop.draw(ui, area.inset(4), paint, (area, values))
        controls = len(ui.controls)
        if sheet:
            sheet.draw_words(readout)
        elif has_names:
            self._schematic.draw_parts(ui, room, Terminals(setting, lamps))
        del ui.controls[controls:]  # Its switches and gates are only to be looked at.

    @property
    def _values(self) -> list[int]:
        return self._network.values(self._network.setting(self.row) | self._registers)

    def _sheet_in(self, ui: Ui, room: Area) -> WiringSheet | None:
        """Lay out the pupil's own drawing, if there is one and it fits."""
        if self._drawn is None:
            return None
        puzzle, drawing = self._drawn
        columns, rows = (len({block.at[axis] for block in drawing.pieces}) for axis in (0, 1))
        if room.width < (columns + 3) * _ROOM_FOR_A_BLOCK[0] or room.height < rows * _ROOM_FOR_A_BLOCK[1]:
            return None
        if self._sheet is None or self._sheet[0] != (room, ui.canvas.scale):
            self._sheet = (room, ui.canvas.scale), WiringSheet(ui, room, puzzle, drawing, is_on_show=True)
        return self._sheet[1]


class DrawingSketch(Sketch):
    """A drawing with wide wires, which goes through its level's rows by logic."""

    def __init__(self, display: DrawingDisplay) -> None:
        super().__init__(display)
        self._puzzle, self._drawing = display.puzzle, display.drawing
        self._rows = display.puzzle.goal_for(display.drawing).settings
        self._ticker = Ticker(display.puzzle.logic(display.drawing), self._rows[0], self._rows)
        self._sheet: tuple[object, WiringSheet] | None = None  # With what it was laid out for.
        self._backdrop = Backdrop()
        self._waited = 0.0

    def tick(self, seconds: float) -> bool:
        self._waited += seconds
        if self._waited < _SECONDS_A_ROW:
            return False
        self._waited = 0
        if self._ticker.now.tick + 1 < len(self._rows):
            self._ticker.forward()
        else:
            self._ticker.go_to(0)
        return True

    def draw(self, ui: Ui, area: Area, look: Look) -> None:
        room, now, goal = area.inset(_MARGIN), self._ticker.now, self._puzzle.goal
        if self._sheet is None or self._sheet[0] != (room, ui.canvas.scale):
            made = WiringSheet(ui, room, self._puzzle, self._drawing, True, logic=self._ticker.logic)
            self._sheet = (room, ui.canvas.scale), made
        sheet = self._sheet[1]
        lamps = dict.fromkeys(goal.outputs, 0) | now.bits | as_numbers(now.bits, goal.outputs, goal.wide)
        readout = Readout(now.setting, lamps)
        lit = sheet.lit_pins(readout)
        ui.canvas.box(area, ui.theme.panel)
        self._backdrop.draw(ui, area.inset(4), lambda: sheet.paint(lit), (area, lit))
        if room.width >= _LEAST_CHART[0] and room.height >= _LEAST_CHART[1]:  # Or its words are too small.
            controls = len(ui.controls)
            sheet.draw_words(readout)
            del ui.controls[controls:]


class ChartSketch(Sketch):
    """A chart: whole if there is room, or else only its lines and dots."""

    def __init__(self, display: ChartDisplay) -> None:
        super().__init__(display)
        self._chart, self._dots = display.chart, display.dots
        self._backdrop = Backdrop()

    def draw(self, ui: Ui, area: Area, look: Look) -> None:
        room = area.inset(2 * _MARGIN, _MARGIN)
        ui.canvas.box(area, ui.theme.page)
        if room.width >= _LEAST_CHART[0] and room.height >= _LEAST_CHART[1]:
            self._backdrop.draw(
                ui, area.inset(4), lambda: draw_chart(ui, room, self._chart, self._dots), area
            )
            return
        space = Space(room)
        ui.canvas.text(self._chart.up.label, space.top(SMALL.line), SMALL, ui.theme.muted, may_cut=True)
        self._backdrop.draw(ui, space.rest.inset(-6), lambda: self._paint_small(ui, space.rest), area)

    def _paint_small(self, ui: Ui, area: Area) -> None:
        chart = self._chart

        def at(x: float, y: float) -> Point:
            return area.x + chart.across.share(x) * area.width, area.bottom - chart.up.share(y) * area.height

        ui.canvas.path([(area.x, area.y), (area.x, area.bottom), (area.right, area.bottom)], ui.theme.line, 2)
        for number, (curve, dots) in enumerate(zip(chart.curves, self._dots, strict=True)):
            colour = curve_colour(ui, number)
            for x, y in {(dot.x, dot.y) for dot in dots}:
                ui.canvas.dot(at(x, y), 2, colour)
            if len(curve.columns) > 1 and not chart.across.names:
                ui.canvas.path([at(column.x, column.mean) for column in curve.columns], colour, 4)


class CodeSketch(Sketch):
    """Some code, as text, in the largest type that fits. It scrolls if it is long and there is room."""

    def __init__(self, display: CodeDisplay, id: str) -> None:
        super().__init__(display)
        self._lines, self._language = display.lines, display.language
        self._scroller = Scroller(f"code/{id}")

    def draw(self, ui: Ui, area: Area, look: Look) -> None:
        ui.canvas.box(area, ui.theme.page)
        room = area.inset(SCROLL_BAR, _MARGIN)
        longest = "0" * (max(map(len, self._lines), default=0) + 2)
        styles = (HEADING.mono, TITLE.mono, READING.mono, CONTROL.mono)
        fitting = (
            style
            for style in styles
            if len(self._lines) * style.line <= room.height
            and ui.canvas.width_of(longest, style) < room.width
        )
        style = next(fitting, SMALL.mono)
        room = room.middle(ui.canvas.width_of(longest, style), len(self._lines) * style.line + 1)
        if area.height < _LEAST_SCROLLED:
            column = Space(room, gap=0)
            for line in self._lines[: int(room.height // style.line)]:
                self._write(ui, column.top(style.line), line, style)
            return
        with self._scroller.column(ui, room) as column:
            for number, place in Scroller.rows(column, room, len(self._lines), style.line):
                self._write(ui, place, self._lines[number], style)

    def _write(self, ui: Ui, area: Area, line: str, style: Style) -> None:
        spans = _coloured(self._language, line, ui.theme)
        across = max(int(area.width // ui.canvas.width_of("0", style)) - 1, 1)
        if len(line) > across:
            spans = [*sliced(spans, 0, across - 1), Span("…")]
        ui.canvas.spans(spans, area, style, ui.theme.text)


@lru_cache(maxsize=512)
def _coloured(language: str, line: str, theme: Theme) -> Sequence[Span]:
    """Colour one line alone. Colouring a whole text can take most of a second, if it is muddled enough."""
    return [Span(line)] if language == "program" else coloured(language, line, theme)[0]


def _without_loops(network: Network) -> Network:
    """Make each register a switch, with a lamp for what it holds next, since a schematic flows one way."""
    lamps = {name: signal for name, signal in network.outputs.items() if name not in network.registers}
    lamps |= {f"next {name}": signal for name, signal in network.next_state.items()}
    flat = Network(network.sources, lamps)
    flat.nodes = network.nodes
    return flat


def sketch_of(display: Display, id: str) -> Sketch:
    match display:
        case BoardDisplay():
            return BoardSketch(display)
        case CircuitDisplay():
            return CircuitSketch(display)
        case DrawingDisplay():
            return DrawingSketch(display)
        case ChartDisplay():
            return ChartSketch(display)
        case CodeDisplay():
            return CodeSketch(display, id)
    return Sketch(display)
