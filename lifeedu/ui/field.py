"""One line of editable text."""

import re
from bisect import bisect
from collections.abc import Callable

from lifeedu.core.direction import has_right_to_left
from lifeedu.ui.area import Area, Point
from lifeedu.ui.events import Control, Key
from lifeedu.ui.frame import Ui
from lifeedu.ui.text_buffer import TextBuffer
from lifeedu.ui.theme import CONTROL, Style
from lifeedu.ui.type import LONGEST_LINE
from lifeedu.ui.typesetting import TypesetLine, typeset

_LONGEST = 4000  # Characters.
_PADDING = 14
_WOBBLE = 4  # A press that moves no further than this is not a drag.
_BEFORE_CARET = 40  # Scrolling keeps this much in view on the caret's left.
_AFTER_CARET = 4  # It keeps this much in view on the caret's right.
_CARET_WIDTH = 2.5
_SHORTEST_UNDERLINE = 14
# Long text is drawn from the last multiple of _STRIDE characters that is out of sight.
_STRIDE = 50
_MOST_DRAWN = 300
_ENDLESS = 10_000


class Field(TextBuffer):
    """A box for typing one line of text, which scrolls sideways to keep the caret in view.

    Enter calls `submit` with the text. With `submit_on_leaving`, so does moving the focus away after a
    change, and Escape takes the change back.
    """

    def __init__(
        self,
        id: str,
        text: str = "",
        submit: Callable[[str], object] = lambda text: None,
        *,
        label: str = "",
        hint: str = "",
        style: Style = CONTROL,
        submit_on_leaving: bool = False,
        takes_focus: bool = False,  # When it is first drawn.
        longest: int = _LONGEST,
    ) -> None:
        self.id = id
        self._submit = submit
        self._label = label
        self._hint = hint
        self._style = style
        self._submit_on_leaving = submit_on_leaving
        self._takes_focus = takes_focus
        self._scroll = 0.0
        self._pressed_at = 0.0
        self._was_focused = False
        self.selection_area = Area(0, 0, 0, 0)  # As it was last drawn.
        super().__init__(text, longest)

    def cleaned(self, text: str) -> str:
        return re.sub(r"[\x00-\x1f]+", " ", text.strip("\r\n"))

    def set(self, text: str) -> None:
        super().set(text)
        self._submitted = text

    def select(self, start: int, end: int) -> None:
        super().select(start, end)
        self._was_focused = True

    def take_focus(self, is_wanted: bool = True) -> None:
        """Take the focus when it is next drawn."""
        self._takes_focus = is_wanted

    def draw(self, ui: Ui, area: Area, value: str | None = None, wrong: bool = False) -> None:
        """Draw the field. While it lacks the focus, its text is set to `value`, if that is given."""
        inner = area.inset(_PADDING, 0)
        if self._takes_focus:
            self._takes_focus = False
            ui.move_focus(self.id)
        focused = ui.focus == self.id
        if value is not None and not focused:
            self.set(value)
        if focused and not self._was_focused:
            self.select(0, len(self.text))
        self._was_focused = focused

        def x_of(index: int) -> float:
            return inner.x - self._scroll + self._offset_of(ui, index)

        def drag(at: Point) -> None:
            if abs(at[0] - self._pressed_at) <= _WOBBLE and self.anchor != self.caret:
                return
            if line := self._two_way_line(ui):
                self.caret = line.index_at(at[0] - inner.x + self._scroll, LONGEST_LINE)
            else:
                after = bisect(range(len(self.text)), at[0], key=x_of)  # Measuring long text is slow.
                self.caret = min(max(after - 1, 0), after, key=lambda index: abs(x_of(index) - at[0]))

        def press(at: Point, _button: int) -> None:
            self._pressed_at = at[0]
            self.anchor = self.caret
            drag(at)
            self.anchor = self.caret

        ui.add(
            Control(
                self.id,
                area,
                label=self._label or self._hint,
                on_press=press,
                on_drag=drag,
                on_key=self._key,
                buffer=self,
                on_blur=self._leave,
            )
        )
        if focused:
            caret = self._offset_of(ui, self.caret)
            hidden = ui.canvas.width_of(self.text, self._style) + _AFTER_CARET - inner.width
            self._scroll = max(
                0, min(self._scroll, caret - _BEFORE_CARET, hidden), caret + _AFTER_CARET - inner.width
            )
        else:
            self._scroll = 0
        start, end = sorted(map(x_of, self.selection))
        self.selection_area = area._replace(x=start, width=end - start)
        draw_frame(ui, area, focused, wrong)
        with ui.canvas.clipped(inner.inset(-2, 0)):
            self._draw_line(ui, inner.middle(height=self._style.line), x_of, focused, wrong)
            if focused and ui.composing:
                self._draw_composing(ui, inner.middle(height=self._style.line), x_of(self.caret))

    def _two_way_line(self, ui: Ui) -> TypesetLine | None:
        """Set the text, if any of it runs from right to left. Other text is measured more simply."""
        is_two_way = len(self.text) <= LONGEST_LINE and has_right_to_left(self.text)
        return typeset(self.text, self._style, ui.canvas.scale, None)[0] if is_two_way else None

    def _offset_of(self, ui: Ui, index: int) -> float:
        line = self._two_way_line(ui)
        return line.x_of(index) if line else ui.canvas.width_of(self.text[:index], self._style)

    def _draw_composing(self, ui: Ui, line: Area, caret: float) -> None:
        """Draw what an input method has so far, underlined, over whatever follows the caret."""
        width = ui.canvas.width_of(ui.composing, self._style)
        place = line._replace(x=min(caret, line.right - width), width=width)
        ui.canvas.box(place, ui.theme.page, radius=0)
        ui.canvas.text(ui.composing, place, self._style, ui.theme.text)
        ui.canvas.box(Area(place.x, place.bottom, width, height=2), ui.theme.accent, radius=0)

    def _draw_line(
        self, ui: Ui, line: Area, x_of: Callable[[int], float], focused: bool, wrong: bool
    ) -> None:
        canvas, theme = ui.canvas, ui.theme
        selected = line._replace(x=self.selection_area.x, width=self.selection_area.width)
        two_way, origin = self._two_way_line(ui), line.x - self._scroll
        if focused and two_way:
            for left, right in two_way.extents(*self.selection):
                canvas.box(line._replace(x=origin + left, width=right - left), theme.accent_wash, radius=0)
        elif focused:
            canvas.box(selected, theme.accent_wash, radius=2)
        if focused and wrong:
            underline = Area(selected.x, line.bottom, max(selected.width, _SHORTEST_UNDERLINE), height=4)
            canvas.box(underline, theme.bad, radius=2)
        if two_way:
            canvas.line(two_way, line._replace(x=origin, width=two_way.width), theme.text)
        else:
            first = _STRIDE * bisect(range(_STRIDE, len(self.text), _STRIDE), line.x, key=x_of)
            hint = "" if focused and ui.composing else self._hint
            shown = (self.text or hint)[first : first + _MOST_DRAWN]
            ink = theme.text if self.text else theme.muted
            canvas.text(shown, line._replace(x=x_of(first), width=_ENDLESS), self._style, ink)
        if focused:
            canvas.box(line._replace(x=x_of(self.caret) - 1, width=_CARET_WIDTH), theme.accent, radius=0)

    def _leave(self) -> None:
        if self._submit_on_leaving and self.text != self._submitted:
            self._enter()

    def _enter(self) -> None:
        self._submitted = self.text
        self._submit(self.text)

    def _key(self, key: Key) -> bool:
        chord = key.chord.replace("shift+", "")
        if chord == "return":
            self._enter()
            return True
        if chord == "escape" and self._submit_on_leaving:
            self.set(self._submitted)
        return self.edit_key(key)


def draw_frame(ui: Ui, area: Area, focused: bool, wrong: bool) -> None:
    colour = ui.theme.accent if focused else ui.theme.line
    ui.canvas.box(area, ui.theme.page)
    ui.canvas.outline(area, ui.theme.bad if wrong else colour, width=3 if focused else 2)
