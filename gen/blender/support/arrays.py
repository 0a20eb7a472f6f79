"""Many frames at once, as NumPy stacks of 4x4 matrices."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from .frames import Frame

Array: TypeAlias = Any  # np.ndarray, whose types differ between the NumPys that Blenders bring


def stack(frames: Iterable[Frame]) -> Array:
    columns = np.array(list(frames), dtype=float).reshape(-1, 4, 3)
    matrices = np.tile(np.eye(4), (len(columns), 1, 1))
    matrices[:, :3] = columns.transpose(0, 2, 1)
    return matrices


def read_matrices(collection: Any, name: str, count: int) -> Array:
    """One matrix property of everything in one of Blender's collections, in single precision."""
    numbers = np.empty(16 * count, dtype=np.float32)
    collection.foreach_get(name, numbers)
    return numbers.reshape(-1, 4, 4).transpose(0, 2, 1)


def read_points(mesh: Any) -> Array:
    points = np.empty(3 * len(mesh.vertices), np.float32)
    mesh.vertices.foreach_get("co", points)
    return points.reshape(-1, 3).astype(float)


def carry(matrices: Array, points: Array) -> Array:
    """Each point by its own matrix, or all by one."""
    return np.einsum("...ij,...j->...i", matrices[..., :3, :3], points) + matrices[..., :3, 3]


def lengths(vectors: Array) -> Array:
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))


def axes(matrices: Array) -> Array:
    """The x, y and z axes, a row each."""
    return matrices[..., :3, :3].swapaxes(-1, -2)
