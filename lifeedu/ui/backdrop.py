"""A part of the screen that is slow to draw and seldom changes."""

from collections.abc import Callable

import pygame

from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui


class Backdrop:
    def __init__(self) -> None:
        self._drawn_for: object = None
        self._pixels = pygame.Surface((0, 0))

    def draw(self, ui: Ui, area: Area, paint: Callable[[], object], state: object = None) -> None:
        """`paint` is called again only if the place, the theme or `state` has changed."""
        rect = ui.canvas.rect(area).clip(ui.canvas.surface.get_rect())
        if self._drawn_for == (wanted := (tuple(rect), ui.theme, state)):
            ui.canvas.surface.blit(self._pixels, rect)
        else:
            paint()
            self._drawn_for, self._pixels = wanted, ui.canvas.surface.subsurface(rect).copy()
