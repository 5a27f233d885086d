"""Drawing in layout units on a see-through Surface."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import numpy as np
import pygame

from lifeedu.core.arrays import Pixels
from lifeedu.ui import shapes, type
from lifeedu.ui.area import Area, Point
from lifeedu.ui.theme import RADIUS, Colour, Style
from lifeedu.ui.type import Span, Text

Align = Literal["left", "centre", "right"]
_SHARE = {"left": 0, "centre": 0.5, "right": 1}


class Canvas:
    """It notes the text of each frame, and any that did not fit, so that tests can read the screen."""

    def __init__(self) -> None:
        self.surface = pygame.Surface((1, 1), pygame.SRCALPHA)
        self.scale = 1.0
        self.visible = self.area
        self.texts: list[tuple[str, Area]] = []
        self.cut_short: list[str] = []

    @property
    def area(self) -> Area:
        return Area(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def begin(self, size: tuple[int, int], scale: float, colour: Colour) -> None:
        if size != self.surface.size:
            self.surface = pygame.Surface(size, pygame.SRCALPHA)
        self.scale, self.texts, self.cut_short = scale, [], []
        self.visible = self.area
        self.surface.fill(colour)

    def rect(self, area: Area) -> pygame.Rect:
        """In whole pixels."""
        left, top, right, bottom = (
            round(min(max(edge * self.scale, -30_000), 30_000))
            for edge in (area.x, area.y, area.right, area.bottom)
        )
        return pygame.Rect(left, top, right - left, bottom - top)

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        outer, self.visible = self.visible, area.overlap(self.visible)
        self.surface.set_clip(self.rect(self.visible))
        try:
            yield
        finally:
            self.visible = outer
            self.surface.set_clip(None if outer == self.area else self.rect(outer))

    def box(self, area: Area, colour: Colour, radius: float = RADIUS) -> None:
        rect = self.rect(area)
        r = self._corners(rect, radius, colour)
        self._fill(rect.inflate(0, -2 * r), colour)
        for y in (rect.top, rect.bottom - r):
            self._fill(pygame.Rect(rect.left + r, y, rect.width - 2 * r, r), colour)

    def outline(self, area: Area, colour: Colour, width: float = 2, radius: float = RADIUS) -> None:
        rect, stroke = self.rect(area), max(1, round(width * self.scale))
        r = self._corners(rect, radius, colour, stroke)
        for y in (rect.top, rect.bottom - stroke):
            self._fill(pygame.Rect(rect.left + r, y, rect.width - 2 * r, stroke), colour)
        for x in (rect.left, rect.right - stroke):
            self._fill(pygame.Rect(x, rect.top + r, stroke, rect.height - 2 * r), colour)

    def dot(self, centre: Point, radius: float, colour: Colour, stroke: float = 0) -> None:
        r = max(1, round(radius * self.scale))
        disc = shapes.disc(r, colour, max(1, round(stroke * self.scale)) if stroke else 0)
        self.surface.blit(disc, (round(centre[0] * self.scale) - r, round(centre[1] * self.scale) - r))

    def path(self, points: Sequence[Point], colour: Colour, width: float = 3) -> None:
        """A line through the points, or with a `width` of 0 the shape that they enclose."""
        pixels, reach = np.array(points) * self.scale, width * self.scale + 2
        low, high = (
            np.clip(edge, -1, 30_000) for edge in (pixels.min(axis=0) - reach, pixels.max(axis=0) + reach)
        )
        rect = pygame.Rect(*low.astype(int).tolist(), *(high - low).astype(int).tolist()).clip(
            self.surface.get_clip()
        )
        if rect.width and rect.height:
            local = tuple(map(tuple, np.clip(pixels - rect.topleft, -15_000, 15_000).round(1).tolist()))
            self.surface.blit(shapes.smooth_path(local, rect.size, colour, width * self.scale), rect)

    def lines(self, strokes: Iterable[tuple[Point, Point, Colour]], width: float) -> None:
        """Many straight lines, quickly. They may be see-through, and may reach far off the screen."""
        rect = self.surface.get_clip()
        film = pygame.Surface(rect.size, pygame.SRCALPHA)
        for start, end, colour in strokes:
            ends = [(x * self.scale - rect.x, y * self.scale - rect.y) for x, y in (start, end)]
            if seen := film.get_rect().inflate(40, 40).clipline(*ends):
                pygame.draw.line(film, colour, *seen, max(1, round(width * self.scale)))
        self.surface.blit(film, rect)

    def icon(self, name: str, area: Area, colour: Colour, size: float = 28) -> None:
        image = shapes.icon(name, max(4, round(size * self.scale)), colour)
        self.surface.blit(image, image.get_rect(center=self.rect(area).center))

    def image(self, pixels: Pixels, area: Area) -> None:
        """At its own size, in the middle of the area."""
        image = pygame.image.frombuffer(np.ascontiguousarray(pixels).data, pixels.shape[1::-1], "RGB")
        self.surface.blit(image, image.get_rect(center=self.rect(area).center))

    def hole(self, rect: pygame.Rect) -> None:
        """Let whatever OpenGL drew show through."""
        self.surface.fill((0, 0, 0, 0), rect)

    def round_off(self, area: Area, colour: Colour, radius: float = RADIUS) -> None:
        """Cover a square picture's corners."""
        self._corners(self.rect(area), radius, colour, inverted=True)

    def width_of(self, text: str, style: Style) -> float:
        return type.pixel_width(text, style.face, round(style.size * self.scale)) / self.scale

    def text(
        self,
        text: str,
        area: Area,
        style: Style,
        colour: Colour,
        align: Align = "left",
        may_cut: bool = False,
    ) -> None:
        """One line, centred from top to bottom, and ended with an ellipsis if it is too long."""
        if len(text) > 400 or self.width_of(text, style) > area.width + 1:
            self.cut_short += [] if may_cut else [text]
            text = (
                text[: type.fitting(text, lambda part: self.width_of(part + "…", style) <= area.width)] + "…"
            )
        x = area.x + (area.width - self.width_of(text, style)) * _SHARE[align]
        self._write(text, x, area.centre[1], style, colour)
        self._note(text, Area(x, area.centre[1] - style.size / 2, self.width_of(text, style), style.size))

    def spans(self, spans: Sequence[Span], area: Area, style: Style, colour: Colour) -> None:
        """One line in several colours, with its spaces kept."""
        so_far = ""
        for span in spans:
            self._write(
                span.text, area.x + self.width_of(so_far, style), area.centre[1], style, span.colour or colour
            )
            so_far += span.text
        self.cut_short += [so_far] * (self.width_of(so_far, style) > area.width + 1)
        self._note(so_far, area)

    def height_of(self, text: Text, style: Style, width: float) -> float:
        return len(type.wrapped(text, style, self.scale, width * self.scale)) * style.line

    def paragraph(
        self,
        text: Text,
        area: Area,
        style: Style,
        colour: Colour,
        align: Align = "left",
        may_cut: bool = False,
    ) -> None:
        lines = type.wrapped(text, style, self.scale, area.width * self.scale)
        shown = lines[: int((area.height + 1) // style.line)]
        plain = text if isinstance(text, str) else "".join(span.text for span in text)
        self.cut_short += [plain] if len(shown) < len(lines) and not may_cut else []
        for number, line in enumerate(shown):
            for start, span in line:
                face = Style(style.size, span.face or style.face)  # type: ignore[arg-type]
                slack = area.width - line[-1][0] / self.scale - self.width_of(line[-1][1].text.rstrip(), face)
                x, y = (
                    area.x + start / self.scale + slack * _SHARE[align],
                    area.y + (number + 0.5) * style.line,
                )
                self._write(span.text, x, y, face, span.colour or colour)
        self._note(plain, area._replace(height=len(shown) * style.line))

    def _note(self, text: str, area: Area) -> None:
        if (seen := area.overlap(self.visible)).width and seen.height:
            self.texts.append((text, seen))

    def _write(self, text: str, x: float, middle: float, style: Style, colour: Colour) -> None:
        size = round(style.size * self.scale)
        baseline = middle * self.scale + size * 0.364  # Half the height of a capital letter.
        top = round(baseline) - type.font(style.face, size).get_ascent()
        self.surface.blit(type.rendered(text, style.face, size, colour), (round(x * self.scale), top))

    def _fill(self, rect: pygame.Rect, colour: Colour) -> None:
        rect = rect.clip(self.surface.get_clip())
        if len(colour) == 3:
            self.surface.fill(colour, rect)
        elif rect.width > 0 and rect.height > 0:
            film = pygame.Surface(rect.size, pygame.SRCALPHA)
            film.fill(colour)
            self.surface.blit(film, rect)

    def _corners(
        self, rect: pygame.Rect, radius: float, colour: Colour, stroke: int = 0, inverted: bool = False
    ) -> int:
        r = max(0, min(round(radius * self.scale), rect.width // 2, rect.height // 2))
        if r:
            disc = shapes.disc(r, colour, stroke, inverted)
            for x, u in ((rect.left, 0), (rect.right - r, r)):
                for y, v in ((rect.top, 0), (rect.bottom - r, r)):
                    self.surface.blit(disc, (x, y), (u, v, r, r))
        return r
