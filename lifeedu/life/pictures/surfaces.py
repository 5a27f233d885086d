"""The shapes that a board becomes when its joined edges are really brought together.

Every one is a cross-section swept along a spine. Folding first rolls or twists the section, and then bends
the spine. x is to the right, y is up, z is towards the viewer, and the flat sheet is 1 long.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lifeedu.core.topology import Topology
from lifeedu.life.pictures.rotations import Floats, rotation, turn_between, turn_of, unit

ALONG, ACROSS = 144, 24  # Quadrilaterals in a mesh.
_TAU = 2 * np.pi
_WIDEST_TWIST = 0.15  # A wider strip would pass through itself, so it is drawn narrower.
_MIDDLE = ALONG // 2
_LEAST_CURL = 1e-6  # A flat sheet is a tiny arc of a huge circle.
_SPINE_SAMPLES = 4001  # For measuring its length.
_CROWDING = 0.6  # How strongly points gather where a tube is thin.
_NUDGE = 1e-3  # The share of a spine over which its direction is measured.
_KNOT_DEPTH = 1.1  # Enough for the strands to clear each other.
_BOTTLE_WIDTH, _BOTTLE_HEIGHT = 11, 20
_BOTTLE_RADIUS, _BOTTLE_BULGE = 5.4, 0.58

# From shares of the way along: the spine's points, and the tube's radius at each if that varies.
Spine = Callable[[Floats], tuple[Floats, Floats | None]]


def _ring(share: Floats) -> tuple[Floats, None]:
    angle = _TAU * (share - 0.5)
    return np.column_stack([np.sin(angle), np.zeros_like(angle), np.cos(angle)]), None


def _trefoil(share: Floats) -> tuple[Floats, None]:
    t = _TAU * (share - 0.5)
    x = np.sin(t) + 2 * np.sin(2 * t)
    y = 2 * np.cos(2 * t) - np.cos(t)
    z = _KNOT_DEPTH * np.sin(3 * t)
    return np.column_stack([x, y, z]), None


def _bottle(share: Floats) -> tuple[Floats, Floats]:
    """A pear-shaped loop whose ends meet head on, from Gregorio Franzoni's study of the Klein bottle."""
    t = np.pi * (1 - np.cos(np.pi * share))
    x = -_BOTTLE_WIDTH * np.sin(t) * (1 - np.cos(t))
    y = _BOTTLE_HEIGHT * (1 - np.cos(t))
    radii = _BOTTLE_RADIUS - _BOTTLE_BULGE * (t - np.pi) * np.sqrt(t * (_TAU - t))
    return np.column_stack([x, y, np.zeros_like(t)]), radii


@dataclass(frozen=True)
class Shape:
    """A surface that a board can be folded into, such as a torus. `mesh` gives it at any stage of folding."""

    title: str
    about: str
    topology: Topology  # A board on which its cells are about square.
    spine: Spine
    tilt: float = 0.55  # Radians by which it is best seen from above.

    @property
    def is_tube(self) -> bool:
        return self.topology.sides.top is not None

    def mesh(self, aspect: float, fold: float = 1) -> Floats:
        """Return the surface's points as an (ACROSS + 1, ALONG + 1, 3) array, from the board's top left.

        `aspect` is the board's height over its width. `fold` goes from 0, for a flat sheet, to 1.
        """
        if self.topology.edges == "mobius":
            aspect = min(aspect, _WIDEST_TWIST)
        roll, bend = self._stages(fold)
        places, frames = self._bent(bend)
        up, out = self._sections(aspect, roll)
        _, _, radii = self._laid_out
        if radii is not None:
            swell = 1 + bend * (radii / (aspect / _TAU) - 1)
            up, out = up * swell, out * swell
        points = places + up[..., None] * frames[:, :, 1] + out[..., None] * frames[:, :, 2]
        centre = (points.min(axis=(0, 1)) + points.max(axis=(0, 1))) / 2
        return np.asarray(points - centre)

    def _stages(self, fold: float) -> tuple[float, float]:
        """Say how far the section is rolled or twisted, and how far the spine is bent, each from 0 to 1."""
        if self.topology.edges == "cylinder":
            return 0, fold
        return min(2 * fold, 1), max(2 * fold - 1, 0)

    def _sections(self, aspect: float, roll: float) -> tuple[Floats, Floats]:
        """How far up and out from the spine each point of the mesh lies."""
        curl = max(_TAU * roll, _LEAST_CURL) if self.is_tube else _LEAST_CURL
        down = np.linspace(-0.5, 0.5, ACROSS + 1)[:, None]
        radius = aspect / curl
        up = -radius * np.sin(curl * down)
        out = radius * (np.cos(curl * down) - 1) + aspect / _TAU * curl / _TAU
        whole_twist = np.pi * roll if self.topology.edges == "mobius" else 0
        twist = whole_twist * np.linspace(-0.5, 0.5, ALONG + 1)
        return up * np.cos(twist) - out * np.sin(twist), up * np.sin(twist) + out * np.cos(twist)

    def _bent(self, bend: float) -> tuple[Floats, Floats]:
        """Return the points and frames of a spine that is partly bent.

        It walks out from the middle, turning by only a share of each of the spine's own turns.
        """
        places, frames, _ = self._laid_out
        bent_places, bent_frames = np.zeros_like(places), np.zeros_like(frames)
        bent_frames[_MIDDLE] = rotation(bend * turn_of(frames[_MIDDLE]))
        for way, end in ((1, ALONG), (-1, 0)):
            for at in range(_MIDDLE, end, way):
                stride = frames[at].T @ (places[at + way] - places[at])
                straight = np.array([way / ALONG, 0, 0])
                bent_stride = straight + bend * (stride - straight)
                turn = turn_of(frames[at].T @ frames[at + way])
                bent_places[at + way] = bent_places[at] + bent_frames[at] @ bent_stride
                bent_frames[at + way] = bent_frames[at] @ rotation(bend * turn)
        return bent_places, bent_frames

    @cached_property
    def _laid_out(self) -> tuple[Floats, Floats, Floats | None]:
        """The spine's points, a frame (along, up, out) at each, and any radii.

        The points are spaced evenly over the surface, and closer where a tube is thin.
        """
        fine = np.linspace(0, 1, _SPINE_SAMPLES)
        points, radii = self.spine(fine)
        lengths = np.linalg.norm(np.diff(points, axis=0), axis=1)
        strides = lengths if radii is None else np.hypot(lengths, np.diff(radii)) / radii[1:] ** _CROWDING
        shares = np.interp(np.linspace(0, strides.sum(), ALONG + 1), np.cumsum([0, *strides]), fine)
        points, radii = self.spine(shares)
        length = lengths.sum()
        ahead, _ = self.spine(np.clip(shares + _NUDGE, 0, 1))
        behind, _ = self.spine(np.clip(shares - _NUDGE, 0, 1))
        tangents = unit(ahead - behind)
        is_ring = radii is None
        way = 1 if is_ring else -1  # A ring's ends point the same way, and a bottle's meet head on.
        tangents[0] = unit(tangents[0] + tangents[-1] * way)
        tangents[-1] = tangents[0] * way
        if radii is not None:
            radii = radii / length
        return points / length, _frames(tangents, is_ring), radii


def _frames(tangents: Floats, is_ring: bool) -> Floats:
    """Carry a frame along without twisting it; then twist it just enough for a ring's ends to match."""
    frames = np.zeros((len(tangents), 3, 3))
    frames[_MIDDLE] = rotation(turn_between((1, 0, 0), tangents[_MIDDLE]))
    for way, end in ((1, ALONG), (-1, 0)):
        for at in range(_MIDDLE, end, way):
            frames[at + way] = rotation(turn_between(tangents[at], tangents[at + way])) @ frames[at]
    gap = frames[-1].T @ frames[0]
    mismatch = np.arctan2(gap[2, 1], gap[1, 1]) if is_ring else 0
    return np.stack(
        [frame @ rotation((mismatch * (at / ALONG - 0.5), 0, 0)) for at, frame in enumerate(frames)]
    )


def point_on(mesh: Floats, shares: Floats) -> Floats:
    """Find places on a mesh, from (n, 2) shares of the way across and down the board."""
    places = np.asarray(shares) * (ALONG, ACROSS)
    corner = np.clip(places.astype(int), 0, (ALONG - 1, ACROSS - 1))
    x, y = corner.T
    dx, dy = (places - corner).T[..., None]
    top = mesh[y, x] * (1 - dx) + mesh[y, x + 1] * dx
    bottom = mesh[y + 1, x] * (1 - dx) + mesh[y + 1, x + 1] * dx
    return np.asarray(top * (1 - dy) + bottom * dy)


def normals_of(mesh: Floats) -> Floats:
    return unit(np.cross(*np.gradient(mesh, axis=(0, 1), edge_order=2)))


SHAPES = {
    "cylinder": Shape("Cylinder", "Left meets right.", Topology(56, 18, "cylinder"), _ring, tilt=0.45),
    "torus": Shape(
        "Torus", "Top meets bottom, and left meets right.", Topology(64, 24, "torus"), _ring, tilt=0.7
    ),
    "mobius": Shape(
        "Möbius", "Left meets right, after half a twist.", Topology(80, 12, "mobius"), _ring, tilt=0.6
    ),
    "klein": Shape(
        "Klein", "A tube whose ends meet mirrored.", Topology(76, 22, "klein"), _bottle, tilt=0.15
    ),
    "knot": Shape(
        "Knot", "A torus, tied up. The cells cannot tell.", Topology(120, 14, "torus"), _trefoil, tilt=0.2
    ),
}
