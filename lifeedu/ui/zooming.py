"""A window on a picture that can be zoomed as well as panned."""

from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui
from lifeedu.ui.lens import Lens
from lifeedu.ui.panning import Panner

_LARGEST_FIT, _LARGEST = 1.3, 2.0
_FOR_A_FINGER = 1.0  # A phone starts no further out than this.
_A_NOTCH = 1.15
_PAN_A_NOTCH = 80


class ZoomingPanner(Panner):
    """A panner that also zooms. It keeps the whole picture in view until the user zooms in."""

    def __init__(self) -> None:
        super().__init__()
        self._size: Point = 1, 1
        self._chosen: float | None = None  # The user's zoom. With 0, the whole picture shows.

    def look(self, ui: Ui, window: Area, size: Point) -> Lens:
        """Use this in place of `place`, for a picture of this size in its own units."""
        self._window, self._size = window, size
        if self._chosen is None:
            self._chosen = _FOR_A_FINGER if ui.is_handheld else 0
            self._offset = 0, (size[1] * self.zoom - window.height) / 2  # Halfway down the left side.
        self.place(ui, window, (size[0] * self.zoom - 0.01, size[1] * self.zoom - 0.01))
        return Lens.centred(size, self._content, self.zoom)

    @property
    def zoom(self) -> float:
        return max(self._chosen or 0, self._whole)

    @property
    def can_zoom_in(self) -> bool:
        return self.zoom < _LARGEST

    @property
    def can_zoom_out(self) -> bool:
        return self.zoom > self._whole

    def fit(self) -> None:
        self._chosen = 0

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Zoom, and keep still what is at one point of the screen: by default, the window's middle."""
        window, old = self._window, self.zoom
        at = about or window.centre
        wanted = min(old * factor, _LARGEST)
        self._chosen = wanted if wanted > self._whole else 0

        def offset(axis: int) -> float:
            inside = at[axis] - window[axis]
            margin = max(0, window[2 + axis] - self._size[axis] * old) / 2
            return float((inside + self._offset[axis] - margin) * self.zoom / old - inside)

        self._offset = offset(0), offset(1)

    def pinch(self, start: Point, end: Point, factor: float) -> None:
        self.zoom_by(factor, start)
        self.move_by(start[0] - end[0], start[1] - end[1])

    def wheel(self, ui: Ui, at: Point, notches: float) -> None:
        """Zoom, as on a board. With Shift, pan across instead, and with Alt, up and down."""
        if "shift" in ui.held_keys:
            self.move_by(-notches * _PAN_A_NOTCH, 0)
        elif "alt" in ui.held_keys:
            self.move_by(0, -notches * _PAN_A_NOTCH)
        else:
            self.zoom_by(_A_NOTCH**notches, at)

    @property
    def _whole(self) -> float:
        window = self._window
        return max(0.08, min(window.width / self._size[0], window.height / self._size[1], _LARGEST_FIT))
