"""Editable sentences, which wrap."""

import re
from bisect import bisect_right

from lifeedu.ui.area import Area, Point
from lifeedu.ui.events import Control, Key
from lifeedu.ui.field import draw_frame
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import SCROLL_BAR, Scroller
from lifeedu.ui.text_buffer import TextBuffer
from lifeedu.ui.theme import Style
from lifeedu.ui.type import wrapped

PADDING = 12
_CARET_WIDTH = 2.5
_ROWS_A_KEY = {"up": -1, "down": 1}


class TextArea(TextBuffer):
    """A box for typing sentences. Its lines wrap, and it scrolls to keep the caret in view."""

    HAS_LINES = True

    def __init__(self, id: str, text: str, longest: int, hint: str, takes_focus: bool = False) -> None:
        self.id = id
        self._hint = hint
        self._takes_focus = takes_focus
        self._scroller = Scroller(f"{id}/rows")
        self._starts = [0]  # Of each row, as it was last drawn.
        self._followed: object = None
        super().__init__(self.cleaned(text), longest)

    def cleaned(self, text: str) -> str:
        return re.sub(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]", " ", re.sub(r"\r\n?", "\n", text))

    def destination(self, chord: str) -> int | None:
        if chord not in _ROWS_A_KEY:
            return super().destination(chord)
        row = self._row_of(self.caret)
        start, end = self._span(row + _ROWS_A_KEY[chord])
        return min(start + self.caret - self._starts[row], end)

    def draw(self, ui: Ui, area: Area, style: Style) -> None:
        if self._takes_focus:
            self._takes_focus = False
            ui.move_focus(self.id)
        draw_frame(ui, area, ui.focus == self.id, wrong=False)
        page = area.inset(PADDING)._replace(width=area.width - PADDING - SCROLL_BAR - 2)
        self._wrap(ui, style, page.width)
        if self._followed != (self.caret, self.text):
            self._followed = self.caret, self.text
            row = self._row_of(self.caret)
            self._scroller.reveal(row * style.line, (row + 1) * style.line, page.height)
        with self._scroller.column(ui, page) as column:
            top = column.rest.y

            def drag(at: Point) -> None:
                start, end = self._span(int((at[1] - top) // style.line))
                self.caret = min(
                    range(start, end + 1),
                    key=lambda index: abs(page.x + ui.canvas.width_of(self.text[start:index], style) - at[0]),
                )

            def press(at: Point, _button: int) -> None:
                drag(at)
                self.anchor = self.caret

            ui.add(
                Control(
                    self.id,
                    page,
                    on_press=press,
                    on_drag=drag,
                    on_key=self._key,
                    buffer=self,
                    label=self._hint,
                )
            )
            if not (self.text or ui.composing):
                ui.canvas.text(
                    self._hint, page._replace(height=style.line), style, ui.theme.muted, may_cut=True
                )
            for row, line in Scroller.rows(column, page, len(self._starts), style.line):
                self._draw_row(ui, row, line, style)

    def _wrap(self, ui: Ui, style: Style, width: float) -> None:
        self._starts = []
        start = 0
        scale = ui.canvas.scale
        for paragraph in self.text.split("\n"):
            for line in wrapped(paragraph, style, scale, width * scale):
                self._starts.append(start)
                start += sum(len(span.text) for _, span in line)
            start += 1

    def _row_of(self, index: int) -> int:
        return bisect_right(self._starts, index) - 1

    def _span(self, row: int) -> tuple[int, int]:
        """Give the first and last places that the caret can have in a row, or in the nearest real row."""
        row = min(max(row, 0), len(self._starts) - 1)
        end = self._starts[row + 1] - 1 if row + 1 < len(self._starts) else len(self.text)
        return self._starts[row], end

    def _draw_row(self, ui: Ui, row: int, line: Area, style: Style) -> None:
        canvas, theme = ui.canvas, ui.theme
        start, end = self._span(row)
        text = self.text[start : end + 1].replace("\n", " ")

        def x_of(index: int) -> float:
            return line.x + canvas.width_of(text[: max(index - start, 0)], style)

        left, right = map(x_of, self.selection)
        if ui.focus == self.id and left < right:
            canvas.box(line._replace(x=left, width=right - left), theme.accent_wash, radius=2)
        canvas.text(text.rstrip(), line, style, theme.text, may_cut=True)
        if ui.focus == self.id and row == self._row_of(self.caret):
            caret = line._replace(x=min(x_of(self.caret), line.right))
            if ui.composing:
                canvas.box(caret._replace(width=canvas.width_of(ui.composing, style)), theme.hover, radius=0)
                canvas.text(ui.composing, caret, style, theme.text, may_cut=True)
            canvas.box(caret._replace(x=caret.x - 1, width=_CARET_WIDTH), theme.accent, radius=0)

    def _key(self, key: Key) -> bool:
        if key.chord in ("return", "shift+return"):
            self.insert("\n")
            return True
        return self.edit_key(key)
