"""Rotations in space, as 3×3 matrices. A *turn* is a vector: along the axis, and as long as the angle."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def unit(vectors: ArrayLike) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def rotation(turn: ArrayLike) -> Floats:
    """Rodrigues' formula."""
    angle, (x, y, z) = np.linalg.norm(turn), unit(turn)
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)])
    return np.asarray(np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross)


def turn_of(matrix: Floats) -> Floats:
    """For less than half a turn."""
    skew = matrix - matrix.T
    return np.asarray(
        unit([skew[2, 1], skew[0, 2], skew[1, 0]]) * np.arccos(np.clip((matrix.trace() - 1) / 2, -1, 1))
    )


def turn_between(start: ArrayLike, end: ArrayLike) -> Floats:
    """The shortest that leads from one direction to another."""
    return np.asarray(unit(np.cross(start, end)) * np.arccos(np.clip(unit(start) @ unit(end), -1, 1)))  # type: ignore[arg-type]
