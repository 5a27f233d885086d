"""Drawing in layout units, on a sheet that the platform gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

from lifeedu.core.arrays import Pixels
from lifeedu.core.direction import has_right_to_left
from lifeedu.system.drawing import PixelArea, Segment, Sheet, Size
from lifeedu.ui import type
from lifeedu.ui.area import Area, Point
from lifeedu.ui.icons import icon_called
from lifeedu.ui.theme import RADIUS, Colour, Style
from lifeedu.ui.type import Span, Text
from lifeedu.ui.typesetting import TypesetLine, typeset

Align = Literal["left", "centre", "right"]

_SHARE_OF_SLACK = {"left": 0, "centre": 0.5, "right": 1}  # The share of spare width before the text.
_FURTHEST = 30_000  # Pixels. Anything further off is cut short, so that it fits in 16 bits.
_SMALLEST_ICON = 4  # Pixels.
_HALF_A_CAPITAL = 0.364  # Half a capital letter's height, as a share of the font's size.
_ROUNDING = 1  # Text may be this much too large for its area.


class Canvas:
    """What widgets draw on. It takes layout units, and scales them to the pixels of a `Sheet`.

    It also notes the text of each frame, and any that did not fit, so that a screen reader and the tests
    can read the screen.
    """

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.size: Size = 1, 1  # In pixels.
        self.scale = 1.0
        self.shift: Point = 0, 0  # Added to every place, while a `Lens` is over the canvas.
        self.area = self.visible = Area(0, 0, 1, 1)
        self.texts: list[tuple[str, Area]] = []
        self.all_texts: list[tuple[str, Area]] = []  # For a screen reader: whole, and in view or not.
        self.cut_short: list[str] = []

    def begin(self, size: Size, scale: float, colour: Colour) -> None:
        self.size = size
        self.scale = scale
        self.area = self.visible = Area(0, 0, size[0] / scale, size[1] / scale)
        self.texts = []
        self.all_texts = []
        self.cut_short = []
        self._sheet.begin(size, colour)

    def rect(self, area: Area) -> PixelArea:
        """Convert an area from layout units to whole pixels."""
        return _in_pixels(area if self.shift == (0, 0) else area.moved(*self.shift), self.scale)

    def visible_pixels(self, area: Area) -> PixelArea:
        return self.rect(area).clip(self.rect(self.visible))

    def viewport(self, pixels: PixelArea) -> tuple[int, int, int, int]:
        """Convert an area of pixels to a viewport for OpenGL, which counts rows from the bottom."""
        return pixels.x, self.size[1] - pixels.bottom, pixels.width, pixels.height

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        outer = self.visible
        self._show_only(area.overlap(outer))
        try:
            yield
        finally:
            self._show_only(outer)

    def box(self, area: Area, colour: Colour, radius: float = RADIUS) -> None:
        self._sheet.box(self.rect(area), colour, round(radius * self.scale))

    def outline(self, area: Area, colour: Colour, width: float = 2, radius: float = RADIUS) -> None:
        self._sheet.outline(self.rect(area), colour, round(radius * self.scale), self._thickness(width))

    def dot(self, centre: Point, radius: float, colour: Colour, stroke: float = 0) -> None:
        pixel = _pixel(centre[0] + self.shift[0], self.scale), _pixel(centre[1] + self.shift[1], self.scale)
        self._sheet.dot(pixel, self._thickness(radius), colour, self._thickness(stroke) if stroke else 0)

    def path(self, points: Sequence[Point], colour: Colour, width: float = 3) -> None:
        """Draw a line through the points, or with a `width` of 0 fill the shape that they enclose."""
        self._sheet.path([self._scaled(point) for point in points], colour, width * self.scale)

    def lines(self, strokes: Iterable[Segment], width: float) -> None:
        """Draw many straight lines, quickly. They may be see-through, and may reach far off the screen."""
        segments = ((self._scaled(start), self._scaled(end), colour) for start, end, colour in strokes)
        self._sheet.lines(segments, self._thickness(width))

    def icon(self, name: str, area: Area, colour: Colour, size: float = 28) -> None:
        side = max(_SMALLEST_ICON, round(size * self.scale))
        self._sheet.icon(icon_called(name), self.rect(area).middle(side, side), colour)

    def image(self, pixels: Pixels, area: Area) -> None:
        """Draw a picture at its own size, in the middle of the area."""
        height, width = pixels.shape[:2]
        self.stretch(pixels, self.rect(area).middle(width, height))

    def stretch(self, pixels: Pixels, over: PixelArea, opacity: float = 1) -> None:
        self._sheet.image(pixels, over, opacity)

    def hole(self, pixels: PixelArea) -> None:
        """Let whatever OpenGL drew show through."""
        self._sheet.hole(pixels)

    def round_off(self, area: Area, colour: Colour, radius: float = RADIUS) -> None:
        """Cover a square picture's corners."""
        self._sheet.round_off(self.rect(area), colour, round(radius * self.scale))

    def capture(self, area: Area) -> Callable[[], object]:
        """Return a function that draws again what the area holds now."""
        return self._sheet.capture(self.rect(area))

    def width_of(self, text: str, style: Style) -> float:
        return type.pixel_width(text, style.face, round(style.size * self.scale)) / self.scale

    def height_of(self, text: Text, style: Style, width: float) -> float:
        return len(type.wrapped(text, style, self.scale, width * self.scale)) * style.line

    def text(
        self,
        text: str,
        area: Area,
        style: Style,
        colour: Colour,
        align: Align = "left",
        may_cut: bool = False,
    ) -> None:
        """Write one line, centred from top to bottom, and end it with an ellipsis if it is too long."""
        whole = text[: type.LONGEST_LINE]
        if len(text) > type.LONGEST_LINE or self.width_of(text, style) > area.width + _ROUNDING:
            if not may_cut:
                self.cut_short.append(text)
            length = type.fitting(text, lambda part: self.width_of(part + "…", style) <= area.width)
            text = text[:length] + "…"
        width = self.width_of(text, style)
        x = area.x + (area.width - width) * _SHARE_OF_SLACK[align]
        middle = area.centre[1]
        if has_right_to_left(text):
            self._write_line(typeset(text, style, self.scale, None)[0], x, middle, colour)
        else:
            self._write(text, x, middle, style, colour)
        self._note(text, Area(x, middle - style.size / 2, width, style.size), whole)

    def spans(self, spans: Sequence[Span], area: Area, style: Style, colour: Colour) -> None:
        """Write one line in several colours, with its spaces kept."""
        so_far = ""
        for span in spans:
            x = area.x + self.width_of(so_far, style)
            self._write(span.text, x, area.centre[1], style, span.colour or colour)
            so_far += span.text
        if self.width_of(so_far, style) > area.width + _ROUNDING:
            self.cut_short.append(so_far)
        self._note(so_far, area, so_far)

    def line(self, line: TypesetLine, area: Area, colour: Colour) -> None:
        """Write a line that has been set already, from the left of the area."""
        self._write_line(line, area.x, area.centre[1], colour)
        self._note(line.text, area, line.text)

    def paragraph(
        self,
        text: Text,
        area: Area,
        style: Style,
        colour: Colour,
        align: Align = "left",
        may_cut: bool = False,
    ) -> None:
        """Write text that wraps. A paragraph that runs from right to left has its alignment mirrored."""
        lines = typeset(text, style, self.scale, area.width)
        shown = lines[: int((area.height + _ROUNDING) // style.line)]
        plain = type.plain(type.spans_of(text))
        if len(shown) < len(lines) and not may_cut:
            self.cut_short.append(plain)
        for number, line in enumerate(shown):
            share = 1 - _SHARE_OF_SLACK[align] if line.is_right_to_left else _SHARE_OF_SLACK[align]
            left = area.x + (area.width - line.width) * share
            self._write_line(line, left, area.y + (number + 0.5) * style.line, colour)
        self._note(plain, area._replace(height=len(shown) * style.line), plain)

    def _write_line(self, line: TypesetLine, left: float, middle: float, colour: Colour) -> None:
        for x, piece in line.pieces:
            self._write(piece.drawn, left + x, middle, piece.style, piece.colour or colour)

    def _note(self, text: str, area: Area, whole: str) -> None:
        self.all_texts.append((whole, area))
        seen = area.overlap(self.visible)
        if seen.width and seen.height:
            self.texts.append((text, seen))

    def _write(self, text: str, x: float, middle: float, style: Style, colour: Colour) -> None:
        size = round(style.size * self.scale)
        x, middle = self._scaled((x, middle))
        self._sheet.text(text, round(x), round(middle + size * _HALF_A_CAPITAL), (style.face, size), colour)

    def _show_only(self, area: Area) -> None:
        self.visible = area
        self._sheet.clip(self.rect(area))

    def _thickness(self, width: float) -> int:
        return max(1, round(width * self.scale))

    def _scaled(self, point: Point) -> Point:
        return (point[0] + self.shift[0]) * self.scale, (point[1] + self.shift[1]) * self.scale


@lru_cache(maxsize=2048)  # Most areas are the same from one frame to the next.
def _in_pixels(area: Area, scale: float) -> PixelArea:
    left, right = _pixel(area.x, scale), _pixel(area.right, scale)
    top, bottom = _pixel(area.y, scale), _pixel(area.bottom, scale)
    return PixelArea(left, top, right - left, bottom - top)


def _pixel(distance: float, scale: float) -> int:
    return round(min(max(distance * scale, -_FURTHEST), _FURTHEST))
