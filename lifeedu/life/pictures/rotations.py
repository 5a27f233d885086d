"""Rotations in space, as 3×3 matrices. A *turn* is a vector: along the axis, and as long as the angle."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

_TINY = 1e-12  # A vector of no length is divided by this, and not by zero.


def unit(vectors: ArrayLike) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), _TINY))


def rotation(turn: ArrayLike) -> Floats:
    """Return the matrix that makes a turn, by Rodrigues' formula."""
    angle = np.linalg.norm(turn)
    x, y, z = unit(turn)
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)])
    return np.asarray(np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross)


def turn_of(matrix: Floats) -> Floats:
    """Return the turn that a matrix makes. Its angle must be less than 180°."""
    skew = matrix - matrix.T
    axis = unit([skew[2, 1], skew[0, 2], skew[1, 0]])
    angle = np.arccos(np.clip((matrix.trace() - 1) / 2, -1, 1))
    return np.asarray(axis * angle)


def turn_between(start: ArrayLike, end: ArrayLike) -> Floats:
    """Return the shortest turn that leads from one direction to another."""
    axis = unit(np.cross(start, end))  # type: ignore[arg-type]
    angle = np.arccos(np.clip(unit(start) @ unit(end), -1, 1))
    return np.asarray(axis * angle)
