"""A camera that goes round a solid."""

import numpy as np

from lifeedu.life.pictures.rotations import Floats, rotation, turn_between
from lifeedu.life.pictures.surfaces import ACROSS, ALONG

DISTANCE = 4.0  # From the eye to what it looks at, when that is 1 in radius.
_CLOSEST = 5  # As a zoom.
_FURTHEST = 0.6
_SHARE_OF_VIEW = 0.92  # How much of the view the solid fills at a zoom of 1.
_ALMOST_NOTHING = 1e-30


class Orbit:
    """The way that a solid is seen: how it is turned, the point that is looked at, and the zoom."""

    def __init__(self) -> None:
        self.turn: Floats = np.eye(3)
        self.centre: Floats = np.zeros(3)
        self.zoom = 1.0

    def drag(self, right: float, down: float) -> None:
        """Turn the solid to the right and downwards, by angles in radians."""
        self.turn = rotation((down, right, 0)) @ self.turn

    def spin(self, angle: float) -> None:
        self.turn = self.turn @ rotation((0, angle, 0))

    def zoom_by(self, factor: float) -> None:
        self.zoom = min(max(self.zoom * factor, _FURTHEST), _CLOSEST)

    def ease_towards(self, point: Floats, normal: Floats, share: float) -> None:
        self.turn = rotation(share * turn_between(self.turn @ normal, (0, 0, 1))) @ self.turn
        self.centre = self.centre + share * (point - self.centre)

    def seen(self, points: Floats, radius: float) -> Floats:
        """Give the points' places as measured from the eye, which looks down −z."""
        return np.asarray((points - self.centre) @ self.turn.T / radius - (0, 0, DISTANCE))

    def lens(self, size: tuple[float, float]) -> Floats:
        """Give the factors, across and up, that turn a slope from the eye into a share of half the view."""
        return np.asarray(self.zoom * DISTANCE * _SHARE_OF_VIEW * min(size) / np.array(size))


def pick(seen: Floats, slope: Floats, nearest: float) -> tuple[float, float] | None:
    """Where a ray from the eye first meets a mesh: as shares of the way across and down the board."""
    depth = -seen[..., 2]
    flat = seen[..., :2] / depth[..., None] - slope
    hits = []
    for flip in (1, -1):  # Each quadrilateral is two triangles, with their right angles at opposite corners.
        corners = flat[::flip, ::flip]
        depths = depth[::flip, ::flip]
        origin = corners[:-1, :-1]
        along = corners[:-1, 1:] - origin
        down = corners[1:, :-1] - origin
        area = _cross(along, down)
        area[area == 0] = _ALMOST_NOTHING  # A triangle that is seen edge on.
        u, v = _cross(down, origin) / area, _cross(origin, along) / area
        for row, column in np.argwhere((u >= 0) & (v >= 0) & (u + v <= 1) & (depths[:-1, :-1] > nearest)):
            shares = (column + u[row, column]) / ALONG, (row + v[row, column]) / ACROSS
            hits.append((depths[row, column], shares if flip == 1 else (1 - shares[0], 1 - shares[1])))
    return min(hits)[1] if hits else None


def _cross(first: Floats, second: Floats) -> Floats:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])
