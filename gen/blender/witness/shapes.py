"""Whether a mesh's points are where bones would carry them."""

import math
from collections import deque
from typing import Any

import numpy as np
from mathutils.kdtree import KDTree

from ..read.vertices import LEAST_WEIGHT
from ..support.arrays import Array, lengths

_POINTS_A_LOOK = 5000
_MOST_TURNS = 8  # a larger mesh has a share of its points checked at each look, and all within so many
_MOST_MAGNIFIED = 4  # a place at rest is settled once it has at most so many times the rounding of a look
_DAMPING = 1e-13  # keeps a fit solvable where every look so far was flat


def _all_near(points: Array, others: Array, reach: float) -> bool:
    tree = KDTree(len(others))
    for at, point in enumerate(others.tolist()):
        tree.insert(point, at)
    tree.balance()
    return all(tree.find(point)[2] <= reach for point in points.tolist())


def is_same_shape(first: Array, now: Array, matrix: Array, tolerance: float) -> bool:
    """`matrix` takes both to metres. A Boolean may number the same points anew each time."""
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


class _Patch:
    """Some of a skin's points. Their places at rest are those that fit the looks so far best.

    One look mostly settles a place. But bones that are scaled flat, or half a turn apart, squash the space
    around a point, and then the look says little about where it came from.
    """

    def __init__(self, bones: Array, weights: Array) -> None:
        """Each has a row for each bone that a point may have, and a column for each point."""
        self._bones, self._weights = np.ascontiguousarray(bones), np.ascontiguousarray(weights)
        self._rest = np.zeros((3, bones.shape[1]))
        self._unsettled = np.arange(bones.shape[1])
        self._evidence: Array = np.zeros((1, 3, 3))  # for those, the normal matrices of their least squares

    def _skinned(self, deformations: Array) -> Array:
        points = np.zeros_like(self._rest)
        for bones, weights in zip(self._bones, self._weights, strict=True):
            for point, row in zip(points, deformations[:, :3].transpose(1, 2, 0), strict=True):
                moved = row[3].take(bones)
                for factors, rest in zip(row[:3], self._rest, strict=True):
                    moved += factors.take(bones) * rest
                point += moved * weights
        return points

    def _fit(self, deformations: Array, misses: Array) -> Array:
        """Moves the unsettled places. Gives the squared distance that this look adds to each one's misfit."""
        blends = sum(
            deformations[bones[self._unsettled], :3, :3] * weights[self._unsettled, None, None]
            for bones, weights in zip(self._bones, self._weights, strict=True)
        )
        is_finite = np.isfinite(misses).all(axis=1)
        blends[~is_finite], misses[~is_finite] = 0, 0
        evidence = self._evidence + np.ascontiguousarray(blends.swapaxes(1, 2)) @ blends
        damping = _DAMPING * (1 + np.einsum("nii->n", evidence))
        doubts = np.linalg.inv(evidence + damping[:, None, None] * np.eye(3))
        steps = np.einsum("nij,nj->ni", doubts, np.einsum("nji,nj->ni", blends, misses))
        left = misses - np.einsum("nij,nj->ni", blends, steps)
        strain = np.einsum("...i,...ij,...j->...", steps, self._evidence, steps)
        self._rest[:, self._unsettled] += steps.T
        is_unsettled = np.einsum("nii->n", doubts) > _MOST_MAGNIFIED**2
        self._unsettled, self._evidence = self._unsettled[is_unsettled], evidence[is_unsettled]
        # Two equal looks share a miss evenly, which halves the sum of the squares.
        return 2 * (np.einsum("ni,ni->n", left, left) + strain)

    def gaps(self, deformations: Array, matrix: Array, points: Array) -> Array:
        """From where their bones can have carried the points, which `matrix` takes to rig space."""
        shown = matrix[:3, :3] @ np.ascontiguousarray(points.T, float) + matrix[:3, 3:]
        misses = shown - self._skinned(deformations)
        squares = np.einsum("in,in->n", misses, misses)
        if len(unsettled := self._unsettled):
            squares[unsettled] = np.minimum(squares[unsettled], self._fit(deformations, misses.T[unsettled]))
        return np.sqrt(squares)


class Skin:
    """Plain skinning: each point goes to the weighted mean of where its bones would take it."""

    def __init__(self, rows: Array, carrier: int, count: int) -> None:
        """`rows` are as `Claims.weights` gives them. A vertex without any stays with `carrier`."""
        vertices = rows[:, 0].astype(int)
        slots = np.arange(len(vertices)) - np.searchsorted(vertices, vertices)
        bones = np.full((slots.max(initial=0) + 1, count), carrier)
        weights = np.zeros(bones.shape)
        bones[slots, vertices], weights[slots, vertices] = rows[:, 1], rows[:, 2]
        is_loose = weights.sum(axis=0) <= LEAST_WEIGHT
        bones[:, is_loose], weights[:, is_loose] = carrier, 1.0
        weights /= weights.sum(axis=0)
        turns = min(_MOST_TURNS, math.ceil(count / _POINTS_A_LOOK)) or 1
        shares = [slice(at, None, turns) for at in range(turns)]
        self._patches = deque((share, _Patch(bones[:, share], weights[:, share])) for share in shares)
        self._count = count

    def learn(self, deformations: Array, matrix: Array, points: Array) -> None:
        """From the first look."""
        for share, patch in self._patches:
            patch.gaps(deformations, matrix, points[share])

    def carries(self, deformations: Array, matrix: Array, points: Array, tolerance: float) -> bool:
        if len(points) != self._count:
            return False
        share, patch = self._patches[0]
        self._patches.rotate(-1)
        return not (patch.gaps(deformations, matrix, points[share]) > tolerance).any()
