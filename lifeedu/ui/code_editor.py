"""Several lines of editable code, numbered and in colour. It knows no language."""

import re
import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence

from lifeedu.ui.area import Area, Point
from lifeedu.ui.breakpoints import Breakpoints
from lifeedu.ui.events import LEFT, Control, Key
from lifeedu.ui.field import draw_frame
from lifeedu.ui.frame import Ui
from lifeedu.ui.multiline import CARET_WIDTH, MultilineBuffer
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.theme import Colour, Style, Theme
from lifeedu.ui.type import Span

Colouring = Callable[[str, Theme], Sequence[Sequence[Span]]]  # Cuts the text into lines of spans.

_PADDING = 8
_GUTTER_GAP = 14
_BESIDE_GUTTER = 3  # A click this near to the text is meant for it.
_MARK_WIDTH = 6
_MARK_OPACITY = 56
_BESIDE_CARET = 30  # Scrolling sideways keeps this much in view.
_ENDLESS = 10**6
_GUTTER_TIP = "Set or remove a breakpoint: a run stops before its line  (Ctrl B)"


def _gutter_gap(style: Style) -> float:
    return max(_GUTTER_GAP, style.size * 0.6)  # In large text, a letter's width.


def _draw_breakpoint(ui: Ui, gutter: Area, style: Style, is_solid: bool) -> Colour:
    """Draw a tag behind a line's number, which points at the line. Return the colour for the number."""
    left, top, bottom = gutter.x + 1, gutter.y + 2, gutter.bottom - 2
    neck, tip = gutter.right - _gutter_gap(style) + 2, gutter.right - 2
    corners = [(left, top), (neck, top), (tip, gutter.centre[1]), (neck, bottom), (left, bottom), (left, top)]
    ui.canvas.path(corners, ui.theme.bad, 0 if is_solid else 2)
    return ui.theme.page if is_solid else ui.theme.muted


class CodeEditor(MultilineBuffer):
    """A box for typing code, with line numbers and indenting. Its lines scroll sideways, unless it `wraps`.

    `colouring` supplies the language's colours. Tab indents once the user has clicked or typed in the box.
    Until then Tab moves the focus on, so that a keyboard's user can pass through.
    """

    ROWS_A_KEY = MultilineBuffer.ROWS_A_KEY | {"page up": -10, "page down": 10}

    def __init__(self, id: str, text: str, colouring: Colouring, longest: int, tab: int = 4) -> None:
        self.wraps = False
        self.is_read_only = False
        self.follows_marks = True  # The first marked line is kept in view, unless the caret is.
        self.block_openers = ""  # After a line that ends with one of these, the next is indented.
        self.pointed_line: int | None = None  # Under the pointer. Lines count from 1.
        self.on_gutter: Callable[[int], object] | None = None  # Given a line whose number was clicked.
        self.numbering: Callable[[str], Mapping[int, int]] | None = None  # Other numbers for a text's lines.
        self._pressed_line: int | None = None  # In the gutter.
        self._colouring = colouring
        self._tab = tab
        self._scroller = Scroller(f"{id}/lines")
        self._sideways = 0.0
        self._is_in_use = False
        self._wanted_line: int | None = None
        self._top_line: int | None = None
        self._shown: object = None  # What was last scrolled into view.
        super().__init__(id, text, longest)
        self.select(0, 0)
        self.breakpoints = Breakpoints(self)  # They are drawn only if there is an `on_gutter`.

    def cleaned(self, text: str) -> str:
        lines = re.split(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]", text)  # As `str.splitlines` does.
        return re.sub(r"[\x00-\x09\x0b-\x1f]", " ", "\n".join(line.expandtabs(self._tab) for line in lines))

    def replace(self, text: str) -> None:
        """Replace all of the text, as one step of undo."""
        self._replace_span(0, len(self.text), text)
        self.select(0, 0)

    def go_to_line(self, line: int) -> None:
        """Put the caret at the end of a line, and bring that line into view."""
        end = self.index_of(line, len(self.text))
        self.select(end, end)
        self._wanted_line = line

    def scroll_to_top(self, line: int) -> None:
        """Bring a line as near to the top as it will go."""
        self._top_line = line

    @property
    def caret_line(self) -> int:
        return self.text.count("\n", 0, self.caret) + 1

    def index_of(self, line: int, column: int = 0) -> int:
        """Find the index in the text of a line and column, or of the nearest place that there is."""
        lines = self.text.split("\n")
        row = min(max(line, 1), len(lines)) - 1
        return sum(len(earlier) + 1 for earlier in lines[:row]) + min(column, len(lines[row]))

    def styled_lines(self, theme: Theme) -> Sequence[Sequence[Span]]:
        lines = self._colouring(self.text, theme)
        if self.wraps and self.is_prose:  # A line of it may also run from right to left.
            return lines
        return [[span._replace(face="mono") for span in line] for line in lines]

    def draw(
        self, ui: Ui, area: Area, style: Style, marks: Mapping[int, Colour], idle: Collection[int] = ()
    ) -> None:
        """Draw the editor. Each line in `marks` is washed with its colour. An `idle` breakpoint is hollow."""
        inside = area.inset(_PADDING)._replace(width=area.width - _PADDING - SCROLL_BAR - 2)
        widest_number = str(max(self.text.count("\n") + 1, 10))
        gutter = ui.canvas.width_of(widest_number, style) + _MARK_WIDTH + _gutter_gap(style)
        gutter = ui.target(gutter) if self.on_gutter else gutter
        page = inside._replace(x=inside.x + gutter, width=inside.width - gutter)
        self.lay_out(ui, style, max(page.width, 1) if self.wraps else None)
        is_focused = ui.focus == self.id
        self._is_in_use &= is_focused
        draw_frame(ui, area, is_focused, wrong=False)
        first_mark = next(iter(marks), None) if self.follows_marks else None
        self._scroll(page, style, is_focused, first_mark or self._wanted_line)
        self._wanted_line = None
        rows = self.rows
        margin = self.numbering(self.text) if self.numbering else None
        with self._scroller.column(ui, inside) as column:
            top = column.rest.y

            def row_at(at: Point) -> int:
                return int((at[1] - top) // style.line)

            def drag(at: Point) -> None:
                self.caret = self.place_at(row_at(at), at[0] - page.x + self._sideways)

            def line_at(at: Point) -> int | None:
                return rows[row].line if 0 <= (row := row_at(at)) < len(rows) else None

            hovered = ui.add(self._control(inside, drag)).hovered
            numbers = inside._replace(width=gutter - _BESIDE_GUTTER)
            is_offered = bool(self.on_gutter) and ui.add(self._gutter_control(ui, numbers, line_at)).hovered
            self.pointed_line = line_at(ui.pointer) if (hovered or is_offered) and ui.pointer else None
            breakpoints = self.breakpoints.lines if self.on_gutter else ()
            for number, strip in Scroller.rows(column, inside, len(rows), style.line):
                row = rows[number]
                ink = self._draw_mark(ui, strip, marks.get(row.line))
                tag = strip._replace(width=gutter)
                if row.is_first and row.line in breakpoints:
                    ink = _draw_breakpoint(ui, tag, style, is_solid=row.line not in idle)
                elif row.is_first and is_offered and row.line == self.pointed_line:
                    _draw_breakpoint(ui, tag, style, is_solid=False)
                label = row.line if margin is None else margin.get(row.line)
                if row.is_first and label is not None:
                    place = strip._replace(width=gutter - _gutter_gap(style))
                    ui.canvas.text(str(label), place, style, ink, "right")
                with ui.canvas.clipped(page.inset(-CARET_WIDTH, 0)):
                    width = page.width if self.wraps else _ENDLESS
                    self.draw_row(ui, number, strip._replace(x=page.x - self._sideways, width=width))
                if not self.wraps and row.typeset.width > page.width + self._sideways:
                    more = strip._replace(x=page.right - _GUTTER_GAP, width=_GUTTER_GAP + CARET_WIDTH)
                    ui.canvas.box(more, ui.theme.page, radius=0)
                    ui.canvas.icon("right", more, ui.theme.muted, size=_GUTTER_GAP)

    def _control(self, area: Area, drag: Callable[[Point], None]) -> Control:
        def press(at: Point, _button: int) -> None:
            drag(at)
            self.anchor = self.caret
            self._is_in_use = True

        if self.is_read_only:
            return Control(self.id, area, focusable=False)
        return Control(self.id, area, on_press=press, on_drag=drag, on_key=self._key, buffer=self)

    def _gutter_control(self, ui: Ui, area: Area, line_at: Callable[[Point], int | None]) -> Control:
        """Make the gutter's control. It acts as it is let go, so a finger that slides on it only scrolls."""

        def press(at: Point, button: int) -> None:
            self._pressed_line = line_at(at) if button == LEFT else None

        def release() -> None:
            has_stayed = ui.is_touched or (ui.pointer is not None and area.has(ui.pointer))
            if self._pressed_line and self.on_gutter and has_stayed:
                self.on_gutter(self._pressed_line)

        return Control(
            f"{self.id}/gutter", area, _GUTTER_TIP, focusable=False, on_press=press, on_release=release
        )

    def _key(self, key: Key) -> bool:
        line_so_far = self.text[self.index_of(self.caret_line) : self.caret]
        if key.chord == "tab" and self._is_in_use:
            self._indent(line_so_far)
        elif key.chord == "shift+tab" and self._is_in_use:
            self._dedent()
        elif key.chord in ("return", "shift+return"):
            indent = line_so_far.removesuffix(line_so_far.lstrip(" "))
            opens_block = line_so_far.partition("#")[0].rstrip().endswith(tuple(self.block_openers))
            self.insert(f"\n{indent}{' ' * self._tab if opens_block else ''}")
        elif key.chord == "backspace" and self.anchor == self.caret and line_so_far.isspace():
            self.anchor -= len(line_so_far) % self._tab or self._tab
            self.insert("")
        elif not self.edit_key(key):
            return False
        self._is_in_use = True
        return True

    def _indent(self, line_so_far: str) -> None:
        """Insert spaces up to the next tab stop, or with a selection, indent each of its lines."""
        start, end = self.selection
        if start == end:
            self.insert(" " * (self._tab - len(line_so_far) % self._tab))
            return
        start = self.text.rfind("\n", 0, start) + 1
        self.select(start, end)
        self.insert(textwrap.indent(self.text[start:end], " " * self._tab))
        self.anchor = start

    def _dedent(self) -> None:
        """Take one step of indent off the caret's line, or off every line of the selection."""
        start, end = self.selection
        is_selecting = start < end
        start = self.text.rfind("\n", 0, start) + 1
        last = end if is_selecting else self.index_of(self.caret_line, len(self.text))
        self.select(start, last)
        self.insert(re.sub(rf"(?m)^ {{1,{self._tab}}}", "", self.text[start:last]))
        self.caret = max(start, self.caret - (last - end))
        self.anchor = start if is_selecting else self.caret

    def _scroll(self, page: Area, style: Style, is_focused: bool, line: int | None) -> None:
        """Scroll to the caret, or else to a line, once for each change. So the user can scroll away."""
        if self._top_line:
            top = self.row_of(self.index_of(self._top_line)) * style.line
            self._scroller.reveal(top, min(top + page.height, len(self.rows) * style.line), page.height)
            self._top_line = None
        row = self.caret_row if is_focused else self.row_of(self.index_of(line)) if line else None
        if row is not None and self._shown != (row, self.caret, len(self.text), page):
            self._shown = row, self.caret, len(self.text), page
            self._scroller.reveal(row * style.line, (row + 1) * style.line, page.height)
        x = self.caret_x if is_focused and not self.wraps else 0
        self._sideways = max(0, min(self._sideways, x - _BESIDE_CARET), x + _BESIDE_CARET - page.width)

    def _draw_mark(self, ui: Ui, strip: Area, mark: Colour | None) -> Colour:
        """Wash a row with its mark, if it has one. Return the colour for its line's number."""
        if mark:
            ui.canvas.box(strip, (*mark[:3], _MARK_OPACITY), radius=0)
            ui.canvas.box(strip._replace(width=_MARK_WIDTH), mark, radius=0)
        return mark or ui.theme.muted
