"""Whether a mesh's points are where bones would carry them."""

import math
from typing import Any

import numpy as np
from mathutils.kdtree import KDTree

from ..read.vertices import LEAST_WEIGHT
from ..support.arrays import Array, carry, lengths

_POINTS_A_LOOK = 5000
_MOST_TURNS = 8  # a larger mesh has a share of its points checked at each look, and all within so many
_FLAT = 1e-6  # a determinant under which the way back from a point is lost in rounding


def _all_near(points: Array, others: Array, reach: float) -> bool:
    tree = KDTree(len(others))
    for at, point in enumerate(others.tolist()):
        tree.insert(point, at)
    tree.balance()
    return all(tree.find(point)[2] <= reach for point in points.tolist())


def is_same_shape(first: Array, now: Array, matrix: Array, tolerance: float) -> bool:
    """`matrix` takes both to metres. A Boolean may number the same points anew each time."""
    if np.array_equal(first, now):
        return True
    first, now = (points @ matrix[:3, :3].T for points in (first, now))
    if first.shape == now.shape and lengths(first - now).max() <= tolerance:
        return True
    if not (len(first) and len(now) and np.isfinite(now).all()):
        return False
    return _all_near(now, first, tolerance) and _all_near(first, now, tolerance)


def read_weights(mesh: Any) -> Array:
    """Rows of a vertex, a vertex group and a weight, in the order of the vertices."""
    rows = [n for at, each in enumerate(mesh.vertices) for g in each.groups for n in (at, g.group, g.weight)]
    return np.array(rows, float).reshape(-1, 3)


class Skin:
    """Plain skinning: each point goes to the weighted mean of where its bones would take it."""

    def __init__(self, weights: Array, carrier: int, count: int) -> None:
        """`weights` are as `Claims.weights` gives them. A vertex without any stays with `carrier`."""
        vertices, bones = weights[:, 0].astype(int), weights[:, 1].astype(int)
        slots = np.arange(len(vertices)) - np.searchsorted(vertices, vertices)
        self._bones = np.full((count, slots.max(initial=0) + 1), carrier)
        self._weights = np.zeros(self._bones.shape)
        self._bones[vertices, slots], self._weights[vertices, slots] = bones, weights[:, 2]
        is_loose = self._weights.sum(axis=1) <= LEAST_WEIGHT
        self._bones[is_loose], self._weights[is_loose] = carrier, 1.0
        self._weights /= self._weights.sum(axis=1, keepdims=True)
        self._rest = np.full((count, 3), np.nan)
        self._turns = min(_MOST_TURNS, math.ceil(count / _POINTS_A_LOOK)) or 1
        self._looks = 0

    def learn(self, deformations: Array, matrix: Array, points: Array, share: slice = slice(None)) -> None:
        """Works out where the points are at rest, for those that it does not know yet."""
        unknown = np.arange(len(points))[share][np.isnan(self._rest[share, 0])]
        blends = sum(
            deformations[bones, :3] * weights[:, None, None]
            for bones, weights in zip(self._bones[unknown].T, self._weights[unknown].T, strict=True)
        )
        x, y, z, origin = np.moveaxis(blends, 2, 0)
        normals = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], axis=1)
        volumes = np.einsum("ij,ij->i", x, normals[:, 0])
        offsets = carry(matrix, points[unknown]) - origin
        volumes[abs(volumes) < _FLAT] = np.nan
        self._rest[unknown] = np.einsum("ijk,ik->ij", normals, offsets) / volumes[:, None]

    def carries(self, deformations: Array, matrix: Array, points: Array, tolerance: float) -> bool:
        if len(points) != len(self._rest):
            return False
        share = slice(self._looks % self._turns, None, self._turns)
        self._looks += 1
        rest = self._rest[share]
        expected = sum(
            carry(deformations[bones, :3], rest) * weights[:, None]
            for bones, weights in zip(self._bones[share].T, self._weights[share].T, strict=True)
        )
        is_off = lengths(expected - carry(matrix, points[share])) > tolerance
        self.learn(deformations, matrix, points, share)
        return not is_off.any()
