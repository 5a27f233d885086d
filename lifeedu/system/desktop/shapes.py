"""Smooth shapes. pygame draws them jagged, so each is drawn large, shrunk and remembered."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from lifeedu.system.drawing import ICON_GRID, ICON_PEN, Colour, Icon, Point, Size

# How many times too large each is drawn.
_PATH_ZOOM = 2
_ICON_ZOOM = 4


def _tinted(coverage: np.ndarray, colour: Colour) -> pygame.Surface:
    surface = pygame.Surface(coverage.shape, pygame.SRCALPHA)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = coverage * pygame.Color(colour).a
    return surface


@lru_cache(maxsize=256)
def disc(radius: int, colour: Colour, stroke: int = 0, inverted: bool = False) -> pygame.Surface:
    """Draw a disc, or with a `stroke` a ring, or if `inverted` all but that. Its quarters round off boxes."""
    along = np.arange(2 * radius) + 0.5 - radius
    depth = radius - np.hypot(along[:, None], along[None, :])
    coverage = np.clip(depth + 0.5, 0, 1)
    if stroke:
        coverage -= np.clip(depth - stroke + 0.5, 0, 1)
    return _tinted(1 - coverage if inverted else coverage, colour)


@lru_cache(maxsize=32)
def smooth_path(points: tuple[Point, ...], size: Size, colour: Colour, width: float) -> pygame.Surface:
    """Draw a smooth line through the points, or with a `width` of 0 fill the shape that they enclose."""
    large = _clear((size[0] * _PATH_ZOOM, size[1] * _PATH_ZOOM), colour)
    enlarged = [(x * _PATH_ZOOM, y * _PATH_ZOOM) for x, y in points]
    if width:
        _thick_line(large, colour, enlarged, width * _PATH_ZOOM - 1)  # pygame fills a polygon's edge too.
    else:
        pygame.draw.polygon(large, colour, enlarged)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=256)
def icon(icon: Icon, side: int, colour: Colour) -> pygame.Surface:
    large = _clear((side * _ICON_ZOOM, side * _ICON_ZOOM), colour)
    unit = large.width / ICON_GRID
    for stroke in icon.strokes:
        points = [(x * unit, y * unit) for x, y in stroke.points]
        if stroke.filled:
            pygame.draw.polygon(large, colour, points)
        _thick_line(large, colour, points, ICON_PEN * unit)
    return pygame.transform.smoothscale(large, (side, side))


def _clear(size: Size, colour: Colour) -> pygame.Surface:
    """Make a see-through surface of the shape's colour, so that shrinking does not darken its edge."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*colour[:3], 0))
    return surface


def _thick_line(surface: pygame.Surface, colour: Colour, points: Sequence[Point], width: float) -> None:
    """Draw a thick line through the points, with round joins and ends."""
    for (x0, y0), (x1, y1) in pairwise(points):
        length = math.hypot(x1 - x0, y1 - y0) or 1
        out_x = (y0 - y1) / length * width / 2
        out_y = (x1 - x0) / length * width / 2
        one_side = [(x0 + out_x, y0 + out_y), (x1 + out_x, y1 + out_y)]
        other_side = [(x1 - out_x, y1 - out_y), (x0 - out_x, y0 - out_y)]
        pygame.draw.polygon(surface, colour, one_side + other_side)
    for point in points:
        pygame.draw.circle(surface, colour, point, width / 2)
