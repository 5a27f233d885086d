"""Smooth shapes. pygame draws them jagged, so each is drawn large, shrunk and remembered."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from lifeedu.ui.area import Point
from lifeedu.ui.icons import ICONS
from lifeedu.ui.theme import Colour


def _tinted(coverage: np.ndarray, colour: Colour) -> pygame.Surface:
    surface = pygame.Surface(coverage.shape, pygame.SRCALPHA)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = coverage * pygame.Color(colour).a
    return surface


@lru_cache(maxsize=256)
def disc(radius: int, colour: Colour, stroke: int = 0, inverted: bool = False) -> pygame.Surface:
    """Filled, or a ring if it has a `stroke`, or everything but the disc. Its quarters round off boxes."""
    along = np.arange(2 * radius) + 0.5 - radius
    depth = radius - np.hypot(along[:, None], along[None, :])
    coverage = np.clip(depth + 0.5, 0, 1) - (np.clip(depth - stroke + 0.5, 0, 1) if stroke else 0)
    return _tinted(1 - coverage if inverted else coverage, colour)


def stroke_path(surface: pygame.Surface, colour: Colour, points: Sequence[Point], width: float) -> None:
    """A thick line with round joins."""
    for (x0, y0), (x1, y1) in pairwise(points):
        length = math.hypot(x1 - x0, y1 - y0) or 1
        nx, ny = (y0 - y1) / length * width / 2, (x1 - x0) / length * width / 2
        corners = [(x0 + nx, y0 + ny), (x1 + nx, y1 + ny), (x1 - nx, y1 - ny), (x0 - nx, y0 - ny)]
        pygame.draw.polygon(surface, colour, corners)
    for point in points:
        pygame.draw.circle(surface, colour, point, width / 2)


@lru_cache(maxsize=32)
def smooth_path(
    points: tuple[Point, ...], size: tuple[int, int], colour: Colour, width: float
) -> pygame.Surface:
    """A `width` of 0 fills it."""
    large = pygame.Surface((size[0] * 2, size[1] * 2), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    doubled = [(x * 2, y * 2) for x, y in points]
    if width:
        stroke_path(large, colour, doubled, width * 2 - 1)
    else:
        pygame.draw.polygon(large, colour, doubled)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((size * 4, size * 4), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    unit = size * 4 / 24
    for part in ICONS[name].split(";"):
        kind, *words = part.split()
        numbers = list(map(float, words))
        if kind in ("arc", "pie"):
            x, y, radius, start, end = numbers
            angles = np.radians(np.linspace(start, end, 32))
            numbers = (
                np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)]).ravel().tolist()
            )
        points = [(x * unit, y * unit) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if kind in ("fill", "pie"):
            pygame.draw.polygon(large, colour, points)
        stroke_path(large, colour, points + points[:1] * (kind in ("loop", "fill")), 2 * unit)
    return pygame.transform.smoothscale(large, (size, size))
