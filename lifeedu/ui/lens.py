"""Drawing something larger or smaller than it was laid out, and somewhere else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from lifeedu.ui.area import Area, Point
from lifeedu.ui.frame import Ui


class Lens(NamedTuple):
    """A lens takes a picture's own units to the screen's. The picture's (0, 0) is seen at (x, y)."""

    zoom: float = 1
    x: float = 0
    y: float = 0

    @staticmethod
    def centred(size: Point, room: Area, zoom: float) -> "Lens":
        return Lens(zoom, room.centre[0] - size[0] * zoom / 2, room.centre[1] - size[1] * zoom / 2)

    def point(self, point: Point) -> Point:
        return self.x + point[0] * self.zoom, self.y + point[1] * self.zoom

    def area(self, area: Area) -> Area:
        return Area(*self.point((area.x, area.y)), area.width * self.zoom, area.height * self.zoom)

    @property
    def inverse(self) -> "Lens":
        return Lens(1 / self.zoom, -self.x / self.zoom, -self.y / self.zoom)

    @contextmanager
    def over(self, ui: Ui) -> Iterator[None]:
        """Draw in the picture's units. Its controls and words end up in the screen's, like any others."""
        if self == Lens():
            yield
            return
        canvas, back = ui.canvas, self.inverse
        before = canvas.scale, canvas.shift, canvas.visible, ui.pointer
        controls, texts, all_texts = len(ui.controls), len(canvas.texts), len(canvas.all_texts)
        # A shift of whole pixels lets the shapes that were drawn in the last frame be used again.
        x, y = (round(each * canvas.scale) / (canvas.scale * self.zoom) for each in (self.x, self.y))
        canvas.scale, canvas.shift = canvas.scale * self.zoom, (x, y)
        canvas.visible = back.area(canvas.visible)
        ui.pointer = ui.pointer and back.point(ui.pointer)
        try:
            yield
        finally:
            canvas.scale, canvas.shift, canvas.visible, ui.pointer = before
            for notes, first in ((canvas.texts, texts), (canvas.all_texts, all_texts)):
                notes[first:] = [(words, self.area(area)) for words, area in notes[first:]]
            for control in ui.controls[controls:]:
                control.area = self.area(control.area)
                control.reachable = control.area.overlap(canvas.visible)
                control.on_press = back._before(control.on_press)
                control.on_drag = back._before(control.on_drag)

    def _before(self, handler: Callable[..., Any] | None) -> Callable[..., Any] | None:
        return (lambda at, *rest: handler(self.point(at), *rest)) if handler else None
