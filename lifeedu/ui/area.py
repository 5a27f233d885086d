"""Rectangles in layout units, and cutting them up. One unit is a pixel of a 1920×1080 window."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from lifeedu.system.drawing import Point as Point

GAP = 8


class Area(NamedTuple):
    """A rectangle on the screen, in layout units, whose top-left corner is (x, y)."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def has(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlap(self, other: Area) -> Area:
        left, right = max(self.x, other.x), min(self.right, other.right)
        top, bottom = max(self.y, other.y), min(self.bottom, other.bottom)
        return Area(left, top, max(0, right - left), max(0, bottom - top))

    def meets(self, other: Area) -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def inset(self, across: float, down: float | None = None) -> Area:
        down = across if down is None else down
        return Area(
            self.x + across, self.y + down, max(0, self.width - 2 * across), max(0, self.height - 2 * down)
        )

    def moved(self, dx: float, dy: float) -> Area:
        return Area(self.x + dx, self.y + dy, self.width, self.height)

    def middle(self, width: float | None = None, height: float | None = None) -> Area:
        """A smaller area about the same centre."""
        width = min(width or self.width, self.width)
        height = min(height or self.height, self.height)
        return Area(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)

    def nudged_into(self, outer: Area) -> Area:
        x, y = min(self.x, outer.right - self.width), min(self.y, outer.bottom - self.height)
        return Area(max(x, outer.x), max(y, outer.y), self.width, self.height)

    def columns(self, count: int, gap: float = GAP) -> list[Area]:
        width = (self.width - gap * (count - 1)) / count
        return [Area(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list[Area]:
        height = (self.height - gap * (count - 1)) / count
        return [Area(self.x, self.y + index * (height + gap), self.width, height) for index in range(count)]


# An area, or a way to cut one of any width, such as `row.left`: then a control takes the width of its words.
Where = Area | Callable[[float], Area]


class Space:
    """An area that gets used up: each call cuts a strip off one side, and leaves a gap after it."""

    def __init__(self, area: Area, gap: float = GAP) -> None:
        self.rest = area
        self._gap = gap

    def top(self, size: float, gap: float | None = None) -> Area:
        area = self.rest
        used = self._used(size, gap, area.height)
        self.rest = Area(area.x, area.y + used, area.width, area.height - used)
        return area._replace(height=size)

    def bottom(self, size: float, gap: float | None = None) -> Area:
        area = self.rest
        self.rest = area._replace(height=area.height - self._used(size, gap, area.height))
        return area._replace(y=area.bottom - size, height=size)

    def left(self, size: float, gap: float | None = None) -> Area:
        area = self.rest
        used = self._used(size, gap, area.width)
        self.rest = Area(area.x + used, area.y, area.width - used, area.height)
        return area._replace(width=size)

    def right(self, size: float, gap: float | None = None) -> Area:
        area = self.rest
        self.rest = area._replace(width=area.width - self._used(size, gap, area.width))
        return area._replace(x=area.right - size, width=size)

    def _used(self, size: float, gap: float | None, most: float) -> float:
        return min(size + (self._gap if gap is None else gap), most)


class ReadingSpace(Space):
    """A space that scrolls or has grown, so that what is written in it takes the user's full text size."""
