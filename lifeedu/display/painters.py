"""Put a region of a board on screen: with a shader, or with numpy in a window that has no OpenGL."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pygame

from lifeedu.core.arrays import Grid, Pixels
from lifeedu.core.box import Box
from lifeedu.display.window import Window
from lifeedu.engines.protocol import Engine
from lifeedu.pictures.painting import paint
from lifeedu.ui.area import Point
from lifeedu.ui.canvas import Canvas

if TYPE_CHECKING:
    from lifeedu.gl.device import Device
    from lifeedu.gl.texture import Texture


@dataclass(frozen=True)
class Region:
    """Two equal regions hold the same cells, so the engine is asked only once."""

    engine: Engine
    version: int
    box: Box
    scale: int


@dataclass(frozen=True)
class Placement:
    rect: pygame.Rect  # The pixels to fill.
    corner: Point  # Where the region starts, which may be outside them.
    pitch: float  # Pixels from one code to the next.


def load_region(region: Region, texture: Texture) -> None:
    """A GPU engine's cells never leave the card."""
    if draw_region := getattr(region.engine, "draw_region", None):
        draw_region(region.box, region.scale, texture)
    else:
        texture.replace(region.engine.region(region.box, region.scale))


def load_sprites(sprites: Pixels, texture: Texture) -> None:
    column = sprites.reshape(-1, sprites.shape[1], 3)
    texture.replace(np.pad(column, ((0, 0), (0, 0), (0, 1)), constant_values=255))


class ShaderPainter:
    def __init__(self, window: Window, device: Device) -> None:
        from lifeedu.gl.texture import BYTES, RGBA, Texture

        self._window, self._device = window, device
        self._codes, self._earlier, self._atlas = (Texture((1, 1), kind) for kind in (BYTES, BYTES, RGBA))
        self._region: Region | None = None
        self._sprites: Pixels | None = None
        self._can_fade = False

    def paint(self, canvas: Canvas, region: Region, sprites: Pixels, place: Placement, fade: float) -> None:
        if region != self._region:
            self._can_fade = self._region is not None and _same_place(region, self._region)
            self._region, self._codes, self._earlier = region, self._earlier, self._codes
            load_region(region, self._codes)
        if sprites is not self._sprites:
            self._sprites = sprites
            load_sprites(sprites, self._atlas)
        rect, height = place.rect, canvas.surface.height
        canvas.hole(rect)
        self._window.underlays.append(
            lambda: self._device.program("board.frag", FADING=self._can_fade and fade < 1).draw(
                None,
                (rect.x, height - rect.bottom, rect.width, rect.height),
                codes=self._codes,
                earlier=self._earlier,
                sprites=self._atlas,
                corner=(place.corner[0], height - place.corner[1]),
                pitch=place.pitch,
                fade=fade,
            )
        )

    def close(self) -> None:
        for texture in (self._codes, self._earlier, self._atlas):
            texture.close()


class PlainPainter:
    def __init__(self) -> None:
        self._region: Region | None = None
        self._place: Placement | None = None
        self._sprites: Pixels | None = None
        self._earlier: pygame.Surface | None = None
        self._codes: Grid = np.zeros((0, 0), np.uint8)
        self._picture = pygame.Surface((0, 0))

    def paint(self, canvas: Canvas, region: Region, sprites: Pixels, place: Placement, fade: float) -> None:
        changed = region != self._region
        if changed:
            fades = fade < 1 and self._region is not None and _same_place(region, self._region)
            self._earlier = self._picture if fades else None
            self._region, self._codes = region, region.engine.region(region.box, region.scale)
        if changed or place != self._place or sprites is not self._sprites:
            self._earlier = self._earlier if place == self._place else None
            self._place, self._sprites = place, sprites
            corner = place.corner[0] - place.rect.x, place.corner[1] - place.rect.y
            pixels = paint(self._codes, sprites, corner, place.pitch, place.rect.size)
            self._picture = pygame.image.frombytes(pixels.tobytes(), place.rect.size, "RGB")
        canvas.surface.blit(self._picture, place.rect)
        if self._earlier and fade < 1:
            self._earlier.set_alpha(round(255 * (1 - fade)))
            canvas.surface.blit(self._earlier, place.rect)

    def close(self) -> None:
        self._region = None


def _same_place(first: Region, second: Region) -> bool:
    return (first.box, first.scale) == (second.box, second.scale)
