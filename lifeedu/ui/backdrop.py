"""A part of the screen that is slow to draw and seldom changes."""

from collections.abc import Callable

from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui


class Backdrop:
    def __init__(self) -> None:
        self._drawn_for: object = None
        self._draw_again: Callable[[], object] | None = None

    def draw(self, ui: Ui, area: Area, paint: Callable[[], object], state: object = None) -> None:
        """Draw the area from a saved copy. It calls `paint` afresh if place, theme or `state` changed."""
        wanted = ui.canvas, ui.canvas.visible_pixels(area), ui.theme, state
        if self._draw_again and self._drawn_for == wanted:
            self._draw_again()
        else:
            paint()
            self._drawn_for = wanted
            self._draw_again = ui.canvas.capture(area)
