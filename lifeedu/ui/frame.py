"""The controls of the frame on screen, and routing input to them."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lifeedu.system.drawing import Sheet
from lifeedu.ui.area import Area, Point, Space
from lifeedu.ui.canvas import Canvas
from lifeedu.ui.events import LEFT, Control, ControlState, Key
from lifeedu.ui.focus import landing_of, next_in_order, successor
from lifeedu.ui.near_miss import button_near
from lifeedu.ui.theme import DARK, RADIUS, ROW, Style, Theme

_RING_GAP = 4  # From a control to the outside of its focus ring.
_RING_WIDTH = 3
_SLIDE = 16  # A finger that moves further than this is not tapping.


class Press(NamedTuple):
    id: str  # Of the control that is held.
    button: int
    at: Point


class Ui:
    """What every widget is given: the canvas, the theme, the pointer, the focus and this frame's controls.

    A frame is drawn between `begin` and `end`, and each widget calls `add` with its control. Input goes to
    the controls of the latest frame. Where they overlap, the one that was drawn last comes first.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.canvas = Canvas(sheet)
        self.theme: Theme = DARK
        self.enlargement = 1.0  # How much further text for reading grows, once the layout has stopped.
        self.is_upright = False  # Then what would stand beside a board goes below it.
        self.is_sideways = False  # A phone on its side, which has width to spare and little height.
        self.is_resting = False  # On a projector, nobody has used the pointer for a while.
        self.pointer: Point | None = None
        self.focus: str | None = None
        self.heir: str | None = None  # A screen may say, as it draws, what takes the focus if that is lost.
        self._is_refocusing = False
        self._return_to: str | None = None
        self._earlier_controls: list[Control] = []  # Of the frame before.
        self.composing = ""  # What an input method has so far, for the field with the focus.
        self.controls: list[Control] = []
        self.news: list[str] = []  # What a screen reader is to say whenever it changes.
        self.hovered: str | None = None
        self.stale = False  # Laying out the frame changed something in it.
        self._pressed: Press | None = None
        self._at_last_press: list[Control] = []  # The controls that were on screen at the last press.
        self._last_pressed: str | None = None
        self.is_touched = False  # The last press was a finger's.
        self.clicks = 1  # It is 2 if the last press was the second half of a double click.
        self.held_keys = ""  # Such as "shift+", at the last press or turn of the wheel.
        self._fingers: dict[int, Point] = {}

    def begin(self, size: tuple[int, int], scale: float, theme: Theme) -> None:
        self.hovered = self._hovered_now()
        self._earlier_controls, self.controls = self.controls, []
        self.heir = None
        self.news = []
        self.theme = theme
        self.stale = False
        self.canvas.begin(size, scale, theme.page)

    def end(self) -> None:
        focus = self.focus
        if self._is_refocusing:
            self.move_focus(self._return_to if self.find(self._return_to) else landing_of(self.controls))
        elif focus and self.find(focus) is None:
            self.move_focus(self.heir or successor(focus, self._earlier_controls, self.controls))
        self.stale |= self.focus not in (focus, None)
        if self._hovered_now() != self.hovered:
            self.stale = True

    @property
    def is_handheld(self) -> bool:
        """Whether this is laid out for a phone, either way up."""
        return self.is_upright or self.is_sideways

    def target(self, height: float) -> float:
        """Give the height of a small control. On a phone, none is lower than a row."""
        return max(height, ROW) if self.is_handheld else height

    def within_reach(self, area: Area) -> Area:
        """Give the area that takes the presses for something small. On a phone it is larger all round."""
        return area.inset(*((side - self.target(side)) / 2 for side in (area.width, area.height)))

    def side(self, space: Space, width: float, height: float, gap: float | None = None) -> Area:
        """Cut room for a panel: `width` on the right, or in an upright window, `height` at the bottom."""
        return space.bottom(height, gap) if self.is_upright else space.right(width, gap)

    def pair(self, area: Area, gap: float) -> list[Area]:
        """Cut an area in half: side by side, or in an upright window, one above the other."""
        return area.rows(2, gap) if self.is_upright else area.columns(2, gap)

    def rest_of(self, row: Space, cut: Callable[[float], Area], height: float = ROW) -> Space:
        """Give room for more controls: the rest of the row, or in an upright window, a new row from `cut`."""
        return Space(cut(height)) if self.is_upright else row

    def for_reading(self, style: Style) -> Style:
        """Enlarge a style to the user's full text size. Its text must be free to wrap, and grow or scroll."""
        return style._replace(size=round(style.size * self.enlargement))

    def cover(self) -> None:
        """What is drawn from here on is modal: nothing under it takes input."""
        self.controls = [control for control in self.controls if self.is_holding(control.id)]
        self.canvas.texts = []
        self.canvas.all_texts = []
        self.news = []
        self.heir = None

    def add(self, control: Control) -> ControlState:
        control.reachable = control.area.overlap(self.canvas.visible)
        control.texts_before = len(self.canvas.all_texts)
        self.controls.append(control)
        pressed = self.is_holding(control.id)
        return ControlState(self.hovered == control.id, pressed, self.focus == control.id)

    def land(self, id: str, area: Area, label: str = "") -> None:
        """Mark the words that are drawn next as where the focus starts. The last mark of a frame counts.

        A screen reader reads them on arrival. Neither the Tab key nor the pointer stops there.
        """
        self.add(control := Control(id, area, focusable=False, label=label, is_landing=True))
        control.reachable = area._replace(width=0, height=0)

    def announce(self, words: str) -> None:
        """Have a screen reader say a result. Call it in every frame: the words are said when they change."""
        self.news.append(words)

    def ring(self, area: Area, state: ControlState, radius: float = RADIUS) -> None:
        if state.focused:
            self.canvas.outline(area.inset(-_RING_GAP), self.theme.text, _RING_WIDTH, radius + _RING_GAP)

    def find(self, id: str | None) -> Control | None:
        return next((control for control in self.controls if control.id == id), None)

    def was_drawn(self, id: str) -> bool:
        """Say, while a frame is being drawn, whether the frame before it had this control."""
        return any(control.id == id for control in self._earlier_controls)

    @property
    def focused(self) -> Control | None:
        """The control that has the focus, unless that is only a landing."""
        control = self.find(self.focus)
        return None if control is None or control.is_landing else control

    @property
    def text_field(self) -> Control | None:
        """The text field that has the focus, if any has."""
        control = self.find(self.focus)
        return control if control and control.buffer else None

    @property
    def is_pressed(self) -> bool:
        return self._pressed is not None

    def is_holding(self, id: str) -> bool:
        return self._pressed is not None and self._pressed.id == id

    def move_focus(self, id: str | None) -> None:
        previous = self.find(self.focus)
        if id != self.focus:
            self.composing = ""
        self.focus = id
        self._is_refocusing = False
        if previous and previous.id != id and previous.on_blur:
            previous.on_blur()

    def refocus(self, return_to: str | None = None) -> None:
        """Let go of the focus, since something new is about to be drawn.

        If the keyboard was in use, the focus then goes to `return_to`, or failing that to the landing.
        """
        is_in_use = self._is_refocusing or self.focus is not None
        self.move_focus(None)
        self._is_refocusing, self._return_to = is_in_use, return_to

    def point(self, at: Point | None) -> None:
        self.pointer = at
        if at and self.is_touched:
            self._scroll_if_sliding(at)
        if at and (control := self._held()) and control.on_drag:
            control.on_drag(at)

    def press(self, at: Point, button: int, touch: bool = False, clicks: int = 1) -> None:
        """Press the topmost control at a place. `clicks` counts the quick presses at about this place."""
        if self._pressed:
            return
        self.pointer = at
        self.is_touched, self.clicks = touch, clicks
        control = next(_under(self.controls, at), None)
        if touch and (near := button_near(self.controls, at, control)):
            control, at = near, near.area.centre
        if control and clicks == 2 and not self._takes_second_click(control, at):
            return
        self._at_last_press = self.controls
        self._last_pressed = control.id if control else None
        # Only a text field takes the focus from a click. Otherwise the arrow keys would stop stepping.
        self.move_focus(control.id if control and control.buffer else None)
        if control:
            self._pressed = Press(control.id, button, self.pointer)
            if control.on_press:
                control.on_press(at, button)

    def release(self, at: Point | None, button: int | None) -> None:
        """Let go of the held control, which may click it. None for both means that the pointer was lost."""
        if not self._pressed or button not in (None, self._pressed.button):
            return
        control = self._held()
        is_tap = self.is_touched and at is not None and math.dist(at, self._pressed.at) < _SLIDE
        self._pressed = None
        if control and control.on_release:
            control.on_release()
        if control and control.on_click and button == LEFT and at and (is_tap or control.area.has(at)):
            control.on_click()
        if self.is_touched and not (control and control.lingers):
            self.pointer = None  # A lifted finger hovers over nothing.

    def activate(self, id: str) -> None:
        if (control := self.find(id)) and (command := control.on_click or control.on_enter):
            command()

    def wheel(self, amount: float) -> None:
        for control in _under(self.controls, self.pointer):
            if self.pointer and control.on_wheel:
                control.on_wheel(self.pointer, amount)
                return

    def finger(self, id: int, at: Point | None) -> None:
        """Track a finger, so that two can pinch and pan. One finger alone acts as the pointer."""
        before = dict(self._fingers)
        if at is None:
            self._fingers.pop(id, None)
            return
        self._fingers[id] = at
        if len(self._fingers) != 2 or not self.is_touched:  # A trackpad reports fingers too.
            return
        if control := self._held():
            self._pressed = None
            if control.on_cancel:
                control.on_cancel()
        if before.keys() == self._fingers.keys():
            self._pinch(before, self._fingers)

    def key(self, key: Key) -> bool:
        """Offer a key to the control with the focus, and then to the others. Say whether it was used."""
        control = self.find(self.focus)
        if control and control.on_key and control.on_key(key):
            return True
        if key.chord in ("tab", "shift+tab"):
            self.move_focus(next_in_order(self.controls, self.focus, backwards=key.chord != "tab"))
            return True
        if control and (control.on_click or control.on_enter) and key.chord == "return":
            self.activate(control.id)
            return True
        return any(other.on_stray_key(key) for other in reversed(self.controls) if other.on_stray_key)

    def type(self, text: str) -> None:
        if (control := self.find(self.focus)) and control.buffer:
            control.buffer.insert(text)
            return
        for control in self.controls:
            if control.on_stray_text:
                control.on_stray_text(text)

    def _scroll_if_sliding(self, at: Point) -> None:
        pressed, held = self._pressed, self._held()
        if not (pressed and held) or held.on_drag or math.dist(at, pressed.at) < _SLIDE:
            return
        scroller = next((control for control in _under(self.controls, pressed.at) if control.scrolls), None)
        if scroller and scroller.on_press:
            self._pressed = pressed._replace(id=scroller.id)
            scroller.on_press(pressed.at, pressed.button)

    def _takes_second_click(self, control: Control, at: Point) -> bool:
        """Say whether the second half of a double click should reach this control.

        It should not if the first click has only just put the control there, or if the control acts `once`.
        """
        if control.once and control.id == self._last_pressed:
            return False
        before = next(_under(self._at_last_press, at), None)
        return before is not None and before.id == control.id

    def _pinch(self, before: dict[int, Point], after: dict[int, Point]) -> None:
        start, spread_before = _grip(*before.values())
        end, spread_after = _grip(*after.values())
        for control in _under(self.controls, start):
            if control.on_pinch:
                control.on_pinch(start, end, spread_after / spread_before)
                return

    def _held(self) -> Control | None:
        return self.find(self._pressed.id) if self._pressed else None

    def _hovered_now(self) -> str | None:
        control = self._held() or next(_under(self.controls, self.pointer), None)
        return control.id if control else None


def _under(controls: list[Control], at: Point | None) -> Iterator[Control]:
    """Yield the controls that are under a point, the topmost first."""
    for control in reversed(controls):
        if at and control.reachable and control.reachable.has(at):
            yield control


def _grip(first: Point, second: Point) -> tuple[Point, float]:
    """The point between two fingers, and how far apart they are."""
    middle = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
    return middle, max(math.dist(first, second), 1)
