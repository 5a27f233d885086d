"""A sheet that is a pygame Surface. `drawing.Sheet` says what each method does."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pygame

from lifeedu.core.arrays import Pixels
from lifeedu.system.desktop import fonts, shapes
from lifeedu.system.drawing import Colour, Font, Icon, PixelArea, Point, Segment, Size

_FURTHEST = 15_000  # Pixels. When a path is enlarged, its points must still fit in 16 bits.
_SOFT_EDGE = 2  # Pixels round a path, for its smoothing.
_OVERSHOOT = 20  # Pixels. A line is cut this far out of sight, so that its end does not show.


class SurfaceSheet:
    """The desktop's `Sheet`. Each call draws at once on `surface`, which the window then shows."""

    def __init__(self) -> None:
        self.surface = pygame.Surface((1, 1), pygame.SRCALPHA)

    def begin(self, size: Size, colour: Colour) -> None:
        if size != self.surface.size:
            self.surface = pygame.Surface(size, pygame.SRCALPHA)
        self.surface.set_clip(None)
        self.surface.fill(colour)

    def clip(self, area: PixelArea) -> None:
        self.surface.set_clip(area)

    def box(self, area: PixelArea, colour: Colour, radius: int) -> None:
        x, y, width, height = area
        corner = self._corners(area, radius, colour)
        self._fill(x, y + corner, width, height - 2 * corner, colour)
        if corner:
            for top in (y, y + height - corner):
                self._fill(x + corner, top, width - 2 * corner, corner, colour)

    def outline(self, area: PixelArea, colour: Colour, radius: int, width: int) -> None:
        corner = self._corners(area, radius, colour, width)
        for top in (area.y, area.bottom - width):
            self._fill(area.x + corner, top, area.width - 2 * corner, width, colour)
        for left in (area.x, area.right - width):
            self._fill(left, area.y + corner, width, area.height - 2 * corner, colour)

    def round_off(self, area: PixelArea, colour: Colour, radius: int) -> None:
        self._corners(area, radius, colour, inverted=True)

    def dot(self, centre: tuple[int, int], radius: int, colour: Colour, width: int) -> None:
        self.surface.blit(shapes.disc(radius, colour, width), (centre[0] - radius, centre[1] - radius))

    def path(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        places = np.array(points)
        reach = width + _SOFT_EDGE
        low = np.clip(places.min(axis=0) - reach, -1, _FURTHEST)
        high = np.clip(places.max(axis=0) + reach, -1, _FURTHEST)
        bounds = pygame.Rect(low.astype(int).tolist(), (high - low).astype(int).tolist())
        if seen := bounds.clip(self.surface.get_clip()):
            local = np.clip(places - seen.topleft, -_FURTHEST, _FURTHEST).round(1).tolist()
            self.surface.blit(shapes.smooth_path(tuple(map(tuple, local)), seen.size, colour, width), seen)

    def lines(self, segments: Iterable[Segment], width: int) -> None:
        visible = self.surface.get_clip()
        film = pygame.Surface(visible.size, pygame.SRCALPHA)
        bounds = film.get_rect().inflate(2 * _OVERSHOOT, 2 * _OVERSHOOT)
        for start, end, colour in segments:
            ends = [(x - visible.x, y - visible.y) for x, y in (start, end)]
            if seen := bounds.clipline(*ends):
                pygame.draw.line(film, colour, *seen, width)
        self.surface.blit(film, visible)

    def icon(self, icon: Icon, square: PixelArea, colour: Colour) -> None:
        self.surface.blit(shapes.icon(icon, square.width, colour), square)

    def text(self, text: str, x: int, baseline: int, font: Font, colour: Colour) -> None:
        for picture, rise in fonts.rendered(text, font, colour):
            self.surface.blit(picture, (x, baseline - rise))
            x += picture.width

    def image(self, pixels: Pixels, area: PixelArea, opacity: float) -> None:
        height, width, channels = pixels.shape
        data = np.ascontiguousarray(pixels).data
        image = pygame.image.frombuffer(data, (width, height), "RGB" if channels == 3 else "RGBA")
        if image.size != area.size:
            image = pygame.transform.scale(image, area.size)
        if opacity < 1:
            image.set_alpha(round(255 * opacity))
        self.surface.blit(image, area)

    def hole(self, area: PixelArea) -> None:
        self.surface.fill((0, 0, 0, 0), area)

    def capture(self, area: PixelArea) -> Callable[[], object]:
        seen = self.surface.get_rect().clip(area)
        kept = self.surface.subsurface(seen).copy()
        return lambda: self.surface.blit(kept, seen)

    def pixels(self) -> Pixels:
        return rgb_of(self.surface)

    def _fill(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        seen = pygame.Rect(x, y, width, height).clip(self.surface.get_clip())
        if len(colour) == 3:
            self.surface.fill(colour, seen)
        elif seen.width > 0 and seen.height > 0:
            film = pygame.Surface(seen.size, pygame.SRCALPHA)
            film.fill(colour)
            self.surface.blit(film, seen)

    def _corners(
        self, area: PixelArea, radius: int, colour: Colour, stroke: int = 0, inverted: bool = False
    ) -> int:
        """Draw a quarter of a disc in each corner, and return the radius that there was room for."""
        x, y, width, height = area
        radius = max(0, min(radius, width // 2, height // 2))
        if radius:
            disc = shapes.disc(radius, colour, stroke, inverted)
            for left, disc_x in ((x, 0), (x + width - radius, radius)):
                for top, disc_y in ((y, 0), (y + height - radius, radius)):
                    self.surface.blit(disc, (left, top), (disc_x, disc_y, radius, radius))
        return radius


def rgb_of(surface: pygame.Surface) -> Pixels:
    return pygame.surfarray.array3d(surface).transpose(1, 0, 2)
