"""The shapes that a board becomes when its joined edges are really brought together.

Every one is a cross-section swept along a spine. Folding first rolls or twists the section, and then bends
the spine. x is to the right, y is up, z is towards the viewer, and the flat sheet is 1 long.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lifeedu.core.topology import Topology
from lifeedu.pictures.rotations import Floats, rotation, turn_between, turn_of, unit

ALONG, ACROSS = 144, 24  # Quadrilaterals in a mesh.
_TAU = 2 * np.pi
_WIDEST_TWIST = 0.15  # A wider strip would pass through itself, so it is drawn narrower.

# From shares of the way along: the spine's points, and the tube's radius at each if that varies.
Spine = Callable[[Floats], tuple[Floats, Floats | None]]


def _ring(share: Floats) -> tuple[Floats, None]:
    angle = _TAU * (share - 0.5)
    return np.column_stack([np.sin(angle), 0 * angle, np.cos(angle)]), None


def _trefoil(share: Floats) -> tuple[Floats, None]:
    t = _TAU * (share - 0.5)
    return np.column_stack(
        [np.sin(t) + 2 * np.sin(2 * t), 2 * np.cos(2 * t) - np.cos(t), 1.1 * np.sin(3 * t)]
    ), None


def _bottle(share: Floats) -> tuple[Floats, Floats]:
    """A pear-shaped loop whose ends meet head on, from Gregorio Franzoni's study of the Klein bottle."""
    t = np.pi * (1 - np.cos(np.pi * share))
    points = np.column_stack([11 * np.sin(t) * (1 - np.cos(t)), 20 * (1 - np.cos(t)), 0 * t])
    return points * (-1, 1, 1), 5.4 - 0.58 * (t - np.pi) * np.sqrt(t * (_TAU - t))


@dataclass(frozen=True)
class Shape:
    title: str
    about: str
    topology: Topology  # A board on which its cells are about square.
    spine: Spine
    tilt: float = 0.55  # Radians by which it is best seen from above.

    @property
    def is_tube(self) -> bool:
        return self.topology.sides.top is not None

    def mesh(self, aspect: float, fold: float = 1) -> Floats:
        """(ACROSS + 1, ALONG + 1, 3), from the board's top left. `aspect` is its height over its width."""
        aspect = min(aspect, _WIDEST_TWIST) if self.topology.edges == "mobius" else aspect
        two_stages = self.topology.edges != "cylinder"
        first, bend = (min(2 * fold, 1), max(2 * fold - 1, 0)) if two_stages else (0, fold)
        places, frames = self._bent(bend)
        curl = max(_TAU * first * self.is_tube, 1e-6)
        down = np.linspace(-0.5, 0.5, ACROSS + 1)[:, None]
        radius = aspect / curl
        up, out = (
            -radius * np.sin(curl * down),
            radius * (np.cos(curl * down) - 1) + aspect / _TAU * curl / _TAU,
        )
        twist = np.pi * first * np.linspace(-0.5, 0.5, ALONG + 1) * (self.topology.edges == "mobius")
        radii = self._laid_out[2]
        swell = 1 if radii is None else 1 + bend * (radii / (aspect / _TAU) - 1)
        up, out = up * np.cos(twist) - out * np.sin(twist), up * np.sin(twist) + out * np.cos(twist)
        points = (
            places + (up * swell)[..., None] * frames[:, :, 1] + (out * swell)[..., None] * frames[:, :, 2]
        )
        return np.asarray(points - (points.min(axis=(0, 1)) + points.max(axis=(0, 1))) / 2)

    def _bent(self, bend: float) -> tuple[Floats, Floats]:
        """Walk out from the middle, turning by only a share of each of the spine's own turns."""
        places, frames, _ = self._laid_out
        bent_places, bent_frames = np.zeros_like(places), np.zeros_like(frames)
        bent_frames[ALONG // 2] = rotation(bend * turn_of(frames[ALONG // 2]))
        for way, end in ((1, ALONG), (-1, 0)):
            for at in range(ALONG // 2, end, way):
                stride, straight = (
                    frames[at].T @ (places[at + way] - places[at]),
                    np.array([way / ALONG, 0, 0]),
                )
                bent_places[at + way] = bent_places[at] + bent_frames[at] @ (
                    straight + bend * (stride - straight)
                )
                bent_frames[at + way] = bent_frames[at] @ rotation(
                    bend * turn_of(frames[at].T @ frames[at + way])
                )
        return bent_places, bent_frames

    @cached_property
    def _laid_out(self) -> tuple[Floats, Floats, Floats | None]:
        """The spine's points, a frame (along, up, out) at each, and any radii.

        The points are spaced evenly over the surface, and closer where a tube is thin.
        """
        fine = np.linspace(0, 1, 4001)
        points, radii = self.spine(fine)
        lengths = np.linalg.norm(np.diff(points, axis=0), axis=1)
        strides = lengths if radii is None else np.hypot(lengths, np.diff(radii)) / radii[1:] ** 0.6
        shares = np.interp(np.linspace(0, strides.sum(), ALONG + 1), np.cumsum([0, *strides]), fine)
        (points, radii), length = self.spine(shares), lengths.sum()
        ahead, behind = (self.spine(np.clip(shares + step, 0, 1))[0] for step in (1e-3, -1e-3))
        tangents = unit(ahead - behind)
        is_ring = radii is None
        tangents[0] = unit(tangents[0] + tangents[-1] * (1 if is_ring else -1))
        tangents[-1] = tangents[0] * (1 if is_ring else -1)
        return points / length, _frames(tangents, is_ring), None if radii is None else radii / length


def _frames(tangents: Floats, is_ring: bool) -> Floats:
    """Carry a frame along without twisting it; then twist it just enough for a ring's ends to match."""
    frames = np.zeros((len(tangents), 3, 3))
    frames[ALONG // 2] = rotation(turn_between((1, 0, 0), tangents[ALONG // 2]))
    for way, end in ((1, ALONG), (-1, 0)):
        for at in range(ALONG // 2, end, way):
            frames[at + way] = rotation(turn_between(tangents[at], tangents[at + way])) @ frames[at]
    gap = frames[-1].T @ frames[0]
    mismatch = np.arctan2(gap[2, 1], gap[1, 1]) * is_ring
    return np.stack(
        [frame @ rotation((mismatch * (at / ALONG - 0.5), 0, 0)) for at, frame in enumerate(frames)]
    )


def point_on(mesh: Floats, shares: Floats) -> Floats:
    """Places on a mesh, from (n, 2) shares of the way across and down the board."""
    places = np.asarray(shares) * (ALONG, ACROSS)
    corner = np.clip(places.astype(int), 0, (ALONG - 1, ACROSS - 1))
    (x, y), (dx, dy) = corner.T, (places - corner).T[..., None]
    top, bottom = (mesh[row, x] * (1 - dx) + mesh[row, x + 1] * dx for row in (y, y + 1))
    return np.asarray(top * (1 - dy) + bottom * dy)


def normals_of(mesh: Floats) -> Floats:
    return unit(np.cross(*np.gradient(mesh, axis=(0, 1), edge_order=2)))


SHAPES = {
    "cylinder": Shape("Cylinder", "Left meets right.", Topology(56, 18, "cylinder"), _ring, 0.45),
    "torus": Shape("Torus", "Top meets bottom, and left meets right.", Topology(64, 24, "torus"), _ring, 0.7),
    "mobius": Shape(
        "Möbius", "Left meets right, after half a twist.", Topology(80, 12, "mobius"), _ring, 0.6
    ),
    "klein": Shape("Klein", "A tube whose ends meet mirrored.", Topology(76, 22, "klein"), _bottle, 0.15),
    "knot": Shape(
        "Knot", "A torus, tied up. The cells cannot tell.", Topology(120, 14, "torus"), _trefoil, 0.2
    ),
}
