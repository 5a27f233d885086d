"""A window on something that may be both wider and taller than the room for it."""

from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui

_BAR = 6  # The thickness of a bar that shows which part is in view.
_ROOM_ROUND_FOCUS = 24
_CLICK = 16  # A press that moves further than this is a drag.


class Panner:
    """Moves content that a finger drags, and brings a control that gains the focus into view.

    Keep one from frame to frame. Call `place`, draw the content where it says, and then call `finish`.
    """

    def __init__(self) -> None:
        self.has_moved = False  # Since the last press. If so, that press was no click.
        self._offset: Point = 0, 0
        self._grip: Point = 0, 0
        self._pressed_at: Point = 0, 0
        self._window = self._content = Area(0, 0, 1, 1)
        self._shown_focus: str | None = None
        self._first_control = 0

    def place(self, ui: Ui, window: Area, least: Point) -> Area:
        """Give the area of content that fills the window, and is at least this wide and tall."""
        width, height = max(window.width, least[0]), max(window.height, least[1])
        x = min(max(self._offset[0], 0), width - window.width)
        y = min(max(self._offset[1], 0), height - window.height)
        self._offset = x, y
        self._first_control = len(ui.controls)
        self._window, self._content = window, Area(window.x - x, window.y - y, width, height)
        return self._content

    @property
    def can_move(self) -> bool:
        return self._content[2:] != self._window[2:]

    def hold(self, at: Point, _button: int) -> None:
        self._grip = self._offset[0] + at[0], self._offset[1] + at[1]
        self._pressed_at, self.has_moved = at, False

    def pull(self, at: Point) -> None:
        self.has_moved |= not Area(*self._pressed_at, 0, 0).inset(-_CLICK).has(at)
        self._offset = self._grip[0] - at[0], self._grip[1] - at[1]

    def move_by(self, across: float, down: float) -> None:
        self._offset = self._offset[0] + across, self._offset[1] + down

    def reveal(self, ui: Ui, area: Area) -> None:
        """Move as little as will bring an area of the screen into the window."""
        if self.can_move:
            seen = area.nudged_into(self._window.inset(_ROOM_ROUND_FOCUS))
            self.move_by(area.x - seen.x, area.y - seen.y)
            ui.stale = True

    def finish(self, ui: Ui) -> None:
        """Follow the focus, and draw a bar along each way in which there is more."""
        window, content = self._window, self._content
        for control in ui.controls[self._first_control :]:
            if control.id == ui.focus != self._shown_focus:
                self.reveal(ui, control.area)
        self._shown_focus = ui.focus
        across, down = window.width / content.width, window.height / content.height
        if across < 1:
            left = window.x + (window.x - content.x) * across
            ui.canvas.box(Area(left, window.bottom - _BAR, window.width * across, _BAR), ui.theme.muted)
        if down < 1:
            top = window.y + (window.y - content.y) * down
            ui.canvas.box(Area(window.right - _BAR, top, _BAR, window.height * down), ui.theme.muted)
